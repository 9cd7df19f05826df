/** The array in which the addon lists things. All worlds share it, so read it before anything else can run. */
export const listBuffer = {
  numbers: new Float64Array(1024),

  /** `list` writes as many items of that size as fit, and returns how many there are. So does this, with all written. */
  fill(itemSize: number, list: (out: Float64Array) => number): number {
    const count = list(this.numbers);
    if (count * itemSize <= this.numbers.length) return count;
    this.numbers = new Float64Array(2 * count * itemSize);
    return list(this.numbers);
  },
};
