import { invalidArgument } from '../../base/checks';
import { Cylinder, Hull } from './hulls';
import { HeightField, TriangleMesh } from './meshes';
import { Box, Capsule, isPrimitive, type Plane, type PrimitiveShape, primitiveVolume, Sphere } from './primitives';

/** Shapes copy what they are given and never change, so bodies and worlds can share one. Each is in its body's frame. */
export const BodyShape = Object.freeze({ Sphere, Capsule, Box, Cylinder, Hull, Mesh: TriangleMesh, HeightField });
export type BodyShape = ConvexShape | TriangleMesh | HeightField;

/** What can move, and be cast. */
export type ConvexShape = PrimitiveShape | Cylinder | Hull;

export type AnyShape = BodyShape | Plane;

export function isConvex(value: unknown): value is ConvexShape {
  return isPrimitive(value) || value instanceof Cylinder || value instanceof Hull;
}

export function checkShape(value: unknown, name: string): BodyShape {
  if (isConvex(value) || value instanceof TriangleMesh || value instanceof HeightField) return value;
  throw invalidArgument(name, 'a BodyShape', value);
}

export function checkConvex(value: unknown, name: string): ConvexShape {
  if (isConvex(value)) return value;
  throw invalidArgument(name, 'a convex BodyShape (meshes and height fields are only for static bodies)', value);
}

export function volumeOf(shape: ConvexShape): number {
  if (shape.type === 'hull') return shape.native().volume();
  return shape.type === 'cylinder' ? Math.PI * shape.radius * shape.radius * shape.height : primitiveVolume(shape);
}
