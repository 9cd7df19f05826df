import { checkBoolean, checkNumber } from '../../base/checks';
import { checkKeys } from '../../base/choices';
import { ROTATION, SCALE, TRS_SIZE } from '../../base/math/matrix';
import { Quat } from '../../base/math/quat';
import { smoothstep } from '../../base/math/scalar';
import { isSameTrs } from '../../base/math/trs';
import { Vec3 } from '../../base/math/vec3';
import type { Keyframes } from '../../model/keyframes';
import type { Model } from '../../model/model';
import { PoseBuffer } from '../../model/pose-buffer';
import type { Bone } from '../../model/skeleton';
import { checkKeyframes } from '../../runtime/keys/check-keyframes';
import { evenTimes, timesToFollow } from '../../runtime/keys/curves';
import { keyPoses } from '../../runtime/keys/pose-keys';
import { clipPlayer, keyPlayer, MAX_SAMPLED_SECONDS, requireClip } from '../../runtime/keys/sample-clip';
import { topmost, translatedBones } from './translated-bones';

export interface LeadInOptions {
  /** The model's clip that the take was released from. */
  readonly clip: string;
  /** When in that clip; 0 by default. */
  readonly at?: number;
  /** How much of the clip to show before the release; by default all of it up to `at`. */
  readonly seconds?: number;
  /** Lets the lead-in reach back past the clip's start, for a clip that ends where it begins. */
  readonly loop?: boolean;
}

/** Lengths of clips are printed to the millisecond, and a lead-in that is shorter than that is none. */
const TIME_TOLERANCE = 1e-3;

/** Takes one bone from the clip's pose at release to the take's first. */
interface Correction {
  readonly at: number;
  readonly turn: Quat;
  readonly shift: Vec3;
  readonly scaleChange: Vec3;
  /** For a bone that places the figure, the point that the whole lead-in turns about. */
  readonly pivot: Vec3 | null;
}

function correctionOf({ index }: Bone, from: Float64Array, to: Float64Array, placesFigure: boolean): Correction {
  const at = index * TRS_SIZE;
  return {
    at,
    turn: Quat.fromArray(to, at + ROTATION).multiply(Quat.fromArray(from, at + ROTATION).invert()),
    shift: Vec3.fromArray(to, at).sub(Vec3.fromArray(from, at)),
    scaleChange: Vec3.fromArray(to, at + SCALE).sub(Vec3.fromArray(from, at + SCALE)),
    pivot: placesFigure ? Vec3.fromArray(from, at) : null,
  };
}

function applyCorrection(
  { at, turn, shift, scaleChange, pivot }: Correction,
  local: Float64Array,
  eased: number,
): void {
  const share = pivot === null ? eased : 1;
  const position = Vec3.fromArray(local, at);
  const turned = pivot === null ? position : turn.rotate(position.sub(pivot)).add(pivot);
  local.set(turned.addScaled(shift, share).toArray(), at);
  const scale = Vec3.fromArray(local, at + SCALE).addScaled(scaleChange, eased);
  local.set(scale.toArray(), at + SCALE);
  const rotation = new Quat().slerp(turn, share).multiply(Quat.fromArray(local, at + ROTATION));
  rotation.writeTo(local, at + ROTATION);
}

/**
 * Gives a function that brings a pose of the lead-in toward the take. A take starts lifted or placed, which moves the
 * whole lead-in, and with its joints within their limits, which is eased in as `progress` goes from 0 to 1.
 */
function poseCorrector(release: PoseBuffer, first: PoseBuffer, carriers: readonly Bone[]) {
  const corrections = release.skeleton.bones
    .filter(({ index }) => !isSameTrs(release.local, index * TRS_SIZE, first.local, index * TRS_SIZE))
    .map((bone) => correctionOf(bone, release.local, first.local, carriers.includes(bone)));
  const weights = first.morphWeights.map((weight, morph) => weight - release.morphWeights[morph]);
  return (pose: PoseBuffer, progress: number): void => {
    const eased = smoothstep(progress);
    for (const correct of corrections) applyCorrection(correct, pose.local, eased);
    for (let morph = 0; morph < weights.length; morph++) pose.morphWeights[morph] += eased * weights[morph];
  };
}

/** A stretch of one of the model's clips, and then the take, which starts at `releaseTime`. */
export function withLeadIn<Clip extends Keyframes>(
  model: Model,
  take: Clip,
  options: LeadInOptions,
): Clip & { readonly releaseTime: number } {
  const own = checkKeyframes(model, take, 'the take');
  const { clip, at = 0, seconds = at, loop = false } = checkKeys(options, 'options', ['clip', 'at', 'seconds', 'loop']);
  const length = requireClip(model, clip).duration();
  const end = Math.min(checkNumber(at, 'at', 0, length + TIME_TOLERANCE), length);
  checkNumber(seconds, 'seconds', 0, MAX_SAMPLED_SECONDS);
  const releaseTime = Math.fround(checkBoolean(loop, 'loop') || seconds < end ? seconds : end);
  if (releaseTime < TIME_TOLERANCE) return { ...take, releaseTime: 0 };

  const clipAt = clipPlayer(model, clip);
  const takeAt = keyPlayer(model, own);
  const correct = poseCorrector(clipAt(end), takeAt(0), topmost(translatedBones(model.getSkeleton(), own.channels)));
  const pose = new PoseBuffer(model);
  const leadAt = (time: number): PoseBuffer => {
    const inClip = end - releaseTime + time;
    const wrapped = loop && length > 0 ? inClip - length * Math.floor(inClip / length) : Math.max(inClip, 0);
    pose.copyContinuous(clipAt(wrapped));
    correct(pose, time / releaseTime);
    return pose;
  };

  const takeTimes = timesToFollow([...own.channels, ...(own.morphChannels ?? [])]);
  const times = Float32Array.from([...evenTimes(releaseTime).slice(0, -1), ...takeTimes.map((t) => t + releaseTime)]);
  const joined = keyPoses(model.poseLayout, times, (time) =>
    time < releaseTime ? leadAt(time) : takeAt(time - releaseTime),
  );
  return { ...take, ...own, ...joined, duration: Math.fround(releaseTime + own.duration), releaseTime };
}
