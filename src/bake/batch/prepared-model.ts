import { basename, resolve } from 'node:path';
import { TumbleboneError } from '../../base/errors';
import { printable } from '../../base/text';
import { isFile, readWholeFile } from '../../formats/files';
import { loadModel } from '../../formats/model-file';
import { chooseProfile } from '../../formats/profile/choose-profile';
import { parseProfile } from '../../formats/profile/read-profile';
import type { Model } from '../../model/model';
import type { TakeRecipeInput } from '../recipe';
import { TakeMaker } from '../take-maker';
import { fingerprint, sha256 } from './digest';

/** Where a model and what goes with it are found. */
export interface Source {
  readonly model: string;
  readonly profile?: string;
  readonly resources?: string;
  readonly animations?: readonly string[];
  /** By the names that the recipe's sceneries give them. */
  readonly meshes: readonly (readonly [name: string, path: string])[];
}

/** All but the files that decides what a model's takes are. */
export interface Settings {
  readonly recipe: TakeRecipeInput;
  readonly engine: string;
  readonly key?: string;
  readonly height?: number;
  readonly geometry?: string;
  readonly allowOutsideFiles?: boolean;
}

/** It is plain JSON, so that another thread or machine can set up the same prepared model. */
export interface ModelSpec {
  readonly source: Source;
  readonly settings: Settings;
  /** Of the inputs, as they were when the work was planned. */
  readonly digest?: string;
}

export interface Input {
  readonly path: string;
  readonly bytes: number;
  readonly sha256: string;
}

/** A model that is loaded and rigged. */
export interface PreparedModel {
  readonly spec: ModelSpec & { readonly digest: string };
  readonly model: Model;
  readonly maker: TakeMaker;
  /** Every file that was read for it. */
  readonly inputs: readonly Input[];
}

async function measure(paths: readonly string[]): Promise<Input[]> {
  const inputs: Input[] = [];
  for (const path of new Set(paths.map((each) => resolve(each)))) {
    // A missing image matters only to an output that embeds it.
    if (!(await isFile(path))) continue;
    const content = await readWholeFile(path);
    inputs.push({ path, bytes: content.length, sha256: sha256(content) });
  }
  return inputs;
}

export function changedInput(path: string): TumbleboneError {
  const problem = `${printable(basename(path))}, or a file that goes with it, changed during the bake. Run it again`;
  return new TumbleboneError('INVALID_STATE', problem);
}

/** `rig` is the text of the automatic profile, if another thread has made it: reading it costs a tenth of rigging. */
export async function prepareModel(
  { source, settings, digest: planned }: ModelSpec,
  rig?: string,
): Promise<PreparedModel> {
  const { recipe, engine, key, height, geometry, allowOutsideFiles } = settings;
  const model = await loadModel(source.model, { allowOutsideFiles, geometry, animationFiles: source.animations });
  const { profile, path: profilePath } =
    rig === undefined
      ? await chooseProfile(model, { profile: source.profile, resourceFolder: source.resources, height })
      : { profile: parseProfile(JSON.parse(rig), model), path: null };
  const meshes = new Map<string, Model>();
  for (const [name, path] of source.meshes)
    meshes.set(name, await loadModel(path, { allowOutsideFiles, animations: false }));

  const files = [model, ...meshes.values()].flatMap((each) => each.getData()?.files ?? []);
  const inputs = await measure([source.model, ...files, ...(profilePath === null ? [] : [profilePath])]);
  // Folders do not count, so a project can move. Names do, since a motion's clip is named after its file.
  const digest = fingerprint(inputs.map((input) => [basename(input.path), input.sha256]));
  if (planned !== undefined && planned !== digest) throw changedInput(source.model);

  const maker = new TakeMaker(model, recipe, { profile, engine, key, meshes });
  const spec = { source: { ...source, profile: profilePath ?? undefined, resources: undefined }, settings, digest };
  return { spec, model, maker, inputs };
}

/** Keeps the last prepared model, since a model's takes come one after another. */
export class PreparedModelCache {
  #last: { readonly key: string; readonly prepared: PreparedModel } | null = null;

  async open(spec: ModelSpec, rig?: string): Promise<PreparedModel> {
    const key = JSON.stringify(spec);
    if (this.#last?.key !== key) {
      // Or two models would be in memory at once.
      this.#last = null;
      this.#last = { key, prepared: await prepareModel(spec, rig) };
    }
    return this.#last.prepared;
  }

  keep(prepared: PreparedModel): void {
    this.#last = { key: JSON.stringify(prepared.spec), prepared };
  }
}
