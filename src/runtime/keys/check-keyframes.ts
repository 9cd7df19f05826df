import { isFloat32Array } from 'node:util/types';
import { keyframesFor } from '../../animation/borrowed-keyframes';
import { checkInstance, checkInteger, checkList, checkNumber, checkObject, invalidArgument } from '../../base/checks';
import { type Curve, type Keyframes, PATH_LAYOUT } from '../../model/keyframes';
import { Model } from '../../model/model';

const VALUES_PER_KEY = new Map([
  ['STEP', 1],
  ['LINEAR', 1],
  ['CUBICSPLINE', 3],
]);

function areAscending(times: Float32Array): boolean {
  for (let i = 1; i < times.length; i++) if (!(times[i] >= times[i - 1])) return false;
  return times[0] >= 0 && Number.isFinite(times[times.length - 1]);
}

function areFinite(values: Float32Array): boolean {
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) return false;
  return true;
}

function checkCurve({ interpolation, times, values }: Curve, size: number, place: string): void {
  const perKey = VALUES_PER_KEY.get(interpolation);
  if (perKey === undefined) {
    throw invalidArgument(`the interpolation of ${place}`, 'STEP, LINEAR or CUBICSPLINE', interpolation);
  }
  if (!isFloat32Array(times) || !areAscending(times)) {
    throw invalidArgument(`the times of ${place}`, 'a Float32Array that ascends from 0 or more', times);
  }
  const length = times.length * size * perKey;
  if (!isFloat32Array(values) || values.length !== length || !areFinite(values)) {
    throw invalidArgument(`the values of ${place}`, `a Float32Array of ${length} finite numbers`, values);
  }
}

/** Returns the keys as they count in this model, which differs only if they were loaded with another. */
export function checkKeyframes(model: Model, clip: Keyframes, name: string): Keyframes {
  const { poseLayout } = checkInstance<Model>(model, 'model', Model);
  checkNumber(checkObject(clip, name).duration, `the duration of ${name}`, 0);
  checkList(clip.channels, `the channels of ${name}`);
  const { duration, channels, morphChannels = [] } = keyframesFor(clip, poseLayout);
  const place = `a channel of ${name}`;
  for (const channel of channels) {
    checkInteger(channel?.bone, `the bone of ${place}`, 0, poseLayout.skeleton.bones.length - 1);
    if (!Object.hasOwn(PATH_LAYOUT, channel.path)) {
      throw invalidArgument(`the path of ${place}`, 'translation, rotation or scale', channel.path);
    }
    checkCurve(channel, PATH_LAYOUT[channel.path].size, place);
  }
  for (const channel of checkList(morphChannels, `the morphChannels of ${name}`)) {
    const { length } = poseLayout.morphs;
    const first = checkInteger(channel?.firstMorph, `the firstMorph of ${place}`, 0, length - 1);
    checkCurve(channel, checkInteger(channel.count, `the count of ${place}`, 1, length - first), place);
  }
  return { duration, channels, morphChannels, ...(clip.owner && { owner: poseLayout }) };
}
