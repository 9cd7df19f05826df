/** Copies and checks the long lists that hulls, meshes and height fields are made of. */
import { isFloat32Array, isTypedArray } from 'node:util/types';
import { checkInteger, checkNumber, invalidArgument } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import type { Vec3Like } from '../../base/math/vec3';
import { MAX_COORDINATE } from '../limits';
import { Origin } from '../origin';

/** Vectors, or x, y, z after x, y, z. */
export type PointList = ArrayLike<number> | readonly Vec3Like[];

export function lengthOf(list: ArrayLike<unknown>, name: string): number {
  if (Array.isArray(list) || isTypedArray(list)) return list.length;
  throw invalidArgument(name, 'an array or a typed array', list);
}

export function checkShapeLimit(count: number, things: string, limit: number): number {
  if (count > limit) {
    throw new TumbleboneError('LIMIT_EXCEEDED', `A shape takes at most ${limit} ${things}, not ${count}`);
  }
  return count;
}

function countTriples(length: number, name: string): number {
  if (length > 0 && length % 3 === 0) return length / 3;
  throw invalidArgument(`the length of ${name}`, 'a multiple of 3 above zero', length);
}

export function readCoordinates(list: ArrayLike<unknown>, count: number, name: string): Float32Array {
  const copy = new Float32Array(count);
  const each = `each of ${name}`;
  for (let i = 0; i < count; i++) copy[i] = checkNumber(list[i], each, -MAX_COORDINATE, MAX_COORDINATE);
  return copy;
}

/** Measures them from the origin. Floats could not hold a far point, so they are taken to be measured from it already. */
export function readPoints(list: PointList, name: string, limit: number, origin = Origin.ZERO): Float32Array {
  const length = lengthOf(list, name);
  const isFlat = typeof list[0] !== 'object';
  const count = checkShapeLimit(isFlat ? countTriples(length, name) : length, name, limit);
  if (isFlat && (origin.isZero || isFloat32Array(list))) return readCoordinates(list, 3 * count, name);
  const copy = new Float32Array(3 * count);
  const each = `each of ${name}`;
  for (let i = 0; i < count; i++) {
    const point = isFlat ? [list[3 * i], list[3 * i + 1], list[3 * i + 2]] : list[i];
    copy.set(origin.readLocal(point as Vec3Like, each).toArray(), 3 * i);
  }
  return copy;
}

export function readTriangles(indices: ArrayLike<number>, vertexCount: number, limit: number): Uint32Array {
  const copy = new Uint32Array(
    3 * checkShapeLimit(countTriples(lengthOf(indices, 'indices'), 'indices'), 'triangles', limit),
  );
  for (let i = 0; i < copy.length; i++) copy[i] = checkInteger(indices[i], 'each of indices', 0, vertexCount - 1);
  return copy;
}
