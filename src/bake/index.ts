export { type BakedFall, type BakeOptions, bakeFalls } from './bake-falls';
export { type LeadInOptions, withLeadIn } from './clips/lead-in';
export { type ReduceOptions, reduceKeys } from './clips/reduce-keys';
export { type RootMotion, type RootMotionOptions, withRootMotion } from './clips/root-motion';
