import { checkName, checkNumber } from '../../base/checks';
import type { Namespace } from '../../base/formulas/namespace';
import type { Fraction } from '../../base/math/slerp';
import type { Slot } from './variables';

class Query {
  previous: number;
  current: number;

  constructor(
    readonly cell: { value: number },
    public next: number,
    readonly isSmooth: boolean,
  ) {
    this.previous = this.current = next;
  }
}

/** The numbers that formulas read as `query.<name>`. Each takes effect in the next tick, and glides there within it. */
export class Queries {
  readonly #all: Query[] = [];
  readonly #supplied = new Map<string, Query>();
  readonly #mirrored: { slot: Slot; query: Query }[] = [];

  /** Variables that are numbers, or true and false, are queries too. */
  constructor(
    slots: readonly Slot[],
    private readonly namespace: Namespace,
  ) {
    for (const slot of slots) {
      const { name, type } = slot.variable;
      if (type === 'string' || type === 'vec3') continue;
      this.#mirrored.push({ slot, query: this.#add(name, Number(slot.value), type === 'float') });
    }
  }

  supply(name: string, value: number): void {
    checkNumber(value, 'value');
    const query = this.#supplied.get(name);
    if (query === undefined) this.#supplied.set(name, this.#add(checkName(name, 'name'), value, true));
    else query.next = value;
  }

  tick(): void {
    for (let i = 0; i < this.#mirrored.length; i++) this.#mirrored[i].query.next = Number(this.#mirrored[i].slot.value);
    for (let i = 0; i < this.#all.length; i++) {
      const query = this.#all[i];
      query.previous = query.isSmooth ? query.current : query.next;
      query.current = query.next;
    }
  }

  /** Writes them into the namespace. */
  publish(partialTick: Fraction): void {
    const t = Math.min(partialTick.value, 1);
    for (let i = 0; i < this.#all.length; i++) {
      const { cell, previous, current } = this.#all[i];
      cell.value = (1 - t) * previous + t * current;
    }
  }

  #add(name: string, value: number, isSmooth: boolean): Query {
    const query = new Query(this.namespace.cell(`query.${name}`), value, isSmooth);
    this.#all.push(query);
    return query;
  }
}
