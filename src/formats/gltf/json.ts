import type { GLTF } from '@gltf-transform/core';
import { TumbleboneError } from '../../base/errors';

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

/** A stretch of a buffer: a buffer view, or the compressed data that stands for one. */
export interface ByteRange {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
}

export function compressedRangeOf(view: GLTF.IBufferView): ByteRange | undefined {
  return MESHOPT_EXTENSIONS.map((name) => view.extensions?.[name] as ByteRange | undefined).find(Boolean);
}

/** The message continues "<file>: ". */
export function invalidFile(problem: string): TumbleboneError {
  return new TumbleboneError('INVALID_FILE', problem);
}
