import { Vec3 } from '../../base/math/vec3';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { isPrimitive } from '../../physics/shapes/primitives';
import { extentAlong } from '../../ragdoll/profile/shape-geometry';

const DOWN = new Vec3(0, -1, 0);

/** How far its shapes and trims reach along a unit direction, from the origin. */
export function reachAlong(body: GenericRigidBody, direction: Vec3): number {
  const shapes = [...body.collisionShapes(), ...body.definition.trims.map(({ shape }) => shape)].filter(isPrimitive);
  const within = body.rotation().unrotate(direction);
  return body.position().dot(direction) + Math.max(...shapes.map((shape) => extentAlong(shape, within)));
}

/** How far it reaches below y = 0; negative if it is clear of that. */
export function depthOf(body: GenericRigidBody): number {
  return reachAlong(body, DOWN);
}
