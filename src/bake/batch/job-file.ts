import { stat } from 'node:fs/promises';
import { TumbleboneError } from '../../base/errors';
import { decodeText, isJsonObject, lenientNumber, nestingDepth, parseLenientJson } from '../../base/lenient-json';
import { printable } from '../../base/text';
import type { WarningListener } from '../../base/warnings';
import { readWholeFile } from '../../formats/files';
import { type BakeJob, checkJob, type Job } from './job';

const MAX_BYTES = 2 ** 20;
const MAX_DEPTH = 32;

function about<T>(label: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    if (!(cause instanceof TumbleboneError)) throw cause;
    throw new TumbleboneError(cause.code, `${label}: ${cause.message}`, { cause });
  }
}

async function readJson(path: string): Promise<unknown> {
  const label = printable(path);
  // A file that cannot be measured cannot be read either, and that error says why.
  if (((await stat(path).catch(() => null))?.size ?? 0) > MAX_BYTES)
    throw new TumbleboneError('LIMIT_EXCEEDED', `${label}: it is larger than the limit of 1 MiB for a job`);
  const text = decodeText(await readWholeFile(path));
  if (nestingDepth(text) > MAX_DEPTH)
    throw new TumbleboneError('LIMIT_EXCEEDED', `${label}: it nests deeper than the limit of ${MAX_DEPTH}`);
  return about(label, () => parseLenientJson(text));
}

type Overrides = Partial<Pick<BakeJob, 'count' | 'seed' | 'distinct' | 'engine'>>;

function asksForLess({ count, distinct }: Overrides, json: unknown): boolean {
  const own = isJsonObject(json) ? json : {};
  return (
    (count ?? Infinity) < (lenientNumber(own.count) ?? 1) || (distinct !== undefined && own.distinct === undefined)
  );
}

/**
 * Takes a file's path, or the job itself. The keys of `overrides` replace the job's. It is a sample if they ask for
 * only a part of what the job does.
 */
export async function readJob(
  source: string | object,
  overrides: Overrides,
  warn: WarningListener,
): Promise<{ job: Job; isSample: boolean }> {
  const [label, json] = typeof source === 'string' ? [printable(source), await readJson(source)] : ['The job', source];
  const given = Object.entries(overrides).filter(([, value]) => value !== undefined);
  const merged = isJsonObject(json) ? { ...json, ...Object.fromEntries(given) } : json;
  const job = about(label, () => checkJob(merged, (warning) => warn(`${label}: ${warning}`)));
  return { job, isSample: asksForLess(overrides, json) };
}
