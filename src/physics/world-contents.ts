import { TumbleboneError } from '../base/errors';
import { type GenericRigidBody, STATE_AT_ORIGIN } from './generic-rigid-body';
import type { PhysicsJoint } from './joints';
import type { BodyLink, NativeWorld } from './native-world';
import type { StaticCollider } from './static-collider';

const TRANSFORM_SIZE = 7;

/** Maps a world's JavaScript objects to their native ids. Each list keeps the order of adding. */
export class WorldContents {
  /** Each body, with the joints that end on it. */
  readonly bodies = new Map<GenericRigidBody, PhysicsJoint[]>();
  readonly kinematicBodies = new Set<GenericRigidBody>();
  readonly joints = new Map<PhysicsJoint, number>();
  readonly #colliders = new Map<StaticCollider, number>();
  #stateOffsets: Int32Array | null = null;

  constructor(private readonly native: NativeWorld) {}

  /** Null for a body that is not in this world. */
  linkOf(body: GenericRigidBody): BodyLink | null {
    return body.link?.world === this.native ? body.link : null;
  }

  addBody(body: GenericRigidBody): boolean {
    if (this.bodies.has(body)) return false;
    if (body.link !== null)
      throw new TumbleboneError('INVALID_STATE', 'The body is in another world; remove it there first');
    body.enter(this.native);
    this.bodies.set(body, []);
    if (body.type() === 'kinematic') this.kinematicBodies.add(body);
    this.#stateOffsets = null;
    return true;
  }

  removeBody(body: GenericRigidBody): boolean {
    const link = this.linkOf(body);
    if (link === null) return false;
    for (const joint of this.bodies.get(body)?.toReversed() ?? []) this.removeJoint(joint);
    body.leave();
    this.native.addon.destroyBody(link.id);
    this.bodies.delete(body);
    this.kinematicBodies.delete(body);
    this.#stateOffsets = null;
    return true;
  }

  addJoint(joint: PhysicsJoint): boolean {
    if (this.joints.has(joint)) return false;
    const [a, b] = [this.linkOf(joint.bodyA), this.linkOf(joint.bodyB)];
    if (a === null || b === null) {
      throw new TumbleboneError(
        'INVALID_ARGUMENT',
        `${a === null ? 'bodyA' : 'bodyB'} must be added to this world first`,
      );
    }
    this.joints.set(joint, this.native.createJoint(a, b, joint.definition));
    this.bodies.get(joint.bodyA)?.push(joint);
    this.bodies.get(joint.bodyB)?.push(joint);
    return true;
  }

  removeJoint(joint: PhysicsJoint): boolean {
    const id = this.joints.get(joint);
    if (id === undefined) return false;
    this.native.addon.destroyJoint(id);
    for (const ends of [this.bodies.get(joint.bodyA), this.bodies.get(joint.bodyB)])
      ends?.splice(ends.lastIndexOf(joint), 1);
    return this.joints.delete(joint);
  }

  addCollider(collider: StaticCollider): StaticCollider {
    this.#colliders.set(collider, this.native.createBody(collider.definition, STATE_AT_ORIGIN).id);
    return collider;
  }

  removeCollider(collider: StaticCollider): boolean {
    const id = this.#colliders.get(collider);
    if (id !== undefined) this.native.addon.destroyBody(id);
    return this.#colliders.delete(collider);
  }

  /** For when a world setting that filters depend on has changed. */
  resendFilters(): void {
    for (const { link, definition } of this.bodies.keys())
      if (link !== null) this.native.sendFilters(link.id, definition);
    for (const [collider, id] of this.#colliders) this.native.sendFilters(id, collider.definition);
  }

  transformsLength(): number {
    return this.bodies.size * TRANSFORM_SIZE;
  }

  copyTransforms(out: Float32Array, start: number): void {
    this.#stateOffsets ??= Int32Array.from(this.bodies.keys(), (body) => body.link?.offset ?? 0);
    const offsets = this.#stateOffsets;
    const { states } = this.native;
    for (let body = 0, to = start; body < offsets.length; body++, to += TRANSFORM_SIZE) {
      const from = offsets[body];
      for (let i = 0; i < TRANSFORM_SIZE; i++) out[to + i] = states[from + i];
    }
  }

  /** Lets go of everything without telling the addon, which is about to free it all. */
  clear(): void {
    for (const body of this.bodies.keys()) body.leave();
    for (const list of [this.bodies, this.kinematicBodies, this.joints, this.#colliders]) list.clear();
  }
}
