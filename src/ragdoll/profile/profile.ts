import type { Quat } from '../../base/math/quat';
import type { PrimitiveShape } from '../../physics/shapes/primitives';
import type { RagdollSettings } from './settings';

/** Kasuga's roles, and then those of creatures. A `segment` is any part that has no better name. */
export const BODY_ROLES = [
  'pelvis',
  'spine',
  'chest',
  'neck',
  'head',
  'shoulder',
  'upper_arm',
  'lower_arm',
  'hand',
  'upper_leg',
  'lower_leg',
  'foot',
  'toe',
  'tail',
  'wing',
  'segment',
] as const;

export type BodyRole = (typeof BODY_ROLES)[number];

export type Side = 'left' | 'right';

/**
 * A joint at the origin of its body's bone. Twist is about the frames' z axes, and swing is the angle between those.
 * A hinge has no swing, its twist is its bend, and the frames' x axes run along the two limbs.
 */
export interface ProfileJoint {
  readonly type: 'ball' | 'hinge';
  /** The bone of an earlier body. */
  readonly parent: string;
  /** Within the parent's bone. */
  readonly parentFrame: Quat;
  /** Within this body's bone. */
  readonly frame: Quat;
  readonly maxSwing: number;
  readonly minTwist: number;
  readonly maxTwist: number;
  /** In N·m. */
  readonly friction: number;
  /** Pulls the two frames together. */
  readonly spring?: { readonly hertz: number; readonly dampingRatio: number };
}

/** A weightless shape for what sticks out of a body, such as hair or a sword. It passes through ragdolls. */
export interface ProfileTrim {
  /** The shape is given in this bone's frame, so it is wherever the animation had put the sword at release. */
  readonly bone: string;
  readonly shape: PrimitiveShape;
}

/** What is left out has the value in `BODY_DEFAULTS`. */
export interface ProfileMaterial {
  readonly friction?: number;
  readonly restitution?: number;
  readonly rollingResistance?: number;
  readonly linearDamping?: number;
  readonly angularDamping?: number;
}

export const BODY_DEFAULTS: Required<ProfileMaterial> = {
  friction: 0.65,
  restitution: 0,
  rollingResistance: 0.05,
  linearDamping: 0.1,
  angularDamping: 0.6,
};

export interface ProfileBody extends ProfileMaterial {
  readonly bone: string;
  readonly role: BodyRole;
  readonly side: Side | null;
  readonly mass: number;
  /** In metres, about the bone's origin and along its axes, whatever the bone's scale. */
  readonly shapes: readonly PrimitiveShape[];
  readonly trims: readonly ProfileTrim[];
  /** Bones that move with this body although they hang elsewhere in the skeleton. */
  readonly followers: readonly string[];
  /** The bones of bodies that this one passes through, besides those that it is jointed to. */
  readonly ignores: readonly string[];
  /** Null for the first body only. */
  readonly joint: ProfileJoint | null;
  /** Why the rigger made this body, and gave it this role. */
  readonly reason?: string;
}

/** How to make a ragdoll of a model. One profile serves any number of instances, in any pose. */
export interface RagdollProfile {
  readonly metresPerUnit: number;
  /** Of the figure standing, in metres. For a creature, its longest side. */
  readonly height: number;
  /** The manifest's model_scale at which the lengths were measured; by default 1. Only the file format reads it. */
  readonly modelScale?: number;
  readonly selfCollision: boolean;
  /** Parents first. */
  readonly bodies: readonly ProfileBody[];
  /** Whether the model's own bodies, such as an MMD model's hair and skirt, hang on the ragdoll. */
  readonly includeSecondaryBodies?: boolean;
  readonly settings?: RagdollSettings;
  /** What the author of the profile was unsure of. */
  readonly warnings: readonly string[];
}
