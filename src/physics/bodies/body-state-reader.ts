import { STATE_LINEAR_VELOCITY, STATE_POSITION, STATE_ROTATION } from '../../../binding/addon';
import { Quat } from '../../base/math/quat';
import { QUAT_SIZE } from '../../base/math/quat-arrays';
import { Vec3 } from '../../base/math/vec3';
import type { GenericRigidBody } from '../generic-rigid-body';
import type { NativeWorld } from '../world/native-world';

const position = new Vec3();
const rotation = new Quat();

/**
 * Reads the same few bodies in frame after frame, straight from their world's array of states. In a crowd, a visit to
 * every body's objects is mostly waiting for memory.
 */
export class BodyStateReader {
  /** Grows in each reading before which their world, or a definition in it, may have changed. */
  changes = 0;
  /** Into the world's states. */
  readonly #offsets: number[] = [];
  #world: NativeWorld | null = null;
  #revision = -1;

  constructor(private readonly bodies: readonly GenericRigidBody[]) {}

  /** Whether they were in that world at the last reading, and nothing in it has been added, removed or redefined since. */
  isCurrent(world: NativeWorld): boolean {
    return world === this.#world && world.revision === this.#revision;
  }

  /**
   * Writes the mean of their positions, measured from the world's origin, and replaces `fastest` with the velocity of
   * any that is faster. If none is in the world, it takes the places that they have kept, and none is moving.
   */
  read(world: NativeWorld, mean: Vec3, fastest: Vec3): void {
    if (!this.isCurrent(world)) this.#findOffsets(world);
    const offsets = this.#offsets;
    if (offsets.length === 0) {
      this.#readDetached(world, mean);
      return;
    }
    const { states } = world;
    let x = 0;
    let y = 0;
    let z = 0;
    let maxSpeedSquared = fastest.dot(fastest);
    let fastestAt = -1;
    for (let i = 0; i < offsets.length; i++) {
      const p = offsets[i] + STATE_POSITION;
      const v = offsets[i] + STATE_LINEAR_VELOCITY;
      x += states[p];
      y += states[p + 1];
      z += states[p + 2];
      const speedSquared = states[v] ** 2 + states[v + 1] ** 2 + states[v + 2] ** 2;
      if (!(speedSquared > maxSpeedSquared && speedSquared < Infinity)) continue;
      maxSpeedSquared = speedSquared;
      fastestAt = v;
    }
    mean.set(x / offsets.length, y / offsets.length, z / offsets.length);
    if (fastestAt >= 0) fastest.set(states[fastestAt], states[fastestAt + 1], states[fastestAt + 2]);
  }

  /** Writes the first body's position in the world, and every body's rotation. */
  readPose(first: Vec3, rotations: Float64Array): void {
    const world = this.#sharedWorld();
    if (world === null) {
      this.changes++;
      this.bodies[0].position(first);
      for (const [i, body] of this.bodies.entries()) body.rotation(rotation).writeTo(rotations, QUAT_SIZE * i);
      return;
    }
    world.checkNotBusy();
    const { states } = world;
    const offsets = this.#offsets;
    const p = offsets[0] + STATE_POSITION;
    world.origin.shiftToWorld(first.set(states[p], states[p + 1], states[p + 2]));
    for (let i = 0, at = 0; i < offsets.length; i++, at += QUAT_SIZE) {
      const q = offsets[i] + STATE_ROTATION;
      rotations[at] = states[q];
      rotations[at + 1] = states[q + 1];
      rotations[at + 2] = states[q + 2];
      rotations[at + 3] = states[q + 3];
    }
  }

  /** Null unless they are all in one. */
  #sharedWorld(): NativeWorld | null {
    if (this.#world === null || !this.isCurrent(this.#world)) {
      const { link } = this.bodies[0];
      if (link === null) return null;
      this.#findOffsets(link.world);
    }
    return this.#offsets.length === this.bodies.length ? this.#world : null;
  }

  #findOffsets(world: NativeWorld): void {
    const offsets = this.#offsets;
    let count = 0;
    for (const { link } of this.bodies) if (link?.world === world) offsets[count++] = link.offset;
    offsets.length = count;
    this.#world = offsets.length > 0 ? world : null;
    this.#revision = world.revision;
    this.changes++;
  }

  #readDetached({ origin }: NativeWorld, mean: Vec3): void {
    const { length } = this.bodies;
    mean.set(0, 0, 0);
    for (const body of this.bodies) {
      const { x, y, z } = body.positionFrom(origin.point, position);
      mean.set(mean.x + x, mean.y + y, mean.z + z);
    }
    mean.set(mean.x / length, mean.y / length, mean.z / length);
  }
}
