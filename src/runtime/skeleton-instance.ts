import { checkObject } from '../base/checks';
import { TRS_SIZE } from '../base/matrix';
import { type Bone, type LocalTransform, readLocalTransform } from '../model/skeleton';
import { SkeletonPose } from '../model/skeleton-pose';

/** One instance's pose, with the transforms that wait for the tick loop's apply slot. */
export class SkeletonInstance extends SkeletonPose {
  readonly #pending = new Map<Bone, Float64Array>();

  /** Replaces the bone's local transform in the next tick, after the animation has been sampled. */
  setPendingTransform(bone: Bone | string, transform: LocalTransform): void {
    this.#pending.set(
      this.skeleton.resolve(bone),
      readLocalTransform(checkObject(transform, 'transform'), 'transform'),
    );
  }

  /** @internal */
  flushPending(): void {
    if (this.#pending.size === 0) return;
    for (const [{ index }, trs] of this.#pending) this.local.set(trs, index * TRS_SIZE);
    this.#pending.clear();
  }
}
