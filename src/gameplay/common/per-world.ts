import type { WorldCore } from '../../physics/world/world-core';

/** What a part of gameplay keeps for each world. A world that never uses the part gets none. */
export class PerWorld<T> {
  readonly #kept = new WeakMap<WorldCore, T>();

  constructor(private readonly make: (core: WorldCore) => T) {}

  of(core: WorldCore): T {
    const kept = this.#kept.get(core) ?? this.make(core);
    this.#kept.set(core, kept);
    return kept;
  }

  existing(core: WorldCore): T | undefined {
    return this.#kept.get(core);
  }
}
