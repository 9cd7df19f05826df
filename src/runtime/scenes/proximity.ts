/** A position, then how far it travels in the look-ahead time. */
export const COURSE_SIZE = 6;

/** The least of each of a course's numbers, then the greatest. */
const BOUNDS_SIZE = 2 * COURSE_SIZE;
const NO_CHILDREN = 0;

/** Where connections go. */
export interface Connections {
  areConnected(a: number, b: number): boolean;
  connect(a: number, b: number): void;
}

/**
 * Connects things that are near: within a radius, plus the distance by which they will close in the look-ahead time.
 *
 * It halves their bounds into a tree of cells, and only as far as it must: a cell that fits in the radius is connected
 * whole, and two cells are passed over if nothing in them can be near, or if all in them is connected already. So
 * neither a crowd nor one fast mover makes it quadratic, as either would a grid of one size.
 */
export class Proximity {
  #courses: Float64Array = new Float64Array(0);
  /** Each cell is a run of this list. */
  #items: Int32Array = new Int32Array(0);
  #radius = 0;
  #cellCount = 0;
  #bounds = new Float64Array(0);
  #starts = new Int32Array(0);
  #ends = new Int32Array(0);
  /** The second child follows the first. */
  #children = new Int32Array(0);
  /** Whether all in the cell is known to be connected. */
  #isWhole = new Uint8Array(0);

  constructor(private readonly connections: Connections) {}

  /** The items are indices of courses. It reorders those from `start` to `end`. */
  connect(courses: Float64Array, items: Int32Array, start: number, end: number, radius: number): void {
    if (end - start < 2) return;
    this.#reserve(2 * (end - start));
    this.#courses = courses;
    this.#items = items;
    this.#radius = radius;
    this.#cellCount = 0;
    this.#connectWithin(this.#addCell(start, end, 0));
  }

  #connectWithin(cell: number): void {
    if (this.#diameterOf(cell) <= this.#radius) {
      const first = this.#firstOf(cell);
      for (let i = this.#starts[cell] + 1; i < this.#ends[cell]; i++) this.connections.connect(first, this.#items[i]);
      this.#isWhole[cell] = 1;
      return;
    }
    const child = this.#split(cell);
    this.#connectWithin(child);
    this.#connectWithin(child + 1);
    this.#connectAcross(child, child + 1);
    this.#isWhole[cell] = Number(this.#areFullyConnected(child, child + 1));
  }

  #connectAcross(a: number, b: number): void {
    if (!this.#mayBeNear(a, b) || this.#areFullyConnected(a, b)) return;
    const larger = this.#sizeOf(a) >= this.#sizeOf(b) ? a : b;
    if (this.#sizeOf(larger) === 1) {
      this.connections.connect(this.#firstOf(a), this.#firstOf(b));
      return;
    }
    const child = this.#split(larger);
    this.#connectAcross(child, a + b - larger);
    this.#connectAcross(child + 1, a + b - larger);
  }

  #areFullyConnected(a: number, b: number): boolean {
    return (
      this.#isWhole[a] + this.#isWhole[b] === 2 && this.connections.areConnected(this.#firstOf(a), this.#firstOf(b))
    );
  }

  /**
   * Two things at a distance d are near if (d - radius) d is at most minus the dot product of their differences in
   * position and in travel. This takes the least d and the greatest product that the bounds allow, so for two single
   * things it is exact.
   */
  #mayBeNear(a: number, b: number): boolean {
    const bounds = this.#bounds;
    let distanceSquared = 0;
    let closing = 0;
    for (let axis = 0, i = a * BOUNDS_SIZE, j = b * BOUNDS_SIZE; axis < 3; axis++, i++, j++) {
      const minGap = bounds[j] - bounds[i + COURSE_SIZE];
      const maxGap = bounds[j + COURSE_SIZE] - bounds[i];
      const minTravel = bounds[i + 3] - bounds[j + 3 + COURSE_SIZE];
      const maxTravel = bounds[i + 3 + COURSE_SIZE] - bounds[j + 3];
      distanceSquared += Math.max(0, minGap, -maxGap) ** 2;
      closing += Math.max(minGap * minTravel, minGap * maxTravel, maxGap * minTravel, maxGap * maxTravel);
    }
    const distance = Math.sqrt(distanceSquared);
    return distance <= this.#radius || (distance - this.#radius) * distance <= closing;
  }

  /** Halves a cell across its widest side, if that is not yet done, and returns the first half. */
  #split(cell: number): number {
    if (this.#children[cell] !== NO_CHILDREN) return this.#children[cell];
    const items = this.#items;
    const start = this.#starts[cell];
    const end = this.#ends[cell];
    let side = 0;
    for (let other = 1; other < COURSE_SIZE; other++) {
      if (this.#width(cell, other) > this.#width(cell, side)) side = other;
    }
    const middle = this.#bounds[cell * BOUNDS_SIZE + side] + this.#width(cell, side) / 2;
    let cut = start;
    for (let i = start; i < end; i++) {
      const item = items[i];
      if (this.#courses[item * COURSE_SIZE + side] >= middle) continue;
      items[i] = items[cut];
      items[cut++] = item;
    }
    // They are all alike.
    if (cut === start || cut === end) cut = (start + end) >>> 1;
    this.#children[cell] = this.#addCell(start, cut, this.#isWhole[cell]);
    this.#addCell(cut, end, this.#isWhole[cell]);
    return this.#children[cell];
  }

  #addCell(start: number, end: number, isWhole: number): number {
    const cell = this.#cellCount++;
    const courses = this.#courses;
    const items = this.#items;
    for (let side = 0; side < COURSE_SIZE; side++) {
      let min = Infinity;
      let max = -Infinity;
      for (let i = start; i < end; i++) {
        const value = courses[items[i] * COURSE_SIZE + side];
        min = Math.min(min, value);
        max = Math.max(max, value);
      }
      this.#bounds[cell * BOUNDS_SIZE + side] = min;
      this.#bounds[cell * BOUNDS_SIZE + COURSE_SIZE + side] = max;
    }
    this.#starts[cell] = start;
    this.#ends[cell] = end;
    this.#children[cell] = NO_CHILDREN;
    this.#isWhole[cell] = isWhole;
    return cell;
  }

  #width(cell: number, side: number): number {
    return this.#bounds[cell * BOUNDS_SIZE + COURSE_SIZE + side] - this.#bounds[cell * BOUNDS_SIZE + side];
  }

  #diameterOf(cell: number): number {
    return Math.sqrt(this.#width(cell, 0) ** 2 + this.#width(cell, 1) ** 2 + this.#width(cell, 2) ** 2);
  }

  #sizeOf(cell: number): number {
    return this.#ends[cell] - this.#starts[cell];
  }

  #firstOf(cell: number): number {
    return this.#items[this.#starts[cell]];
  }

  #reserve(cellCount: number): void {
    if (this.#starts.length >= cellCount) return;
    const room = 2 * cellCount;
    this.#bounds = new Float64Array(room * BOUNDS_SIZE);
    this.#starts = new Int32Array(room);
    this.#ends = new Int32Array(room);
    this.#children = new Int32Array(room);
    this.#isWhole = new Uint8Array(room);
  }
}
