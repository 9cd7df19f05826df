import { copyRotation, toRotationVector } from '../../base/math/in-place-rotations';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { Pull, Timing } from './pull';

/** In radians. A spring takes the short way round, so its rest must stay well within half a turn. */
const MOST_LEAD = 1;

const change = new Quat();

/** How far a goal will turn while a spring lags behind it, judged by its last step. */
export class TurnAhead {
  /** An axis times an angle. */
  readonly turn = new Vec3();
  readonly #last = new Quat();
  #hasLast = false;

  forget(): void {
    this.#hasLast = false;
  }

  update(goal: Quat, pull: Pull, timing: Timing): void {
    if (!this.#hasLast) copyRotation(goal, this.#last);
    this.#hasLast = true;
    const { x, y, z } = toRotationVector(goal.multiply(this.#last.invert(change), change), this.turn);
    const angle = Math.sqrt(x * x + y * y + z * z);
    const steps = angle < 1e-9 ? 0 : Math.min(pull.lead / timing.stepSeconds, MOST_LEAD / angle);
    this.turn.set(x * steps, y * steps, z * steps);
    copyRotation(goal, this.#last);
  }
}
