export type { Capability, EngineInfo } from '../binding/addon';
export type { EngineOptions } from '../binding/choose-engine';
export { NativeBox3D } from '../binding/native-box3d';
export { AnimationClip, type AnimationClipDefinition, type FormulaOptions } from './animation/animation-clip';
export { AnimationTimeline } from './animation/animation-timeline';
export { BoneMask, type BoneMaskLike } from './animation/fsm/bone-mask';
export {
  type LayerDefinition,
  type LayerMode,
  type MachineParts,
  StateMachineDefinition,
  type TransitionDefinition,
} from './animation/fsm/definition';
export { type Action, type Guard, State } from './animation/fsm/state';
export { StateMachine } from './animation/fsm/state-machine';
export type { VariableDefinition, VariableType, VariableValue } from './animation/fsm/variables';
export { KeyframeSampler } from './animation/keyframe-sampler';
export type { DrivenInstance, PoseDriver, RebindablePoseDriver } from './animation/pose-driver';
export * from './api/batch';
export * from './api/creatures';
export * from './api/dance';
export * from './api/joints';
export * from './api/mmd';
export * from './api/muscles';
export * from './api/preview';
export * from './api/profiles';
export * from './api/scenes';
export * from './api/takes';
export * from './api/writers';
export { type BakedFall, type BakeOptions, bakeFalls } from './bake/bake-falls';
export { type ErrorCode, TumbleboneError } from './base/errors';
export { Frame, type FrameLike } from './base/frame';
export { type FormulaFunction, Namespace } from './base/namespace';
export { Quat, type QuatLike } from './base/quat';
export { Vec3, type Vec3Like } from './base/vec3';
export type { BlockbenchAnimation } from './formats/blockbench/animation';
export type { LoopMode } from './formats/blockbench/animation-source';
export { molangString } from './formats/blockbench/molang/machine';
export {
  loadStateMachines,
  parseStateMachines,
  type StateMachineFileOptions,
  type StateMachineLibrary,
} from './formats/fsm/library';
export { type ClipSelection, GltfAsset } from './formats/gltf/asset';
export { GltfModelConverter, GltfModelData } from './formats/gltf/convert';
export type { GltfManifest } from './formats/gltf/manifest';
export { GltfLoader } from './formats/gltf-loader';
export { type LoadOptions, loadModel } from './formats/model-file';
export { encodeGlb, saveGlb } from './formats/save-model';
export type { HumanoidMap } from './formats/vrm/humanoid-rig';
export { type RetargetOptions, retargetClip } from './formats/vrm/retarget';
export { BlockbenchConstraints, PIXEL, pixels } from './ik/blockbench-units';
export { BoneChain } from './ik/chain/bone-chain';
export type { ChainConstraints } from './ik/chain/chain-constraints';
export type { Effector } from './ik/chain/effector';
export type { PoseEntity } from './ik/entity';
export type { GroundCallback, GroundProbe } from './ik/ground';
export { IkChain, type IkChainBuilder, type IkChainSetup } from './ik/ik-chain';
export type { IkSolveResult } from './ik/ik-controls';
export { type EntityLookup, type IkTarget, IkTargets } from './ik/ik-targets';
export { ModelSpace } from './ik/model-space';
export type { ModifierPose, PoseModifier, PoseModifierLike } from './ik/modifier-pose';
export { BoneConstraints } from './ik/modifiers/bone-constraints';
export type { HeadLook } from './ik/modifiers/head-look';
export { LookAt, type LookAtBuilder } from './ik/modifiers/look-at';
export { PoseModifiers } from './ik/modifiers/pose-modifiers';
export type { ModifierEntry, PoseLayer } from './ik/pose-layer';
export { IkSolvers } from './ik/solvers/ik-solvers';
export type { IkSolver, IkSolverLike } from './ik/solvers/solver';
export type { TwoBoneSolver } from './ik/solvers/two-bone';
export { SpringBone, type SpringBoneBuilder } from './ik/springs/spring-bone';
export type { Anchor, AnchorDefinition } from './model/anchor';
export { AnimationLibrary, type AnimationSampler, Clip } from './model/animation-library';
export { ApplyMode } from './model/apply-mode';
export type { BoneConstraint } from './model/bone-constraint';
export type { BoneReference } from './model/bone-reference';
export {
  DiamondConstraint,
  type IkChainDefinition,
  type IkChainOptions,
  type IkLink,
  type IkLinkOptions,
  type IkMethod,
  type IkTargetMode,
} from './model/ik-chain-definition';
export type { Channel, Curve, Keyframes, MorphChannel, NamedKeyframes } from './model/keyframes';
export { Hinge, RotationLimit, Rotor } from './model/link-limits';
export type { EncodedImage, Material, Texture, TextureImage, TextureWrap } from './model/material';
export type { Mesh, Skin, SkinWeights, VertexAttribute } from './model/mesh';
export { Model, type ModelData, type ModelParts } from './model/model';
export type { MorphTarget } from './model/morph-target';
export { Pose, type PoseBone, type PoseBuilder } from './model/pose';
export { PoseBuffer } from './model/pose-buffer';
export type { Morph, MorphDefinition } from './model/pose-layout';
export { type Bone, type BoneDefinition, type LocalTransform, Skeleton } from './model/skeleton';
export { type Inheritance, type PoseConstraint, SkeletonDynamics } from './model/skeleton-dynamics';
export type { InheritanceOptions, SkeletonDynamicsBuilder } from './model/skeleton-dynamics-builder';
export { SkeletonPose } from './model/skeleton-pose';
export { skinMesh } from './model/skinning';
export {
  type SpringChain,
  type SpringChainOptions,
  SpringCollider,
  type SpringJoint,
  type SpringJointOptions,
} from './model/spring-chain';
export type { BodyType } from './physics/body-definition';
export { BodyShape, type ConvexShape } from './physics/body-shape';
export { type GroupMask, Layer } from './physics/collision-filter';
export { DragSettings } from './physics/drag-settings';
export type { Drag, Grip } from './physics/drags';
export type { CellBox, CellContents } from './physics/environment/cell';
export type { CollisionEnvironment } from './physics/environment/environment';
export { StaticEnvironmentMesh } from './physics/environment/static-environment-mesh';
export type { ContactEvent, JointBreakEvent, SensorEvent } from './physics/events';
export { GenericRigidBody } from './physics/generic-rigid-body';
export { BallJoint, type BallJointBuilder } from './physics/joints/ball-joint';
export { DistanceJoint, type DistanceJointBuilder } from './physics/joints/distance-joint';
export { type JointEnd, type JointLoad, PhysicsJoint } from './physics/joints/physics-joint';
export { PrismaticJoint, type PrismaticJointBuilder } from './physics/joints/prismatic-joint';
export { RevoluteJoint, type RevoluteJointBuilder } from './physics/joints/revolute-joint';
export { WeldJoint, type WeldJointBuilder } from './physics/joints/weld-joint';
export { KinematicDriver } from './physics/kinematic-driver';
export type { RayHit } from './physics/queries/casts';
export type { BodyContact } from './physics/queries/contacts';
export type { DebugOptions } from './physics/queries/debug-lines';
export type { QueryOptions } from './physics/queries/options';
export { RigidBodyWorld, type WorldOptions } from './physics/rigid-body-world';
export type { PointList } from './physics/shapes/arrays';
export type { ModelShapeOptions } from './physics/shapes/model-surface';
export type { PrimitiveShape } from './physics/shapes/primitives';
export type { RestoreOptions, RestoreResult, SnapshotOptions } from './physics/snapshot/snapshots';
export type { BodyOrCollider, StaticCollider } from './physics/static-collider';
export { type AutoProfileOptions, autoProfile } from './ragdoll/auto/auto-profile';
export type { RagdollState } from './ragdoll/life-cycle';
export { type BoneHit, type PartName, type PartReference, RAGDOLL_PARTS } from './ragdoll/parts';
export type { BodyRole, ProfileBody, ProfileJoint, ProfileTrim, RagdollProfile, Side } from './ragdoll/profile';
export { RagdollCap } from './ragdoll/ragdoll-cap';
export type { RagdollOptions } from './ragdoll/ragdoll-options';
export type { RagdollSettings, UpdateMode, WorldTuning } from './ragdoll/settings';
export { SkeletonRagdoll } from './ragdoll/skeleton-ragdoll';
export { type AnchorAttachment, AnchorModule } from './runtime/anchor-module';
export { IkTargetModule } from './runtime/ik-target-module';
export { ModelInstance } from './runtime/model-instance';
export { ModelPosing } from './runtime/model-posing';
export { ModelTickLoop } from './runtime/model-tick-loop';
export { SkeletonInstance } from './runtime/skeleton-instance';
export {
  IkModule,
  RagdollModule,
  SkeletonApplyModule,
} from './runtime/slot-modules';
export type { TickModule, TickPipeline } from './runtime/tick-pipeline';
