export type { Easing } from './easing';
export { type ErrorCode, TumbleboneError } from './errors';
export { Frame, type FrameLike } from './frame';
export { type FormulaFunction, Namespace } from './namespace';
export { Quat, type QuatLike } from './quat';
export { Vec3, type Vec3Like } from './vec3';
export type { WarningListener } from './warnings';
