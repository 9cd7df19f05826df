import { TRS_SIZE } from '../../base/math/matrix';
import { Share } from '../../base/math/slerp';
import { blendTrs } from '../../base/math/trs';
import type { SkeletonPose } from '../../model/skeleton-pose';

/** Eases some bones from the pose that physics left them in into the animation. */
export class PoseBlend {
  elapsed = 0;
  readonly #from: Float64Array;
  readonly #share = new Share();

  constructor(
    pose: SkeletonPose,
    /** By bone index. */
    readonly holds: readonly boolean[],
    private readonly duration: number,
  ) {
    this.#from = pose.local.slice();
  }

  /** Returns false once it is over. */
  advance(seconds: number): boolean {
    this.elapsed += seconds;
    return this.elapsed < this.duration;
  }

  /** The pose is the animation's. */
  apply(pose: SkeletonPose): void {
    const t = this.elapsed / this.duration;
    this.#share.value = 1 - t * t * (3 - 2 * t);
    for (let bone = 0; bone < this.holds.length; bone++) {
      if (this.holds[bone]) blendTrs(pose.local, bone * TRS_SIZE, this.#from, bone * TRS_SIZE, this.#share);
    }
    pose.markChanged();
  }
}
