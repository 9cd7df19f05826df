import { KeyframeSampler } from '../animation/keyframe-sampler';
import { checkNumber } from '../base/checks';
import { Namespace } from '../base/formulas/namespace';
import type { Clip } from '../model/animation-library';
import type { Model } from '../model/model';
import type { SkeletonPose } from '../model/skeleton-pose';
import { ModelInstance } from '../runtime/model-instance';
import { isBaked } from './clip-choice';

/** How much is shown of a clip that has no length, but whose formulas see time pass. */
const ENDLESS_SECONDS = 2;

/** No round number, which a cycle's period might divide. */
const PROBE_SECONDS = 0.137;

/** Poses a model at any moment of one clip, in any order. With no clip, it holds the default pose. */
export class Playback {
  readonly duration: number;
  readonly #instance: ModelInstance;
  readonly #playhead = { seconds: 0 };

  constructor(
    model: Model,
    readonly clip: Clip | null,
  ) {
    const namespace = new Namespace();
    this.#instance = new ModelInstance(model);
    this.#instance.setPoseDriver({ tick() {}, sample: (_, pose) => clip?.sampleOver(pose, this.#playhead, namespace) });
    const duration = checkNumber(clip?.duration() ?? 0, "the clip's duration", 0);
    this.duration = duration === 0 && this.#runsOn() ? ENDLESS_SECONDS : duration;
  }

  get title(): string {
    return this.clip?.name ?? 'default pose';
  }

  /** The pose holds until the next call. */
  poseAt(seconds: number): SkeletonPose {
    const pose = this.#instance.getSkeleton();
    this.#playhead.seconds = seconds;
    this.#instance.sample();
    // Baked keys are the final pose: IK would pull their feet back to where they stood.
    if (this.clip === null || (isBaked(this.clip) && this.clip.sampler === KeyframeSampler)) return pose;
    pose.resetSprings();
    this.#instance.tick(0);
    return pose;
  }

  #runsOn(): boolean {
    const start = this.poseAt(0).local.slice();
    return this.poseAt(PROBE_SECONDS).local.some((value, i) => Math.abs(value - start[i]) > 1e-6);
  }
}

/** One for each clip, or for the default pose if there is none. */
export function playbacksOf(model: Model, clips: readonly Clip[]): Playback[] {
  return (clips.length > 0 ? clips : [null]).map((clip) => new Playback(model, clip));
}
