import { checkMethod, checkName, invalidArgument } from '../../base/checks';
import { checkChoice } from '../../base/choices';
import type { ModelInstance } from '../model-instance';

export interface TickModule {
  tick(instance: ModelInstance, deltaSeconds: number): void;
}

/** @internal */
export interface PipelineEntry {
  readonly name: string;
  readonly module: TickModule;
}

/** Named modules in order. A change made during a tick takes effect from the next. */
export class TickPipeline {
  #entries: readonly PipelineEntry[];

  /** @internal */
  constructor(entries: readonly PipelineEntry[] = []) {
    this.#entries = entries;
  }

  names(): string[] {
    return this.#entries.map(({ name }) => name);
  }

  get(name: string): TickModule | null {
    return this.#entries.find((entry) => entry.name === name)?.module ?? null;
  }

  addFirst(name: string, module: TickModule): void {
    this.#insert(0, name, module);
  }

  addLast(name: string, module: TickModule): void {
    this.#insert(this.#entries.length, name, module);
  }

  addBefore(existing: string, name: string, module: TickModule): void {
    this.#insert(this.#indexOf(existing), name, module);
  }

  addAfter(existing: string, name: string, module: TickModule): void {
    this.#insert(this.#indexOf(existing) + 1, name, module);
  }

  /** Returns false if there is none of that name. */
  remove(name: string): boolean {
    const count = this.#entries.length;
    this.#entries = this.#entries.filter((entry) => entry.name !== name);
    return this.#entries.length < count;
  }

  /**
   * A change makes a new list, so a tick can keep this one.
   * @internal
   */
  entries(): readonly PipelineEntry[] {
    return this.#entries;
  }

  #indexOf(existing: string): number {
    const names = this.names();
    return names.indexOf(checkChoice(existing, 'existing', names));
  }

  #insert(index: number, name: string, module: TickModule): void {
    if (this.get(checkName(name, 'name')) !== null) throw invalidArgument('name', 'one that is not yet in use', name);
    this.#entries = this.#entries.toSpliced(index, 0, { name, module: checkMethod(module, 'module', 'tick') });
  }
}
