/** Flat shapes, in pixels within their body, made from checked arguments. */
import { checkBoolean, checkNumber, invalidArgument } from '../../base/checks';
import { MAX_COORDINATE } from '../../physics/limits';
import type { Pixels } from './pixels';
import { cross, distance, minus, type PointList2D, readPointList, readVec2, type Vec2, type Vec2Like } from './vec2';

type Point = Readonly<Vec2>;

export type Shape2D = Readonly<
  | { type: 'box'; center: Point; width: number; height: number; angle: number }
  | { type: 'circle'; center: Point; radius: number }
  | { type: 'capsule'; height: number; radius: number }
  | { type: 'polygon'; points: readonly Point[] }
  | { type: 'chain'; points: readonly Point[]; looped: boolean }
>;

/** What has an inside. */
export type Solid2D = Exclude<Shape2D, { type: 'chain' }>;

export const MAX_SHAPES = 256;
const POLYGON_POINTS = [3, 8] as const;
export const CHAIN_POINTS = [4, 2 ** 18] as const;

function freezeAll(points: readonly Vec2[]): readonly Point[] {
  return Object.freeze(points.map((point) => Object.freeze(point)));
}

export function box(pixels: Pixels, center: Vec2Like, width: number, height: number, angle: number): Solid2D {
  return Object.freeze({
    type: 'box',
    center: Object.freeze(pixels.checkOffset(center, 'center')),
    width: pixels.checkSize(width, 'width'),
    height: pixels.checkSize(height, 'height'),
    angle: checkNumber(angle, 'angle'),
  });
}

export function circle(pixels: Pixels, center: Vec2Like, radius: number): Solid2D {
  return Object.freeze({
    type: 'circle',
    center: Object.freeze(pixels.checkOffset(center, 'center')),
    radius: pixels.checkSize(radius, 'radius'),
  });
}

export function capsule(pixels: Pixels, height: number, radius: number): Solid2D {
  pixels.checkSize(radius, 'radius');
  return Object.freeze({
    type: 'capsule',
    height: pixels.checkSize(height, 'height, which includes both round ends,', 2 * radius),
    radius,
  });
}

/** Half of Andrew's monotone chain, without its last point. */
function halfHull(sorted: readonly Vec2[]): Vec2[] {
  const hull: Vec2[] = [];
  for (const point of sorted) {
    while (hull.length > 1 && cross(minus(hull[hull.length - 1], point), minus(hull[hull.length - 2], point)) >= 0) {
      hull.pop();
    }
    hull.push(point);
  }
  return hull.slice(0, -1);
}

function sidesOf(corners: readonly Point[]): [Point, Point][] {
  return corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]]);
}

/** Takes the corners in any order, and keeps them clockwise on the screen. */
export function polygon(pixels: Pixels, points: PointList2D): Shape2D {
  const given = readPointList(points, POLYGON_POINTS, (point, name) => pixels.checkOffset(point, name));
  const sorted = given.toSorted((a, b) => a.x - b.x || a.y - b.y);
  const corners = [...halfHull(sorted), ...halfHull(sorted.toReversed())];
  const depthsOf = (point: Point): number[] =>
    sidesOf(corners).map(([a, b]) => cross(minus(b, a), minus(point, a)) / distance(a, b));
  const depths = given.map(depthsOf);
  const width = Math.min(...corners.map((_, side) => Math.max(...depths.map((each) => each[side]))));
  if (corners.length < 3 || width < pixels.minSize()) {
    throw invalidArgument('points', `the corners of a polygon at least ${pixels.minSize()} wide`, points);
  }
  const dent = depths.findIndex((each) => Math.min(...each) > pixels.minSize());
  if (dent >= 0) {
    throw invalidArgument(`points[${dent}]`, 'a corner of a convex polygon, outside the rest', given[dent]);
  }
  return Object.freeze({ type: 'polygon', points: freezeAll(corners) });
}

/** The points are measured from `origin` afterwards. */
export function chain(pixels: Pixels, points: PointList2D, looped: boolean, origin: Point): Shape2D {
  const reach = MAX_COORDINATE * pixels.perMeter;
  const given = readPointList(points, CHAIN_POINTS, (point, name) =>
    minus(readVec2(point, name, reach, origin), origin),
  );
  if (given.every((point) => distance(point, given[0]) < pixels.minSize())) {
    throw invalidArgument('points', 'in more than one place', points);
  }
  return Object.freeze({ type: 'chain', points: freezeAll(given), looped: checkBoolean(looped, 'looped') });
}

export function solidsOf(shapes: readonly Shape2D[]): Solid2D[] {
  return shapes.filter((shape) => shape.type !== 'chain');
}
