export type { Easing } from './easing';
export { type ErrorCode, TumbleboneError } from './errors';
export { type FormulaFunction, Namespace } from './formulas/namespace';
export { Frame, type FrameLike } from './frame';
export { Quat, type QuatLike } from './quat';
export { Vec3, type Vec3Like } from './vec3';
export type { WarningListener } from './warnings';
