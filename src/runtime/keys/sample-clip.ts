import { KeyframeSampler } from '../../animation/keyframe-sampler';
import { checkInstance, checkName } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import { quote } from '../../base/text';
import type { Clip } from '../../model/animation-library';
import type { Keyframes, NamedKeyframes } from '../../model/keyframes';
import { Model } from '../../model/model';
import type { PoseBuffer } from '../../model/pose-buffer';
import { SkeletonPose } from '../../model/skeleton-pose';
import { unknownClip } from '../../model/unknown-clip';
import { ModelInstance } from '../model-instance';
import { evenTimes } from './curves';
import { keyPoses } from './pose-keys';

export const MAX_SAMPLED_SECONDS = 3600;

export function requireClip(model: Model, name: string): Clip {
  const library = checkInstance<Model>(model, 'model', Model).getAnimations();
  const clip = library.get(checkName(name, 'clip'));
  if (clip !== null) return clip;
  throw unknownClip(name, library);
}

/** Poses the model as an instance shows the clip, after IK. Each call reuses one pose. */
export function clipPlayer(model: Model, name: string): (seconds: number) => PoseBuffer {
  const instance = new ModelInstance(model);
  instance.getPosing().play(name);
  return (seconds) => {
    instance.getPosing().seek(seconds);
    instance.sample();
    instance.getSkeleton().resetSprings();
    instance.tick(0);
    return instance.getSkeleton();
  };
}

/** Poses the model by keys alone. Each call reuses one pose. */
export function keyPlayer(model: Model, keyframes: Keyframes): (seconds: number) => SkeletonPose {
  const pose = new SkeletonPose(model);
  return (seconds) => {
    pose.reset();
    KeyframeSampler.sample(keyframes, seconds, pose, null);
    return pose;
  };
}

/** Throws if the clip is too long to be turned into keys. */
export function sampledDuration(model: Model, name: string): number {
  const duration = requireClip(model, name).duration();
  if (!(duration <= MAX_SAMPLED_SECONDS)) {
    const problem = `The clip ${quote(name)} is longer than the limit of ${MAX_SAMPLED_SECONDS} seconds`;
    throw new TumbleboneError('LIMIT_EXCEEDED', problem);
  }
  return duration;
}

/** One of the model's clips as 30 keys a second, whatever plays it: formulas, retargeting or IK. */
export function sampleClip(model: Model, name: string): NamedKeyframes {
  const times = evenTimes(sampledDuration(model, name));
  return { name, ...keyPoses(model.poseLayout, times, clipPlayer(model, name)) };
}
