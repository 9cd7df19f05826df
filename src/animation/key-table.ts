import { Fraction, normalizeQuaternion, slerp } from '../base/math/slerp';
import type { Playhead } from '../model/animation-library';
import type { Curve } from '../model/keyframes';

/** A curve, and where in the output its value goes. */
export interface PlacedCurve extends Curve {
  readonly at: number;
  readonly size: number;
  readonly isRotation: boolean;
}

const share = new Fraction();

/** The last key at or before the time; the first if there is none. */
export function keyAt(times: ArrayLike<number>, { seconds }: Playhead): number {
  let low = 0;
  let high = times.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= seconds) low = middle;
    else high = middle - 1;
  }
  return low;
}

const placesOf = ({ at, size }: PlacedCurve): number[] => Array.from({ length: size }, (_, i) => at + i);

/** Curves with the same times and interpolation, a row for each key, so that one search and two rows serve them all. */
export class KeyTable {
  readonly #interpolation: Curve['interpolation'];
  readonly #times: Float32Array;
  /** For each column, its place in the output. Plain numbers come first, then quaternions. */
  readonly #places: Int32Array;
  readonly #firstRotation: number;
  /** A cubic key is three rows: the tangents in, the values, the tangents out. */
  readonly #rows: Float64Array;

  constructor(curves: readonly PlacedCurve[]) {
    const plain = curves.filter((curve) => !curve.isRotation);
    const ordered = [...plain, ...curves.filter((curve) => curve.isRotation)];
    this.#interpolation = curves[0].interpolation;
    this.#times = curves[0].times;
    this.#places = Int32Array.from(ordered.flatMap(placesOf));
    this.#firstRotation = plain.flatMap(placesOf).length;

    const isCubic = this.#interpolation === 'CUBICSPLINE';
    this.#rows = new Float64Array((isCubic ? 3 : 1) * this.#times.length * this.#places.length);
    for (let row = 0, at = 0; at < this.#rows.length; row++) {
      for (const { values, size, isRotation } of ordered) {
        for (let i = 0; i < size; i++) this.#rows[at + i] = values[row * size + i];
        // Quantised keys are not quite of unit length, which would skew the angle between them.
        if (isRotation && !isCubic) normalizeQuaternion(this.#rows, at);
        at += size;
      }
    }
  }

  sample(playhead: Playhead, out: Float64Array): void {
    const times = this.#times;
    const key = keyAt(times, playhead);
    const isHeld = this.#interpolation === 'STEP' || key === times.length - 1 || playhead.seconds <= times[key];
    share.value = isHeld ? 0 : (playhead.seconds - times[key]) / (times[key + 1] - times[key]);

    if (this.#interpolation !== 'CUBICSPLINE') {
      if (isHeld) this.#copyRow(key, out);
      else this.#interpolateLinearly(key, out);
      return;
    }
    if (isHeld) this.#copyRow(3 * key + 1, out);
    else this.#interpolateCubically(key, out);
    for (let i = this.#firstRotation; i < this.#places.length; i += 4) normalizeQuaternion(out, this.#places[i]);
  }

  #copyRow(row: number, out: Float64Array): void {
    const places = this.#places;
    const rows = this.#rows;
    const start = row * places.length;
    for (let i = 0; i < places.length; i++) out[places[i]] = rows[start + i];
  }

  #interpolateLinearly(key: number, out: Float64Array): void {
    const places = this.#places;
    const rows = this.#rows;
    const a = key * places.length;
    const b = a + places.length;
    const t = share.value;
    for (let i = 0; i < this.#firstRotation; i++) out[places[i]] = rows[a + i] + t * (rows[b + i] - rows[a + i]);
    for (let i = this.#firstRotation; i < places.length; i += 4) slerp(rows, a + i, rows, b + i, share, out, places[i]);
  }

  #interpolateCubically(key: number, out: Float64Array): void {
    const places = this.#places;
    const rows = this.#rows;
    const width = places.length;
    const a = (3 * key + 1) * width;
    const b = a + 3 * width;
    const t = share.value;
    const ease = t * t * (3 - 2 * t);
    const reach = (this.#times[key + 1] - this.#times[key]) * t * (t - 1);
    for (let i = 0; i < width; i++) {
      const tangents = (t - 1) * rows[a + width + i] + t * rows[b - width + i];
      out[places[i]] = rows[a + i] + ease * (rows[b + i] - rows[a + i]) + reach * tangents;
    }
  }
}
