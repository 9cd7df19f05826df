export type { Capability, EngineInfo } from '../binding/addon';
export type { EngineOptions } from '../binding/choose-engine';
export { NativeBox3D } from '../binding/native-box3d';
export { type BakeOptions, bakeFalls, type Take } from './bake/bake-falls';
export { type ErrorCode, TumbleboneError } from './base/errors';
export { Frame, type FrameLike } from './base/frame';
export { Quat, type QuatLike } from './base/quat';
export { Vec3, type Vec3Like } from './base/vec3';
export { encodeGlb, type LoadOptions, loadModel, saveGlb } from './formats/model-file';
export { AnimationLibrary, type AnimationSampler, type Clip } from './model/animation-library';
export type { NamedKeyframes } from './model/keyframes';
export type { Mesh, Skin, SkinWeights } from './model/mesh';
export { Model, type ModelData } from './model/model';
export { type Bone, type BoneDefinition, type LocalTransform, Skeleton } from './model/skeleton';
export { SkeletonPose } from './model/skeleton-pose';
export { BodyShape } from './physics/body-shape';
export type { GroupMask } from './physics/collision-filter';
export type { BodyType } from './physics/definitions';
export { GenericRigidBody } from './physics/generic-rigid-body';
export {
  BallJoint,
  type BallJointBuilder,
  PhysicsJoint,
  RevoluteJoint,
  type RevoluteJointBuilder,
} from './physics/joints';
export { KinematicDriver } from './physics/kinematic-driver';
export { RigidBodyWorld, type WorldOptions } from './physics/rigid-body-world';
export type { StaticCollider } from './physics/static-collider';
export { type AutoProfileOptions, autoProfile } from './ragdoll/auto/auto-profile';
export type { BodyRole, ProfileBody, ProfileJoint, ProfileTrim, RagdollProfile, Side } from './ragdoll/profile';
export { type RagdollOptions, SkeletonRagdoll } from './ragdoll/skeleton-ragdoll';
export { ModelInstance } from './runtime/model-instance';
export { ModelPosing } from './runtime/model-posing';
export { ModelTickLoop } from './runtime/model-tick-loop';
export { SkeletonInstance } from './runtime/skeleton-instance';
export {
  type AnchorAttachment,
  AnchorModule,
  IkModule,
  RagdollModule,
  SkeletonApplyModule,
} from './runtime/slot-modules';
export type { TickModule, TickPipeline } from './runtime/tick-pipeline';
