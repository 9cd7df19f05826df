/** Little-endian fields, written to a buffer that grows and read with every bound checked. */
import { checkInteger } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';

export function badSnapshot(problem: string, options?: ErrorOptions): TumbleboneError {
  return new TumbleboneError('INVALID_SNAPSHOT', `The snapshot cannot be restored: ${problem}`, options);
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && Buffer.compare(a, b) === 0;
}

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

export function viewOf({ buffer, byteOffset, byteLength }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

export class ByteWriter {
  length = 0;
  view: DataView = new DataView(new ArrayBuffer(256));

  /** Good until the next write. */
  written(): Uint8Array {
    return new Uint8Array(this.view.buffer, 0, this.length);
  }

  u8(value: number): void {
    const at = this.#take(1);
    this.view.setUint8(at, value);
  }

  /** Also takes a negative number, as its two's complement. */
  u32(value: number): void {
    const at = this.#take(4);
    this.view.setUint32(at, value, true);
  }

  u64(value: bigint): void {
    const at = this.#take(8);
    this.view.setBigUint64(at, value, true);
  }

  f64(value: number): void {
    const at = this.#take(8);
    this.view.setFloat64(at, value, true);
  }

  flag(value: boolean): void {
    this.u8(Number(value));
  }

  choice<T>(choices: readonly T[], value: T): void {
    this.u8(choices.indexOf(value));
  }

  id(id: number): void {
    this.u32(id % 2 ** 32);
    this.u32(Math.floor(id / 2 ** 32));
  }

  vector({ x, y, z }: Vec3): void {
    this.f64(x);
    this.f64(y);
    this.f64(z);
  }

  rotation({ x, y, z, w }: Quat): void {
    this.f64(x);
    this.f64(y);
    this.f64(z);
    this.f64(w);
  }

  /** Up to 255 characters of ASCII. */
  name(name: string): void {
    this.u8(name.length);
    for (let i = 0; i < name.length; i++) this.u8(name.charCodeAt(i));
  }

  /** Any text, as a sized of UTF-8. */
  text(text: string): void {
    this.sized(() => this.bytes(Buffer.from(text)));
  }

  bytes(bytes: Uint8Array): void {
    const at = this.#take(bytes.length);
    this.written().set(bytes, at);
  }

  /** Puts the size of what `write` writes in front of it. */
  sized(write: () => void): void {
    const at = this.#take(4);
    write();
    this.view.setUint32(at, this.length - at - 4, true);
  }

  #take(size: number): number {
    if (this.length + size > this.view.byteLength) {
      const grown = new Uint8Array(Math.ceil(1.5 * (this.length + size)));
      grown.set(this.written());
      this.view = viewOf(grown);
    }
    this.length += size;
    return this.length - size;
  }
}

export class ByteReader {
  at = 0;
  private readonly view: DataView;

  constructor(private readonly source: Uint8Array) {
    this.view = viewOf(source);
  }

  left(): number {
    return this.source.length - this.at;
  }

  /** Returns where the skipped bytes begin. */
  skip(size: number): number {
    if (size > this.left()) throw badSnapshot('something in it is cut short');
    this.at += size;
    return this.at - size;
  }

  checkEnd(): void {
    if (this.left() > 0) throw badSnapshot('something in it is too long');
  }

  u8(): number {
    return this.view.getUint8(this.skip(1));
  }

  u32(): number {
    return this.view.getUint32(this.skip(4), true);
  }

  u64(): bigint {
    return this.view.getBigUint64(this.skip(8), true);
  }

  f64(): number {
    return this.view.getFloat64(this.skip(8), true);
  }

  flag(): boolean {
    return this.choice([false, true]);
  }

  choice<T>(choices: readonly T[]): T {
    const index = this.u8();
    if (index >= choices.length) throw badSnapshot(`it has ${index} where only 0 to ${choices.length - 1} can stand`);
    return choices[index];
  }

  id(): number {
    const id = this.u32() + this.u32() * 2 ** 32;
    if (id < 2 ** 20 || id >= 2 ** 52) throw badSnapshot('an id is out of range');
    return id;
  }

  vector(): Vec3 {
    return new Vec3(this.f64(), this.f64(), this.f64());
  }

  rotation(): Quat {
    return new Quat(this.f64(), this.f64(), this.f64(), this.f64());
  }

  name(): string {
    return String.fromCharCode(...this.bytes(this.u8()));
  }

  text(): string {
    return Buffer.from(this.sized()).toString();
  }

  /** A u32 count, and then that many items. */
  list<T>(what: string, [fewest, most]: readonly [number, number], readItem: () => T): T[] {
    return Array.from({ length: checkInteger(this.u32(), `the number of ${what}`, fewest, most) }, readItem);
  }

  /** A view, not a copy. */
  bytes(size: number): Uint8Array {
    const at = this.skip(size);
    return this.source.subarray(at, at + size);
  }

  sized(): Uint8Array {
    return this.bytes(this.u32());
  }
}

/** Reads the bytes to their end. */
export function readWhole<T>(bytes: Uint8Array, read: (input: ByteReader) => T): T {
  const input = new ByteReader(bytes);
  const value = read(input);
  input.checkEnd();
  return value;
}

export function encode(write: (out: ByteWriter) => void): Uint8Array {
  const out = new ByteWriter();
  write(out);
  return out.written();
}
