import { messageOf, TumbleboneError } from '../../base/errors';
import { range, sum } from '../../base/lists';
import { printable, quote } from '../../base/text';
import { firstFreeNumber } from '../bake-falls';
import { mostDifferent } from '../most-different';
import type { Build } from './build';
import { fingerprint } from './digest';
import { checkFormats } from './encode-take-group';
import { type FoundModel, pathFrom } from './find-models';
import type { Job } from './job';
import { type Division, divide, type Lot, TAKES_PER_LOT } from './lot';
import type { ManifestTake, ModelFailure } from './output/manifest';
import type { ListedModel } from './output/manifest-text';
import { readNotes } from './output/notes';
import type { OutputFolder } from './output/output-folder';
import { type ModelSpec, type PreparedModel, prepareModel } from './prepared-model';

/** What all the models of a job share. */
export interface Context {
  readonly job: Job;
  readonly jobFolder: string;
  /** Only a part of the job is wanted this time, which is no reason to remove the rest. */
  readonly isSample: boolean;
  readonly build: Build;
  readonly allowOutsideFiles: boolean;
  /** The number of the only take that is wanted. */
  readonly only: number | undefined;
  readonly folder: OutputFolder;
}

export function meshesOf({ sceneries }: Job, jobFolder: string): [name: string, path: string][] {
  const names = sceneries.flatMap((scenery) => (scenery.type === 'mesh' ? scenery.file : []));
  return [...new Set(names)].map((name) => [name, pathFrom(jobFolder, name)]);
}

/** One model's share of a job: which lots it needs, and what came of them. It does not keep the model in memory. */
export class ModelRun {
  /** The first thing that went wrong. */
  error: TumbleboneError | null = null;
  readonly count: number;
  /** How many of those are written, if they are chosen among. */
  readonly distinct: number | undefined;
  /** By id, in the order of their takes. */
  readonly #surveyed: string[] = [];
  readonly #written: string[] = [];
  #facts:
    | { spec: Lot['spec']; sha256: string; metresPerUnit: number; height: number; bytes: number; firstNumber: number }
    | undefined;

  constructor(
    readonly found: FoundModel,
    private readonly context: Context,
  ) {
    const { job, only } = context;
    this.count = only === undefined ? (found.count ?? job.count) : 1;
    this.distinct = only === undefined && job.distinct !== undefined ? Math.min(job.distinct, this.count) : undefined;
  }

  /** Throws now whatever can be known to go wrong. */
  async open(): Promise<PreparedModel> {
    const { found, context } = this;
    if (found.isMissing)
      throw new TumbleboneError('FILE_ACCESS', `no file matches ${quote(pathFrom(context.jobFolder, found.path))}`);
    const prepared = await prepareModel(this.#spec());
    await checkFormats(prepared, context.job.output);
    this.#facts = {
      spec: prepared.spec,
      sha256: prepared.inputs[0].sha256,
      metresPerUnit: prepared.maker.profile.metresPerUnit,
      height: prepared.maker.profile.height,
      bytes: sum(prepared.inputs.map(({ bytes }) => bytes)),
      firstNumber: firstFreeNumber(prepared.model),
    };
    return prepared;
  }

  /** Only the first fault counts. Returns whether this was it. */
  fail(cause: unknown): boolean {
    if (this.error !== null) return false;
    const file = printable(this.found.file);
    const isOurs = cause instanceof TumbleboneError;
    const problem = isOurs ? cause.message : `the work on it broke off (${printable(messageOf(cause))})`;
    const message = problem.includes(file) ? problem : `${file}: ${problem}`;
    this.error = new TumbleboneError(isOurs ? cause.code : 'INVALID_STATE', message, { cause });
    return true;
  }

  failure(): ModelFailure | null {
    return this.error && { code: this.error.code, message: this.error.message };
  }

  /** Where takes are chosen among, these lots only find out how each ends. */
  firstLots(): Generator<Lot> {
    const { only, job } = this.context;
    const numbers = only === undefined ? range(this.count) : [only];
    const naming = { prefix: 'ragdoll', firstLabel: (this.#facts?.firstNumber ?? 0) + numbers[0] };
    return this.#lots(numbers, naming, this.distinct === undefined ? job.output : null);
  }

  /** Once the first lots are in. The most different take comes first. */
  async chosenLots(): Promise<Generator<Lot>> {
    const [numbers, signatures]: [number[], string[]] = [[], []];
    for await (const lines of this.#linesOf(this.#surveyed)) {
      for (const { number, signature, rejection } of lines.map((line): ManifestTake => JSON.parse(line))) {
        if (rejection !== null) continue;
        numbers.push(number);
        signatures.push(signature);
      }
    }
    const chosen = mostDifferent(signatures, this.distinct ?? 0).map((index) => numbers[index]);
    return this.#lots(chosen, { prefix: 'distinct', firstLabel: 0 }, this.context.job.output);
  }

  lotIds(): string[] {
    return [...this.#surveyed, ...this.#written];
  }

  listing(): ListedModel {
    const { name, key, file } = this.found;
    const { sha256 = null, metresPerUnit = null, height = null } = this.#facts ?? {};
    const files = (this.error ? [] : this.#written)
      .flatMap((id) => this.context.folder.filesOf(id))
      .filter(({ path }) => path.startsWith(`${name}/`));
    const head = { name, key, file, error: this.failure(), sha256, metresPerUnit, height, files };
    return { head, lines: () => this.#listedLines() };
  }

  /** Of the takes that were not chosen, only the rejected are listed. */
  async *#listedLines(): AsyncGenerator<string[]> {
    if (this.error !== null) return;
    yield* this.#linesOf(this.#written);
    for await (const lines of this.#linesOf(this.#surveyed))
      yield lines.filter((line) => (JSON.parse(line) as ManifestTake).rejection !== null);
  }

  async *#linesOf(lotIds: readonly string[]): AsyncGenerator<string[]> {
    for (const id of lotIds) yield await readNotes(this.context.folder, id);
  }

  #spec(): ModelSpec {
    const { job, jobFolder, build, allowOutsideFiles } = this.context;
    const { file, profile, resources, animations, key, height, geometry } = this.found;
    const { seed, starts, blow, styles, sceneries, record, gate } = job;
    const locate = (path: string): string => pathFrom(jobFolder, path);
    // A pose has no travel of its own, so it is taken from the end of a clip whose travel has been dealt with.
    const poses = record.poses && job.output.rootMotion === 'keep';
    const recipe = { seed, starts, blow, styles, sceneries, record: { ...record, poses }, gate };
    return {
      source: {
        model: locate(file),
        profile: profile && locate(profile),
        resources: resources && locate(resources),
        animations: animations?.map(locate),
        meshes: meshesOf(job, jobFolder),
      },
      settings: { recipe, engine: build.engine.name, key, height, geometry, allowOutsideFiles },
    };
  }

  *#lots(numbers: number[], naming: Pick<Division, 'prefix' | 'firstLabel'>, output: Lot['output']): Generator<Lot> {
    if (this.#facts === undefined) return;
    const { spec, bytes } = this.#facts;
    const { job, build } = this.context;
    const takesPerFile = output?.takesPerFile ?? TAKES_PER_LOT;
    const bytesPerFile = output?.clips.includes('model') ? bytes : 0;
    const { allowOutsideFiles: _, ...settings } = spec.settings;
    for (const groups of divide(numbers, { ...naming, takesPerFile, bytesPerFile })) {
      const work = { folder: this.found.name, output, poses: job.record.poses, groups };
      const id = fingerprint(build, spec.digest, settings, work);
      (output === null ? this.#surveyed : this.#written).push(id);
      yield { id, spec, ...work };
    }
  }
}
