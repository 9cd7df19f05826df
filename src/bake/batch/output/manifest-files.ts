import { plural, printable } from '../../../base/text';
import type { WarningListener } from '../../../base/warnings';
import type { Context, ModelRun } from '../model-run';
import { MANIFEST_VERSION, type ManifestTake, type ModelFailure } from './manifest';
import { type ListedModel, manifestCsv, manifestJson } from './manifest-text';
import { STATE_FOLDER } from './receipts';

export interface ModelSummary {
  /** Its folder. */
  readonly name: string;
  readonly file: string;
  /** How many of the takes in the manifest passed the gate, and how many did not. */
  readonly accepted: number;
  readonly rejected: number;
  readonly error: ModelFailure | null;
}

interface Tally {
  accepted: number;
  rejected: number;
  firstRejected?: ManifestTake;
}

/** A job's manifest and its table, which are in the folder only while all that they say is true. */
export class ManifestFiles {
  readonly jsonPath: string;
  readonly #csvPath: string;
  readonly #id: string;
  #withdrawing: Promise<unknown> | undefined;

  constructor(
    private readonly context: Context,
    private readonly warn: WarningListener,
  ) {
    this.#id = context.only === undefined ? 'manifest' : `manifest-${context.only}`;
    this.jsonPath = `${this.#id}.json`;
    this.#csvPath = `${this.#id}.csv`;
  }

  async checkRoom(): Promise<void> {
    const obstacle = await this.context.folder.obstacleTo([this.jsonPath, this.#csvPath, `${STATE_FOLDER}/any`]);
    if (obstacle !== null) throw obstacle;
  }

  withdraw(): Promise<unknown> {
    this.#withdrawing ??= this.context.folder.removeFilesOf(this.#id);
    return this.#withdrawing;
  }

  async write(runs: readonly ModelRun[]): Promise<ModelSummary[]> {
    const { folder, build, job } = this.context;
    const models = runs.map((run) => run.listing());
    const tallies = new Map(models.map((model): [ListedModel, Tally] => [model, { accepted: 0, rejected: 0 }]));
    const count = (model: ListedModel, take: ManifestTake): void => {
      const tally = tallies.get(model) as Tally;
      tally[take.rejection === null ? 'accepted' : 'rejected']++;
      if (take.rejection !== null) tally.firstRejected ??= take;
    };
    const head = {
      version: MANIFEST_VERSION,
      ...build,
      job: { ...job, version: 1, engine: build.engine.name },
    } as const;

    await this.checkRoom();
    await this.withdraw();
    await folder.put(this.#id, undefined, [
      { path: this.#csvPath, content: manifestCsv(models, count) },
      { path: this.jsonPath, content: manifestJson(head, models) },
    ]);
    return [...tallies].map(([model, tally]) => this.#summarise(model, tally));
  }

  #summarise({ head: { name, file, error } }: ListedModel, { accepted, rejected, firstRejected }: Tally): ModelSummary {
    if (firstRejected !== undefined) {
      const example = `${firstRejected.name}: ${firstRejected.rejection?.message}`;
      this.warn(`${printable(file)}: the gate rejected ${plural(rejected, 'take')}, first ${example}`);
    }
    return { name, file, accepted, rejected, error };
  }
}
