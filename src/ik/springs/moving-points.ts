import { load, mix, store, type Weighted } from '../../base/math/in-place-vectors';
import { Vec3 } from '../../base/math/vec3';

const point = new Vec3();

/** Changes a point in place. */
export type PointMover = (point: Vec3) => void;

/** Points in the world, each with its present place and the one before. */
export class MovingPoints {
  readonly #places: Float64Array;

  constructor(count: number) {
    this.#places = new Float64Array(6 * count);
  }

  present(index: number, out: Vec3): Vec3 {
    return load(this.#places, 6 * index, out);
  }

  previous(index: number, out: Vec3): Vec3 {
    return load(this.#places, 6 * index + 3, out);
  }

  /** A share of the way from the previous place to the present one. */
  between(index: number, share: Weighted, out: Vec3): Vec3 {
    return mix(this.previous(index, out), this.present(index, point), share, out);
  }

  moveTo(index: number, place: Vec3): void {
    store(this.present(index, point), this.#places, 6 * index + 3);
    store(place, this.#places, 6 * index);
  }

  /** Shifts every place, past and present, so that the shift does not count as movement. */
  carry(move: PointMover): void {
    for (let at = 0; at < this.#places.length; at += 3) {
      move(load(this.#places, at, point));
      store(point, this.#places, at);
    }
  }
}
