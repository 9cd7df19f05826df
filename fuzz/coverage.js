/** Tells whether an input has made the product do something new. */

/** @typedef {{ counters: number, sources: Record<string, string> }} Instrumented Its sources are by path. */

class Coverage {
  #hits;
  /** For each counter, a bit for each power of two that it has reached. */
  #seen;

  /** Make it before the product is loaded. @param {Instrumented} product */
  constructor({ counters, sources }, hits = new Uint8Array(counters)) {
    this.#hits = hits;
    this.#seen = new Uint8Array(counters);
    Object.assign(globalThis, { branchHits: this.#hits });
    const loadPlainly = require.extensions['.js'];
    require.extensions['.js'] = (module, path) =>
      path in sources ? Reflect.get(module, '_compile').call(module, sources[path], path) : loadPlainly(module, path);
  }

  /** Whether a branch was taken for the first time, or far more often than before, since the last call. */
  tookNewPath() {
    const [hits, seen] = [this.#hits, this.#seen];
    let isNew = false;
    for (let i = 0; i < hits.length; i++) {
      if (hits[i] === 0) continue;
      const bucket = 1 << (31 - Math.clz32(hits[i]));
      isNew ||= (seen[i] & bucket) === 0;
      seen[i] |= bucket;
      hits[i] = 0;
    }
    return isNew;
  }

  branchesTaken() {
    return this.#seen.reduce((total, buckets) => total + Number(buckets > 0), 0);
  }
}

module.exports = { Coverage };
