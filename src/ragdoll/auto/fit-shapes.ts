/** Fits a body's shapes to its part of the skin. Everything here is in metres. */

import { best, range, sum } from '../../base/lists';
import { Frame } from '../../base/math/frame';
import { Quat } from '../../base/math/quat';
import { clamp } from '../../base/math/scalar';
import { Vec3 } from '../../base/math/vec3';
import type { Bone } from '../../model/skeleton';
import { BodyShape } from '../../physics/shapes/body-shape';
import type { PrimitiveShape } from '../../physics/shapes/primitives';
import { centroidOf, distanceToSegment, extentAlong, placeShape, signedDistance } from '../profile/shape-geometry';
import type { PlannedBody } from './body-plan';
import { AXES } from './spread';

export type FitTarget = Pick<PlannedBody, 'form' | 'start' | 'end' | 'axes' | 'usualRadius'>;

export interface SkinPoint {
  readonly position: Vec3;
  readonly bone: Bone;
}

export interface FittedTrim {
  /** The one that moves its tip. */
  readonly bone: Bone;
  readonly shape: PrimitiveShape;
}

interface Bounds {
  readonly center: Vec3;
  readonly half: Vec3;
}

const FEWEST_POINTS = 8;
const MOST_TRIMS = 10;
const FIT_PROBES = 100;

/** As shares of the figure's height. */
const THINNEST = 0.012;
const TRIM_TOLERANCE = 0.018;

/** Spread evenly over the sphere, on a Fibonacci spiral. */
const DIRECTIONS = range(60).map((i) => {
  const y = 1 - (2 * i + 1) / 60;
  const turn = i * Math.PI * (3 - Math.sqrt(5));
  return new Vec3(Math.sqrt(1 - y * y) * Math.cos(turn), y, Math.sqrt(1 - y * y) * Math.sin(turn));
});

function quantiles(values: number[], ...shares: number[]): number[] {
  const sorted = Float64Array.from(values).sort();
  return shares.map((share) => sorted[Math.round(share * (sorted.length - 1))]);
}

function capsuleOrSphere(a: Vec3, b: Vec3, radius: number): PrimitiveShape {
  return a.distanceTo(b) < 0.2 * radius
    ? new BodyShape.Sphere(a.lerp(b, 0.5), radius)
    : new BodyShape.Capsule(a, b, radius);
}

/** A capsule beside the bone, through the middle of the flesh. Its caps reach a little past the joints. */
function fitLimb({ start, end, usualRadius }: FitTarget, skin: readonly Vec3[], height: number): PrimitiveShape[] {
  const length = start.distanceTo(end);
  const frame = new Frame(start, Quat.between(Vec3.Z, end.sub(start).normalize(Vec3.Y)));
  // What lies far from the bone is something held or worn, and is left to the trims.
  const reach = Math.max(0.7 * length, 3 * usualRadius * height);
  const points = skin
    .filter((point) => distanceToSegment(point, start, end) < reach)
    .map((point) => frame.toLocal(point));
  let [x, y, radius] = [0, 0, usualRadius * height];
  if (points.length >= FEWEST_POINTS) {
    [x, y] = [Vec3.X, Vec3.Y].map(
      (axis) =>
        sum(
          quantiles(
            points.map((point) => point.dot(axis)),
            0.1,
            0.9,
          ),
        ) / 2,
    );
    [radius] = quantiles(
      points.map((point) => Math.hypot(point.x - x, point.y - y)),
      0.5,
    );
    radius = Math.max(radius, THINNEST * height);
  }
  const inset = Math.min(0.7 * radius, length / 2);
  return [capsuleOrSphere(frame.toWorld(new Vec3(x, y, inset)), frame.toWorld(new Vec3(x, y, length - inset)), radius)];
}

/** Capsules side by side, which fill a box but for its corners, and roll as flesh does. */
function roundedBox(half: Vec3): PrimitiveShape[] {
  const [thin, middle, long] = AXES.toSorted((a, b) => a.dot(half) - b.dot(half));
  const radius = thin.dot(half);
  const [along, across] = [long.scale(long.dot(half) - radius), middle.dot(half) - radius];
  const count = across < 0.15 * radius ? 1 : across < radius ? 2 : 3;
  return range(count).map((i) => {
    const center = middle.scale(count === 1 ? 0 : across * ((2 * i) / (count - 1) - 1));
    return capsuleOrSphere(center.sub(along), center.add(along), radius);
  });
}

function misfit(shapes: readonly PrimitiveShape[], points: readonly Vec3[]): number {
  return sum(points.map((point) => Math.abs(Math.min(...shapes.map((shape) => signedDistance(shape, point))))));
}

/** The box about the points that leaves out the few farthest on each side. */
function boundsOf(points: readonly Vec3[], leftOut: number, height: number): Bounds {
  const spans = AXES.map((axis) =>
    quantiles(
      points.map((point) => point.dot(axis)),
      leftOut,
      1 - leftOut,
    ),
  );
  return {
    center: Vec3.fromArray(spans.map(([low, high]) => (low + high) / 2)),
    half: Vec3.fromArray(spans.map(([low, high]) => Math.max((high - low) / 2, THINNEST * height))),
  };
}

/** Stands in for a missing skin: the corners of a box of a usual size about the bone. */
function imaginedSkin({ form, start, end, axes, usualRadius }: FitTarget, height: number): Vec3[] {
  const radius = usualRadius * height;
  const [a, b] = [axes.unrotate(start), axes.unrotate(end)];
  const half = new Vec3(form === 'sole' ? radius : 1.3 * radius, Math.abs(b.y - a.y) / 2, Math.abs(b.z - a.z) / 2);
  const corner = new Vec3(half.x, Math.max(half.y, radius), Math.max(half.z + (form === 'sole' ? radius : 0), radius));
  return [a.lerp(b, 0.5).sub(corner), a.lerp(b, 0.5).add(corner)];
}

function fitLump(target: FitTarget, skin: readonly Vec3[], height: number, reaches: readonly Vec3[]): PrimitiveShape[] {
  const { form, axes } = target;
  const hasSkin = skin.length >= FEWEST_POINTS;
  const points = hasSkin ? skin.map((point) => axes.unrotate(point)) : imaginedSkin(target, height);
  const { center, half } = boundsOf(points, form === 'sole' ? 0.02 : 0.04, height);
  const stride = Math.ceil(points.length / FIT_PROBES);
  const probes = points.filter((_, i) => i % stride === 0).map((point) => point.sub(center));
  const isBox =
    form === 'sole' || (hasSkin && misfit([new BodyShape.Box(half)], probes) < 0.8 * misfit(roundedBox(half), probes));
  const grown = boundsOf(
    [center.sub(half), center.add(half), ...reaches.map((reach) => axes.unrotate(reach))],
    0,
    height,
  );
  const shapes = isBox ? [new BodyShape.Box(grown.half)] : roundedBox(grown.half);
  return shapes.map((shape) => placeShape(new Frame(axes.rotate(grown.center), axes), shape));
}

/** A lump grows, if need be, for its box to hold the `reaches`. */
export function fitShapes(
  target: FitTarget,
  skin: readonly Vec3[],
  height: number,
  reaches: readonly Vec3[] = [],
): PrimitiveShape[] {
  return target.form === 'limb' ? fitLimb(target, skin, height) : fitLump(target, skin, height, reaches);
}

/**
 * Thin capsules out to whatever the shapes leave uncovered, the worst first. Flat ground only ever meets a body's
 * convex hull, so reaching its extreme points keeps a sword or a ponytail from sinking.
 */
export function fitTrims(shapes: readonly PrimitiveShape[], skin: readonly SkinPoint[], height: number): FittedTrim[] {
  const [radius, tolerance] = [THINNEST * height, TRIM_TOLERANCE * height];
  const center = centroidOf(shapes);
  const uncovered = skin.filter(({ position }) => shapes.every((shape) => signedDistance(shape, position) > tolerance));
  const extremes = DIRECTIONS.flatMap((direction) => {
    const point = best(uncovered, ({ position }) => position.dot(direction));
    const covered = Math.max(...shapes.map((shape) => extentAlong(shape, direction)));
    return point === null ? [] : [{ direction, point, reach: point.position.dot(direction), covered }];
  });
  const trims: FittedTrim[] = [];
  while (trims.length < MOST_TRIMS) {
    const worst = best(extremes, ({ reach, covered }) => reach - covered);
    if (worst === null || worst.reach - worst.covered < tolerance) break;
    const { bone, position } = worst.point;
    const shape = capsuleOrSphere(
      center,
      center.lerp(position, clamp(1 - radius / position.distanceTo(center), 0, 1)),
      radius,
    );
    trims.push({ bone, shape });
    for (const each of extremes) each.covered = Math.max(each.covered, extentAlong(shape, each.direction));
  }
  return trims;
}
