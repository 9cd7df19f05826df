export { type BakeJobOptions, bakeJob, type JobSummary } from './bake-job';
export type { Build as BakeBuild } from './build';
export type { BakeJob, ClipKind, JobModel, JobOutput } from './job';
export type { JobProgress } from './lot-scheduler';
export type { BakeManifest, ManifestModel, ManifestTake, ModelFailure } from './output/manifest';
export type { ModelSummary } from './output/manifest-files';
export { type BakeWorker, type BakeWorkerOptions, startBakeWorker } from './queue/start-worker';
