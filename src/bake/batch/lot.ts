/** A lot is the unit of work: some takes of one model, from their recipe to the bytes of their files. */
import { range, sum } from '../../base/lists';
import { clamp } from '../../base/math/scalar';
import { takeName } from '../take-maker';
import type { Job } from './job';
import type { ModelSpec } from './prepared-model';

/** The takes that share a file. */
export interface TakeGroup {
  /** The file's name, without an ending. */
  readonly stem: string;
  readonly numbers: readonly number[];
}

export interface Lot {
  /** Follows from all that decides its bytes, so a lot that has been made need never be made again. */
  readonly id: string;
  readonly spec: ModelSpec & { readonly digest: string };
  /** The model's, within the output. */
  readonly folder: string;
  /** Null to learn how the takes end, and write none. */
  readonly output: Job['output'] | null;
  /** Whether only the resting pose of each is written. */
  readonly poses: boolean;
  readonly groups: readonly TakeGroup[];
}

export interface LotFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface LotResult {
  readonly files: readonly LotFile[];
  /** A line of JSON for each take, as the manifest has it. */
  readonly notes: string;
  readonly warnings: readonly string[];
}

/** With fewer, the lanes stand half empty while the last takes come to rest. */
export const TAKES_PER_LOT = 100;

/** A lot is held in memory whole, and each of its files may hold a copy of the model. */
const MOST_MODEL_BYTES = 2 ** 26;

export function* inRunsOf<T>(length: number, items: readonly T[]): Generator<T[]> {
  for (let start = 0; start < items.length; start += length) yield items.slice(start, start + length);
}

/** Such as `ragdoll_100-199`. */
function stemOf(prefix: string, first: number, count: number): string {
  const digits = (number: number): string => takeName(number).replace(/^\D+/, '');
  return `${prefix}_${digits(first)}${count > 1 ? `-${digits(first + count - 1)}` : ''}`;
}

export interface Division {
  readonly prefix: string;
  /** What the first file's name counts from. */
  readonly firstLabel: number;
  readonly takesPerFile: number;
  /** What each file weighs before it has any takes. */
  readonly bytesPerFile: number;
}

/** The groups of each lot. They do not depend on who will do the work. */
export function* divide(numbers: readonly number[], division: Division): Generator<TakeGroup[]> {
  const { prefix, firstLabel, takesPerFile, bytesPerFile } = division;
  const mostFiles = Math.max(1, Math.floor(MOST_MODEL_BYTES / bytesPerFile));
  const filesPerLot = clamp(Math.floor(TAKES_PER_LOT / takesPerFile), 1, mostFiles);
  for (const files of inRunsOf(filesPerLot, range(Math.ceil(numbers.length / takesPerFile)))) {
    yield files.map((file) => {
      const own = numbers.slice(file * takesPerFile, (file + 1) * takesPerFile);
      return { stem: stemOf(prefix, firstLabel + file * takesPerFile, own.length), numbers: own };
    });
  }
}

export function takesIn({ groups }: Lot): number {
  return sum(groups.map(({ numbers }) => numbers.length));
}
