import { checkNumber } from '../../base/checks';
import { checkKeys } from '../../base/choices';
import { type Channel, type Keyframes, PATH_LAYOUT } from '../../model/keyframes';
import type { Model } from '../../model/model';
import type { Bone } from '../../model/skeleton';
import { checkKeyframes } from '../../runtime/keys/check-keyframes';
import { AT_START, isConstant, withAgreeingSigns } from '../../runtime/keys/curves';
import { leversOf } from './levers';
import { thinCurve } from './thin-curve';

export interface ReduceOptions {
  /** The farthest that any joint may be from where the full clip has it, at any time. */
  readonly millimetres: number;
  /** The profile's, for a model that is not in metres. */
  readonly metresPerUnit?: number;
}

/** A channel that never changes needs one key, and no share of the error. */
function simplify(channel: Channel): Channel {
  const { interpolation, path, values } = channel;
  const { size } = PATH_LAYOUT[path];
  if (interpolation !== 'LINEAR') return channel;
  const agreeing = path === 'rotation' ? withAgreeingSigns(values) : values;
  if (isConstant(agreeing, size)) return { ...channel, times: AT_START, values: values.slice(0, size) };
  return { ...channel, values: agreeing };
}

const canThin = ({ interpolation, times }: Channel): boolean => interpolation === 'LINEAR' && times.length > 2;

/** For each bone, the most channels to thin on any way down from it, its own included. */
function longestChains(bones: readonly Bone[], toThin: readonly (readonly number[])[]): Int32Array {
  const lengths = new Int32Array(bones.length);
  for (const { index, parent } of bones.toReversed()) {
    lengths[index] += toThin[index].length;
    if (parent !== null) lengths[parent.index] = Math.max(lengths[parent.index], lengths[index]);
  }
  return lengths;
}

/**
 * The clip with fewer keys. The errors of the channels from a root down to a joint at worst add up, so each channel
 * takes an even share of what those above it have left over.
 */
export function reduceKeys<Clip extends Keyframes>(model: Model, clip: Clip, options: ReduceOptions): Clip {
  const own = checkKeyframes(model, clip, 'the clip');
  checkKeys(options, 'options', ['millimetres', 'metresPerUnit']);
  const metresPerUnit = checkNumber(
    options.metresPerUnit ?? model.getData()?.metresPerUnit ?? 1,
    'metresPerUnit',
    1e-9,
  );
  const allowance = checkNumber(options.millimetres, 'millimetres', 0) / 1000 / metresPerUnit;

  const { bones } = model.getSkeleton();
  const channels = own.channels.map(simplify);
  const levers = leversOf(model, channels, metresPerUnit);
  const toThin = bones.map((): number[] => []);
  for (const [index, channel] of channels.entries()) if (canThin(channel)) toThin[channel.bone].push(index);

  const chainLengths = longestChains(bones, toThin);

  const errorBudgets = new Float64Array(bones.length);
  for (const { index: bone, parent } of bones) {
    errorBudgets[bone] = parent === null ? allowance : errorBudgets[parent.index];
    for (const index of toThin[bone]) {
      const { path } = channels[index];
      const lever = levers[path][bone] || Number.EPSILON;
      const budget = errorBudgets[bone] / chainLengths[bone];
      const { curve, error } = thinCurve(channels[index], PATH_LAYOUT[path].size, budget / lever);
      chainLengths[bone]--;
      channels[index] = { bone, path, ...curve };
      errorBudgets[bone] -= error * lever;
    }
  }
  return { ...clip, ...own, channels };
}
