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
export type { RigidBlends } from '../model/rigid-blends';
