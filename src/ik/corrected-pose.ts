import { grown } from '../base/lists';
import { MATRIX_SIZE, ROTATION, SCALE, TRANSLATION, TRS_SIZE } from '../base/math/matrix';
import type { Bone } from '../model/skeleton';
import type { SkeletonPose } from '../model/skeleton-pose';

/** A record is the local transform before a bone's first edit, the one that the tick left, and whether it is in place. */
const [BEFORE, AFTER, IS_IN_PLACE] = [0, TRS_SIZE, 2 * TRS_SIZE];
const RECORD_SIZE = 2 * TRS_SIZE + 1;

const staleAncestors: number[] = [];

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
  /** The indices of the bones that have ever been edited, in the order of their records. */
  readonly #edited: number[] = [];
  #records = new Float64Array(0);
  /** For each bone, where its record lies; -1 if it has none. */
  readonly #recordAt: number[];
  /** Whether each bone's world matrix is up to date. If a bone's is, so is its parent's. */
  readonly #isFresh: Uint8Array;

  constructor(readonly pose: SkeletonPose) {
    this.#recordAt = pose.skeleton.bones.map(() => -1);
    this.#isFresh = new Uint8Array(pose.skeleton.bones.length);
  }

  /** Starts a run of edits, during which `ensureWorld` answers for the world matrices. */
  begin(): void {
    for (let bone = 0; bone < this.#isFresh.length; bone++) this.#isFresh[bone] = 0;
    this.pose.isWorldStale = false;
  }

  /** Call it before changing a bone's local transform. Returns where that lies in `pose.local`. */
  edit(bone: Bone): number {
    const record = this.#recordAt[bone.index] < 0 ? this.#addRecord(bone) : this.#recordAt[bone.index];
    const records = this.#records;
    const { local } = this.pose;
    const at = bone.index * TRS_SIZE;
    if (records[record + IS_IN_PLACE] === 0) {
      for (let i = 0; i < TRS_SIZE; i++) records[record + BEFORE + i] = local[at + i];
    }
    records[record + IS_IN_PLACE] = 1;
    if (this.#isFresh[bone.index] === 1) {
      for (let below = lastBelow(bone).index; below >= bone.index; below--) this.#isFresh[below] = 0;
    }
    return at;
  }

  /** Brings a bone's world matrix up to date. Returns where that lies in `pose.world`. */
  ensureWorld(bone: Bone): number {
    let count = 0;
    for (let above: Bone | null = bone; above !== null && this.#isFresh[above.index] === 0; above = above.parent) {
      staleAncestors[count++] = above.index;
    }
    while (count > 0) {
      const stale = staleAncestors[--count];
      this.pose.updateBone(this.pose.skeleton.bones[stale]);
      this.#isFresh[stale] = 1;
    }
    return bone.index * MATRIX_SIZE;
  }

  /** Ends a run of edits. */
  finish(): void {
    const { local } = this.pose;
    const records = this.#records;
    for (let nth = 0; nth < this.#edited.length; nth++) {
      const at = this.#edited[nth] * TRS_SIZE;
      for (let i = 0; i < TRS_SIZE; i++) records[nth * RECORD_SIZE + AFTER + i] = local[at + i];
    }
    this.pose.updateWorld();
  }

  /** Takes the edits back, except where something else has written over them since. */
  undo(): void {
    for (let nth = 0; nth < this.#edited.length; nth++) {
      if (this.#records[nth * RECORD_SIZE + IS_IN_PLACE] === 0) continue;
      this.pose.markChanged();
      if (this.#restore(nth, TRANSLATION, TRS_SIZE)) continue;
      this.#restore(nth, TRANSLATION, ROTATION);
      this.#restore(nth, ROTATION, SCALE);
      this.#restore(nth, SCALE, TRS_SIZE);
    }
    this.forgetAll();
  }

  /** For when a bone is being set anew, perhaps to the very value that an edit gave it. */
  forget({ index }: Bone): void {
    if (this.#recordAt[index] >= 0) this.#records[this.#recordAt[index] + IS_IN_PLACE] = 0;
  }

  forgetAll(): void {
    for (let nth = 0; nth < this.#edited.length; nth++) this.#records[nth * RECORD_SIZE + IS_IN_PLACE] = 0;
  }

  /** Returns false, and changes nothing, if that part has been written over. */
  #restore(nth: number, start: number, end: number): boolean {
    const { local } = this.pose;
    const records = this.#records;
    const at = this.#edited[nth] * TRS_SIZE;
    const record = nth * RECORD_SIZE;
    for (let i = start; i < end; i++) if (local[at + i] !== records[record + AFTER + i]) return false;
    for (let i = start; i < end; i++) local[at + i] = records[record + BEFORE + i];
    return true;
  }

  #addRecord({ index }: Bone): number {
    const record = (this.#edited.push(index) - 1) * RECORD_SIZE;
    if (record === this.#records.length) {
      this.#records = grown(this.#records, 2 * record || 2 * RECORD_SIZE);
    }
    this.#recordAt[index] = record;
    return record;
  }
}
