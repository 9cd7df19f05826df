/**
 * Clips are added to a file's original JSON and bytes. A library that parsed and rewrote the file would drop the
 * extensions that it does not know and renumber what they point at, which breaks VRM.
 */
import type { GLTF } from '@gltf-transform/core';
import { BinaryChunk } from '../container';
import { imageTypeOf } from '../image-type';
import { compressedRangeOf, type GltfJson } from '../json';
import type { GltfSource } from '../source';
import { GlbBuilder } from './glb-builder';

/** All data goes to buffer 0. Meshopt's empty fallback buffers stay, after it. */
function mergeBuffers(json: GltfJson, contents: readonly (Uint8Array | null)[]): BinaryChunk {
  const binary = new BinaryChunk();
  const old = json.buffers ?? [];
  const first = old[contents.findIndex((bytes) => bytes !== null)];
  const buffers: GLTF.IBuffer[] = [{ ...first, uri: undefined, byteLength: 0 }];
  const moves = contents.map((bytes, index) =>
    bytes === null ? { buffer: buffers.push(old[index]) - 1, shift: 0 } : { buffer: 0, shift: binary.append(bytes) },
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
  return binary;
}

/** The file with everything external embedded. Nothing is renumbered but buffers. */
export async function embedSource(source: GltfSource): Promise<GlbBuilder> {
  const { bufferViews, images } = source.json;
  const json = { ...source.json, ...structuredClone({ bufferViews, images }) };
  const builder = new GlbBuilder(json, mergeBuffers(json, source.buffers));
  for (const image of json.images ?? []) {
    if (image.uri === undefined) continue;
    const bytes = await source.read(image.uri);
    image.uri = undefined;
    image.mimeType ??= imageTypeOf(bytes);
    image.bufferView = builder.addView([bytes]);
  }
  return builder;
}
