export type { Anchor, AnchorDefinition } from './anchor';
export { AnimationLibrary, type AnimationSampler, Clip } from './animation-library';
export { ApplyMode } from './apply-mode';
export type { BoneReference } from './bone-reference';
export type {
  AuthoredAxes,
  AuthoredBody,
  AuthoredBodyMode,
  AuthoredJoint,
  AuthoredPhysics,
  AuthoredShape,
} from './dynamics/authored-physics';
export type { BoneConstraint } from './dynamics/bone-constraint';
export {
  DiamondConstraint,
  type IkChainDefinition,
  type IkChainOptions,
  type IkLink,
  type IkLinkOptions,
  type IkMethod,
  type IkTargetMode,
} from './dynamics/ik-chain-definition';
export { Hinge, RotationLimit, Rotor } from './dynamics/link-limits';
export type { BoneMorph, DeformOrder } from './dynamics/skeleton-dynamics';
export { type Inheritance, type PoseConstraint, SkeletonDynamics } from './dynamics/skeleton-dynamics';
export type {
  BoneMorphOptions,
  InheritanceOptions,
  SkeletonDynamicsBuilder,
} from './dynamics/skeleton-dynamics-builder';
export {
  type SpringChain,
  type SpringChainOptions,
  SpringCollider,
  type SpringJoint,
  type SpringJointOptions,
} from './dynamics/spring-chain';
export type { Channel, ChannelPath, Curve, Keyframes, MorphChannel, NamedKeyframes } from './keyframes';
export type { EncodedImage, Material, Texture, TextureImage, TextureWrap } from './meshes/material';
export type { Mesh, Skin, SkinWeights, VertexAttribute } from './meshes/mesh';
export type { MorphTarget } from './meshes/morph-target';
export type { RigidBlends } from './meshes/rigid-blends';
export { skinMesh } from './meshes/skinning';
export { Model, type ModelData, type ModelParts } from './model';
export { Pose, type PoseBone, type PoseBuilder } from './pose';
export { PoseBuffer } from './pose-buffer';
export type { ChannelDefinitions, Morph, MorphDefinition } from './pose-layout';
export { type Bone, type BoneDefinition, type LocalTransform, Skeleton } from './skeleton';
export { SkeletonPose } from './skeleton-pose';
