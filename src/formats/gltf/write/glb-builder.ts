import type { GLTF } from '@gltf-transform/core';
import { FLOAT, type GltfJson } from '../json';
import { BinaryChunk, glbParts } from './glb-chunks';

type Placement = Pick<GLTF.IAccessor, 'bufferView' | 'byteOffset' | 'componentType'>;
type ListName = {
  [Name in keyof GltfJson]-?: NonNullable<GltfJson[Name]> extends unknown[] ? Name : never;
}[keyof GltfJson];
type ItemOf<Name extends ListName> = NonNullable<GltfJson[Name]>[number];

/** A self-contained GLB in the making. It refers to the bytes that it is given, and copies none. */
export class GlbBuilder {
  constructor(
    readonly json: GltfJson = { asset: { version: '2.0', generator: 'tumblebone' } },
    private readonly binary = new BinaryChunk(),
  ) {}

  /** One that can be added to without changing this. They share the items of their lists, so replace those whole. */
  fork(): GlbBuilder {
    const entries = Object.entries(this.json).map(([key, value]) => [key, Array.isArray(value) ? [...value] : value]);
    return new GlbBuilder(Object.fromEntries(entries), this.binary.fork());
  }

  /** Returns the item's index. */
  add<Name extends ListName>(name: Name, item: ItemOf<Name>): number {
    this.json[name] ??= [];
    return (this.json[name] as ItemOf<Name>[]).push(item) - 1;
  }

  useExtension(name: string): void {
    if (!this.json.extensionsUsed?.includes(name)) this.add('extensionsUsed', name);
  }

  addView(parts: readonly ArrayBufferView[], target?: number): number {
    const byteOffset = this.binary.length;
    let end = byteOffset;
    for (const part of parts) end = this.binary.append(part) + part.byteLength;
    return this.add('bufferViews', { buffer: 0, byteOffset, byteLength: end - byteOffset, target });
  }

  /** Puts the arrays in one buffer view. The function that it returns says where each lies. */
  addSharedView(arrays: readonly Float32Array[]): (array: Float32Array) => Placement {
    const bufferView = this.addView(arrays);
    const offsets = new Map<Float32Array, number>();
    let length = 0;
    for (const array of arrays) {
      offsets.set(array, length);
      length += array.byteLength;
    }
    return (array) => ({ bufferView, byteOffset: offsets.get(array), componentType: FLOAT });
  }

  /** The file, in pieces. */
  finish(): Uint8Array[] {
    const { length } = this.binary;
    const [first, ...others] = this.json.buffers ?? [];
    const buffers = length === 0 ? undefined : [{ ...first, byteLength: length }, ...others];
    return glbParts({ ...this.json, buffers }, this.binary);
  }
}
