export * from './2d';
export { CharacterController, type CharacterGround, type CharacterOptions } from './character/character-controller';
export type { CharacterSettings } from './character/fields';
export { Cloth } from './cloth/cloth';
export type { ClothOptions, ClothPin } from './cloth/definition';
export type { ClothSide } from './cloth/grid';
export type { ClothWearer } from './cloth/wearer';
export type { VehicleOptions, VehicleSettings } from './vehicle/tuning';
export { Vehicle, type WheelSlip } from './vehicle/vehicle';
export {
  type BlockCommandOptions,
  BlockCommands,
  type CommandResult,
  type CommandSender,
  type Deployer,
} from './voxels/block-commands';
export { BlockPhysics, type BlockStatus, type SpawnOptions } from './voxels/block-physics';
export type { BlockHit } from './voxels/block-ray';
export type { BlockShapes, BlockSource } from './voxels/block-source';
export type { PlayerCorrection, PlayerState } from './voxels/player-proxy';
export { VoxelTerrain, type VoxelTerrainOptions } from './voxels/voxel-terrain';
export type { Fluid, FluidOptions } from './water/fluid';
export type { FluidCell, FluidSource } from './water/fluid-cells';
export { FluidVolume } from './water/fluid-volume';
export { Water } from './water/water';
