import { checkInstance, checkObject, invalidArgument } from '../../base/checks';
import { RigidBodyWorld } from '../../physics/rigid-body-world';
import type { WorldCore } from '../../physics/world-core';

/** The defaults, with whatever was given in their place. A key that they lack is refused. */
export function withDefaults<T extends object>(given: Partial<T>, defaults: T, name: string): T {
  const filled = { ...defaults };
  for (const key in checkObject(given, name)) {
    if (!Object.hasOwn(defaults, key))
      throw invalidArgument(`each key of ${name}`, Object.keys(defaults).join(' or '), key);
    if (given[key] !== undefined) filled[key] = given[key];
  }
  return filled;
}

export function openCore(world: RigidBodyWorld): WorldCore {
  const { core } = checkInstance(world, 'world', RigidBodyWorld);
  core.native.open();
  return core;
}
