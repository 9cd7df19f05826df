/** What a job file may say. docs/batch.md describes each key. */
import { TumbleboneError } from '../../base/errors';
import { checkFormatVersion } from '../../base/json/format-version';
import {
  described,
  flag,
  type JsonType,
  listUpTo,
  numberIn,
  objectOf,
  optional,
  orShort,
  quantityIn,
  type Read,
  text,
  word,
} from '../../base/json/json-type';
import { isJsonObject } from '../../base/json/lenient-json';
import { LENGTH, TIME } from '../../base/units';
import { limitUnknownKeys, type WarningListener } from '../../base/warnings';
import { MAX_HEIGHT, MIN_HEIGHT } from '../../ragdoll/auto/auto-profile';
import type { RootMotion } from '../clips/root-motion';
import type { TableFormat } from '../measure/tables';
import { choiceOf } from '../ranges';
import { recipeFields, type TakeRecipeInput } from '../recipe';

/** Of all its models together. */
export const MAX_JOB_TAKES = 1_000_000;
export const MAX_MODELS = 10_000;
export const MAX_DISTINCT = 10_000;

const JOB_VERSION = 1;
const MAX_TAKES_PER_FILE = 1000;
const MAX_UNKNOWN_KEYS = 100;

const CLIP_KINDS = ['model', 'animation', 'vrma', 'vmd', 'vpd', 'bedrock', 'none'] as const;
export type ClipKind = (typeof CLIP_KINDS)[number];

/** Paths count from the job's folder. */
export interface JobModel {
  /** A file or a glob. A glob that starts with `!` leaves files out. */
  readonly path: string;
  /** Names its folder, and tells its takes from other models'. By default the file's name. */
  readonly name?: string;
  readonly count?: number;
  readonly profile?: string;
  readonly resources?: string;
  readonly height?: number | string;
  readonly animations?: string | readonly string[];
  readonly geometry?: string;
}

export interface JobOutput {
  readonly clips?: ClipKind | readonly ClipKind[];
  readonly takesPerFile?: number;
  readonly rootMotion?: RootMotion;
  /** How far key reduction may move a joint. Without it every key is kept. */
  readonly reduce?: { readonly millimetres: number };
  readonly leadIn?: boolean | { readonly seconds?: number | string; readonly loop?: boolean };
  readonly tables?: TableFormat;
  readonly keepRejected?: boolean;
}

export interface BakeJob extends TakeRecipeInput {
  readonly version?: 1;
  readonly models: string | JobModel | readonly (string | JobModel)[];
  /** For each model. */
  readonly count?: number;
  /** Write only this many of each model's takes: those whose resting poses differ most. */
  readonly distinct?: number;
  readonly engine?: string;
  readonly output?: JobOutput;
}

const count = numberIn(1, MAX_JOB_TAKES, 'integer');

const model = orShort(
  objectOf({
    path: text,
    name: optional(text),
    count: optional(count),
    profile: optional(text),
    resources: optional(text),
    height: optional(quantityIn(LENGTH, MIN_HEIGHT, MAX_HEIGHT)),
    animations: optional(choiceOf(text)),
    geometry: optional(text),
  }),
  (path) => ({ path }),
);

const modelList = listUpTo(model, MAX_MODELS, 1);
const models: typeof modelList = {
  schema: { anyOf: [model.schema, modelList.schema] },
  read(value, path, warn) {
    if (value !== undefined) return modelList.read([value].flat(), path, warn);
    throw new TumbleboneError('INVALID_ARGUMENT', 'it has no "models", such as ["characters/*.glb"]');
  },
};

/** True stands for the object with its defaults, and false for none. */
function orFlag<T>(full: JsonType<T>): JsonType<T | undefined> {
  return {
    schema: { anyOf: [flag.schema, full.schema] },
    read(value, path, warn) {
      if (isJsonObject(value)) return full.read(value, path, warn);
      return flag.read(value, path, warn) ? full.read({}, path, warn) : undefined;
    },
  };
}

const output = objectOf({
  clips: described('The kinds of file that clips are written as', optional(choiceOf(word(CLIP_KINDS)), ['model'])),
  takesPerFile: optional(numberIn(1, MAX_TAKES_PER_FILE, 'integer'), 100),
  rootMotion: optional(word(['keep', 'in-place', 'root']), 'keep'),
  reduce: described('How far dropping keys may move a joint', optional(objectOf({ millimetres: numberIn(0, 1000) }))),
  leadIn: described(
    'Begin each clip with what led up to the release',
    optional(orFlag(objectOf({ seconds: optional(quantityIn(TIME, 0, 60)), loop: optional(flag, false) }))),
  ),
  tables: described('The format of what "record" asks for', optional(word(['csv', 'jsonl']), 'csv')),
  keepRejected: described('Write the takes that fail the gate too', optional(flag, false)),
});

const JOB = objectOf({
  version: optional(numberIn(JOB_VERSION, JOB_VERSION, 'integer'), JOB_VERSION),
  models: described("Files and globs, from the job's folder", models),
  count: described('Takes of each model', optional(count, 1)),
  distinct: described(
    'Write only this many takes of each model: those whose resting poses differ most',
    optional(numberIn(1, MAX_DISTINCT, 'integer')),
  ),
  engine: optional(word(['embedded', 'box3d'])),
  ...recipeFields,
  output: optional(output, {}),
});

export type Job = Read<typeof JOB>;

export const JOB_SCHEMA = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  title: 'tumblebone bake job',
  ...JOB.schema,
};

/** Its messages are made to follow a file's name and a colon. */
export function checkJob(json: unknown, warn: WarningListener): Job {
  checkFormatVersion(json, JOB_VERSION);
  const job = JOB.read(json, '', limitUnknownKeys(warn, MAX_UNKNOWN_KEYS));
  if (job.record.poses || !job.output.clips.includes('vpd')) return job;
  throw new TumbleboneError('INVALID_ARGUMENT', 'a VPD holds only a pose, so it needs "record": { "poses": true }');
}
