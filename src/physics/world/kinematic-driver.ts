import { checkObject, invalidArgument } from '../../base/checks';
import type { FrameLike } from '../../base/math/frame';
import type { GenericRigidBody } from '../generic-rigid-body';
import type { RigidBodyWorld } from '../rigid-body-world';

/** Runs between native fixed steps, so it may use the world freely, except to step or restore it. */
export interface KinematicDriver {
  /** Called before every fixed step. */
  beginStep?(world: RigidBodyWorld): void;
  /** Where a kinematic body is to be at the end of that step. Null leaves it to its own velocity. */
  kinematicTarget?(body: GenericRigidBody): FrameLike | null;
}

const NONE: KinematicDriver = Object.freeze({});

export const KinematicDriver = Object.freeze({ none: (): KinematicDriver => NONE });

function isCallback(value: unknown): boolean {
  return value === undefined || typeof value === 'function';
}

export function checkDriver(driver: KinematicDriver): KinematicDriver {
  if (isCallback(checkObject(driver, 'driver').beginStep) && isCallback(driver.kinematicTarget)) return driver;
  throw invalidArgument('driver', 'an object whose beginStep and kinematicTarget are functions', driver);
}
