import { checkObject } from '../base/checks';
import { Frame } from '../base/math/frame';
import { TRS_SIZE } from '../base/math/matrix';
import { copyTrs, IDENTITY_TRS, isSameTrs } from '../base/math/trs';
import { anchorFrame } from '../model/anchor';
import { ApplyMode, applyToBone, checkApplyMode } from '../model/apply-mode';
import type { Model } from '../model/model';
import { PoseBuffer } from '../model/pose-buffer';
import type { Morph } from '../model/pose-layout';
import { type Bone, type LocalTransform, readLocalTransform } from '../model/skeleton';
import { IkSkeleton } from './ik-skeleton';

const NOTHING_PENDING: readonly { bone: Bone; trs: Float64Array; mode: ApplyMode }[] = [];

/**
 * One instance's pose. What the host sets on it lasts, and shows wherever the driver is silent. What samplers and tick
 * modules set lasts until the next sample, so nothing accumulates.
 */
export class SkeletonInstance extends IkSkeleton {
  /** @internal True while a driver samples or the tick loop runs. */
  isEvaluating = false;
  /** @internal Whether a sampler or a tick module has set something that the next sample must take back. */
  hasTransientWrites = false;
  /** @internal While physics holds the bones, the animation beneath it, which must hear of every write. */
  animated: { input(): PoseBuffer } | null = null;
  /** What the host has set, over the default pose. Every sample starts from it. */
  #base: PoseBuffer | null = null;
  #pending = NOTHING_PENDING;
  readonly #model: Model;

  /** @internal */
  constructor(model: Model) {
    super(model);
    this.#model = model;
  }

  /** In model space. Besides the model's own anchors, every bone is one. Null if there is none of that name. */
  anchorTransform(name: string): Frame | null {
    const anchor = this.#model.anchor(name);
    if (anchor !== null) return anchorFrame(anchor, this.world);
    const bone = this.skeleton.bone(name);
    return bone === null ? null : new Frame(this.worldPosition(bone), this.worldRotation(bone));
  }

  override reset(): void {
    super.reset();
    this.animated?.input().reset();
    if (!this.isEvaluating) this.#base = null;
  }

  override setLocal(bone: Bone | string, transform: LocalTransform): void {
    super.setLocal(bone, transform);
    this.animated?.input().setLocal(bone, transform);
    this.#baseForWrite()?.setLocal(bone, transform);
  }

  override setMorphWeight(morph: Morph | string, weight: number): void {
    super.setMorphWeight(morph, weight);
    this.#baseForWrite()?.setMorphWeight(morph, weight);
  }

  /**
   * Writes a transform in the next tick's apply slot, over the animation, as a `Pose` would. An identity is skipped. It
   * replaces one that is already waiting for that bone.
   */
  setPendingTransform(bone: Bone | string, transform: LocalTransform, mode: ApplyMode = ApplyMode.REPLACE): void {
    const entry = {
      bone: this.skeleton.resolve(bone),
      trs: readLocalTransform(checkObject(transform, 'transform'), 'transform'),
      mode: checkApplyMode(mode),
    };
    const others = this.#pending.filter((waiting) => waiting.bone !== entry.bone);
    this.#pending = isSameTrs(entry.trs, 0, IDENTITY_TRS, 0) ? others : [...others, entry];
    this.hasTransientWrites ||= this.isEvaluating;
  }

  /** @internal */
  flushPending(): void {
    if (this.#pending.length === 0) return;
    for (const { bone, trs, mode } of this.#pending) {
      applyToBone(this, bone.index, trs, mode);
      if (this.animated !== null) applyToBone(this.animated.input(), bone.index, trs, mode);
    }
    this.#pending = NOTHING_PENDING;
  }

  /** @internal Undoes the last sample, and all that has been done to it since. */
  clearSample(): void {
    this.hasTransientWrites = false;
    super.reset();
    if (this.#base !== null) this.copyContinuous(this.#base);
  }

  /** @internal The same, but it leaves alone the bones whose indices are not listed. */
  clearSampleOf(bones: readonly number[]): void {
    const { lastWriter } = this;
    const rig = this.activeIkRig();
    this.hasTransientWrites = false;
    this.resetAllButBones();
    rig?.forgetEdits();
    // The other bones stay as their writer left them, unless IK is at work.
    if (rig === null) this.markChanged(lastWriter);
    if (this.#base !== null) this.morphWeights.set(this.#base.morphWeights);
    for (const bone of bones) copyTrs(this.local, bone * TRS_SIZE, this.baseBones(), bone * TRS_SIZE);
  }

  /** @internal What every sample starts from. */
  baseBones(): Float64Array {
    return this.#base?.local ?? this.skeleton.restPose;
  }

  #baseForWrite(): PoseBuffer | null {
    this.hasTransientWrites ||= this.isEvaluating;
    if (this.isEvaluating) return null;
    this.#base ??= new PoseBuffer(this.layout);
    return this.#base;
  }
}
