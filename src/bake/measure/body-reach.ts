/** Measurements of a ragdoll's bodies as they stand. */
import type { Vec3 } from '../../base/math/vec3';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { isPrimitive } from '../../physics/shapes/primitives';
import { extentAlong } from '../../ragdoll/profile/shape-geometry';

/** How far its shapes and trims reach along a unit direction, from the origin. */
export function reachAlong(body: GenericRigidBody, direction: Vec3): number {
  const shapes = [...body.collisionShapes(), ...body.definition.trims.map(({ shape }) => shape)].filter(isPrimitive);
  const within = body.rotation().unrotate(direction);
  return body.position().dot(direction) + Math.max(...shapes.map((shape) => extentAlong(shape, within)));
}
