import { checkInstance, checkObject } from '../../base/checks';
import { checkKeys } from '../../base/choices';
import type { BodyOrCollider } from '../../physics/bodies/static-collider';
import { GenericRigidBody } from '../../physics/generic-rigid-body';
import { RigidBodyWorld } from '../../physics/rigid-body-world';
import type { WorldCore } from '../../physics/world/world-core';

/** The defaults, with whatever was given in their place. A key that they lack is refused. */
export function withDefaults<T extends object>(given: Partial<T>, defaults: T, name: string): T {
  const keys = Object.keys(defaults) as (keyof T & string)[];
  checkKeys<Partial<T>>(given, name, keys);
  const filled = { ...defaults };
  for (const key of keys) if (given[key] !== undefined) filled[key] = given[key];
  return filled;
}

export function openCore(world: RigidBodyWorld): WorldCore {
  const { core } = checkInstance(world, 'world', RigidBodyWorld);
  core.native.open();
  return core;
}

/** The body itself, or the one that a query found. */
export function bodyOf(found: GenericRigidBody | BodyOrCollider | null): GenericRigidBody | null {
  return found === null || found instanceof GenericRigidBody ? found : checkObject(found, 'found').body;
}
