import { setImmediate } from 'node:timers/promises';
import { PATH_LAYOUT } from '../../model/keyframes';
import { AT_START } from '../../runtime/keys/curves';
import { firstFreeNumber } from '../bake-falls';
import { withLeadIn } from '../clips/lead-in';
import { reduceKeys } from '../clips/reduce-keys';
import { withRootMotion } from '../clips/root-motion';
import type { Take } from '../take';
import { takeName } from '../take-maker';
import { encodeTakeGroup } from './encode-take-group';
import type { Lot, LotFile, LotResult } from './lot';
import type { ManifestTake } from './output/manifest';
import type { PreparedModel } from './prepared-model';

type Output = NonNullable<Lot['output']>;
type Finished = Take & { readonly releaseTime?: number };

/** Between these the thread hears of signals. */
const TAKES_PER_TURN = 16;

/** Names count on from the falls that the model already has. */
export async function makeTakes(
  prepared: PreparedModel,
  numbers: readonly number[],
  signal?: AbortSignal,
): Promise<Take[]> {
  const firstNumber = firstFreeNumber(prepared.model);
  const takes: Take[] = [];
  for (const take of prepared.maker.make(numbers)) {
    takes.push({ ...take, name: takeName(firstNumber + take.number) });
    if (signal === undefined || takes.length % TAKES_PER_TURN !== 0) continue;
    await setImmediate();
    signal.throwIfAborted();
  }
  return takes;
}

function lastPoseOf(take: Take): Take {
  const channels = take.channels.map((channel) => ({
    ...channel,
    times: AT_START,
    values: channel.values.slice(-PATH_LAYOUT[channel.path].size),
  }));
  return { ...take, duration: 0, channels };
}

function finish({ model, maker }: PreparedModel, take: Take, lot: Lot, output: Output): Finished {
  const { leadIn, rootMotion, reduce } = output;
  const { clip, at } = take.report.start;
  const led = leadIn && clip !== null && !lot.poses ? withLeadIn(model, take, { clip, at, ...leadIn }) : take;
  const moved = rootMotion === 'keep' ? led : withRootMotion(model, led, rootMotion);
  if (lot.poses) return moved.duration > 0 ? lastPoseOf(moved) : moved;
  return reduce ? reduceKeys(model, moved, { ...reduce, metresPerUnit: maker.profile.metresPerUnit }) : moved;
}

/** To a millionth, which is finer than anything that is measured. */
const shortened = (_: string, value: unknown): unknown =>
  typeof value === 'number' ? Math.round(value * 1e6) / 1e6 : value;

function noteOf({ name, number, duration, releaseTime = 0, report }: Finished, files: readonly string[]): string {
  const entry: ManifestTake = { name, number, files, duration, releaseTime, ...report };
  return `${JSON.stringify(entry, shortened)}\n`;
}

export async function bakeLot(prepared: PreparedModel, lot: Lot, signal?: AbortSignal): Promise<LotResult> {
  const { output, folder, groups } = lot;
  const made = await makeTakes(
    prepared,
    groups.flatMap(({ numbers }) => numbers),
    signal,
  );
  if (output === null) return { files: [], notes: made.map((take) => noteOf(take, [])).join(''), warnings: [] };

  const isKept = ({ report }: Take): boolean => report.rejection === null || output.keepRejected;
  const [files, notes, warnings]: [LotFile[], string[], Set<string>] = [[], [], new Set()];
  for (const { stem, numbers } of groups) {
    const takes = made
      .splice(0, numbers.length)
      .map((take) => (isKept(take) ? finish(prepared, take, lot, output) : take));
    const encoded = await encodeTakeGroup(prepared, stem, takes.filter(isKept), output, (warning) =>
      warnings.add(warning),
    );
    files.push(...encoded.map(({ name, bytes }) => ({ name, bytes })));
    for (const take of takes) {
      const holders = encoded.filter((file) => file.takes.includes(take));
      notes.push(
        noteOf(
          take,
          holders.map(({ name }) => `${folder}/${name}`),
        ),
      );
    }
  }
  return { files, notes: notes.join(''), warnings: [...warnings] };
}
