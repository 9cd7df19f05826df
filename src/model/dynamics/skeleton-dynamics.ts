import type { Quat } from '../../base/math/quat';
import type { Vec3 } from '../../base/math/vec3';
import type { MorphTarget } from '../meshes/morph-target';
import type { Bone, Skeleton } from '../skeleton';
import type { DiamondConstraint, IkChainDefinition } from './ik-chain-definition';
import { SkeletonDynamicsBuilder } from './skeleton-dynamics-builder';
import type { SpringChain } from './spring-chain';

/** Adds a share of another bone's movement from its default pose. */
export interface Inheritance {
  readonly source: Bone;
  readonly weight: number;
  readonly translation: boolean;
  readonly rotation: boolean;
  /** Whether the source's movement is taken in model space, so that what moves its parents counts too. */
  readonly inModelSpace: boolean;
}

export interface PoseConstraint {
  readonly bone: Bone;
  readonly inheritance: Inheritance | null;
  /** On the bone's own axes. Only the twist about it is kept. */
  readonly fixedAxis: Readonly<Vec3> | null;
  /** MMD's kind of fixed axis: the animation's whole angle is turned about it, and what is inherited is not confined. */
  readonly keepsAngle: boolean;
}

/** How one morph moves one bone at a weight of 1, in the space of the bone's parent. */
export interface BoneMorph extends Pick<MorphTarget, 'morph' | 'addedWeight'> {
  readonly bone: Bone;
  readonly translation: Readonly<Vec3>;
  readonly rotation: Readonly<Quat>;
}

/** When each bone's constraint runs, and the chains that it controls. */
export interface DeformOrder {
  readonly beforePhysics: readonly Bone[];
  readonly afterPhysics: readonly Bone[];
}

/** What moves a skeleton besides its animation. It is constant, and shared by instances. */
export interface SkeletonDynamics {
  readonly skeleton: Skeleton;
  /** In the order in which they are solved, unless there is a deform order. */
  readonly ikChains: readonly IkChainDefinition[];
  readonly closures: readonly DiamondConstraint[];
  /** Sources come before the bones that inherit from them, unless there is a deform order. */
  readonly poseConstraints: readonly PoseConstraint[];
  /** Chains come before those that hang from them. */
  readonly springChains: readonly SpringChain[];
  readonly boneMorphs: readonly BoneMorph[];
  readonly deformOrder: DeformOrder | null;
}

export const SkeletonDynamics = {
  /** Starts from the skeleton's present dynamics, so that what its file defined is kept. */
  builder: (skeleton: Skeleton): SkeletonDynamicsBuilder => new SkeletonDynamicsBuilder(skeleton),
};
