import { composeMatrix, MATRIX_SIZE, ROTATION } from '../../base/math/matrix';
import { Quat } from '../../base/math/quat';
import { IDENTITY_TRS } from '../../base/math/trs';
import type { Vec3 } from '../../base/math/vec3';
import type { RotationLimit } from '../../model/dynamics/link-limits';
import { onlyFreeAxis, unitAlong } from '../math/euler';

/** The middle Euler angle is kept this far from the pole, where the other two would merge. */
const STEEPEST = (88 * Math.PI) / 180;

const trs = IDENTITY_TRS.slice();
const matrix = new Float64Array(MATRIX_SIZE);
const angles = new Float64Array(3);
const part = new Quat();
const parts = new Float64Array(4);

/** The axes of R = first · middle · last. The middle is one whose range stays within a quarter turn, if any does. */
function eulerOrder({ min, max }: RotationLimit): readonly number[] {
  const isNarrow = (axis: 'x' | 'y'): boolean => min[axis] > -Math.PI / 2 && max[axis] < Math.PI / 2;
  return isNarrow('x') ? [1, 0, 2] : isNarrow('y') ? [2, 1, 0] : [0, 2, 1];
}

/** A link's limit as MMD applies it: to the Euler angles of its whole rotation. */
export class MmdLimit {
  /** Null unless it leaves the link just one axis. */
  readonly hinge: Vec3 | null;
  readonly isLocked: boolean;
  readonly #min: Float64Array;
  readonly #max: Float64Array;
  readonly #order: readonly number[];

  constructor(limit: RotationLimit) {
    const { min, max } = limit;
    const freeAxis = onlyFreeAxis(min, max);
    this.hinge = freeAxis === null ? null : unitAlong(freeAxis);
    this.isLocked = min.length() === 0 && max.length() === 0;
    this.#min = Float64Array.from(min.toArray());
    this.#max = Float64Array.from(max.toArray());
    this.#order = eulerOrder(limit);
  }

  /** Bouncing off a bound, rather than stopping at it, is what starts a straight knee bending the right way. */
  apply(rotation: Quat, bounces: boolean): void {
    this.#findAngles(rotation);
    rotation.set(0, 0, 0, 1);
    for (let i = 0; i < 3; i++) {
      const axis = this.#order[i];
      const min = this.#min[axis];
      const max = this.#max[axis];
      const stopped = Math.min(Math.max(angles[axis], min), max);
      const bounced = 2 * stopped - angles[axis];
      const angle = bounces && bounced >= min && bounced <= max ? bounced : stopped;
      if (angle === 0) continue;
      parts[0] = parts[1] = parts[2] = 0;
      parts[axis] = Math.sin(angle / 2);
      parts[3] = Math.cos(angle / 2);
      rotation.multiply(Quat.fromArray(parts, 0, part), rotation);
    }
  }

  #findAngles(rotation: Quat): void {
    const first = this.#order[0];
    const middle = this.#order[1];
    const last = this.#order[2];
    rotation.writeTo(trs, ROTATION);
    composeMatrix(trs, 0, matrix, 0);
    // Each of the three orders runs against x, y, z, so one set of signs serves them all.
    const sine = Math.min(Math.max(-matrix[4 * last + first], -1), 1);
    angles[middle] = Math.min(Math.max(Math.asin(sine), -STEEPEST), STEEPEST);
    angles[first] = Math.atan2(matrix[4 * last + middle], matrix[4 * last + last]);
    angles[last] = Math.atan2(matrix[4 * middle + first], matrix[4 * first + first]);
  }
}
