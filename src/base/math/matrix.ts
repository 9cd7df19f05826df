/**
 * Affine 4x4 matrices in flat arrays, by columns as in glTF. Each function takes an array and an offset for each
 * matrix, so that per-frame code allocates nothing.
 */
import { Quat } from './quat';
import { Vec3 } from './vec3';

export const MATRIX_SIZE = 16;

/** A transform in a flat array: translation, rotation (x, y, z, w), scale. */
export const TRS_SIZE = 10;
export const TRANSLATION = 0;
export const ROTATION = 3;
export const SCALE = 7;

export const IDENTITY_MATRIX: ArrayLike<number> = Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

function setColumn(out: Float64Array, at: number, x: number, y: number, z: number, w: number): void {
  out[at] = x;
  out[at + 1] = y;
  out[at + 2] = z;
  out[at + 3] = w;
}

export function composeMatrix(trs: ArrayLike<number>, from: number, out: Float64Array, at: number): void {
  const x = trs[from + ROTATION];
  const y = trs[from + ROTATION + 1];
  const z = trs[from + ROTATION + 2];
  const w = trs[from + ROTATION + 3];
  const sx = 2 * trs[from + SCALE];
  const sy = 2 * trs[from + SCALE + 1];
  const sz = 2 * trs[from + SCALE + 2];
  setColumn(out, at, sx * (0.5 - y * y - z * z), sx * (x * y + w * z), sx * (x * z - w * y), 0);
  setColumn(out, at + 4, sy * (x * y - w * z), sy * (0.5 - x * x - z * z), sy * (y * z + w * x), 0);
  setColumn(out, at + 8, sz * (x * z + w * y), sz * (y * z - w * x), sz * (0.5 - x * x - y * y), 0);
  setColumn(out, at + 12, trs[from], trs[from + 1], trs[from + 2], 1);
}

/**
 * parent x the transform, within one array of matrices: `composeMatrix` and `multiplyMatrices` in one pass, because
 * every bone takes it in every frame. The bottom row is not written.
 */
export function composeChildMatrix(trs: Float64Array, from: number, m: Float64Array, parent: number, at: number): void {
  const x = trs[from + ROTATION];
  const y = trs[from + ROTATION + 1];
  const z = trs[from + ROTATION + 2];
  const w = trs[from + ROTATION + 3];
  const sx = 2 * trs[from + SCALE];
  const sy = 2 * trs[from + SCALE + 1];
  const sz = 2 * trs[from + SCALE + 2];
  const xx = sx * (0.5 - y * y - z * z);
  const xy = sx * (x * y + w * z);
  const xz = sx * (x * z - w * y);
  const yx = sy * (x * y - w * z);
  const yy = sy * (0.5 - x * x - z * z);
  const yz = sy * (y * z + w * x);
  const zx = sz * (x * z + w * y);
  const zy = sz * (y * z - w * x);
  const zz = sz * (0.5 - x * x - y * y);
  const tx = trs[from];
  const ty = trs[from + 1];
  const tz = trs[from + 2];
  for (let row = 0; row < 3; row++) {
    const a = m[parent + row];
    const b = m[parent + 4 + row];
    const c = m[parent + 8 + row];
    m[at + row] = a * xx + b * xy + c * xz;
    m[at + 4 + row] = a * yx + b * yy + c * yz;
    m[at + 8 + row] = a * zx + b * zy + c * zz;
    m[at + 12 + row] = a * tx + b * ty + c * tz + m[parent + 12 + row];
  }
}

/** a x b. The result may overwrite b. */
export function multiplyMatrices(
  a: ArrayLike<number>,
  atA: number,
  b: ArrayLike<number>,
  atB: number,
  out: Float64Array,
  at: number,
): void {
  for (let column = 0; column < MATRIX_SIZE; column += 4) {
    const x = b[atB + column];
    const y = b[atB + column + 1];
    const z = b[atB + column + 2];
    const w = column === 12 ? 1 : 0;
    for (let row = 0; row < 3; row++) {
      out[at + column + row] = a[atA + row] * x + a[atA + 4 + row] * y + a[atA + 8 + row] * z + a[atA + 12 + row] * w;
    }
    out[at + column + 3] = w;
  }
}

export function determinant(m: ArrayLike<number>, at: number): number {
  return (
    m[at] * (m[at + 5] * m[at + 10] - m[at + 6] * m[at + 9]) +
    m[at + 1] * (m[at + 6] * m[at + 8] - m[at + 4] * m[at + 10]) +
    m[at + 2] * (m[at + 4] * m[at + 9] - m[at + 5] * m[at + 8])
  );
}

/** Returns false, and writes nothing, if the matrix flattens space. The result may not overwrite its input. */
export function invertMatrix(m: ArrayLike<number>, from: number, out: Float64Array, at: number): boolean {
  const scale = 1 / determinant(m, from);
  if (!Number.isFinite(scale)) return false;
  for (let row = 0; row < 3; row++) {
    const a = from + 4 * ((row + 1) % 3);
    const b = from + 4 * ((row + 2) % 3);
    const x = scale * (m[a + 1] * m[b + 2] - m[a + 2] * m[b + 1]);
    const y = scale * (m[a + 2] * m[b] - m[a] * m[b + 2]);
    const z = scale * (m[a] * m[b + 1] - m[a + 1] * m[b]);
    out[at + row] = x;
    out[at + 4 + row] = y;
    out[at + 8 + row] = z;
    out[at + 12 + row] = -(x * m[from + 12] + y * m[from + 13] + z * m[from + 14]);
    out[at + 4 * row + 3] = 0;
  }
  out[at + 15] = 1;
  return true;
}

export function matrixPosition(m: ArrayLike<number>, at: number, out = new Vec3()): Vec3 {
  return out.set(m[at + 12], m[at + 13], m[at + 14]);
}

const axes = [new Vec3(), new Vec3(), new Vec3()];

/**
 * The rotation R for which the matrix is R x diag(signs) x some positive scale. Shear and mirroring cannot be told
 * from rotation without knowing which axes are meant to be flipped, hence the signs.
 */
export function matrixRotation(m: ArrayLike<number>, at: number, signs: Vec3, out = new Quat()): Quat {
  for (let i = 0; i < 3; i++) {
    const x = m[at + 4 * i];
    const y = m[at + 4 * i + 1];
    const z = m[at + 4 * i + 2];
    const sign = (i === 0 ? signs.x : i === 1 ? signs.y : signs.z) < 0 ? -1 : 1;
    const scale = sign / (Math.sqrt(x * x + y * y + z * z) || 1);
    axes[i].set(x * scale, y * scale, z * scale);
  }
  return Quat.fromAxes(axes[0], axes[1], axes[2], out);
}

const PLAIN = new Vec3(1, 1, 1);
const MIRRORED = new Vec3(-1, 1, 1);

/** The rotation with scale removed. A mirrored matrix is taken to have its x axis flipped. */
export function unmirroredRotation(m: ArrayLike<number>, at: number, out = new Quat()): Quat {
  return matrixRotation(m, at, determinant(m, at) < 0 ? MIRRORED : PLAIN, out);
}
