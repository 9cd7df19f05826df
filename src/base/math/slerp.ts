/**
 * How far to go from one value to another. Per-frame code passes one of these, because V8 allocates a box for each
 * fraction that is passed as a plain argument to a function too large to inline.
 */
export class Fraction {
  value = 0.5;
}

/** Up to this distance of the cosine from 1, four terms of the series are good to 1e-10. */
const SERIES_REACH = 0.02;

/** Between two unit quaternions, along the shorter arc. The result may overwrite either. */
export function slerp(
  a: Float64Array,
  atA: number,
  b: Float64Array,
  atB: number,
  fraction: Fraction,
  out: Float64Array,
  at: number,
): void {
  const cosine = a[atA] * b[atB] + a[atA + 1] * b[atB + 1] + a[atA + 2] * b[atB + 2] + a[atA + 3] * b[atB + 3];
  const t = fraction.value;
  const s = 1 - t;
  const y = Math.abs(cosine) - 1;
  let ofA: number;
  let ofB: number;
  if (y > -SERIES_REACH) {
    // sin(t θ) / sin θ as a series in cos θ - 1. Neighbouring keys are nearly always this close, and need no trigonometry.
    const y1 = y * (1 / 3);
    const y2 = y * (1 / 10);
    const y3 = y * (1 / 21);
    const y4 = y * (1 / 36);
    ofA = s * (1 + (s * s - 1) * y1 * (1 + (s * s - 4) * y2 * (1 + (s * s - 9) * y3 * (1 + (s * s - 16) * y4))));
    ofB = t * (1 + (t * t - 1) * y1 * (1 + (t * t - 4) * y2 * (1 + (t * t - 9) * y3 * (1 + (t * t - 16) * y4))));
  } else {
    const angle = Math.acos(y + 1);
    const sine = Math.sqrt(-y * (y + 2));
    ofA = Math.sin(s * angle) / sine;
    ofB = Math.sin(t * angle) / sine;
  }
  if (cosine < 0) ofB = -ofB;
  out[at] = ofA * a[atA] + ofB * b[atB];
  out[at + 1] = ofA * a[atA + 1] + ofB * b[atB + 1];
  out[at + 2] = ofA * a[atA + 2] + ofB * b[atB + 2];
  out[at + 3] = ofA * a[atA + 3] + ofB * b[atB + 3];
}

/** A zero quaternion gives the identity. */
export function normalizeQuaternion(q: Float64Array, at: number): void {
  const length = Math.sqrt(q[at] * q[at] + q[at + 1] * q[at + 1] + q[at + 2] * q[at + 2] + q[at + 3] * q[at + 3]);
  if (length === 0) q[at + 3] = 1;
  else for (let i = at; i < at + 4; i++) q[i] /= length;
}
