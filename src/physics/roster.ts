import { indexOfId } from '../../binding/addon';
import { WeakTable } from '../base/weak-table';
import type { Link } from './native-world';

export interface Member {
  readonly link: Link | null;
}

/** A world's bodies, or its joints: by id, and in the order of adding. */
export class Roster<T extends Member> {
  readonly #byIndex: (T | undefined)[] = [];
  #members = new Set<T>();
  #list: readonly T[] | null = null;
  #former: WeakTable<number, T> | null = null;

  has(member: T): boolean {
    return this.#members.has(member);
  }

  /** A change makes a new list, so this one can be kept, and compared by identity. */
  list(): readonly T[] {
    this.#list ??= [...this.#members];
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
    this.#members.add(member);
    this.#list = null;
    link.world.revision++;
  }

  delete(member: T, link: Link): void {
    this.#byIndex[indexOfId(link.id)] = undefined;
    this.#members.delete(member);
    this.#list = null;
    link.world.revision++;
    if (link.snapshotsAtEntry === link.world.snapshotCount) return;
    this.#former ??= new WeakTable();
    this.#former.add(link.id, member);
  }

  /** Takes the same members in another order. */
  reorder(order: readonly T[]): void {
    if (this.list().every((member, i) => member === order[i])) return;
    this.#members = new Set(order);
    this.#list = order;
  }

  clear(): void {
    this.#byIndex.length = 0;
    this.#members.clear();
    this.#list = null;
  }
}
