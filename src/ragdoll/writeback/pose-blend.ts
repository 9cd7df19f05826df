import { TRS_SIZE } from '../../base/math/matrix';
import { smoothstep } from '../../base/math/scalar';
import { Fraction } from '../../base/math/slerp';
import { blendTrs } from '../../base/math/trs';
import type { SkeletonPose } from '../../model/skeleton-pose';

/** Eases some bones from the pose that physics left them in into the animation. */
export class PoseBlend {
  elapsed = 0;
  readonly #from: Float64Array;
  readonly #fraction = new Fraction();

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
    this.#fraction.value = 1 - smoothstep(this.elapsed / this.duration);
    for (let bone = 0; bone < this.holds.length; bone++) {
      if (this.holds[bone]) blendTrs(pose.local, bone * TRS_SIZE, this.#from, bone * TRS_SIZE, this.#fraction);
    }
    pose.markChanged();
  }
}
