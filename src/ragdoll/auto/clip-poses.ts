/** Animators bend joints the right way, so a model's own clips are evidence of its anatomy. */
import { range } from '../../base/lists';
import type { Vec3 } from '../../base/math/vec3';
import type { Model } from '../../model/model';
import type { Bone } from '../../model/skeleton';
import { SkeletonPose } from '../../model/skeleton-pose';

const CLIPS_CONSULTED = 6;
const SAMPLES_PER_CLIP = 4;

export function sampleClipPoses(model: Model): SkeletonPose[] {
  const clips = [...model.getAnimations().clips().values()].filter((clip) => clip.duration() > 0);
  return clips.slice(0, CLIPS_CONSULTED).flatMap((clip) =>
    range(SAMPLES_PER_CLIP).map((sample) => {
      const pose = new SkeletonPose(model);
      clip.sampleInto(pose, (clip.duration() * (sample + 0.5)) / SAMPLES_PER_CLIP);
      pose.updateWorld();
      return pose;
    }),
  );
}

/** Where a direction that is fixed to a bone in one pose points in another. */
export function carry(direction: Vec3, bone: Bone, from: SkeletonPose, to: SkeletonPose): Vec3 {
  return to.worldRotation(bone).rotate(from.worldRotation(bone).unrotate(direction));
}
