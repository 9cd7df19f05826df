/**
 * Clips are added to a file's original JSON and bytes. A library that parsed and rewrote the file would drop the
 * extensions that it does not know and renumber what they point at, which breaks VRM.
 */

import type { GLTF } from '@gltf-transform/core';
import { checkSize } from '../../../base/limits';
import { MAX_FILE_BYTES } from '../../files';
import { imageTypeOf } from '../../images/image-type';
import { compressedRangeOf, type GltfJson, MESHOPT_EXTENSIONS } from '../json';
import { itemsOf } from '../loose';
import type { GltfSource } from '../source';
import { GlbBuilder } from './glb-builder';
import { BinaryChunk } from './glb-chunks';

/** All data goes to buffer 0. Meshopt's empty fallback buffers stay, after it. */
function mergeBuffers(json: GltfJson, contents: readonly (Uint8Array | null)[]): BinaryChunk {
  const binary = new BinaryChunk();
  const old = json.buffers ?? [];
  const first = old[contents.findIndex((bytes) => bytes !== null)];
  const buffers: GLTF.IBuffer[] = [{ ...first, uri: undefined, byteLength: 0 }];
  const moves = contents.map((bytes, index) =>
    bytes === null
      ? { buffer: buffers.push({ ...old[index], uri: undefined }) - 1, shift: 0 }
      : { buffer: 0, shift: binary.append(bytes) },
  );
  for (const view of json.bufferViews ?? []) {
    for (const range of [view, compressedRangeOf(view)]) {
      if (range === undefined) continue;
      const { buffer, shift } = moves[range.buffer];
      range.buffer = buffer;
      if (shift > 0) range.byteOffset = (range.byteOffset ?? 0) + shift;
    }
  }
  json.buffers = buffers;
  if (old.some(({ uri }, index) => uri !== undefined && contents[index] === null)) {
    // The file could be read without a decoder, had its fallback been there.
    const decoders = MESHOPT_EXTENSIONS.filter((name) => itemsOf(json.extensionsUsed).includes(name));
    json.extensionsRequired = [...new Set([...(json.extensionsRequired ?? []), ...decoders])];
  }
  return binary;
}

/** The file with everything external embedded. Nothing is renumbered but buffers. */
export async function embedSource(source: GltfSource): Promise<GlbBuilder> {
  const { bufferViews, images } = source.json;
  const json = { ...source.json, ...structuredClone({ bufferViews, images }) };
  const builder = new GlbBuilder(json, mergeBuffers(json, source.buffers));
  let imageBytes = 0;
  for (const image of json.images ?? []) {
    if (image.uri === undefined) continue;
    const bytes = await source.read(image.uri);
    // Any number of images may name one file.
    imageBytes += bytes.length;
    checkSize(imageBytes, MAX_FILE_BYTES, 'the sum of its images');
    image.uri = undefined;
    image.mimeType ??= imageTypeOf(bytes);
    image.bufferView = builder.addView([bytes]);
  }
  return builder;
}
