export { type ErrorCode, TumbleboneError } from './errors';
export { type FormulaFunction, Namespace } from './formulas/namespace';
export type { Easing } from './math/easing';
export { Frame, type FrameLike } from './math/frame';
export { Quat, type QuatLike } from './math/quat';
export { Vec3, type Vec3Like } from './math/vec3';
export type { WarningListener } from './warnings';
