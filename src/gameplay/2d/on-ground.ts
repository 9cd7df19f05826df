import { CONTACT_SIZE } from '../../../binding/addon';
import { Vec3 } from '../../base/math/vec3';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { isConvex } from '../../physics/shapes/body-shape';
import type { WorldState2D } from './world-state';

/** The cosine of a little over 45°, so that a slope of just that counts. */
const MIN_RISE = 0.7;
/** In m/s. A body that parts from the ground faster than this has jumped. */
const PARTING_SPEED = 0.5;
/** In metres. */
const PROBE = 0.02;
const DOWN = new Vec3(0, -1, 0);

// Places in a contact's numbers.
const NORMAL_Y = 5;
const TOTAL_IMPULSE = 9;
const NORMAL_VELOCITY = 10;
const IS_TOUCHING = 11;

let numbers = new Float64Array(8 * CONTACT_SIZE);

/** After a restore on Box3D, a sleeper lists no contacts. */
function hasGroundBelow({ core, categories }: WorldState2D, rigid: GenericRigidBody, mask: number): boolean {
  // To a query, no groups means all of them.
  if (mask === 0) return false;
  const start = { position: rigid.position().addScaled(DOWN, -PROBE), rotation: rigid.rotation() };
  const options = { ignore: rigid, mask: categories.groupsSeenBy(mask) };
  return rigid
    .collisionShapes()
    .filter(isConvex)
    .some((shape) => (core.world.shapeCast(shape, start, DOWN, 2 * PROBE, options)?.normal.y ?? 0) >= MIN_RISE);
}

/** It makes no objects, since a game asks in every frame. */
export function isOnGround(state: WorldState2D, rigid: GenericRigidBody, mask: number): boolean {
  const addon = state.core.native.open();
  const id = rigid.id() as number;
  const count = addon.readContacts(id, numbers);
  if (count * CONTACT_SIZE > numbers.length) {
    numbers = new Float64Array(2 * count * CONTACT_SIZE);
    addon.readContacts(id, numbers);
  }
  for (let at = 0; at < count * CONTACT_SIZE; at += CONTACT_SIZE) {
    const isLeaving = numbers[at + NORMAL_VELOCITY] > PARTING_SPEED && numbers[at + TOTAL_IMPULSE] === 0;
    if (numbers[at + IS_TOUCHING] === 1 && numbers[at + NORMAL_Y] >= MIN_RISE && !isLeaving) return true;
  }
  return count === 0 && rigid.type() === 'dynamic' && !addon.isAwake(id) && hasGroundBelow(state, rigid, mask);
}
