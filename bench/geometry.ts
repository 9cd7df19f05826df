/** Exact measures of the scenes' shapes, which judge every engine without asking any. */
import { conjugate, rotate, subtract, type Vec3 } from './math.js';
import type { Shape } from './scene.js';
import type { Transform } from './transforms.js';

/** Each shape is a box, perhaps shrunk to a segment or a point, grown by a radius. */
function asRoundedBox(shape: Shape): { core: Vec3; radius: number } {
  if (shape.kind === 'box') return { core: shape.halfExtents, radius: 0 };
  return { core: [0, shape.kind === 'capsule' ? shape.halfHeight : 0, 0], radius: shape.radius };
}

export function boundingRadius(shape: Shape): number {
  const { core, radius } = asRoundedBox(shape);
  return Math.hypot(...core) + radius;
}

/** Metres by which the shape's lowest point is below y = 0. */
export function groundPenetration(shape: Shape, { position, rotation }: Transform): number {
  const { core, radius } = asRoundedBox(shape);
  const [x, y, z] = rotate(conjugate(rotation), [0, 1, 0]);
  const reach = Math.abs(x) * core[0] + Math.abs(y) * core[1] + Math.abs(z) * core[2] + radius;
  return Math.max(0, reach - position[1]);
}

/** Zero or less for a point inside. */
export function distanceToShape(shape: Shape, { position, rotation }: Transform, point: Vec3): number {
  const { core, radius } = asRoundedBox(shape);
  const local = rotate(conjugate(rotation), subtract(point, position));
  return Math.hypot(...local.map((coordinate, axis) => Math.max(0, Math.abs(coordinate) - core[axis]))) - radius;
}
