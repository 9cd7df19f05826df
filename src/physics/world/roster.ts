import { indexOfId } from '../../../binding/addon';
import { WeakTable } from '../../base/weak-table';
import type { Link } from './native-world';

export interface Member {
  /** @internal */
  readonly link: Link | null;
}

/** A world's bodies, or its joints: by id, and in the order of adding. */
export class Roster<T extends Member> {
  readonly #byIndex: (T | undefined)[] = [];
  /** Null where one has gone. */
  #order: (T | null)[] = [];
  #gaps = 0;
  #list: readonly T[] | null = null;
  #former: WeakTable<number, T> | null = null;

  has(member: T): boolean {
    return member.link !== null && this.#order[member.link.place] === member;
  }

  /** A change makes a new list, so this one can be kept, and compared by identity. */
  list(): readonly T[] {
    this.#list ??= this.#closeGaps().slice();
    return this.#list;
  }

  atIndex(index: number): T | undefined {
    return this.#byIndex[index];
  }

  byId(id: number): T | undefined {
    const member = this.#byIndex[indexOfId(id)];
    return member?.link?.id === id ? member : undefined;
  }

  /** Those that a snapshot may know by this id, and that are still alive. */
  formerHolders(id: number): T[] {
    return this.#former?.get(id) ?? [];
  }

  add(member: T, link: Link): void {
    this.#byIndex[indexOfId(link.id)] = member;
    link.place = this.#order.push(member) - 1;
    this.#list = null;
    link.world.revision++;
  }

  delete(member: T, link: Link): void {
    this.#byIndex[indexOfId(link.id)] = undefined;
    this.#order[link.place] = null;
    if (2 * ++this.#gaps > this.#order.length) this.#closeGaps();
    this.#list = null;
    link.world.revision++;
    if (link.snapshotsAtEntry === link.world.snapshotCount) return;
    this.#former ??= new WeakTable();
    this.#former.add(link.id, member);
  }

  /** Takes the same members in another order. */
  reorder(order: readonly T[]): void {
    this.#setOrder(order.slice());
    this.#list = order;
  }

  clear(): void {
    this.#byIndex.length = 0;
    this.reorder([]);
  }

  #closeGaps(): T[] {
    if (this.#gaps > 0) this.#setOrder(this.#order.filter((member) => member !== null));
    return this.#order as T[];
  }

  #setOrder(order: T[]): void {
    for (let place = 0; place < order.length; place++) (order[place].link as Link).place = place;
    this.#order = order;
    this.#gaps = 0;
  }
}

const byPlace = (a: Member, b: Member): number => (a.link as Link).place - (b.link as Link).place;

/** Some of a roster's members, listed in its order. */
export class RosterSubset<T extends Member> {
  readonly #members = new Set<T>();
  #list: readonly T[] | null = null;

  get size(): number {
    return this.#members.size;
  }

  /** A change makes a new list, so this one can be compared by identity. */
  list(): readonly T[] {
    this.#list ??= [...this.#members].sort(byPlace);
    return this.#list;
  }

  add(member: T): void {
    this.#members.add(member);
    this.forgetOrder();
  }

  delete(member: T): void {
    if (this.#members.delete(member)) this.forgetOrder();
  }

  clear(): void {
    this.#members.clear();
    this.forgetOrder();
  }

  forgetOrder(): void {
    this.#list = null;
  }
}

/** Puts some of a roster's members in its order. */
export function sortAsRoster<T extends Member>(members: Set<T>): void {
  const sorted = [...members].sort(byPlace);
  members.clear();
  for (const member of sorted) members.add(member);
}
