function mix(value: number): number {
  const a = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  const b = Math.imul(a ^ (a >>> 15), 0x846ca68b);
  return (b ^ (b >>> 16)) >>> 0;
}

const GOLDEN_RATIO = 0x9e3779b9;

/** A stream of numbers that depends only on its keys, which are whole numbers below 2^32. */
export class Random {
  #state = 0;

  constructor(...keys: number[]) {
    for (const key of keys) this.#state = mix(mix(this.#state + GOLDEN_RATIO) ^ key);
  }

  /** Starts on the stream of another two keys, without allocating. */
  restart(first: number, second: number): void {
    this.#state = mix(mix(first + GOLDEN_RATIO) ^ second);
  }

  between(low: number, high: number): number {
    this.#state = (this.#state + GOLDEN_RATIO) >>> 0;
    return low + ((high - low) * mix(this.#state)) / 2 ** 32;
  }
}
