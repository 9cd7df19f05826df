import type { OpenFile } from './files';

/** The options of `loadModel`, checked and with their files read, for a format's loader. */
export interface LoadRequest {
  readonly allowOutside: boolean;
  /** Which geometry of a Bedrock file, or which model of an archive. */
  readonly geometry: string | undefined;
  /** Null if none were named, so that a loader may look beside the model. */
  readonly animationFiles: readonly OpenFile[] | null;
  readonly selectClips: (names: readonly string[]) => readonly string[];
}
