/** The rigid bodies and joints that a model's author made, as in a PMX file. Lengths are in the model's units. */
import type { Frame } from '../../base/math/frame';
import type { Vec3 } from '../../base/math/vec3';
import type { Bone } from '../skeleton';

/** PMX's modes 0, 1 and 2: it follows its bone, it moves its bone, or it only turns its bone. */
export type AuthoredBodyMode = 'kinematic' | 'dynamic' | 'rotation';

/** A capsule lies along y, and its height is between the centres of its ends. */
export type AuthoredShape =
  | { readonly type: 'sphere'; readonly radius: number }
  | { readonly type: 'box'; readonly halfExtents: Readonly<Vec3> }
  | { readonly type: 'capsule'; readonly radius: number; readonly height: number };

export interface AuthoredBody {
  readonly name: string;
  readonly bone: Bone | null;
  readonly mode: AuthoredBodyMode;
  readonly shape: AuthoredShape;
  /** In model space, in the default pose. */
  readonly frame: Frame;
  readonly mass: number;
  /** As Bullet has them: the share of the velocity that is lost in a second, from 0 to 1. */
  readonly linearDamping: number;
  readonly angularDamping: number;
  readonly restitution: number;
  readonly friction: number;
  /** From 0 to 15. */
  readonly group: number;
  /** Bit n is set if it passes through group n. */
  readonly ignoredGroups: number;
}

/** On each axis, a lower limit above the upper leaves it free. */
export interface AuthoredAxes {
  readonly lower: Readonly<Vec3>;
  readonly upper: Readonly<Vec3>;
  /** As the file has it. Zero is no spring. */
  readonly stiffness: Readonly<Vec3>;
}

export interface AuthoredJoint {
  readonly name: string;
  /** Indices of two different bodies. */
  readonly bodyA: number;
  readonly bodyB: number;
  /** In model space, in the default pose. */
  readonly frame: Frame;
  readonly linear: AuthoredAxes;
  readonly angular: AuthoredAxes;
}

export interface AuthoredPhysics {
  /** In the file's order. */
  readonly bodies: readonly AuthoredBody[];
  readonly joints: readonly AuthoredJoint[];
  /** The length, in the model's units, of the unit that the author tuned gravity and springs in. */
  readonly tunedUnit: number;
}
