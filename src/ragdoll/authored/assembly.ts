import type { Frame } from '../../base/math/frame';
import { Vec3 } from '../../base/math/vec3';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { isDrag } from '../../physics/joints/definition';
import type { PhysicsJoint } from '../../physics/joints/physics-joint';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import { makeBody, makeJoint, remakeBody } from './conversions';
import type { AuthoredPlan } from './plan';

/** One set of a plan's bodies and joints. */
export class Assembly {
  readonly bodies: readonly GenericRigidBody[];
  readonly joints: readonly PhysicsJoint[];
  world: RigidBodyWorld | null = null;

  constructor(readonly plan: AuthoredPlan) {
    this.bodies = Object.freeze(plan.bodies.map((body) => makeBody(body, plan)));
    this.joints = Object.freeze(plan.joints.map((joint) => makeJoint(joint, plan, this.bodies)));
    for (const [i, { isSimulated }] of plan.bodies.entries()) this.setDynamic(i, isSimulated);
  }

  enter(world: RigidBodyWorld): void {
    this.world = world;
    for (const item of [...this.bodies, ...this.joints]) world.add(item);
  }

  leave(): void {
    for (const body of this.bodies) this.world?.remove(body);
    this.world = null;
  }

  isDynamic(index: number): boolean {
    return this.bodies[index].type() === 'dynamic';
  }

  /** It keeps its velocity and its joints, drags aside. */
  setDynamic(index: number, isDynamic: boolean): void {
    if (this.isDynamic(index) === isDynamic) return;
    const body = this.bodies[index];
    const joints = body.joints.filter(({ definition }) => !isDrag(definition));
    this.world?.remove(body);
    remakeBody(body, this.plan.bodies[index], this.plan, isDynamic);
    for (const item of [body, ...joints]) this.world?.add(item);
  }

  place(index: number, { position, rotation }: Frame): void {
    this.bodies[index].teleport(position, rotation);
  }

  stop(): void {
    for (const body of this.bodies) body.setLinearVelocity(Vec3.ZERO).setAngularVelocity(Vec3.ZERO);
  }
}
