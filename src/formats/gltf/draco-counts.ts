/** Reads how large a Draco mesh says it is, since the decoder allocates that much before it checks anything. */

const HEADER_SIZE = 11;
const METHOD_AT = 8;
const FLAGS_AT = 10;
const HAS_METADATA = 0x80;
const EDGEBREAKER = 1;

class Cursor {
  at = HEADER_SIZE;

  constructor(private readonly bytes: Uint8Array) {}

  hasEnded(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    return this.bytes[this.at++] ?? 0;
  }

  /** Seven bits to a byte, the lowest first. */
  count(): number {
    let value = 0;
    for (let shift = 0, byte = 0x80; byte >= 0x80 && shift < 35; shift += 7) {
      byte = this.byte();
      value += (byte & 0x7f) * 2 ** shift;
    }
    return value;
  }

  skip(length: number): void {
    this.at += length;
  }
}

/** A table has named entries, and then named tables. */
function skipTable(cursor: Cursor): void {
  for (let pending = 1, isNamed = false; pending > 0 && !cursor.hasEnded(); pending--, isNamed = true) {
    if (isNamed) cursor.skip(cursor.byte());
    for (let entries = cursor.count(); entries > 0 && !cursor.hasEnded(); entries--) {
      cursor.skip(cursor.byte());
      cursor.skip(cursor.count());
    }
    pending += cursor.count();
  }
}

/** The greater of its counts of points and of faces, as version 2.2 of the format lays them out. */
export function dracoSize(bytes: Uint8Array): number {
  const cursor = new Cursor(bytes);
  if (bytes[FLAGS_AT] & HAS_METADATA) {
    for (let attributes = cursor.count(); attributes > 0 && !cursor.hasEnded(); attributes--) {
      cursor.count();
      skipTable(cursor);
    }
    skipTable(cursor);
  }
  if (bytes[METHOD_AT] === EDGEBREAKER) cursor.skip(1);
  return Math.max(cursor.count(), cursor.count());
}
