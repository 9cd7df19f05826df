import { indexOfId } from '../../../binding/addon';
import { FIRST_FAMILY } from '../../physics/collision-filter';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';

/** A family for a rig, by its first body, that no other rig in the world has. There is none while it is in no world. */
export function familyOf([first]: readonly GenericRigidBody[]): number | undefined {
  const id = first.id();
  return id === null ? undefined : FIRST_FAMILY + indexOfId(id);
}
