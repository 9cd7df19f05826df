export type { BlockbenchAnimation } from './blockbench/animation';
export type { LoopMode } from './blockbench/animation-source';
export { molangString } from './blockbench/molang/machine';
export type { SaveOptions } from './clip-format';
export {
  loadStateMachines,
  parseStateMachines,
  type StateMachineFileOptions,
  type StateMachineLibrary,
} from './fsm/library';
export { type ClipSelection, GltfAsset } from './gltf/asset';
export { GltfModelConverter, GltfModelData } from './gltf/convert';
export type { GltfManifest } from './gltf/manifest';
export { GltfLoader } from './gltf-loader';
export { type LoadOptions, loadModel } from './model-file';
export { loadModelProfile, type ModelProfileOptions } from './profile/choose-profile';
export { loadProfile, type ProfileOptions, parseProfile } from './profile/read-profile';
export { encodeProfile, saveProfile } from './profile/write-profile';
export { checkOutput, encodeClips, encodeGlb, saveClips, saveGlb } from './save-model';
export type { HumanoidMap } from './vrm/humanoid-rig';
export { type RetargetOptions, retargetClip } from './vrm/retarget';
