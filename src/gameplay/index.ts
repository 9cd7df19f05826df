export * from './2d';
export { Cloth } from './cloth/cloth';
export type { ClothOptions, ClothPin } from './cloth/definition';
export type { ClothSide } from './cloth/grid';
export type { ClothWearer } from './cloth/wearer';
export type { VehicleOptions, VehicleTuning } from './vehicle/tuning';
export { Vehicle, type WheelSlip } from './vehicle/vehicle';
