import { MIN_SIZE } from '../../physics/limits';
import { Box, Capsule, type PrimitiveShape, Sphere } from '../../physics/shapes/primitives';

/** About the origin. */
export function scaleShape(shape: PrimitiveShape, factor: number): PrimitiveShape {
  const resize = (size: number): number => Math.max(size * factor, MIN_SIZE);
  switch (shape.type) {
    case 'sphere':
      return new Sphere(shape.center.scale(factor), resize(shape.radius));
    case 'capsule':
      return new Capsule(shape.centerA.scale(factor), shape.centerB.scale(factor), resize(shape.radius));
    case 'box':
      return new Box(shape.center.scale(factor), shape.rotation, shape.halfExtents.toArray().map(resize));
  }
}
