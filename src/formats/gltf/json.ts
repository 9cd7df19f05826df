import type { GLTF } from '@gltf-transform/core';

export type GltfJson = GLTF.IGLTF;

/** These two share their layout, and one decoder reads both. */
export const MESHOPT_EXTENSIONS = ['EXT_meshopt_compression', 'KHR_meshopt_compression'];
export const DRACO_EXTENSION = 'KHR_draco_mesh_compression';

export const FLOAT = 5126;
export const TYPE_SIZES: Readonly<Record<string, number>> = {
  SCALAR: 1,
  VEC2: 2,
  VEC3: 3,
  VEC4: 4,
  MAT2: 4,
  MAT3: 9,
  MAT4: 16,
};

export type Components = Int8Array | Uint8Array | Int16Array | Uint16Array | Uint32Array | Float32Array;

interface ComponentArray {
  readonly BYTES_PER_ELEMENT: number;
  new (length: number): Components;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Components;
}

export const COMPONENT_ARRAYS: Readonly<Record<number, ComponentArray>> = {
  5120: Int8Array,
  5121: Uint8Array,
  5122: Int16Array,
  5123: Uint16Array,
  5125: Uint32Array,
  [FLOAT]: Float32Array,
};

/** A stretch of a buffer: a buffer view, or the compressed data that stands for one. */
export interface ByteRange {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
}

interface MeshoptRange extends ByteRange {
  count: number;
  byteStride: number;
  mode: string;
  filter?: string;
}

export function compressedRangeOf({ extensions }: GLTF.IBufferView): MeshoptRange | undefined {
  return MESHOPT_EXTENSIONS.map((name) => extensions?.[name] as MeshoptRange | undefined).find(Boolean);
}

interface DracoPrimitive {
  bufferView: number;
  attributes?: Record<string, number>;
}

export function dracoOf({ extensions }: GLTF.IMeshPrimitive): DracoPrimitive | undefined {
  return extensions?.[DRACO_EXTENSION] as DracoPrimitive | undefined;
}

/** Of a primitive's attributes, or of a morph target. Early VRM exporters wrote -1 for none, and added objects. */
export function namedAccessors(names: Readonly<Record<string, number>> | undefined): Map<string, number> {
  return new Map(Object.entries(names ?? {}).filter(([, index]) => index !== -1 && typeof index !== 'object'));
}

/** Rigging needs these attributes, so a load unpacks them. The others wait until they are read. */
export function isReadAtOnce(attribute: string): boolean {
  return /^(POSITION|JOINTS_\d+|WEIGHTS_\d+)$/.test(attribute);
}
