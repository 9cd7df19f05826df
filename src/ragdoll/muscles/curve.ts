export type StrengthKey = readonly [seconds: number, strength: number];

/** A strength that goes in straight lines through some keys, and then stays. */
export class StrengthCurve {
  value = 0;
  #keys: readonly StrengthKey[] = [];
  #next = 0;
  #seconds = 0;

  /** It sets out from the value that it has. The keys' times count from now, and never go back. */
  follow(keys: readonly StrengthKey[]): void {
    this.#keys = [[0, this.value], ...keys];
    this.#next = this.#seconds = 0;
    this.advance({ stepSeconds: 0 });
  }

  fadeTo(strength: number, seconds = 0): void {
    this.follow([[seconds, strength]]);
  }

  /** Whether it is zero, and will stay so. */
  isSpent(): boolean {
    return this.value === 0 && this.#next === this.#keys.length;
  }

  advance({ stepSeconds }: { readonly stepSeconds: number }): void {
    const keys = this.#keys;
    if (this.#next === keys.length) return;
    this.#seconds += stepSeconds;
    while (this.#next < keys.length && keys[this.#next][0] <= this.#seconds) this.#next++;
    const from = keys[this.#next - 1];
    const to = keys[this.#next];
    this.value = from[1] + (to === undefined ? 0 : ((to[1] - from[1]) * (this.#seconds - from[0])) / (to[0] - from[0]));
  }
}
