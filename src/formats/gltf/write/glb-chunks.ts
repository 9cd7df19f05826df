import { TumbleboneError } from '../../../base/errors';
import { BINARY_CHUNK, CHUNK_HEADER_SIZE, GLB_MAGIC, HEADER_SIZE, JSON_CHUNK } from '../glb-layout';
import type { GltfJson } from '../json';

function padded(length: number): number {
  return Math.ceil(length / 4) * 4;
}

function padding(length: number, byte: number): Uint8Array[] {
  return length % 4 === 0 ? [] : [new Uint8Array(4 - (length % 4)).fill(byte)];
}

/** Gathers a GLB's binary chunk, with every part aligned to four bytes. */
export class BinaryChunk {
  constructor(
    readonly parts: Uint8Array[] = [],
    public length = 0,
  ) {}

  /** Returns the part's offset. */
  append({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const offset = this.length;
    this.parts.push(new Uint8Array(buffer, byteOffset, byteLength), ...padding(byteLength, 0));
    this.length += padded(byteLength);
    return offset;
  }

  fork(): BinaryChunk {
    return new BinaryChunk([...this.parts], this.length);
  }
}

function words(...values: number[]): Uint8Array {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [index, value] of values.entries()) bytes.writeUInt32LE(value, 4 * index);
  return bytes;
}

/** A GLB in pieces, so that the binary chunk can be written without being copied. */
export function glbParts(json: GltfJson, binary: BinaryChunk): Uint8Array[] {
  const text = Buffer.from(JSON.stringify(json));
  const textEnd = HEADER_SIZE + CHUNK_HEADER_SIZE + padded(text.length);
  const length = binary.length === 0 ? textEnd : textEnd + CHUNK_HEADER_SIZE + binary.length;
  if (length >= 2 ** 32) {
    throw new TumbleboneError('LIMIT_EXCEEDED', 'the output would pass the 4 GiB that a GLB can hold');
  }
  const head = [words(GLB_MAGIC, 2, length, padded(text.length), JSON_CHUNK), text, ...padding(text.length, 0x20)];
  return binary.length === 0 ? head : [...head, words(binary.length, BINARY_CHUNK), ...binary.parts];
}
