export { type LeadInOptions, withLeadIn } from '../bake/clips/lead-in';
export { type ReduceOptions, reduceKeys } from '../bake/clips/reduce-keys';
export { type RootMotion, type RootMotionOptions, withRootMotion } from '../bake/clips/root-motion';
export type { SaveOptions } from '../formats/clip-format';
export { checkOutput, encodeClips, saveClips } from '../formats/save-model';
export { sampleClip } from '../runtime/keys/sample-clip';
