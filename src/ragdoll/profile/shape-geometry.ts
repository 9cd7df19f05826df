/** Measurements of shapes, for fitting them to a skin. Collision itself is the engines' work. */

import type { Frame } from '../../base/math/frame';
import { clamp } from '../../base/math/scalar';
import { Vec3 } from '../../base/math/vec3';
import { BodyShape } from '../../physics/shapes/body-shape';
import { type PrimitiveShape, primitiveVolume } from '../../physics/shapes/primitives';

/** The shape that is given within a frame, as seen from outside it. */
export function placeShape(frame: Frame, shape: PrimitiveShape): PrimitiveShape {
  switch (shape.type) {
    case 'sphere':
      return new BodyShape.Sphere(frame.toWorld(shape.center), shape.radius);
    case 'capsule':
      return new BodyShape.Capsule(frame.toWorld(shape.centerA), frame.toWorld(shape.centerB), shape.radius);
    case 'box':
      return new BodyShape.Box(frame.toWorld(shape.center), frame.rotation.multiply(shape.rotation), shape.halfExtents);
  }
}

function centerOf(shape: PrimitiveShape): Vec3 {
  return shape.type === 'capsule' ? shape.centerA.lerp(shape.centerB, 0.5) : shape.center;
}

export function centroidOf(shapes: readonly PrimitiveShape[]): Vec3 {
  let centroid = new Vec3();
  let volume = 0;
  for (const shape of shapes) {
    volume += primitiveVolume(shape);
    centroid = centroid.lerp(centerOf(shape), primitiveVolume(shape) / volume);
  }
  return centroid;
}

/** How far the shape reaches along a unit direction. */
export function extentAlong(shape: PrimitiveShape, direction: Vec3): number {
  switch (shape.type) {
    case 'sphere':
      return shape.center.dot(direction) + shape.radius;
    case 'capsule':
      return Math.max(shape.centerA.dot(direction), shape.centerB.dot(direction)) + shape.radius;
    case 'box': {
      const { x, y, z } = shape.rotation.unrotate(direction);
      return shape.center.dot(direction) + new Vec3(Math.abs(x), Math.abs(y), Math.abs(z)).dot(shape.halfExtents);
    }
  }
}

export function distanceToSegment(point: Vec3, a: Vec3, b: Vec3): number {
  // Written out, because fitting calls it for every point of the skin before the optimiser has warmed up.
  const x = point.x - a.x;
  const y = point.y - a.y;
  const z = point.z - a.z;
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const dz = b.z - a.z;
  const t = clamp((x * dx + y * dy + z * dz) / (dx * dx + dy * dy + dz * dz || 1), 0, 1);
  return Math.sqrt((x - t * dx) ** 2 + (y - t * dy) ** 2 + (z - t * dz) ** 2);
}

/** Negative inside. */
export function signedDistance(shape: PrimitiveShape, point: Vec3): number {
  switch (shape.type) {
    case 'sphere':
      return point.distanceTo(shape.center) - shape.radius;
    case 'capsule':
      return distanceToSegment(point, shape.centerA, shape.centerB) - shape.radius;
    case 'box': {
      const local = shape.rotation.unrotate(point.sub(shape.center));
      const { x, y, z } = new Vec3(Math.abs(local.x), Math.abs(local.y), Math.abs(local.z)).sub(shape.halfExtents);
      return new Vec3(Math.max(x, 0), Math.max(y, 0), Math.max(z, 0)).length() + Math.min(0, Math.max(x, y, z));
    }
  }
}

const FIFTHS = [0, 0.25, 0.5, 0.75, 1];
const SIGNS = [-1, 0, 1];

/** Spheres that fill out a shape well enough to probe another with. */
function probesOf(shape: PrimitiveShape): [center: Vec3, radius: number][] {
  if (shape.type === 'sphere') return [[shape.center, shape.radius]];
  if (shape.type === 'capsule') return FIFTHS.map((t) => [shape.centerA.lerp(shape.centerB, t), shape.radius]);
  const { center, rotation, halfExtents: half } = shape;
  const corners = SIGNS.flatMap((x) =>
    SIGNS.flatMap((y) => SIGNS.map((z) => new Vec3(x * half.x, y * half.y, z * half.z))),
  );
  return corners.map((corner) => [center.add(rotation.rotate(corner)), 0]);
}

function boundingRadius(shape: PrimitiveShape): number {
  if (shape.type === 'box') return shape.halfExtents.length();
  return shape.radius + (shape.type === 'capsule' ? shape.centerA.distanceTo(shape.centerB) / 2 : 0);
}

/** Whether two sets of shapes overlap by more than about this depth, which may be negative. */
export function overlapsBy(
  first: readonly PrimitiveShape[],
  second: readonly PrimitiveShape[],
  depth: number,
): boolean {
  const reaches = (a: PrimitiveShape, b: PrimitiveShape): boolean =>
    probesOf(a).some(([center, radius]) => radius - signedDistance(b, center) > depth);
  const mayReach = (a: PrimitiveShape, b: PrimitiveShape): boolean =>
    boundingRadius(a) - signedDistance(b, centerOf(a)) > depth;
  return first.some((a) => second.some((b) => mayReach(a, b) && (reaches(a, b) || reaches(b, a))));
}
