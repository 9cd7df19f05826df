import type { TumbleboneError } from '../../base/errors';
import { checkCount, isSaneNumber, MAX_FILE_NUMBER, tallyUpTo } from '../../base/limits';
import { clamp } from '../../base/math/scalar';
import { Vec3 } from '../../base/math/vec3';
import { invalidFile } from '../file-errors';

const MAX_SECTION_ENTRIES = 100_000;
/** These become objects, which are many times the size of their bytes. */
const MAX_LIST_ENTRIES = 5_000_000;

export function malformed(section: string, offset: number, problem: string): TumbleboneError {
  return invalidFile(`in its ${section}, at byte ${offset}, ${problem}`);
}

/** Reads little-endian values in order. Every fault names the section and the byte. */
export class ByteReader {
  section = 'header';
  offset = 0;
  /** Where the last value began. */
  start = 0;
  readonly view: DataView;
  readonly #addEntries = tallyUpTo(MAX_LIST_ENTRIES, 'entries in its lists');

  constructor(readonly source: Uint8Array) {
    this.view = new DataView(source.buffer, source.byteOffset, source.length);
  }

  remaining(): number {
    return this.source.length - this.offset;
  }

  /** Blames the last value. */
  fault(problem: string): TumbleboneError {
    return malformed(this.section, this.start, problem);
  }

  /** Passes over some bytes, and returns where they begin. */
  take(length: number): number {
    this.start = this.offset;
    if (length > this.remaining()) throw this.fault(`the file is cut off: it ends at byte ${this.source.length}`);
    this.offset += length;
    return this.start;
  }

  bytes(length: number): Uint8Array {
    return this.source.subarray(this.take(length), this.offset);
  }

  u8(): number {
    return this.source[this.take(1)];
  }

  unsigned(size: number): number {
    const at = this.take(size);
    return size === 1 ? this.source[at] : size === 2 ? this.view.getUint16(at, true) : this.view.getUint32(at, true);
  }

  i32(): number {
    return this.view.getInt32(this.take(4), true);
  }

  float(): number {
    const value = this.view.getFloat32(this.take(4), true);
    if (!isSaneNumber(value)) throw this.fault(`a number is ${value}`);
    return value;
  }

  /** For what editors leave undefined, such as the normal of a flattened face. MMD loads those files. */
  looseFloat(): number {
    const value = this.view.getFloat32(this.take(4), true);
    return Number.isFinite(value) ? clamp(value, -MAX_FILE_NUMBER, MAX_FILE_NUMBER) : 0;
  }

  vector(): Vec3 {
    return new Vec3(this.float(), this.float(), this.float());
  }

  looseVector(): Vec3 {
    return new Vec3(this.looseFloat(), this.looseFloat(), this.looseFloat());
  }

  looseFloats(count: number): number[] {
    return Array.from({ length: count }, () => this.looseFloat());
  }

  looseFloatsInto(out: Float32Array, record: number, size: number): void {
    for (let i = record * size; i < (record + 1) * size; i++) out[i] = this.looseFloat();
  }

  /** A byte that picks one of some choices. */
  choice<T>(what: string, choices: readonly T[]): T {
    const code = this.u8();
    if (code >= choices.length) throw this.fault(`${code} is not a known ${what}`);
    return choices[code];
  }

  /** A count of records, which is believed only if the rest of the file could hold that many. */
  count(minRecordBytes: number, size = 4): number {
    const count = this.unsigned(size);
    if (count * minRecordBytes <= this.remaining()) return count;
    throw this.fault(
      `the file is cut off or damaged: a count of ${count} cannot fit in the ${this.remaining()} bytes left`,
    );
  }

  list<T>(minRecordBytes: number, read: (index: number) => T, countSize = 4): T[] {
    return this.#entries(this.count(minRecordBytes, countSize), read);
  }

  sectionOf<T>(section: string, minRecordBytes: number, read: (index: number) => T, countSize = 4): T[] {
    this.section = section;
    const count = this.count(minRecordBytes, countSize);
    checkCount(count, MAX_SECTION_ENTRIES, section);
    return this.#entries(count, read);
  }

  #entries<T>(length: number, read: (index: number) => T): T[] {
    this.#addEntries(length);
    return Array.from({ length }, (_, index) => read(index));
  }
}
