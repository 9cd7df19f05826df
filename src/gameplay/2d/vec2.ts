import { isFloat32Array, isFloat64Array } from 'node:util/types';
import { invalidArgument } from '../../base/checks';

export interface Vec2 {
  x: number;
  y: number;
}

export type Vec2Like = Readonly<Vec2> | readonly [x: number, y: number] | readonly number[];

/** Points one by one, or flat as x0, y0, x1, y1 and so on. */
export type PointList2D = readonly Vec2Like[] | readonly number[] | Float32Array | Float64Array;

export const ZERO: Readonly<Vec2> = Object.freeze({ x: 0, y: 0 });

export function vec2(x = 0, y = 0): Vec2 {
  return { x, y };
}

export function minus(a: Readonly<Vec2>, b: Readonly<Vec2>): Vec2 {
  return vec2(a.x - b.x, a.y - b.y);
}

export function dot(a: Readonly<Vec2>, b: Readonly<Vec2>): number {
  return a.x * b.x + a.y * b.y;
}

export function cross(a: Readonly<Vec2>, b: Readonly<Vec2>): number {
  return a.x * b.y - a.y * b.x;
}

export function distance(a: Readonly<Vec2>, b: Readonly<Vec2>): number {
  const step = minus(a, b);
  return Math.sqrt(dot(step, step));
}

/** A copy, whose coordinates are within `reach` of those of `center`. */
export function readVec2(value: Vec2Like, name: string, reach: number, center = ZERO, out = vec2()): Vec2 {
  const isPair = Array.isArray(value) && value.length === 2;
  const x: unknown = isPair ? value[0] : (value as Vec2)?.x;
  const y: unknown = isPair ? value[1] : (value as Vec2)?.y;
  const isNumbers = typeof x === 'number' && typeof y === 'number';
  if (isNumbers && Math.abs(x - center.x) <= reach && Math.abs(y - center.y) <= reach) {
    out.x = x;
    out.y = y;
    return out;
  }
  const around = center.x === 0 && center.y === 0 ? '' : ` of [${center.x}, ${center.y}]`;
  throw invalidArgument(name, `[x, y] or { x, y }, finite and within ±${reach}${around}`, value);
}

export function readPointList(
  points: PointList2D,
  [fewest, most]: readonly [number, number],
  readPoint: (point: Vec2Like, name: string) => Vec2,
): Vec2[] {
  if (!Array.isArray(points) && !isFloat32Array(points) && !isFloat64Array(points)) {
    throw invalidArgument('points', 'an array of points or of their coordinates', points);
  }
  const isFlat = typeof points[0] === 'number';
  const length = isFlat ? points.length / 2 : points.length;
  if (!Number.isInteger(length) || length < fewest || length > most) {
    throw invalidArgument('the number of points', `a whole number from ${fewest} to ${most}`, length);
  }
  return Array.from({ length }, (_, i) =>
    readPoint(isFlat ? [points[2 * i], points[2 * i + 1]] : points[i], `points[${i}]`),
  );
}
