/** Transforms as translation, rotation and scale in flat arrays. Each function changes its first transform in place. */
import { ROTATION, SCALE, TRS_SIZE } from './matrix';
import { type Fraction, slerp } from './slerp';

export const IDENTITY_TRS = Float64Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1);

const inverse = IDENTITY_TRS.slice();

export function copyTrs(a: Float64Array, at: number, b: Float64Array, from: number): void {
  for (let i = 0; i < TRS_SIZE; i++) a[at + i] = b[from + i];
}

export function isSameTrs(a: Float64Array, at: number, b: Float64Array, from: number): boolean {
  for (let i = 0; i < TRS_SIZE; i++) if (a[at + i] !== b[from + i]) return false;
  return true;
}

/** Moves a toward b: translation and scale in a line, and rotation along the shorter arc. */
export function blendTrs(a: Float64Array, at: number, b: Float64Array, from: number, fraction: Fraction): void {
  for (let axis = 0; axis < 3; axis++) {
    a[at + axis] += fraction.value * (b[from + axis] - a[at + axis]);
    a[at + SCALE + axis] += fraction.value * (b[from + SCALE + axis] - a[at + SCALE + axis]);
  }
  slerp(a, at + ROTATION, b, from + ROTATION, fraction, a, at + ROTATION);
}

/** a = a x b. Scales multiply axis by axis, so no shear arises. */
export function multiplyTrs(a: Float64Array, at: number, b: Float64Array, from: number): void {
  const x = a[at + ROTATION];
  const y = a[at + ROTATION + 1];
  const z = a[at + ROTATION + 2];
  const w = a[at + ROTATION + 3];

  const stepX = b[from] * a[at + SCALE];
  const stepY = b[from + 1] * a[at + SCALE + 1];
  const stepZ = b[from + 2] * a[at + SCALE + 2];
  const crossX = 2 * (y * stepZ - z * stepY);
  const crossY = 2 * (z * stepX - x * stepZ);
  const crossZ = 2 * (x * stepY - y * stepX);
  a[at] += stepX + w * crossX + y * crossZ - z * crossY;
  a[at + 1] += stepY + w * crossY + z * crossX - x * crossZ;
  a[at + 2] += stepZ + w * crossZ + x * crossY - y * crossX;

  const q = from + ROTATION;
  a[at + ROTATION] = w * b[q] + x * b[q + 3] + y * b[q + 2] - z * b[q + 1];
  a[at + ROTATION + 1] = w * b[q + 1] + y * b[q + 3] + z * b[q] - x * b[q + 2];
  a[at + ROTATION + 2] = w * b[q + 2] + z * b[q + 3] + x * b[q + 1] - y * b[q];
  a[at + ROTATION + 3] = w * b[q + 3] - x * b[q] - y * b[q + 1] - z * b[q + 2];

  for (let i = SCALE; i < SCALE + 3; i++) a[at + i] *= b[from + i];
}

/** The reverse of `multiplyTrs`: a becomes what the base is multiplied by to give it. A flattened axis gives no change. */
export function relateTrs(a: Float64Array, at: number, base: Float64Array, from: number): void {
  copyTrs(inverse, 0, IDENTITY_TRS, 0);
  inverse[ROTATION + 3] = base[from + ROTATION + 3];
  for (let axis = 0; axis < 3; axis++) {
    inverse[ROTATION + axis] = -base[from + ROTATION + axis];
    a[at + axis] -= base[from + axis];
  }
  multiplyTrs(inverse, 0, a, at);
  copyTrs(a, at, inverse, 0);
  for (let axis = 0; axis < 3; axis++) {
    const scale = base[from + SCALE + axis];
    a[at + axis] = scale === 0 ? 0 : a[at + axis] / scale;
    a[at + SCALE + axis] = scale === 0 ? 1 : a[at + SCALE + axis] / scale;
  }
}
