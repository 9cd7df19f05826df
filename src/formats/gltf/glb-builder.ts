import type { GLTF } from '@gltf-transform/core';
import { BinaryChunk, writeGlb } from './container';
import { imageTypeOf } from './image-type';
import { compressedRangeOf, FLOAT, type GltfJson } from './json';
import type { GltfSource } from './source';

type Placement = Pick<GLTF.IAccessor, 'bufferView' | 'byteOffset' | 'componentType'>;

/** A copy of a glTF file as one self-contained GLB, to which data can be added. Nothing is renumbered but buffers. */
export class GlbBuilder {
  readonly #binary = new BinaryChunk();

  private constructor(readonly json: GltfJson) {}

  static async embedding(source: GltfSource): Promise<GlbBuilder> {
    // Accessors and clips are most of a file's JSON, and are only ever appended to.
    const { accessors, animations, ...rest } = source.json;
    const builder = new GlbBuilder({
      ...structuredClone(rest),
      accessors: accessors?.slice(),
      animations: animations?.slice(),
    });
    builder.#mergeBuffers(source.buffers);
    for (const image of builder.json.images ?? []) {
      if (image.uri === undefined) continue;
      const bytes = await source.read(image.uri);
      image.uri = undefined;
      image.mimeType ??= imageTypeOf(bytes);
      image.bufferView = builder.#addView([bytes]);
    }
    return builder;
  }

  /** Puts the arrays in one buffer view. The function that it returns says where each lies. */
  addSharedView(arrays: readonly Float32Array[]): (array: Float32Array) => Placement {
    const bufferView = this.#addView(arrays);
    const offsets = new Map<Float32Array, number>();
    let length = 0;
    for (const array of arrays) {
      offsets.set(array, length);
      length += array.byteLength;
    }
    return (array) => ({ bufferView, byteOffset: offsets.get(array), componentType: FLOAT });
  }

  addAccessor(accessor: GLTF.IAccessor): number {
    this.json.accessors ??= [];
    return this.json.accessors.push(accessor) - 1;
  }

  finish(): Uint8Array {
    const { json } = this;
    if (this.#binary.length === 0) json.buffers = undefined;
    else if (json.buffers !== undefined) json.buffers[0].byteLength = this.#binary.length;
    return writeGlb(json, this.#binary);
  }

  #addView(parts: readonly ArrayBufferView[]): number {
    const byteOffset = this.#binary.length;
    let end = byteOffset;
    for (const part of parts) end = this.#binary.append(part) + part.byteLength;
    this.json.bufferViews ??= [];
    return this.json.bufferViews.push({ buffer: 0, byteOffset, byteLength: end - byteOffset }) - 1;
  }

  /** All data goes to buffer 0. Meshopt's empty fallback buffers stay, after it. */
  #mergeBuffers(contents: readonly (Uint8Array | null)[]): void {
    const old = this.json.buffers ?? [];
    const first = old[contents.findIndex((bytes) => bytes !== null)];
    const buffers: GLTF.IBuffer[] = [{ ...first, uri: undefined, byteLength: 0 }];
    const moves = contents.map((bytes, index) =>
      bytes === null
        ? { buffer: buffers.push(old[index]) - 1, shift: 0 }
        : { buffer: 0, shift: this.#binary.append(bytes) },
    );
    for (const view of this.json.bufferViews ?? []) {
      for (const range of [view, compressedRangeOf(view)]) {
        if (range === undefined) continue;
        const { buffer, shift } = moves[range.buffer];
        range.buffer = buffer;
        if (shift > 0) range.byteOffset = (range.byteOffset ?? 0) + shift;
      }
    }
    this.json.buffers = buffers;
  }
}
