export { type AutoProfileOptions, autoProfile } from './auto/auto-profile';
export type { RagdollState } from './life-cycle';
export { type BoneHit, type PartName, type PartReference, RAGDOLL_PARTS } from './parts';
export type { BodyRole, ProfileBody, ProfileJoint, ProfileTrim, RagdollProfile, Side } from './profile';
export { RagdollCap } from './ragdoll-cap';
export type { RagdollOptions } from './ragdoll-options';
export type { RagdollSettings, UpdateMode, WorldTuning } from './settings';
export { SkeletonRagdoll } from './skeleton-ragdoll';
