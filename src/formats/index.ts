export type { BlockbenchAnimation } from './blockbench/clips/animation';
export type { LoopMode } from './blockbench/clips/animation-source';
export { molangString } from './blockbench/molang/machine';
export { borrowClips } from './borrow-clips';
export type { SaveOptions } from './clip-format';
export type { ClipSelection } from './clip-selection';
export type { ModelFile } from './files';
export type { RegisteredVariable } from './fsm/convert';
export {
  loadStateMachines,
  parseStateMachines,
  type StateMachineFileOptions,
  type StateMachineLibrary,
} from './fsm/library';
export { GltfAsset } from './gltf/asset';
export { GltfModelConverter, GltfModelData } from './gltf/convert';
export type { GltfManifest } from './gltf/manifest';
export { GltfLoader } from './gltf-loader';
export type {
  MmdAppend,
  MmdBody,
  MmdBone,
  MmdBoneOffset,
  MmdDocument,
  MmdIkChain,
  MmdIkLink,
  MmdImpulse,
  MmdJoint,
  MmdMaterial,
  MmdMaterialOffset,
  MmdMorph,
  MmdMorphOffsets,
  MmdMorphShare,
  MmdNames,
  MmdSoftBody,
  MmdVertexOffsets,
  MmdVertices,
} from './mmd/document';
export type { MmdManifest } from './mmd/manifest';
export { MmdModelData } from './mmd/model-data';
export type { MotionReport } from './mmd/motion/bind-motion';
export { type LoadedMotion, loadMotion, type MotionOptions } from './mmd/motion/load-motion';
export { readVmd } from './mmd/motion/read-vmd';
export { readVpd } from './mmd/motion/read-vpd';
export type { MmdSamplerClass } from './mmd/motion/samplers';
export { VmdSampler, VpdSampler } from './mmd/motion/samplers';
export {
  lastVmdFrame,
  VMD_FRAME_RATE,
  type VmdBoneTrack,
  type VmdIkSwitch,
  type VmdMorphTrack,
  type VmdMotion,
  type VmdName,
  type VmdPropertyKey,
  type VmdStage,
} from './mmd/motion/vmd';
export { VmdRecorder } from './mmd/motion/vmd-recorder';
export type { VpdBone, VpdPose } from './mmd/motion/vpd';
export { encodeVmd, vmdChunks } from './mmd/motion/write-vmd';
export { encodeVpd } from './mmd/motion/write-vpd';
export { type LoadOptions, loadModel } from './model-file';
export { loadModelProfile, type ModelProfileOptions } from './profile/choose-profile';
export { loadProfile, type ProfileOptions, parseProfile } from './profile/read-profile';
export { encodeProfile, saveProfile } from './profile/write-profile';
export { checkOutput, encodeClips, encodeGlb, saveClips, saveGlb } from './save-model';
export type { HumanoidMap } from './vrm/humanoid-rig';
export { type RetargetOptions, retargetClip } from './vrm/retarget';
