/** The two wrappings of glTF: JSON text, and GLB's binary chunks. */

import { messageOf, TumbleboneError } from '../../base/errors';
import { MAX_JSON_BYTES } from '../../base/json/json-limits';
import { decodeText, looksLikeJson, parseLenientJson } from '../../base/json/lenient-json';
import { checkSize } from '../../base/limits';
import { printable } from '../../base/text';
import { invalidFile, unsupportedFile } from '../file-errors';
import { BINARY_CHUNK, CHUNK_HEADER_SIZE, HEADER_SIZE, JSON_CHUNK } from './glb-layout';
import type { GltfJson } from './json';
import { fieldsOf, textOf } from './loose';

const JSON_LIMITS = { bytes: MAX_JSON_BYTES, depth: 256 };

export interface Container {
  readonly json: GltfJson;
  readonly binary: Uint8Array | null;
}

function isGlb(bytes: Uint8Array): boolean {
  return bytes.length > 0 && 'glTF'.startsWith(String.fromCharCode(...bytes.subarray(0, 4)));
}

export function looksLikeGltf(bytes: Uint8Array): boolean {
  return isGlb(bytes) || looksLikeJson(bytes);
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
  const version = textOf(fieldsOf(fieldsOf(json).asset).version);
  if (version === '') {
    throw unsupportedFile('it is JSON, but not glTF: it has no asset.version');
  }
  if (!/^2(\.|$)/.test(version)) throw unsupportedVersion(version);
  return json as GltfJson;
}

function unsupportedVersion(version: string): TumbleboneError {
  return unsupportedFile(`it is glTF ${printable(version)}; export it as glTF 2.0`);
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
