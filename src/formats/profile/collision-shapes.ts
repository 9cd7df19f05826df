/** Spheres, capsules and boxes, as a profile writes them. */
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import { Box, Capsule, type PrimitiveShape, Sphere } from '../../physics/shapes/primitives';
import { shortRotation } from '../../ragdoll/config/round-profile';
import { invalidProfile } from './faults';
import type { ShapeJson } from './file-format';

const KEYS = {
  sphere: ['center', 'radius'],
  capsule: ['from', 'to', 'radius'],
  box: ['center', 'rotation', 'half_extents'],
} as const;

export function readShape(json: ShapeJson, path: string): PrimitiveShape {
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
  const { center = Vec3.ZERO, from = Vec3.ZERO, rotation = Quat.IDENTITY } = json;
  switch (json.type) {
    case 'sphere':
      return new Sphere(center, needed('radius'));
    case 'capsule':
      return new Capsule(from, needed('to'), needed('radius'));
    case 'box':
      return new Box(center, rotation, needed('half_extents'));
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
