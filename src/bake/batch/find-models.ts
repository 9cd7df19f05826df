/** Turns a job's files and globs into a list of models, each with a name that is safe for a folder. */
import { basename, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { TumbleboneError } from '../../base/errors';
import { getOrAdd } from '../../base/lists';
import { isFile } from '../../formats/files';
import { sha256 } from './digest';
import { type Job, MAX_MODELS } from './job';

type Entry = Job['models'][number];

export interface FoundModel extends Entry {
  /** Its folder in the output. No two are equal, in any case of letters. */
  readonly name: string;
  /** Tells its random numbers from other models'. No other model in the job can change it. */
  readonly key: string;
  /** From the job's folder, with forward slashes. */
  readonly file: string;
  /** True for a path or a glob that gave nothing. */
  readonly isMissing: boolean;
}

const ENDING = /(\.(geo|geometry|animations?))?\.\w+$/i;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|(com|lpt)[\d¹²³])$/i;
const LONGEST_NAME = 50;

/** With no dot, slash or leading sign, it cannot lead out of a folder, pass for an option or run as a formula. */
export function safeName(name: string): string {
  const plain = name.replace(/[^\p{L}\p{N}\p{M}_-]+/gu, '_').replace(/^-/, '_');
  const short = [...plain].slice(0, LONGEST_NAME).join('') || '_';
  return WINDOWS_DEVICE.test(short) ? `${short}_` : short;
}

/** Paths stay relative where they can, since messages quote them. */
export function pathFrom(folder: string, path: string): string {
  const forward = path.replaceAll('\\', '/');
  return isAbsolute(forward) ? forward : join(folder, forward);
}

const routeTo = (folder: string, path: string): string => relative(folder, path).replaceAll(sep, '/');

/** A file's own name wins, since it may hold brackets. */
async function expand(folder: string, pattern: string): Promise<string[]> {
  const literal = pathFrom(folder, pattern);
  if (await isFile(literal)) return [routeTo(folder, literal)];
  if (pattern.trim() === '') return [];
  const { glob } = await import('tinyglobby');
  const options = { cwd: resolve(folder), absolute: true, expandDirectories: false };
  return (await glob(pattern.replaceAll('\\', '/'), options)).map((path) => routeTo(folder, path)).sort();
}

function withUniqueNames(models: readonly FoundModel[]): FoundModel[] {
  const namesakes = new Map<string, FoundModel[]>();
  for (const model of models) getOrAdd(namesakes, model.name.toLowerCase(), () => []).push(model);
  return models.map((model) => {
    if (namesakes.get(model.name.toLowerCase())?.length === 1) return model;
    return { ...model, name: `${model.name}~${sha256(JSON.stringify([model.file, model.key])).slice(0, 8)}` };
  });
}

/** A later entry for a file replaces an earlier one, unless it gives another name. */
export async function findModels(
  job: Job,
  folder: string,
  isExcluded: (path: string) => boolean,
): Promise<FoundModel[]> {
  const unwanted = new Set<string>();
  for (const { path } of job.models)
    if (path.startsWith('!')) for (const file of await expand(folder, path.slice(1))) unwanted.add(file);
  const isWanted = (file: string): boolean => !unwanted.has(file) && !isExcluded(resolve(folder, file));

  const found = new Map<string, FoundModel>();
  for (const entry of job.models.filter(({ path }) => !path.startsWith('!'))) {
    const files = await expand(folder, entry.path);
    const isMissing = files.length === 0;
    for (const file of isMissing ? [entry.path] : files.filter(isWanted)) {
      const key = (entry.name ?? basename(file).replace(ENDING, '')).normalize('NFC');
      found.set(JSON.stringify([file, key]), { ...entry, name: safeName(key), key, file, isMissing });
    }
    if (found.size > MAX_MODELS)
      throw new TumbleboneError('LIMIT_EXCEEDED', `The job has more than the limit of ${MAX_MODELS} models`);
  }
  return withUniqueNames([...found.values()]);
}
