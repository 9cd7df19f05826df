/** Transforms as translation, rotation and scale in flat arrays. Each function changes its first transform in place. */
import { ROTATION, SCALE } from './matrix';
import { Quat } from './quat';
import { Vec3 } from './vec3';

const [turn, otherTurn, step] = [new Quat(), new Quat(), new Vec3()];

/** a = a x b. Scales multiply axis by axis, so no shear arises. */
export function multiplyTrs(a: Float64Array, at: number, b: Float64Array, from: number): void {
  step.set(b[from] * a[at + SCALE], b[from + 1] * a[at + SCALE + 1], b[from + 2] * a[at + SCALE + 2]);
  Quat.fromArray(a, at + ROTATION, turn).rotate(step, step);
  a[at] += step.x;
  a[at + 1] += step.y;
  a[at + 2] += step.z;
  turn.multiply(Quat.fromArray(b, from + ROTATION, otherTurn), turn).writeTo(a, at + ROTATION);
  for (let i = SCALE; i < SCALE + 3; i++) a[at + i] *= b[from + i];
}

/** The reverse of `multiplyTrs`: a becomes the x for which base x x = a. An axis that the base flattens is left alone. */
export function relateTrs(a: Float64Array, at: number, base: Float64Array, from: number): void {
  step.set(a[at] - base[from], a[at + 1] - base[from + 1], a[at + 2] - base[from + 2]);
  Quat.fromArray(base, from + ROTATION, turn)
    .invert(turn)
    .rotate(step, step);
  a[at] = step.x;
  a[at + 1] = step.y;
  a[at + 2] = step.z;
  turn.multiply(Quat.fromArray(a, at + ROTATION, otherTurn), turn).writeTo(a, at + ROTATION);
  for (let axis = 0; axis < 3; axis++) {
    const scale = base[from + SCALE + axis];
    a[at + axis] = scale === 0 ? 0 : a[at + axis] / scale;
    a[at + SCALE + axis] = scale === 0 ? 1 : a[at + SCALE + axis] / scale;
  }
}
