import { MATRIX_SIZE, ROTATION, SCALE, TRANSLATION, TRS_SIZE } from '../base/matrix';
import type { Bone } from '../model/skeleton';
import type { SkeletonPose } from '../model/skeleton-pose';

interface Correction {
  readonly at: number;
  /** The local transform before the bone's first edit, and then the one that the tick left. */
  readonly transforms: Float64Array;
  isInPlace: boolean;
}

function lastBelow(bone: Bone): Bone {
  let last = bone;
  while (last.children.length > 0) last = last.children[last.children.length - 1];
  return last;
}

/**
 * Procedural edits to a pose. It remembers what they replaced, so that the next tick starts from the animation again,
 * and computes world matrices only as they are asked for.
 */
export class CorrectedPose {
  readonly #corrections: Correction[] = [];
  readonly #byBone = new Map<Bone, Correction>();
  /** Whether each bone's world matrix is up to date. If a bone's is, so is its parent's. */
  readonly #isFresh: Uint8Array;
  readonly #staleAncestors: Bone[] = [];

  constructor(readonly pose: SkeletonPose) {
    this.#isFresh = new Uint8Array(pose.skeleton.bones.length);
  }

  /** Starts a run of edits, during which `place` answers for the world matrices. */
  begin(): void {
    for (let bone = 0; bone < this.#isFresh.length; bone++) this.#isFresh[bone] = 0;
    this.pose.isWorldStale = false;
  }

  /** Call it before changing a bone's local transform. Returns where that lies in `pose.local`. */
  edit(bone: Bone): number {
    const correction = this.#byBone.get(bone) ?? this.#addCorrection(bone);
    const { at, transforms } = correction;
    if (!correction.isInPlace) for (let i = 0; i < TRS_SIZE; i++) transforms[i] = this.pose.local[at + i];
    correction.isInPlace = true;
    if (this.#isFresh[bone.index] === 1) {
      for (let below = lastBelow(bone).index; below >= bone.index; below--) this.#isFresh[below] = 0;
    }
    return at;
  }

  /** Brings a bone's world matrix up to date. Returns where that lies in `pose.world`. */
  place(bone: Bone): number {
    let count = 0;
    for (let above: Bone | null = bone; above !== null && this.#isFresh[above.index] === 0; above = above.parent) {
      this.#staleAncestors[count++] = above;
    }
    while (count > 0) {
      const stale = this.#staleAncestors[--count];
      this.pose.updateBone(stale);
      this.#isFresh[stale.index] = 1;
    }
    return bone.index * MATRIX_SIZE;
  }

  /** Ends a run of edits. */
  finish(): void {
    const { local } = this.pose;
    for (const { at, transforms } of this.#corrections) {
      for (let i = 0; i < TRS_SIZE; i++) transforms[TRS_SIZE + i] = local[at + i];
    }
    this.pose.updateWorld();
  }

  /** Takes the edits back, except where something else has written over them since. */
  undo(): void {
    for (const correction of this.#corrections) {
      if (!correction.isInPlace) continue;
      correction.isInPlace = false;
      this.pose.isWorldStale = true;
      this.#restore(correction, TRANSLATION, ROTATION);
      this.#restore(correction, ROTATION, SCALE);
      this.#restore(correction, SCALE, TRS_SIZE);
    }
  }

  /** For when a bone is being set anew, perhaps to the very value that an edit gave it. */
  forget(bone: Bone): void {
    const correction = this.#byBone.get(bone);
    if (correction !== undefined) correction.isInPlace = false;
  }

  forgetAll(): void {
    for (const correction of this.#corrections) correction.isInPlace = false;
  }

  #restore({ at, transforms }: Correction, start: number, end: number): void {
    const { local } = this.pose;
    for (let i = start; i < end; i++) if (local[at + i] !== transforms[TRS_SIZE + i]) return;
    for (let i = start; i < end; i++) local[at + i] = transforms[i];
  }

  #addCorrection(bone: Bone): Correction {
    const correction = { at: bone.index * TRS_SIZE, transforms: new Float64Array(2 * TRS_SIZE), isInPlace: false };
    this.#corrections.push(correction);
    this.#byBone.set(bone, correction);
    return correction;
  }
}
