/** The two wrappings of glTF: JSON text, and GLB's binary chunks. */
import { messageOf, TumbleboneError } from '../../base/errors';
import { MAX_JSON_BYTES } from '../../base/json/json-limits';
import { decodeText, parseLenientJson } from '../../base/json/lenient-json';
import { checkSize } from '../../base/limits';
import { printable } from '../../base/text';
import { type GltfJson, invalidFile } from './json';
import { fieldsOf, spelling } from './loose';

const GLB_MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
const HEADER_SIZE = 12;
const CHUNK_HEADER_SIZE = 8;
const JSON_LIMITS = { bytes: MAX_JSON_BYTES, depth: 256 };

export interface Container {
  readonly json: GltfJson;
  readonly binary: Uint8Array | null;
}

function isGlb(bytes: Uint8Array): boolean {
  return bytes.length > 0 && 'glTF'.startsWith(String.fromCharCode(...bytes.subarray(0, 4)));
}

export function looksLikeGltf(bytes: Uint8Array): boolean {
  return isGlb(bytes) || /^\s*(\{|\/[/*])/.test(decodeText(bytes.subarray(0, 1024)));
}

function parseJson(bytes: Uint8Array): GltfJson {
  checkSize(bytes.length, JSON_LIMITS.bytes, 'its JSON');
  // Some writers pad the chunk with zeros instead of spaces.
  const text = decodeText(bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0) + 2)).replace(/\0$/, '');
  let json: unknown;
  try {
    json = parseLenientJson(text, JSON_LIMITS);
  } catch (error) {
    if (error instanceof TumbleboneError && error.code === 'LIMIT_EXCEEDED') throw error;
    throw invalidFile(`${messageOf(error)}. It may be damaged or cut off`);
  }
  const version = spelling(fieldsOf(fieldsOf(json).asset).version);
  if (version === '') {
    throw new TumbleboneError('UNSUPPORTED_FILE', 'it is JSON, but not glTF: it has no asset.version');
  }
  if (!/^2(\.|$)/.test(version)) throw unsupportedVersion(version);
  return json as GltfJson;
}

function unsupportedVersion(version: string): TumbleboneError {
  return new TumbleboneError('UNSUPPORTED_FILE', `it is glTF ${printable(version)}; export it as glTF 2.0`);
}

function parseGlb(bytes: Uint8Array): Container {
  const cutOff = (needed: number): TumbleboneError =>
    invalidFile(`the file is cut off: it has ${bytes.length} bytes of at least ${needed}. Copy or export it again`);
  if (bytes.length < HEADER_SIZE + CHUNK_HEADER_SIZE) throw cutOff(HEADER_SIZE + CHUNK_HEADER_SIZE);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (view.getUint32(4, true) !== 2) throw unsupportedVersion(String(view.getUint32(4, true)));
  const length = view.getUint32(8, true);
  if (length > bytes.length) throw cutOff(length);

  const chunks = new Map<number, Uint8Array>();
  for (let at = HEADER_SIZE; at + CHUNK_HEADER_SIZE <= length; ) {
    const type = view.getUint32(at + 4, true);
    const end = at + CHUNK_HEADER_SIZE + view.getUint32(at, true);
    if (end > bytes.length) throw cutOff(end);
    const isWanted = (type === JSON_CHUNK || type === BINARY_CHUNK) && !chunks.has(type);
    if (isWanted) chunks.set(type, bytes.subarray(at + CHUNK_HEADER_SIZE, end));
    at = end;
  }
  const text = chunks.get(JSON_CHUNK);
  if (text === undefined) throw invalidFile('the GLB has no JSON chunk');
  return { json: parseJson(text), binary: chunks.get(BINARY_CHUNK) ?? null };
}

export function parseContainer(bytes: Uint8Array): Container {
  return isGlb(bytes) ? parseGlb(bytes) : { json: parseJson(bytes), binary: null };
}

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
