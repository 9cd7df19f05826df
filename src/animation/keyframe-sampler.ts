import { invalidArgument } from '../base/checks';
import { checkChoice } from '../base/choices';
import { TRS_SIZE } from '../base/math/matrix';
import { type AnimationSampler, type Playhead, PlayheadSampler } from '../model/animation-library';
import { type Channel, type Keyframes, type MorphChannel, PATH_LAYOUT } from '../model/keyframes';
import type { PoseBuffer } from '../model/pose-buffer';
import type { PoseLayout } from '../model/pose-layout';
import { keyframesFor } from './borrowed-keyframes';
import { KeyTable, type PlacedCurve } from './key-table';

interface Tables {
  readonly bones: readonly KeyTable[];
  readonly morphs: readonly KeyTable[];
}

const AT_START = Float32Array.of(0);

/** Made when a clip is first played, and shared by every instance. */
const tablesByClip = new WeakMap<Keyframes, Tables>();

function placeChannel(channel: Channel): PlacedCurve {
  checkChoice(channel.path, "a channel's path", Object.keys(PATH_LAYOUT));
  const { offset, size } = PATH_LAYOUT[channel.path];
  return { ...channel, at: channel.bone * TRS_SIZE + offset, size, isRotation: channel.path === 'rotation' };
}

function placeMorphChannel(channel: MorphChannel): PlacedCurve {
  return { ...channel, at: channel.firstMorph, size: channel.count, isRotation: false };
}

/** Exporters key every bone, though most translations and scales never change. Such a curve needs only one key. */
function simplify(curve: PlacedCurve): PlacedCurve {
  const { interpolation, times, values, size } = curve;
  const needed = Math.max(1, times.length) * size * (interpolation === 'CUBICSPLINE' ? 3 : 1);
  if (times.length === 0 || values.length < needed) {
    throw invalidArgument("a channel's values", `at least ${needed} numbers, for one key or more`, values);
  }
  const isConstant = interpolation !== 'CUBICSPLINE' && values.every((value, i) => value === values[i % size]);
  return isConstant ? { ...curve, interpolation: 'STEP', times: AT_START } : curve;
}

/** Of two curves for one place, the later wins. */
function tabulate(curves: readonly PlacedCurve[]): KeyTable[] {
  const groups = new Map<string, PlacedCurve[]>();
  for (const curve of new Map(curves.map((each) => [each.at, simplify(each)])).values()) {
    const { buffer, byteOffset, byteLength } = Float32Array.from(curve.times);
    const key = curve.interpolation + Buffer.from(buffer, byteOffset, byteLength).toString('latin1');
    if (groups.get(key)?.push(curve) === undefined) groups.set(key, [curve]);
  }
  return [...groups.values()].map((group) => new KeyTable(group));
}

function makeTables(keyframes: Keyframes): Tables {
  const { channels, morphChannels = [] } = keyframes;
  const tables = {
    bones: tabulate(channels.map(placeChannel)),
    morphs: tabulate(morphChannels.map(placeMorphChannel)),
  };
  tablesByClip.set(keyframes, tables);
  return tables;
}

function sampleKeyframes(data: Keyframes, playhead: Playhead, pose: PoseBuffer): void {
  const keyframes = keyframesFor(data, pose.layout);
  const { bones, morphs } = tablesByClip.get(keyframes) ?? makeTables(keyframes);
  for (let i = 0; i < bones.length; i++) bones[i].sample(playhead, pose.local);
  if (pose.morphWeights.length > 0) {
    for (let i = 0; i < morphs.length; i++) morphs[i].sample(playhead, pose.morphWeights);
  }
}

function keyedBones(data: Keyframes, layout: PoseLayout): number[] | null {
  const { channels, morphChannels = [] } = keyframesFor(data, layout);
  return morphChannels.length > 0 ? null : channels.map(({ bone }) => bone);
}

/** Interpolates as glTF specifies, and holds a channel's first and last keys outside its span. */
export const KeyframeSampler: AnimationSampler<Keyframes> = new PlayheadSampler(
  ({ duration }) => duration,
  sampleKeyframes,
  keyedBones,
);

/** Kasuga's name for it. */
export const GltfSampler = KeyframeSampler;
