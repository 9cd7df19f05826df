import { TumbleboneError } from '../../base/errors';
import { sum } from '../../base/lists';
import { printable } from '../../base/text';
import type { WarningListener } from '../../base/warnings';
import type { Executor } from './executor';
import { type Lot, takesIn } from './lot';
import type { ModelRun } from './model-run';
import { isLotDone, notesPath } from './output/notes';
import type { OutputFolder } from './output/output-folder';

/** In takes. */
export interface JobProgress {
  readonly total: number;
  /** With those that an earlier run made, and those of models that failed. */
  readonly done: number;
  /** By this run, for judging its pace. */
  readonly made: number;
}

export interface SchedulerParts {
  readonly executor: Executor;
  readonly folder: OutputFolder;
  readonly warn: WarningListener;
  readonly onProgress?: (progress: JobProgress) => void;
  /** The model that a lot's receipt is filed under. */
  ownerOf(run: ModelRun): string | undefined;
  /** Comes before any lot is written. */
  beforeWriting(): Promise<unknown>;
}

function belongsToBatch(path: string): TumbleboneError {
  const problem = `the batch in that folder has another ${printable(path)}. Choose another output folder for one take`;
  return new TumbleboneError('FILE_ACCESS', problem);
}

/** Hands a job's lots to an executor, a few at a time, and stores what comes back. */
export class LotScheduler {
  made = 0;
  reused = 0;
  readonly #running = new Set<Promise<void>>();
  readonly #stopping = new AbortController();
  /** The takes that each model has yet to account for. */
  readonly #owed: Map<ModelRun, number>;
  readonly #total: number;
  #done = 0;

  constructor(
    private readonly runs: readonly ModelRun[],
    private readonly parts: SchedulerParts,
  ) {
    this.#owed = new Map(runs.map((run) => [run, run.count + (run.distinct ?? 0)]));
    this.#total = sum(this.#owed.values());
  }

  /** However it ends, nothing is being written any more. */
  async work(): Promise<void> {
    try {
      this.#report();
      for (const run of this.runs) if (await this.#open(run)) await this.#handOut(run, run.firstLots());
      await this.#drain();
      for (const run of this.runs)
        if (run.distinct !== undefined && run.error === null) await this.#handOut(run, await run.chosenLots());
      await this.#drain();
      for (const run of this.runs) this.#settle(run, Infinity);
    } catch (error) {
      this.stop(error);
      await Promise.all(this.#running);
      throw this.#stopping.signal.reason;
    }
  }

  /** Makes `work` throw the reason. */
  stop(reason: unknown): void {
    this.#stopping.abort(reason);
    this.parts.executor.close().catch(() => undefined);
  }

  async #open(run: ModelRun): Promise<boolean> {
    this.#stopping.signal.throwIfAborted();
    const prepared = await run.open().catch((error: unknown) => this.#fail(run, error));
    if (prepared === undefined) return false;
    this.#warn(run, [...(prepared.model.getData()?.warnings ?? []), ...prepared.maker.profile.warnings]);
    this.parts.executor.expect(prepared);
    return true;
  }

  async #handOut(run: ModelRun, lots: Iterable<Lot>): Promise<void> {
    const { executor, folder } = this.parts;
    for (const lot of lots) {
      const [takes, isDone] = [takesIn(lot), await isLotDone(folder, lot.id)];
      this.#stopping.signal.throwIfAborted();
      if (run.error !== null) return;
      if (isDone) {
        this.reused += takes;
        this.#settle(run, takes);
        continue;
      }
      await executor.waitUntilReady();
      const running = this.#fulfil(run, lot, takes)
        .catch((error: unknown) => this.stop(error))
        .finally(() => this.#running.delete(running));
      this.#running.add(running);
      while (this.#running.size >= executor.capacity()) await Promise.race(this.#running);
    }
  }

  async #fulfil(run: ModelRun, lot: Lot, takes: number): Promise<void> {
    const { executor, folder, ownerOf, beforeWriting } = this.parts;
    const result = await executor.bake(lot).catch((error: unknown) => this.#fail(run, error));
    if (result === undefined) return;
    this.#warn(run, result.warnings);
    const outputs = result.files.map(({ name, bytes }) => ({ path: `${lot.folder}/${name}`, content: [bytes] }));
    const files = [...outputs, { path: notesPath(lot.id), content: [result.notes] }];
    const obstacle = await folder.obstacleTo(files.map(({ path }) => path));
    if (obstacle !== null) return this.#fail(run, obstacle);
    // A take that is made alone leaves the batch's manifest, which must stay true.
    for (const { path, content } of ownerOf(run) === undefined ? outputs : [])
      if (await folder.wouldOutdate(path, content[0])) return this.#fail(run, belongsToBatch(path));
    await beforeWriting();
    await folder.put(lot.id, ownerOf(run), files);
    this.made += takes;
    this.#settle(run, takes);
  }

  async #drain(): Promise<void> {
    await Promise.all(this.#running);
    this.#stopping.signal.throwIfAborted();
  }

  #fail(run: ModelRun, error: unknown): undefined {
    this.#stopping.signal.throwIfAborted();
    // A lone model's fault is the job's, which is thrown.
    if (run.fail(error) && this.runs.length > 1) this.parts.warn(`${run.error?.message}. This model is skipped`);
    this.#settle(run, Infinity);
  }

  #warn({ found }: ModelRun, warnings: readonly string[]): void {
    for (const warning of warnings) this.parts.warn(`${printable(found.file)}: ${warning}`);
  }

  #settle(run: ModelRun, takes: number): void {
    const owed = this.#owed.get(run) ?? 0;
    if (owed === 0) return;
    this.#owed.set(run, Math.max(0, owed - takes));
    this.#done += Math.min(owed, takes);
    this.#report();
  }

  #report(): void {
    this.parts.onProgress?.({ total: this.#total, done: this.#done, made: this.made });
  }
}
