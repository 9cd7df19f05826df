export type { SaveOptions } from '../formats/clip-format';
export { checkOutput, encodeClips, saveClips } from '../formats/save-model';
export { sampleClip } from '../runtime/keys/sample-clip';
