import type { Vec3 } from '../base/math/vec3';
import type { Model } from '../model/model';
import type { Bone } from '../model/skeleton';
import type { SkeletonPose } from '../model/skeleton-pose';
import type { Placement } from './placement';

/** Two poses of the animation about the present moment. */
export interface RecentMotion {
  readonly before: SkeletonPose;
  readonly after: SkeletonPose;
  readonly seconds: number;
}

/** How a model's placement is moving through the world. */
export interface Travel {
  readonly velocity: Vec3;
  readonly spin: Vec3;
}

/**
 * Who poses the skeleton: the animation alone; physics, with the animation going on beneath it; or nobody, which
 * costs nothing.
 */
export type PoseOwner = 'animation' | 'physics' | 'nobody';

/** What a ragdoll needs of the model instance that it moves. */
export interface Subject {
  readonly model: Model;
  /** The pose that is shown. */
  readonly pose: SkeletonPose;
  /** As `readPlacement` last found it. */
  readonly placement: Placement;
  readonly owner: PoseOwner;
  /** Returns whether the instance has been moved. */
  readPlacement(): boolean;
  /** Samples the animation if its clock has moved since the last time. */
  catchUp(): void;
  /** After animation and IK, and before physics. */
  animationTarget(): SkeletonPose;
  /** Null if the animation is still, or cannot say. */
  recentMotion(): RecentMotion | null;
  travel(): Travel;
  givePoseTo(owner: PoseOwner): void;
  /** Turns the bones that copy driven ones, such as MMD's append bones. */
  followBones(driven: readonly { readonly bone: Bone }[]): void;
  /** Runs all that goes on after writeback, such as spring bones. */
  followPhysics(driven: readonly { readonly bone: Bone }[]): void;
}
