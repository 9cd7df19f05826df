import type { Fraction } from '../../../base/math/slerp';

const MAX_COORDINATE = 127;
const TOLERANCE = 1e-9;
const MAX_STEPS = 40;

/** Turns a share of the time between two keys into a share of the way, by the curve whose x1, y1, x2, y2 lie at `at`. */
export function easeAlong(curves: Uint8Array, at: number, share: Fraction): void {
  if (curves[at] === curves[at + 1] && curves[at + 2] === curves[at + 3]) return;
  const x = share.value;
  // A handle beyond the square would fold the curve back in time.
  const c = (3 * Math.min(curves[at], MAX_COORDINATE)) / MAX_COORDINATE;
  const b = (3 * Math.min(curves[at + 2], MAX_COORDINATE)) / MAX_COORDINATE - 2 * c;
  const a = 1 - b - c;

  // Newton's method, with bisection wherever a flat stretch would throw it out of the bracket.
  let t = x;
  let low = 0;
  let high = 1;
  for (let step = 0; step < MAX_STEPS; step++) {
    const error = ((a * t + b) * t + c) * t - x;
    if (Math.abs(error) < TOLERANCE) break;
    if (error < 0) low = t;
    else high = t;
    t -= error / ((3 * a * t + 2 * b) * t + c);
    if (!(t > low && t < high)) t = (low + high) / 2;
  }
  share.value = ((3 * (1 - t) * ((1 - t) * curves[at + 1] + t * curves[at + 3])) / MAX_COORDINATE + t * t) * t;
}
