import { clamp } from '../base/lists';
import { Quat } from '../base/quat';
import { Vec3 } from '../base/vec3';
import type { GenericRigidBody } from '../physics/generic-rigid-body';
import type { JointDefinition } from '../physics/joints/definition';
import type { PhysicsJoint } from '../physics/joints/physics-joint';
import { nlerp } from './body-targets';
import type { Placement } from './placement';

interface Hinge {
  readonly parent: number;
  readonly child: number;
  readonly definition: JointDefinition;
}

const [frame, relative] = [new Quat(), new Quat()];

/** The bodies as the skeleton is to show them, in model space: the first one's position and every one's rotation. */
export class ShownPose {
  readonly position = new Vec3();
  readonly rotations: readonly Quat[];
  readonly #earlierPosition: Vec3;
  readonly #earlierRotations: readonly Quat[];
  readonly #hinges: readonly Hinge[];

  constructor(
    private readonly bodies: readonly GenericRigidBody[],
    joints: readonly PhysicsJoint[],
  ) {
    this.rotations = bodies.map(() => new Quat());
    this.#earlierPosition = bodies[0].position();
    this.#earlierRotations = bodies.map((body) => body.rotation());
    this.#hinges = joints
      .filter(({ definition }) => definition.type === 'hinge')
      .map(({ bodyA, bodyB, definition }) => ({
        parent: bodies.indexOf(bodyA as GenericRigidBody),
        child: bodies.indexOf(bodyB as GenericRigidBody),
        definition,
      }));
  }

  /** Call it before each fixed step. */
  remember(): void {
    this.bodies[0].position(this.#earlierPosition);
    for (let i = 0; i < this.bodies.length; i++) this.bodies[i].rotation(this.#earlierRotations[i]);
  }

  /** An alpha of 0 is the state before the last fixed step, and 1 the state after it. */
  update(alpha: number, placement: Placement): void {
    const { x, y, z } = this.bodies[0].position(this.position);
    const from = this.#earlierPosition;
    this.position.set(x + (1 - alpha) * (from.x - x), y + (1 - alpha) * (from.y - y), z + (1 - alpha) * (from.z - z));
    placement.pointToModel(this.position);
    for (let i = 0; i < this.bodies.length; i++) {
      const rotation = this.bodies[i].rotation(this.rotations[i]);
      if (alpha < 1) nlerp(this.#earlierRotations[i], rotation, alpha, rotation);
      placement.rotationToModel(rotation);
    }
    for (const hinge of this.#hinges) this.#holdWithinLimits(hinge);
  }

  /** A simulated hinge gives for an instant under a hard blow, and one frame of a broken knee is enough to see. */
  #holdWithinLimits({ parent, child, definition }: Hinge): void {
    const { enabled, lower, upper } = definition.tuning.limit;
    if (!enabled) return;
    const frameA = definition.localFrameA.rotation;
    const frameB = definition.localFrameB.rotation;
    const rotation = this.rotations[child];
    this.rotations[parent].multiply(frameA, frame);
    const { z, w } = frame.invert(relative).multiply(rotation, relative).multiply(frameB, relative);
    const half = clamp(Math.atan2(w < 0 ? -z : z, Math.abs(w)), lower / 2, upper / 2);
    frame
      .multiply(relative.set(0, 0, Math.sin(half), Math.cos(half)), frame)
      .multiply(frameB.invert(relative), rotation);
  }
}
