/** Union-find over the whole numbers below a count. */
export class DisjointSets {
  /** A set's root holds minus its size. */
  #parents = new Int32Array(0);

  /** Puts each number in a set of its own. */
  reset(count: number): void {
    if (this.#parents.length < count) this.#parents = new Int32Array(2 * count);
    this.#parents.fill(-1, 0, count);
  }

  rootOf(item: number): number {
    const parents = this.#parents;
    let root = item;
    while (parents[root] >= 0) root = parents[root];
    if (root !== item) parents[item] = root;
    return root;
  }

  sizeOf(item: number): number {
    return -this.#parents[this.rootOf(item)];
  }

  /** Returns false if they were in one set already. */
  join(a: number, b: number): boolean {
    const parents = this.#parents;
    const rootA = this.rootOf(a);
    const rootB = this.rootOf(b);
    if (rootA === rootB) return false;
    const larger = parents[rootA] <= parents[rootB] ? rootA : rootB;
    const smaller = rootA + rootB - larger;
    parents[larger] += parents[smaller];
    parents[smaller] = larger;
    return true;
  }
}
