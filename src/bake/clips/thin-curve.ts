/** Drops those keys of one linear curve that its other keys predict well enough. */
import { Fraction, normalizeQuaternion, slerp } from '../../base/math/slerp';
import type { Curve } from '../../model/keyframes';

export interface Thinned {
  readonly curve: Curve;
  /** The most that it differs from the original at any time: a distance, or for rotations an angle. */
  readonly error: number;
}

/** The largest error at the keys between two, if those two alone were kept. It may stop once it is past `limit`. */
type SpanError = (first: number, last: number, limit: number) => number;

/** Of the cosine of half a span's turn: none grows past 120°, so every player agrees on the way round. */
const MIN_COSINE = 0.5;

const fraction = new Fraction();
const predicted = new Float64Array(4);

/** Keys that share a time are a jump, which has no fraction, and so an error of NaN that no limit admits. */
const fractionAt = (times: Float32Array, key: number, first: number, last: number): number =>
  (times[key] - times[first]) / (times[last] - times[first]);

function vectorError({ times, values: v }: Curve): SpanError {
  return (first, last, limit) => {
    let worst = 0;
    for (let key = first + 1; key < last && worst <= limit * limit; key++) {
      const t = fractionAt(times, key, first, last);
      let squared = 0;
      for (let i = 0; i < 3; i++) {
        squared += (v[3 * first + i] + t * (v[3 * last + i] - v[3 * first + i]) - v[3 * key + i]) ** 2;
      }
      worst = Math.max(worst, squared);
    }
    return Math.sqrt(worst);
  };
}

const dotAt = (q: Float64Array, a: number, b: number): number =>
  q[a] * q[b] + q[a + 1] * q[b + 1] + q[a + 2] * q[b + 2] + q[a + 3] * q[b + 3];

/** Two unit quaternions that are d apart move no point of the unit sphere more than 2d apart. */
function rotationError({ times, values }: Curve): SpanError {
  const q = new Float64Array(values);
  let minCosine = 1;
  for (let at = 0; at < q.length; at += 4) {
    normalizeQuaternion(q, at);
    if (at > 0) minCosine = Math.min(minCosine, dotAt(q, at, at - 4));
  }
  // Between keys, two arcs bulge apart by up to the secant of half their length.
  const factor = 2 / Math.sqrt((1 + Math.min(minCosine, 1)) / 2);

  return (first, last, limit) => {
    const cosine = dotAt(q, 4 * first, 4 * last);
    if (cosine < MIN_COSINE) return Infinity;
    // Blender and many engines blend along the chord, and so lag by up to a thirtieth of the arc's cube.
    const lag = Math.acos(Math.min(cosine, 1)) ** 3 / 30;
    const room = (limit - lag) / factor;
    let worst = 0;
    for (let key = first + 1; key < last && Math.sqrt(worst) <= room; key++) {
      fraction.value = fractionAt(times, key, first, last);
      slerp(q, 4 * first, q, 4 * last, fraction, predicted, 0);
      let squared = 0;
      for (let i = 0; i < 4; i++) squared += (predicted[i] - q[4 * key + i]) ** 2;
      worst = Math.max(worst, squared);
    }
    return lag + factor * Math.sqrt(worst);
  };
}

function withKeys({ interpolation, times, values }: Curve, size: number, keys: readonly number[]): Curve {
  const kept = { interpolation, times: new Float32Array(keys.length), values: new Float32Array(keys.length * size) };
  for (let to = 0; to < keys.length; to++) {
    kept.times[to] = times[keys[to]];
    for (let i = 0; i < size; i++) kept.values[to * size + i] = values[keys[to] * size + i];
  }
  return kept;
}

/** Each span doubles until it fails, and is then bisected, so a long still stretch costs no more than n log n. */
export function thinCurve(curve: Curve, size: number, limit: number): Thinned {
  const spanError = size === 4 ? rotationError(curve) : vectorError(curve);
  const keys = [0];
  let error = 0;
  for (let first = 0, end = curve.times.length; first < end - 1; ) {
    let good = first + 1;
    let bad = end;
    let goodError = 0;
    while (bad - good > 1) {
      const last = Math.min(2 * good - first, bad === end ? end - 1 : (good + bad) >> 1);
      const tried = spanError(first, last, limit);
      if (tried <= limit) [good, goodError] = [last, tried];
      else bad = last;
    }
    keys.push(good);
    error = Math.max(error, goodError);
    first = good;
  }
  return { curve: keys.length === curve.times.length ? curve : withKeys(curve, size, keys), error };
}
