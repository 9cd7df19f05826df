/** Spheres, capsules and boxes, as a profile writes them. */
import { Quat } from '../../base/quat';
import { Vec3 } from '../../base/vec3';
import { MIN_SIZE } from '../../physics/limits';
import { Box, Capsule, type PrimitiveShape, Sphere } from '../../physics/shapes/primitives';
import { shortRotation } from '../../ragdoll/config/round-profile';
import { invalidProfile } from './faults';
import type { ShapeJson } from './shapes';

const KEYS = {
  sphere: ['center', 'radius'],
  capsule: ['from', 'to', 'radius'],
  box: ['center', 'rotation', 'half_extents'],
} as const;

export function readShape(json: ShapeJson, path: string, scale: number): PrimitiveShape {
  const own: readonly string[] = KEYS[json.type];
  const foreign = Object.values(KEYS)
    .flat()
    .find((key) => json[key] !== undefined && !own.includes(key));
  if (foreign !== undefined) throw invalidProfile(`${path} has ${foreign}, but a ${json.type} has ${own.join(', ')}`);

  const needed = <Key extends keyof ShapeJson>(key: Key): NonNullable<ShapeJson[Key]> => {
    const value = json[key];
    if (value === undefined) throw invalidProfile(`${path}.${key} is missing, and a ${json.type} needs it`);
    return value;
  };
  const point = (given = [0, 0, 0]): Vec3 => Vec3.fromArray(given).scale(scale);
  const size = (given: number): number => Math.max(given * scale, MIN_SIZE);
  switch (json.type) {
    case 'sphere':
      return new Sphere(point(json.center), size(needed('radius')));
    case 'capsule':
      return new Capsule(point(json.from), point(needed('to')), size(needed('radius')));
    case 'box':
      return new Box(point(json.center), json.rotation ?? Quat.IDENTITY, needed('half_extents').map(size));
  }
}

export function writeRotation(rotation: Quat): number[] {
  return shortRotation(rotation) ?? rotation.toArray();
}

export function writeShape(shape: PrimitiveShape): object {
  const { type } = shape;
  switch (type) {
    case 'sphere':
      return { type, center: shape.center.toArray(), radius: shape.radius };
    case 'capsule':
      return { type, from: shape.centerA.toArray(), to: shape.centerB.toArray(), radius: shape.radius };
    case 'box':
      return {
        type,
        center: shape.center.toArray(),
        half_extents: shape.halfExtents.toArray(),
        rotation: writeRotation(shape.rotation),
      };
  }
}
