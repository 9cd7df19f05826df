import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chooseEngine } from '../../../binding/choose-engine';
import { checkBoolean, checkFunction, checkInstance, checkInteger, checkName, checkObject } from '../../base/checks';
import { checkKeys } from '../../base/choices';
import { TumbleboneError } from '../../base/errors';
import { sum } from '../../base/lists';
import { quote, suggestion } from '../../base/text';
import { type WarningListener, warningListener } from '../../base/warnings';
import { MAX_SEED } from '../recipe';
import { buildWith } from './build';
import type { Executor } from './executor';
import { findModels } from './find-models';
import { type BakeJob, MAX_JOB_TAKES } from './job';
import { readJob } from './job-file';
import { InlineExecutor, ThreadExecutor } from './local-executors';
import { type JobProgress, LotScheduler } from './lot-scheduler';
import { type Context, ModelRun, meshesOf } from './model-run';
import { ManifestFiles, type ModelSummary } from './output/manifest-files';
import { OutputFolder } from './output/output-folder';
import { checkJobs, threadsFor } from './thread-count';

export interface BakeJobOptions {
  /** The most threads that work at once; by default one for each core. */
  readonly jobs?: number;
  /** A `redis://` URL. The takes are then made by that queue's workers. */
  readonly queue?: string;
  /** These four replace the job's own. */
  readonly count?: number;
  readonly seed?: number;
  readonly distinct?: number;
  readonly engine?: string;
  /** Make only the take of this number, of every model or of the one with this name. */
  readonly only?: { readonly number: number; readonly model?: string };
  /** What the job's paths count from. By default its file's folder, or the working folder. */
  readonly folder?: string;
  readonly allowOutsideFiles?: boolean;
  /** Stops the job, which then throws the signal's reason. What is finished is kept. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: JobProgress) => void;
  readonly onWarning?: WarningListener;
}

export interface JobSummary {
  /** The path of the manifest. */
  readonly manifest: string;
  readonly engine: string;
  readonly threads: number;
  /** Takes that this run simulated, and takes that it found done. */
  readonly made: number;
  readonly reused: number;
  /** Files of earlier runs that this one superseded. */
  readonly removed: number;
  readonly models: readonly ModelSummary[];
}

/** Loading and rigging a model takes about as long as making this many. */
const LOADING_IN_TAKES = 20;

function checkOptions(options: BakeJobOptions): void {
  const overrides = ['count', 'seed', 'distinct', 'engine'] as const;
  const listeners = ['signal', 'onProgress', 'onWarning'] as const;
  checkKeys(options, 'options', ['jobs', 'queue', ...overrides, 'only', 'folder', 'allowOutsideFiles', ...listeners]);
  const { jobs, queue, only, folder, allowOutsideFiles = false, signal, onProgress } = options;
  checkJobs(jobs);
  checkBoolean(allowOutsideFiles, 'allowOutsideFiles');
  if (queue !== undefined) checkName(queue, 'queue');
  if (folder !== undefined) checkName(folder, 'folder');
  if (only !== undefined) checkInteger(checkKeys(only, 'only', ['number', 'model']).number, 'only.number', 0, MAX_SEED);
  if (only?.model !== undefined) checkName(only.model, 'only.model');
  if (signal !== undefined) checkInstance(signal, 'signal', AbortSignal);
  if (onProgress !== undefined) checkFunction(onProgress, 'onProgress');
}

/** Lots report the same warnings over and over. */
function onceEach(warn: WarningListener): WarningListener {
  const heard = new Set<string>();
  return (warning) => {
    if (heard.size < heard.add(warning).size) warn(warning);
  };
}

async function planRuns(context: Context, onlyModel: string | undefined): Promise<ModelRun[]> {
  const { job, jobFolder, folder } = context;
  // A broad glob would take in the scenery, and the last run's clips.
  const meshes = new Set(meshesOf(job, jobFolder).map(([, path]) => resolve(path)));
  const found = await findModels(job, jobFolder, (path) => meshes.has(path) || folder.wrote(path));
  if (found.length === 0)
    throw new TumbleboneError(
      'INVALID_ARGUMENT',
      'The job has no models: each is left out, is scenery or is its own output',
    );

  const wanted = found.filter(({ name }) => name === (onlyModel ?? name));
  if (onlyModel !== undefined && wanted.length === 0) {
    const names = found.map(({ name }) => name);
    throw new TumbleboneError(
      'INVALID_ARGUMENT',
      `The job has no model ${quote(onlyModel)}${suggestion(onlyModel, names)}`,
    );
  }
  const runs = wanted.map((model) => new ModelRun(model, context));
  const takes = sum(runs.map(({ count }) => count));
  if (takes <= MAX_JOB_TAKES) return runs;
  throw new TumbleboneError('LIMIT_EXCEEDED', `The job has ${takes} takes in all, and the limit is ${MAX_JOB_TAKES}`);
}

async function hire(
  context: Context,
  runs: ModelRun[],
  options: BakeJobOptions,
  warn: WarningListener,
): Promise<Executor> {
  const { build, folder, job } = context;
  if (options.queue !== undefined)
    return (await import('./queue/queue-executor')).QueueExecutor.connect(options.queue, build, folder.path, warn);
  const files = sum(runs.map(({ count, distinct }) => (distinct ? count : Math.ceil(count / job.output.takesPerFile))));
  const takes = sum(runs.map(({ count }) => Math.max(count, LOADING_IN_TAKES)));
  const threads = Math.min(threadsFor(takes, checkJobs(options.jobs)), files);
  if (threads === 1) return new InlineExecutor();
  const executor = new ThreadExecutor(threads);
  // They start while this thread loads the first model.
  if (folder.isNew()) await executor.waitUntilReady();
  return executor;
}

async function fill(context: Context, options: BakeJobOptions, warn: WarningListener): Promise<JobSummary> {
  const { folder, build, only } = context;
  const { signal, onProgress } = options;
  const runs = await planRuns(context, options.only?.model);
  const manifest = new ManifestFiles(context, warn);
  await manifest.checkRoom();

  const executor = await hire(context, runs, options, warn);
  // A take that is made alone supersedes nothing, and nothing supersedes it.
  const ownerOf = ({ found }: ModelRun): string | undefined => (only === undefined ? found.name : undefined);
  const beforeWriting = (): Promise<unknown> => manifest.withdraw();
  const scheduler = new LotScheduler(runs, { executor, folder, warn, onProgress, ownerOf, beforeWriting });
  const stop = (): void => scheduler.stop(signal?.reason);
  signal?.addEventListener('abort', stop);
  try {
    signal?.throwIfAborted();
    await scheduler.work();
  } finally {
    signal?.removeEventListener('abort', stop);
    await executor.close();
  }

  const sound = runs.filter(({ error }) => error === null);
  if (sound.length === 0) throw runs[0].error;
  const models = await manifest.write(runs);
  const current = new Set(sound.flatMap((run) => run.lotIds()));
  const removed =
    only === undefined && !context.isSample ? await folder.sweep(new Set(sound.map(ownerOf)), current) : 0;
  const { made, reused } = scheduler;
  const path = join(folder.path, manifest.jsonPath);
  return { manifest: path, engine: build.engine.name, threads: executor.threads(), made, reused, removed, models };
}

/**
 * Bakes a job, or a job's file, into a folder, making only what is not there yet. A model that fails is reported in the
 * summary; if all of them do, the first one's error is thrown.
 */
export async function bakeJob(
  source: string | URL | BakeJob,
  outputFolder: string,
  options: BakeJobOptions = {},
): Promise<JobSummary> {
  checkName(outputFolder, 'outputFolder');
  checkOptions(options);
  const { count, seed, distinct, engine, only, allowOutsideFiles = false } = options;
  const warn = onceEach(warningListener(options.onWarning));
  const given = source instanceof URL ? fileURLToPath(source) : source;
  const { job, isSample } = await readJob(
    typeof given === 'string' ? given : checkObject(given, 'job'),
    { count, seed, distinct, engine },
    warn,
  );
  const jobFolder = options.folder ?? (typeof given === 'string' ? dirname(given) : '.');
  const build = buildWith(chooseEngine(job).engine);

  const folder = await OutputFolder.open(outputFolder, warn);
  try {
    return await fill(
      { job, isSample, jobFolder, build, allowOutsideFiles, only: only?.number, folder },
      options,
      warn,
    );
  } finally {
    folder.unlock();
  }
}
