import type { Clip } from '../model/animation-library';
import type { Model } from '../model/model';
import type { SkeletonPose } from '../model/skeleton-pose';
import { ModelInstance } from '../runtime/model-instance';
import { isBaked } from './clip-choice';

/** Poses a model at any moment of one clip, in any order. With no clip, it holds the default pose. */
export class Playback {
  readonly duration: number;
  readonly #instance: ModelInstance;

  constructor(
    model: Model,
    readonly clip: Clip | null,
  ) {
    this.#instance = new ModelInstance(model);
    const duration = clip?.duration() ?? 0;
    this.duration = Number.isFinite(duration) ? duration : 0;
    if (clip !== null) this.#instance.getPosing().play(clip.name);
  }

  /** The pose holds until the next call. */
  poseAt(seconds: number): SkeletonPose {
    const pose = this.#instance.getSkeleton();
    if (this.clip === null) return pose;
    this.#instance.getPosing().seek(seconds);
    this.#instance.sample();
    // A baked clip holds the final pose: IK would pull its feet back to where they stood.
    if (isBaked(this.clip)) return pose;
    pose.resetSprings();
    this.#instance.tick(0);
    return pose;
  }
}
