import type { Curve } from '../../model/keyframes';

export const AT_START = Float32Array.of(0);

/** As often as takes are keyed. */
const SAMPLES_PER_SECOND = 30;

/** Frames from 0 to `duration`, which is the last. */
export function evenTimes(duration: number): Float32Array {
  const gaps = duration > 0 ? Math.max(1, Math.round(duration * SAMPLES_PER_SECOND)) : 0;
  return Float32Array.from({ length: gaps + 1 }, (_, i) => (i === gaps ? duration : i / SAMPLES_PER_SECOND));
}

/** Times at which straight lines follow all the curves: their keys, with more for steps and splines. */
export function timesToFollow(curves: readonly Curve[]): Float32Array {
  const times = new Set([0]);
  for (const keys of new Set(curves.map((curve) => curve.times))) for (const time of keys) times.add(time);
  for (const { interpolation, times: keys } of curves) {
    if (interpolation === 'STEP') for (const time of keys.subarray(1)) times.add(Math.fround(time * (1 - 1e-6)));
    if (interpolation === 'CUBICSPLINE') for (const time of evenTimes(keys[keys.length - 1])) times.add(time);
  }
  return Float32Array.from(times).sort();
}

/** Whether every key has the value of the first. */
export function isConstant(values: ArrayLike<number>, size: number): boolean {
  for (let i = size; i < values.length; i++) if (values[i] !== values[i - size]) return false;
  return true;
}

/** q and -q are one rotation, but a player that blends across the change takes the long way round. */
export function withAgreeingSigns(rotations: Float32Array): Float32Array {
  let q = rotations;
  for (let at = 4; at < q.length; at += 4) {
    if (q[at] * q[at - 4] + q[at + 1] * q[at - 3] + q[at + 2] * q[at - 2] + q[at + 3] * q[at - 1] >= 0) continue;
    if (q === rotations) q = rotations.slice();
    for (let i = at; i < at + 4; i++) q[i] = -q[i];
  }
  return q;
}
