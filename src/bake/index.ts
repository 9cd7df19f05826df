export { type BakedFall, type BakeOptions, bakeFalls } from './bake-falls';
export { type LeadInOptions, withLeadIn } from './clips/lead-in';
export { type ReduceOptions, reduceKeys } from './clips/reduce-keys';
export { type RootMotion, type RootMotionOptions, withRootMotion } from './clips/root-motion';
export { bakeClip } from './dance/bake-clip';
export { type BakedMotion, bakeMotion } from './dance/bake-motion';
export type { MotionBakeOptions } from './dance/clip-simulation';
export { encodeTakeData, type TableFormat, type TableName, type TableOptions } from './measure/tables';
export { mostDifferent } from './most-different';
export type { NumberRange } from './ranges';
export type { BlowSpec, RecordSpec, SensorSpec, StartSpec } from './recipe';
export { checkRecipe, type GateLimits, type TakeRecipe, type TakeRecipeInput } from './recipe';
export type { SceneryGeometry } from './scenery/geometry';
export type { Feature as SceneryFeature, MeshScenery, Scenery } from './scenery/scenery';
export type { MeshScenerySpec, ScenerySpec } from './scenery/specs';
export type {
  Blow,
  ContactSample,
  Impact,
  JointPositions,
  Landing,
  Quality,
  Rejection,
  SensorTrace,
  Start as TakeStart,
  Take,
  TakeData,
  TakeReport,
  Vec3Tuple,
} from './take';
export { TakeMaker, type TakeMakerOptions } from './take-maker';
