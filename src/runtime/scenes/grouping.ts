import type { Vec3 } from '../../base/math/vec3';
import { DisjointSets } from './disjoint-sets';
import { COURSE_SIZE, type Connections, Proximity } from './proximity';

export interface GroupingRules {
  /** Models within this many metres of each other share a scene; by default 24. */
  readonly clusterRadius: number;
  /** They keep sharing it within this many; by default 1.35 times the cluster radius, and never less than it. */
  readonly splitRadius: number;
  /** Both radii grow by the speed at which two models are closing, times this; by default 0.25. */
  readonly lookAheadSeconds: number;
  /** How long models stay past the split radius before they part; by default 0.5. */
  readonly splitGraceSeconds: number;
}

/** Something that is grouped. Its numbers must be finite. */
export interface GroupItem {
  readonly position: Vec3;
  readonly velocity: Vec3;
  /** The grouping's own: its place in the last update, or -1 if it has left. */
  slot: number;
}

/** So that frames which add up to the grace time on paper do so here too. */
const ROUNDING_SECONDS = 1e-9;

/** Pairs, and when each was last seen to belong together, the latest first. */
class Bonds {
  readonly ends: GroupItem[] = [];
  readonly times: number[] = [];
  count = 0;

  add(a: GroupItem, b: GroupItem, time: number): void {
    this.ends[2 * this.count] = a;
    this.ends[2 * this.count + 1] = b;
    this.times[this.count++] = time;
  }
}

/**
 * Decides who shares a scene. A timer for every pair would be quadratic in a crowd, so it remembers only the bonds that
 * joined two groups. Taken latest first, those connect just what all the pairs of the grace time would.
 */
export class Grouping implements Connections {
  readonly #sets = new DisjointSets();
  readonly #proximity = new Proximity(this);
  readonly #items: GroupItem[] = [];
  /** The first slot of each group that was given, and then the number of slots. */
  #starts: number[] = [];
  #courses = new Float64Array(0);
  #slots = new Int32Array(0);
  #bonds = new Bonds();
  #oldBonds = new Bonds();
  #now = 0;

  constructor(private readonly rules: GroupingRules) {}

  /** Takes the groups as they are, and the pairs that must be together, `seconds` after the last update. */
  update(
    groups: Iterable<Iterable<GroupItem>>,
    pairs: Iterable<readonly [GroupItem, GroupItem]>,
    seconds: number,
  ): void {
    const { clusterRadius, splitRadius, splitGraceSeconds } = this.rules;
    this.#list(groups);
    const starts = this.#starts;
    const count = this.#items.length;
    const old = this.#bonds;
    this.#bonds = this.#oldBonds;
    this.#oldBonds = old;
    this.#bonds.count = 0;
    this.#now += seconds;
    this.#sets.reset(count);

    for (const [a, b] of pairs) this.connect(a.slot, b.slot);
    for (let i = 1; i < starts.length; i++) {
      this.#proximity.connect(this.#courses, this.#slots, starts[i - 1], starts[i], splitRadius);
    }
    if (starts.length > 2) this.#proximity.connect(this.#courses, this.#slots, 0, count, clusterRadius);
    for (let i = 0; i < old.count && this.#now - old.times[i] < splitGraceSeconds - ROUNDING_SECONDS; i++) {
      this.#bond(old.ends[2 * i], old.ends[2 * i + 1], old.times[i]);
    }
    // Neither list may keep alive one that has left.
    old.ends.length = 0;
  }

  /** It gets no grace time with those that it has been near. */
  forget(item: GroupItem): void {
    const { ends } = this.#bonds;
    for (let i = 0; i < ends.length; i++) if (ends[i] === item) ends[i] = ends[i ^ 1];
  }

  /** The same number for all of a group, until the next update. */
  groupOf({ slot }: GroupItem): number {
    return this.#sets.rootOf(slot);
  }

  /** Whether the one at that index, of the groups that the last update was given, is still just that. */
  isUnchanged(index: number): boolean {
    const start = this.#starts[index];
    const end = this.#starts[index + 1];
    for (let slot = start + 1; slot < end; slot++) if (!this.areConnected(start, slot)) return false;
    return this.#sets.sizeOf(start) === end - start;
  }

  /** Of the group that was given at that index. */
  distanceOfCenter(index: number, from: Vec3): number {
    const start = this.#starts[index];
    const end = this.#starts[index + 1];
    let x = 0;
    let y = 0;
    let z = 0;
    for (let at = start * COURSE_SIZE; at < end * COURSE_SIZE; at += COURSE_SIZE) {
      x += this.#courses[at] - from.x;
      y += this.#courses[at + 1] - from.y;
      z += this.#courses[at + 2] - from.z;
    }
    return Math.sqrt(x * x + y * y + z * z) / (end - start);
  }

  areConnected(a: number, b: number): boolean {
    return this.#sets.rootOf(a) === this.#sets.rootOf(b);
  }

  connect(a: number, b: number): void {
    this.#bond(this.#items[a], this.#items[b], this.#now);
  }

  #bond(a: GroupItem, b: GroupItem, time: number): void {
    if (a.slot >= 0 && b.slot >= 0 && this.#sets.join(a.slot, b.slot)) this.#bonds.add(a, b, time);
  }

  /** Gives each a slot and a course. */
  #list(groups: Iterable<Iterable<GroupItem>>): void {
    const items = this.#items;
    this.#starts = [0];
    let count = 0;
    for (const group of groups) {
      for (const item of group) items[count++] = item;
      this.#starts.push(count);
    }
    items.length = count;
    if (this.#slots.length < count) {
      this.#slots = new Int32Array(2 * count);
      this.#courses = new Float64Array(2 * count * COURSE_SIZE);
    }
    const courses = this.#courses;
    const { lookAheadSeconds } = this.rules;
    for (let slot = 0, at = 0; slot < count; slot++) {
      const { position, velocity } = items[slot];
      items[slot].slot = this.#slots[slot] = slot;
      courses[at++] = position.x;
      courses[at++] = position.y;
      courses[at++] = position.z;
      courses[at++] = velocity.x * lookAheadSeconds;
      courses[at++] = velocity.y * lookAheadSeconds;
      courses[at++] = velocity.z * lookAheadSeconds;
    }
  }
}
