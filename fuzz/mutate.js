/** Damages an input: as bytes, as a run of tokens, or as a JSON tree. */

/** @typedef {'bytes' | 'tokens' | 'json'} Form */
/** @typedef {Record<string, unknown>} Parent */

const INTEGERS = [0, 1, 2, 3, -1, -2, 127, 128, 255, 256, 1000, 32767, 65535, 1e6, 1e8, 2 ** 31 - 1, 2 ** 31];
const REALS = [0, 1, -1, 0.5, 1e-45, 1e-20, 1e-7, 1e5, 1e9, -1e9, 1e19, 3e38, -3e38];
const NUMBERS = [...INTEGERS, ...REALS, 2 ** 53, 1e-320, 1e200, 1e308];
const TEXTS = ['', ' ', '\0', '\ud800', '__proto__', 'constructor', 'toString', 'length', '1e999', 'NaN', '骨', '-1'];
/** @type {unknown[]} */
const OTHERS = [null, true, false, [], [[]], [null], {}, [{}], { toString: 0, valueOf: 0 }];
const TOKEN = /[\p{L}_][\p{L}\d_]*|[\d.]+|\s+|./gsu;
const MAX_BYTES = 2 ** 17;

/** @type {(value: unknown) => [Parent, string][]} */
function slotsOf(value) {
  /** @type {[Parent, string][]} */
  const slots = [];
  const parents = [/** @type {Parent} */ (value)];
  for (const parent of parents) {
    for (const [key, child] of Object.entries(parent)) {
      slots.push([parent, key]);
      if (typeof child === 'object' && child !== null) parents.push(/** @type {Parent} */ (child));
    }
  }
  return slots;
}

/** @type {<T>(value: T) => T} */
const copyOf = (value) => JSON.parse(JSON.stringify(value ?? null));

/** The tree under one key, so that its root is a slot too. Null if it is not JSON. @type {(bytes: Buffer) => Parent | null} */
function boxOf(bytes) {
  try {
    return { root: JSON.parse(bytes.toString()) };
  } catch {
    return null;
  }
}

class Mutator {
  /** @param {number} seed @param {readonly string[]} words Keys and values that the format knows. */
  constructor(seed, words) {
    this.state = seed;
    this.words = [...words, ...TEXTS];
  }

  /** @param {number} count */
  below(count) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * count);
  }

  /** @template T @param {readonly T[]} list */
  pick(list) {
    return list[this.below(list.length)];
  }

  /** @param {Form} form @param {Buffer} input @param {Buffer} donor Another input, to borrow parts from. */
  mutate(form, input, donor) {
    let result = input;
    for (let left = this.pick([1, 1, 1, 2, 2, 4]); left > 0; left--) {
      const way = this.below(20) === 0 ? 'bytes' : form;
      const changed = this[way](result, donor);
      if (changed.length <= MAX_BYTES) result = changed;
    }
    return result;
  }

  /** @param {Buffer} input @param {Buffer} donor @returns {Buffer} */
  bytes(input, donor) {
    const [at, length] = [this.below(input.length), 1 + this.below(this.pick([4, 16, 128]))];
    /** @type {(piece: Uint8Array, dropped?: number) => Buffer} */
    const put = (piece, dropped = piece.length) =>
      Buffer.concat([input.subarray(0, at), piece, input.subarray(at + dropped)]);
    const float = () => put(new Uint8Array(Float32Array.of(this.pick([...REALS, Number.NaN, Infinity])).buffer));
    const borrowed = () => donor.subarray(this.below(donor.length)).subarray(0, length);
    return this.pick([
      () => put(Uint8Array.of(input[at] ^ (1 << this.below(8)))),
      () => put(Uint8Array.of(this.below(this.pick([12, 256])))),
      () => put(Uint8Array.of(input[at] + this.pick([-1, 1]))),
      () => put(new Uint8Array(Int32Array.of(this.pick(INTEGERS)).buffer, 0, this.pick([1, 2, 4]))),
      float,
      float,
      () => put(new Uint8Array(length)),
      () => put(borrowed(), this.pick([0, length])),
      () => put(new Uint8Array(), this.pick([length, length, input.length])),
    ])();
  }

  /** @param {Buffer} input @param {Buffer} donor @returns {Buffer} */
  tokens(input, donor) {
    // Latin-1 would split letters, and UTF-8 would spoil Shift-JIS.
    const encoding = input.toString().includes('\ufffd') ? 'latin1' : 'utf8';
    const [own, lent] = [input, donor].map((bytes) => [...(bytes.toString(encoding).match(TOKEN) ?? [])]);
    const [at, length] = [this.below(own.length), 1 + this.below(6)];
    const run = own.slice(at, at + length).join('');
    this.pick([
      () => own.splice(at, this.below(2), this.pick(this.words)),
      () => own.splice(at, 1, String(this.pick(NUMBERS))),
      () => own.splice(at, this.below(3), ...lent.slice(this.below(lent.length)).slice(0, length)),
      () => own.splice(at, length),
      () => own.splice(at, 0, run.repeat(this.pick([1, 1, 2, 30, 5000]))),
    ])();
    return Buffer.from(own.join(''), encoding);
  }

  /** @param {Buffer} input @param {Buffer} donor @returns {Buffer} */
  json(input, donor) {
    const box = boxOf(input);
    if (box === null) return this.tokens(input, donor);
    const [own, lent] = [slotsOf(box), slotsOf(boxOf(donor) ?? box)];
    const [[parent, key], [lender, lentKey]] = [this.pick(own), this.pick(lent)];
    const replace = () => {
      parent[key] = this.#valueFor(parent[key], lender[lentKey]);
    };
    /** @type {(name: string, value: unknown) => unknown} */
    const add = (name, value) =>
      Array.isArray(parent)
        ? parent.splice(Number(key), 0, copyOf(value))
        : Object.defineProperty(parent, name, { value: copyOf(value), enumerable: true });
    const namesake = () => {
      const [other] = this.pick(lent.filter(([, name]) => name === key)) ?? [parent];
      parent[key] = copyOf(other[key]);
    };
    this.pick([
      ...[replace, replace, replace, replace, namesake],
      () => (Array.isArray(parent) ? parent.splice(Number(key), 1) : delete parent[key]),
      () => add(lentKey, lender[lentKey]),
      () => add(this.pick(this.words), this.pick([parent[key], this.#valueFor(null, lender[lentKey])])),
    ])();
    return Buffer.from(JSON.stringify(box.root ?? null));
  }

  /** Half the time it keeps the type, which gets past the first checks. @param {unknown} old @param {unknown} lent */
  #valueFor(old, lent) {
    if (this.below(2) === 0)
      return copyOf(this.pick([this.pick(NUMBERS), this.pick(this.words), this.pick(OTHERS), lent, [old]]));
    if (typeof old === 'number') return this.pick([this.pick(NUMBERS), this.below(24), old + 1, -old, old * 1000]);
    if (typeof old === 'string') return this.#textFor(old, String(JSON.stringify(lent)));
    if (!Array.isArray(old) || old.length === 0) return copyOf(this.pick(OTHERS));
    const same = this.pick(NUMBERS);
    return this.pick([
      () => old.map((each) => (typeof each === 'number' ? same : each)),
      () => old.toReversed(),
      () => [...old, ...Array(this.pick([1, 1, 5, 200])).fill(this.pick(old))],
    ])();
  }

  /** @param {string} old @param {string} lent */
  #textFor(old, lent) {
    const [header] = /^data:[^,]*,/.exec(old) ?? [];
    if (header === undefined) return this.tokens(Buffer.from(old), Buffer.from(lent)).toString();
    const data = Buffer.from(old.slice(header.length), 'base64');
    return header + this.bytes(data, data).toString('base64');
  }
}

module.exports = { Mutator };
