/**
 * Quaternions in flat arrays, for per-frame code over a crowd, whose `Quat`s would not stay in the cache. A result may
 * overwrite either input.
 */
import type { Fraction } from './slerp';

export const QUAT_SIZE = 4;

/** a x b. */
export function multiplyQuaternions(
  a: Float64Array,
  atA: number,
  b: Float64Array,
  atB: number,
  out: Float64Array,
  at: number,
): void {
  const ax = a[atA];
  const ay = a[atA + 1];
  const az = a[atA + 2];
  const aw = a[atA + 3];
  const bx = b[atB];
  const by = b[atB + 1];
  const bz = b[atB + 2];
  const bw = b[atB + 3];
  out[at] = aw * bx + ax * bw + ay * bz - az * by;
  out[at + 1] = aw * by + ay * bw + az * bx - ax * bz;
  out[at + 2] = aw * bz + az * bw + ax * by - ay * bx;
  out[at + 3] = aw * bw - ax * bx - ay * by - az * bz;
}

/** Moves each unit quaternion of `to` back toward that of `from`, so that it is that fraction of the way from there. */
export function nlerpQuaternions(from: Float64Array, to: Float64Array, fraction: Fraction): void {
  const kept = 1 - fraction.value;
  for (let at = 0; at < to.length; at += QUAT_SIZE) {
    const ax = from[at];
    const ay = from[at + 1];
    const az = from[at + 2];
    const aw = from[at + 3];
    const bx = to[at];
    const by = to[at + 1];
    const bz = to[at + 2];
    const bw = to[at + 3];
    const taken = ax * bx + ay * by + az * bz + aw * bw < 0 ? -fraction.value : fraction.value;
    const x = kept * ax + taken * bx;
    const y = kept * ay + taken * by;
    const z = kept * az + taken * bz;
    const w = kept * aw + taken * bw;
    const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
    to[at] = x * scale;
    to[at + 1] = y * scale;
    to[at + 2] = z * scale;
    to[at + 3] = w * scale;
  }
}

/** left x inverse(a) x b x right, of unit length: the rotation from a to b, between two that are adjacent in `ends`. */
export function relativeRotation(
  rotations: Float64Array,
  atA: number,
  atB: number,
  ends: Float64Array,
  atEnds: number,
  out: Float64Array,
  at: number,
): void {
  const ax = rotations[atA];
  const ay = rotations[atA + 1];
  const az = rotations[atA + 2];
  const aw = rotations[atA + 3];
  const bx = rotations[atB];
  const by = rotations[atB + 1];
  const bz = rotations[atB + 2];
  const bw = rotations[atB + 3];
  const tx = aw * bx - ax * bw - ay * bz + az * by;
  const ty = aw * by - ay * bw - az * bx + ax * bz;
  const tz = aw * bz - az * bw - ax * by + ay * bx;
  const tw = aw * bw + ax * bx + ay * by + az * bz;

  const lx = ends[atEnds];
  const ly = ends[atEnds + 1];
  const lz = ends[atEnds + 2];
  const lw = ends[atEnds + 3];
  const ux = lw * tx + lx * tw + ly * tz - lz * ty;
  const uy = lw * ty + ly * tw + lz * tx - lx * tz;
  const uz = lw * tz + lz * tw + lx * ty - ly * tx;
  const uw = lw * tw - lx * tx - ly * ty - lz * tz;

  const rx = ends[atEnds + 4];
  const ry = ends[atEnds + 5];
  const rz = ends[atEnds + 6];
  const rw = ends[atEnds + 7];
  const x = uw * rx + ux * rw + uy * rz - uz * ry;
  const y = uw * ry + uy * rw + uz * rx - ux * rz;
  const z = uw * rz + uz * rw + ux * ry - uy * rx;
  const w = uw * rw - ux * rx - uy * ry - uz * rz;
  const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  out[at] = x * scale;
  out[at + 1] = y * scale;
  out[at + 2] = z * scale;
  out[at + 3] = w * scale;
}
