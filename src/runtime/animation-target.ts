import type { PoseDriver } from '../animation/pose-driver';
import { TRS_SIZE } from '../base/math/matrix';
import { copyTrs } from '../base/math/trs';
import type { Clip, Playhead } from '../model/animation-library';
import { PoseBuffer } from '../model/pose-buffer';
import { SkeletonPose } from '../model/skeleton-pose';
import { IkInputs } from './ik-inputs';
import type { SkeletonInstance } from './skeleton-instance';

function isSame(a: Float64Array, b: Float64Array): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** Keeps an instance's animation going beside the pose that physics shows. */
export class AnimationTarget {
  readonly #input: PoseBuffer;
  /** The clip whose sample the input still lacks, and its time. */
  #postponed: Clip | null = null;
  readonly #playhead: Playhead = { seconds: 0 };
  /** What `#isHidden` last found. */
  #lastCheck: { readonly clip: Clip; readonly freeBones: readonly number[]; readonly isHidden: boolean } | null = null;
  /** The skeleton's own bones, while it is lent to a sampler or to IK. */
  readonly #shown: Float64Array;
  #cache: { readonly input: Float64Array; readonly ik: IkInputs; readonly pose: SkeletonPose } | null = null;

  constructor(private readonly skeleton: SkeletonInstance) {
    this.#input = new PoseBuffer(skeleton.layout);
    this.#shown = skeleton.local.slice();
    skeleton.activeIkRig()?.context.edits.undo();
    this.#input.copyContinuous(skeleton);
    this.#show();
  }

  /** The animation, before IK. */
  input(): PoseBuffer {
    const clip = this.#postponed;
    if (clip !== null) {
      this.#postponed = null;
      this.#input.local.set(this.skeleton.baseBones());
      clip.sampleOver(this.#input, this.#playhead, null);
    }
    return this.#input;
  }

  /**
   * A clip that sets only bones which physics holds cannot show, so it is not sampled until something asks for the
   * input. Returns false if the driver must be sampled now.
   */
  postponeSample(driver: PoseDriver | null, partialTick: number, freeBones: readonly number[] | null): boolean {
    if (freeBones === null) return false;
    const clip = driver?.cue?.(partialTick, this.#playhead) ?? null;
    if (clip === null || !this.#isHidden(clip, freeBones)) return false;
    this.#postponed = clip;
    this.skeleton.clearSampleOf(freeBones);
    return true;
  }

  beforeSample(): void {
    this.#postponed = null;
    this.#shown.set(this.skeleton.local);
  }

  /** Takes the sample, and gives physics its bones back. Morphs, and the bones that it does not hold, play on. */
  afterSample(physics: { holds(bone: number): boolean }): void {
    const { local } = this.skeleton;
    this.#input.local.set(local);
    for (let bone = 0, at = 0; at < local.length; bone++, at += TRS_SIZE) {
      if (physics.holds(bone)) copyTrs(local, at, this.#shown, at);
    }
  }

  /** The animation after IK. It is worked out again only if its input has changed. */
  evaluate(): SkeletonPose {
    const { skeleton } = this;
    const input = this.input();
    const rig = skeleton.activeIkRig();
    this.#cache ??= {
      input: input.local.map(() => Number.NaN),
      ik: new IkInputs(),
      pose: new SkeletonPose(skeleton.layout),
    };
    const cache = this.#cache;
    if (!(rig !== null && cache.ik.haveChanged(rig)) && isSame(cache.input, input.local)) return cache.pose;

    this.#shown.set(skeleton.local);
    skeleton.local.set(input.local);
    // Should a modifier throw, the next call must not take the old pose for its result.
    cache.input[0] = Number.NaN;
    try {
      // Spring bones follow the pose that is shown.
      rig?.solve(false);
      cache.pose.copyContinuous(skeleton);
      cache.input.set(input.local);
    } finally {
      rig?.context.edits.forgetAll();
      this.#show();
    }
    return cache.pose;
  }

  #isHidden(clip: Clip, freeBones: readonly number[]): boolean {
    if (this.#lastCheck?.clip !== clip || this.#lastCheck.freeBones !== freeBones) {
      const keyed = clip.keyedBones(this.skeleton.layout);
      this.#lastCheck = {
        clip,
        freeBones,
        isHidden: keyed !== null && !freeBones.some((bone) => keyed.includes(bone)),
      };
    }
    return this.#lastCheck.isHidden;
  }

  #show(): void {
    this.skeleton.local.set(this.#shown);
    this.skeleton.markChanged();
  }
}
