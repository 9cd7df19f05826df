export type { Anchor, AnchorDefinition } from './anchor';
export { AnimationLibrary, type AnimationSampler, Clip } from './animation-library';
export { ApplyMode } from './apply-mode';
export type {
  AuthoredAxes,
  AuthoredBody,
  AuthoredBodyMode,
  AuthoredJoint,
  AuthoredPhysics,
  AuthoredShape,
} from './authored-physics';
export type { BoneConstraint } from './bone-constraint';
export type { BoneReference } from './bone-reference';
export {
  DiamondConstraint,
  type IkChainDefinition,
  type IkChainOptions,
  type IkLink,
  type IkLinkOptions,
  type IkMethod,
  type IkTargetMode,
} from './ik-chain-definition';
export type { Channel, ChannelPath, Curve, Keyframes, MorphChannel, NamedKeyframes } from './keyframes';
export { Hinge, RotationLimit, Rotor } from './link-limits';
export type { EncodedImage, Material, Texture, TextureImage, TextureWrap } from './material';
export type { Mesh, Skin, SkinWeights, VertexAttribute } from './mesh';
export { Model, type ModelData, type ModelParts } from './model';
export type { MorphTarget } from './morph-target';
export { Pose, type PoseBone, type PoseBuilder } from './pose';
export { PoseBuffer } from './pose-buffer';
export type { ChannelDefinitions, Morph, MorphDefinition } from './pose-layout';
export type { RigidBlends } from './rigid-blends';
export { type Bone, type BoneDefinition, type LocalTransform, Skeleton } from './skeleton';
export type { BoneMorph, DeformOrder } from './skeleton-dynamics';
export { type Inheritance, type PoseConstraint, SkeletonDynamics } from './skeleton-dynamics';
export type { BoneMorphOptions, InheritanceOptions, SkeletonDynamicsBuilder } from './skeleton-dynamics-builder';
export { SkeletonPose } from './skeleton-pose';
export { skinMesh } from './skinning';
export {
  type SpringChain,
  type SpringChainOptions,
  SpringCollider,
  type SpringJoint,
  type SpringJointOptions,
} from './spring-chain';
