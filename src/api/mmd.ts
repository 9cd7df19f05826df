export type {
  MmdAppend,
  MmdBody,
  MmdBone,
  MmdDocument,
  MmdIkChain,
  MmdJoint,
  MmdMaterial,
  MmdMorph,
  MmdSoftBody,
  MmdVertices,
} from '../formats/mmd/document';
export type { MmdManifest } from '../formats/mmd/manifest';
export { MmdModelData } from '../formats/mmd/model-data';
export type { MotionReport } from '../formats/mmd/motion/bind-motion';
export { type LoadedMotion, loadMotion, type MotionOptions } from '../formats/mmd/motion/load-motion';
export { readVmd } from '../formats/mmd/motion/read-vmd';
export { readVpd } from '../formats/mmd/motion/read-vpd';
export { VmdSampler, VpdSampler } from '../formats/mmd/motion/samplers';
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
} from '../formats/mmd/motion/vmd';
export { VmdRecorder } from '../formats/mmd/motion/vmd-recorder';
export type { VpdBone, VpdPose } from '../formats/mmd/motion/vpd';
export { encodeVmd, vmdChunks } from '../formats/mmd/motion/write-vmd';
export { encodeVpd } from '../formats/mmd/motion/write-vpd';
export type { RigidBlends } from '../model/rigid-blends';
export type { BoneMorph, DeformOrder } from '../model/skeleton-dynamics';
export type { BoneMorphOptions } from '../model/skeleton-dynamics-builder';
