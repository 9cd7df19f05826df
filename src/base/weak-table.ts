/** Values by key, none of which it keeps alive. */
export class WeakTable<Key, Value extends object> {
  readonly #entries = new Map<Key, WeakRef<Value>[]>();
  #sweepAt = 64;

  /** The latest first. */
  get(key: Key): Value[] {
    return (this.#entries.get(key) ?? []).flatMap((entry) => entry.deref() ?? []);
  }

  add(key: Key, value: Value): void {
    const others = (this.#entries.get(key) ?? []).filter((entry) => (entry.deref() ?? value) !== value);
    this.#entries.set(key, [new WeakRef(value), ...others]);
    if (this.#entries.size >= this.#sweepAt) this.#sweep();
  }

  #sweep(): void {
    for (const [key, entries] of this.#entries) if (!entries.some((entry) => entry.deref())) this.#entries.delete(key);
    this.#sweepAt = Math.max(64, 2 * this.#entries.size);
  }
}
