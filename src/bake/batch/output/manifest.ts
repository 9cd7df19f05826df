/** What `manifest.json` holds. docs/batch.md describes it. */
import type { TakeReport } from '../../take';
import type { Build } from '../build';
import type { BakeJob } from '../job';

export const MANIFEST_VERSION = 1;

export interface ManifestTake extends TakeReport {
  /** Of its clip. */
  readonly name: string;
  /** With the seed and the model's key, it decides the take. */
  readonly number: number;
  /** Those that hold it, from the manifest's folder. */
  readonly files: readonly string[];
  readonly duration: number;
  /** When in the clip the lead-in ends. The report's times count from there. */
  readonly releaseTime: number;
}

export interface ModelFailure {
  readonly code: string;
  readonly message: string;
}

export interface ManifestModel {
  /** Its folder. */
  readonly name: string;
  readonly key: string;
  /** From the job's folder. */
  readonly file: string;
  readonly error: ModelFailure | null;
  /** Of the model's file. It is null, and so are the next two, for a model that could not be rigged. */
  readonly sha256: string | null;
  readonly metresPerUnit: number | null;
  /** In metres. The breadth of a scenery follows from it. */
  readonly height: number | null;
  readonly files: readonly { readonly path: string; readonly sha256: string }[];
  readonly takes: readonly ManifestTake[];
}

export interface BakeManifest extends Build {
  readonly version: typeof MANIFEST_VERSION;
  /** With its defaults filled in. */
  readonly job: BakeJob;
  readonly models: readonly ManifestModel[];
}
