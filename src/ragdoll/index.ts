export { type AutoProfileOptions, autoProfile } from './auto/auto-profile';
export type { RagdollState } from './life-cycle';
export type { SpringSettings } from './muscles/body-springs';
export type { StrengthKey } from './muscles/curve';
export { Muscles, type PinOptions } from './muscles/muscles';
export { FALL_STYLES, type FallStyle } from './muscles/styles/styles';
export { type BoneHit, type PartName, type PartReference, RAGDOLL_PARTS } from './parts';
export type {
  BodyRole,
  ProfileBody,
  ProfileJoint,
  ProfileMaterial,
  ProfileTrim,
  RagdollProfile,
  Side,
} from './profile/profile';
export type {
  DraggingSettings,
  EnvironmentSettings,
  InitialState,
  RagdollSettings,
  UpdateMode,
  WorldTuning,
} from './profile/settings';
export { RagdollCap } from './ragdoll-cap';
export type { RagdollOptions } from './ragdoll-options';
export { SkeletonRagdoll } from './skeleton-ragdoll';
