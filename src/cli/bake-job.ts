/** What `bake` does with a job file. */
import { constants } from 'node:os';
import { type BakeJobOptions, bakeJob, type JobSummary } from '../bake/batch/bake-job';
import { sum } from '../base/lists';
import { plural, printable } from '../base/text';
import { onInterrupt } from './interrupts';
import { clearProgress, EXIT, printJson, showProgress, warn } from './output';

export interface JobOptions
  extends Pick<BakeJobOptions, 'jobs' | 'queue' | 'count' | 'seed' | 'distinct' | 'engine' | 'allowOutsideFiles'> {
  output: string;
  take?: BakeJobOptions['only'];
  json?: boolean;
}

function describe({ models, made, reused, removed, engine, threads, manifest }: JobSummary): string {
  const failed = models.filter(({ error }) => error !== null).length;
  const rejected = sum(models.map((model) => model.rejected));
  const counts = [
    `${plural(sum(models.map(({ accepted }) => accepted)), 'take')} of ${plural(models.length - failed, 'model')}`,
    rejected > 0 ? `${rejected} rejected` : [],
    failed > 0 ? `${plural(failed, 'model')} failed` : [],
  ];
  const work = [
    `${made} made on ${plural(threads, 'thread')}`,
    reused > 0 ? `${reused} already done` : [],
    removed > 0 ? `${plural(removed, 'outdated file')} removed` : [],
  ];
  return `Baked ${counts.flat().join(', ')} (${work.flat().join(', ')}; ${engine} engine). See ${printable(manifest)}`;
}

function reportInterrupt(signal: NodeJS.Signals, json = false): void {
  const message = 'stopped. What is finished is kept, and the same command carries on from there';
  console.error(`tumblebone: ${message}`);
  if (json) printJson({ error: { code: 'INTERRUPTED', message } });
  process.exitCode = 128 + constants.signals[signal];
}

export async function bakeJobFile(file: string, options: JobOptions): Promise<void> {
  const { output, jobs, queue, count, seed, distinct, engine, allowOutsideFiles, take, json } = options;
  const warnings: string[] = [];
  const interrupted = new AbortController();
  const stopListening = onInterrupt((signal) => interrupted.abort(signal));
  try {
    const summary = await bakeJob(file, output, {
      ...{ jobs, queue, count, seed, distinct, engine, allowOutsideFiles },
      only: take,
      signal: interrupted.signal,
      onProgress: ({ done, total, made }) => showProgress(done, total, 'takes', made),
      onWarning(warning) {
        warnings.push(warning);
        warn(warning);
      },
    }).finally(clearProgress);
    if (summary.models.some(({ error, rejected }) => error !== null || rejected > 0)) process.exitCode = EXIT.failed;
    if (json) printJson({ output, ...summary, warnings });
    else console.log(describe(summary));
  } catch (error) {
    if (!interrupted.signal.aborted) throw error;
    reportInterrupt(interrupted.signal.reason, json);
  } finally {
    stopListening();
  }
}
