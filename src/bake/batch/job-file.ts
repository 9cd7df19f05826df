import { TumbleboneError } from '../../base/errors';
import { isJsonObject, lenientNumber, respelt, valueAt } from '../../base/json/lenient-json';
import { MAX_TYPED_BYTES, parseTypedJson } from '../../base/json/typed-text';
import { printable } from '../../base/text';
import type { WarningListener } from '../../base/warnings';
import { readWholeFile } from '../../formats/files';
import { type BakeJob, checkJob, type Job } from './job';

function about<T>(label: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    if (!(cause instanceof TumbleboneError)) throw cause;
    throw new TumbleboneError(cause.code, `${label}: ${cause.message}`, { cause });
  }
}

async function readJson(path: string): Promise<unknown> {
  const bytes = await readWholeFile(path, MAX_TYPED_BYTES);
  return about(printable(path), () => parseTypedJson(bytes));
}

type Overrides = Partial<Pick<BakeJob, 'count' | 'seed' | 'distinct' | 'engine'>>;

function asksForLess({ count, distinct }: Overrides, json: unknown): boolean {
  return (
    (count ?? Infinity) < (lenientNumber(valueAt(json, 'count')) ?? 1) ||
    (distinct !== undefined && valueAt(json, 'distinct') === undefined)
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
  const merged = isJsonObject(json) ? { ...respelt(json, Object.keys(overrides)), ...Object.fromEntries(given) } : json;
  const job = about(label, () => checkJob(merged, (warning) => warn(`${label}: ${warning}`)));
  return { job, isSample: asksForLess(overrides, json) };
}
