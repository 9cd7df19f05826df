import type { FrameLike } from '../base/frame';
import type { GenericRigidBody } from './generic-rigid-body';
import type { RigidBodyWorld } from './rigid-body-world';

/** Runs between native fixed steps, so it may use the world freely, except to step it. */
export interface KinematicDriver {
  /** Called before every fixed step. */
  beginStep?(world: RigidBodyWorld): void;
  /** Where a kinematic body is to be at the end of that step. Null leaves it to its own velocity. */
  kinematicTarget?(body: GenericRigidBody): FrameLike | null;
}

const NONE: KinematicDriver = Object.freeze({});

export const KinematicDriver = Object.freeze({ none: (): KinematicDriver => NONE });
