import type { Vec3 } from '../base/vec3';
import type { DiamondConstraint, IkChainDefinition } from './ik-chain-definition';
import type { Bone, Skeleton } from './skeleton';
import { SkeletonDynamicsBuilder } from './skeleton-dynamics-builder';
import type { SpringChain } from './spring-chain';

/** Adds a share of another bone's movement from its default pose. */
export interface Inheritance {
  readonly source: Bone;
  readonly weight: number;
  readonly translation: boolean;
  readonly rotation: boolean;
}

export interface PoseConstraint {
  readonly bone: Bone;
  readonly inheritance: Inheritance | null;
  /** On the bone's own axes. Only the twist about it is kept. */
  readonly fixedAxis: Readonly<Vec3> | null;
}

/** What moves a skeleton besides its animation. It is constant, and shared by instances. */
export interface SkeletonDynamics {
  readonly skeleton: Skeleton;
  /** In the order in which they are solved. */
  readonly ikChains: readonly IkChainDefinition[];
  readonly closures: readonly DiamondConstraint[];
  /** Sources come before the bones that inherit from them. */
  readonly poseConstraints: readonly PoseConstraint[];
  /** Chains come before those that hang from them. */
  readonly springChains: readonly SpringChain[];
}

export const SkeletonDynamics = {
  /** Starts from the skeleton's present dynamics, so that what its file defined is kept. */
  builder: (skeleton: Skeleton): SkeletonDynamicsBuilder => new SkeletonDynamicsBuilder(skeleton),
};
