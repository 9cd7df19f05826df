import { Quat } from '../base/math/quat';
import { Vec3 } from '../base/math/vec3';
import { EntityState, type PoseEntity } from '../ik/entity';
import { JUMP_SPEED } from '../ragdoll/rig/body-targets';
import type { Travel } from '../ragdoll/subject';

export const STANDING_STILL: Travel = { velocity: Vec3.ZERO, spin: Vec3.ZERO };

/** Watches an entity from tick to tick, so that a runner whose clip stays in place does not stop dead as it falls. */
export class TravelTracker {
  #before = new EntityState();
  #after = new EntityState();
  #seconds = 0;

  constructor(entity: PoseEntity) {
    this.#after.read(entity);
  }

  tick(entity: PoseEntity, seconds: number): void {
    if (seconds === 0) return;
    const spare = this.#before;
    this.#before = this.#after;
    this.#after = spare.read(entity);
    this.#seconds = seconds;
  }

  travel(): Travel {
    const before = this.#before;
    const after = this.#after;
    const velocity = after.position.sub(before.position).scale(1 / this.#seconds);
    if (!(velocity.length() < JUMP_SPEED)) return STANDING_STILL;
    const turn = after.rotation.multiply(before.rotation.invert(), new Quat());
    return { velocity, spin: turn.toRotationVector().scale(1 / this.#seconds) };
  }
}
