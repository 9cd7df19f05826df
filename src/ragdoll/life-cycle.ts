import { TRS_SIZE } from '../base/math/matrix';
import { copyTrs } from '../base/math/trs';
import { Vec3 } from '../base/math/vec3';
import type { Recall } from '../physics/world/participants';
import type { CappedRagdoll, RagdollCap } from './ragdoll-cap';
import type { ProfileRig } from './rig/profile-rig';
import type { Rig } from './rig/rig';
import type { Subject } from './subject';
import { type PresenceOwner, type RagdollHost, WorldPresence } from './world-presence';
import { PoseBlend } from './writeback/pose-blend';

/** Following the animation, perhaps with some limp limbs; wholly limp; or a static pose that costs nothing. */
export type RagdollState = 'alive' | 'falling' | 'settled';

export interface LifeParts {
  readonly subject: Subject;
  readonly profileRig: ProfileRig | null;
  readonly rigs: readonly Rig[];
}

/** Which of a ragdoll's bodies are limp, whether it is in its world, and so who poses its skeleton. */
export class LifeCycle implements CappedRagdoll, PresenceOwner {
  readonly presence: WorldPresence;
  /** Since `start`; null for a fall that is not to settle by itself. */
  secondsFallen: number | null = null;
  #isSettled = false;
  #isEnabled = true;
  #blend: PoseBlend | null = null;
  #counted: { readonly cap: RagdollCap; readonly turn: number } | null = null;

  constructor(
    private readonly parts: LifeParts,
    host: RagdollHost,
  ) {
    this.presence = new WorldPresence(host, parts.rigs, this);
  }

  state(): RagdollState {
    if (this.#isSettled) return 'settled';
    return this.parts.profileRig?.isWhollyLimp() ? 'falling' : 'alive';
  }

  isFalling(): boolean {
    return this.state() === 'falling' && !this.presence.host.world.closed();
  }

  isEnabled(): boolean {
    return this.#isEnabled;
  }

  isBlending(): boolean {
    return this.#blend !== null;
  }

  /** Whether physics or a blend sets the bone of this index. */
  holds(bone: number): boolean {
    for (const rig of this.parts.rigs) if (rig.holds(bone)) return true;
    return this.#blend?.holds[bone] ?? false;
  }

  /** Those of which `holds` is false, in one list until that changes. Null unless the profile's bodies alone decide it. */
  freeBones(): readonly number[] | null {
    const { rigs, profileRig } = this.parts;
    return rigs.length === 1 && this.#blend === null ? (profileRig?.freeBones() ?? null) : null;
  }

  setEnabled(isEnabled: boolean): void {
    this.#isEnabled = isEnabled;
    this.arrange();
  }

  /** Those that are no longer limp ease into the animation over that time. */
  setLimp(rig: ProfileRig, isLimp: readonly boolean[], blendSeconds = 0): void {
    const { presence } = this;
    const { subject } = this.parts;
    const { pose } = subject;
    if (subject.readPlacement() && rig.isWhollyLimp()) rig.writeBack(1);
    presence.checkReaches(subject.placement.position);
    subject.catchUp();
    const wasHeld = pose.skeleton.bones.map(({ index }) => this.holds(index));
    const recovers = rig.isLimp.some((was, body) => was && !isLimp[body]);
    if (recovers) this.#blend = blendSeconds > 0 ? new PoseBlend(pose, wasHeld, blendSeconds) : null;
    if (recovers && blendSeconds === 0) this.#showRecovered(rig, isLimp);
    if (isLimp[0]) this.#blend = null;

    this.#isSettled = false;
    this.#stopCounting();
    const isOwn = rig.owns.bind(rig);
    presence.remake(rig, isOwn, () => rig.layOut(isLimp, Vec3.ZERO));
    this.arrange();
  }

  /** From now on it settles by itself, or when the cap needs its place. */
  countUnder(cap: RagdollCap): void {
    this.secondsFallen = 0;
    this.#counted = { cap, turn: cap.admit(this) };
  }

  settle(): void {
    this.#isSettled = true;
    this.#stopCounting();
    this.arrange();
  }

  /** Puts the animation, and any blend, under what physics is about to write. */
  showAnimation(seconds: number): void {
    const { subject, profileRig } = this.parts;
    if (this.#blend !== null && !this.#blend.advance(seconds)) {
      this.#blend = null;
      this.arrange();
    }
    if (subject.owner !== 'physics' || profileRig?.isWhollyLimp()) return;
    subject.pose.local.set(subject.animationTarget().local);
    subject.pose.markChanged();
    this.#blend?.apply(subject.pose);
  }

  onLeftOutByRestore(): void {
    this.setEnabled(false);
  }

  afterRestore(): void {
    if (!this.presence.claimStrays()) return;
    this.#isSettled = false;
    this.setEnabled(true);
  }

  bookmark(): Recall {
    const state = [this.#isSettled, this.#isEnabled, this.#blend, this.#counted, this.secondsFallen] as const;
    const blendElapsed = this.#blend?.elapsed ?? 0;
    const [recallRigs, recallPose] = [this.presence.bookmark(), this.#bookmarkPose()];
    return () => {
      this.#stopCounting();
      [this.#isSettled, this.#isEnabled, this.#blend, this.#counted, this.secondsFallen] = state;
      if (this.#blend !== null) this.#blend.elapsed = blendElapsed;
      this.#counted?.cap.readmit(this, this.#counted.turn);
      const isRemade = recallRigs();
      this.arrange();
      if (isRemade) recallPose?.();
      return isRemade;
    };
  }

  close(): void {
    this.#stopCounting();
    const { presence } = this;
    // A world of its own is about to be freed whole.
    if (presence.host.isShared) presence.quit();
    presence.host.onClose();
  }

  /** Brings the world and the subject into line with the state. */
  arrange(): void {
    const { subject, rigs } = this.parts;
    if (this.#isEnabled && !this.#isSettled) this.presence.enter();
    else this.presence.leave();
    const drives = this.#blend !== null || rigs.some((rig) => rig.drivenBones().length > 0);
    const owner = this.#isSettled ? 'nobody' : drives ? 'physics' : 'animation';
    if (owner !== subject.owner) subject.givePoseTo(owner);
  }

  /** The bodies are about to be laid on the pose, so it must be the one that they will follow. */
  #showRecovered(rig: ProfileRig, staysLimp: readonly boolean[]): void {
    const { pose } = this.parts.subject;
    const target = this.parts.subject.animationTarget();
    const limpBones = new Set(rig.bones.filter((_, body) => staysLimp[body]));
    for (const bone of pose.skeleton.bones) {
      if (bone.parent !== null && limpBones.has(bone.parent)) limpBones.add(bone);
      if (!limpBones.has(bone)) copyTrs(pose.local, bone.index * TRS_SIZE, target.local, bone.index * TRS_SIZE);
    }
    pose.markChanged();
  }

  /** With the place that it is given from, so that a model which has been moved since is seen to have been. */
  #bookmarkPose(): (() => void) | null {
    const { owner, pose, placement } = this.parts.subject;
    if (owner === 'animation') return null;
    const [local, recallPlace] = [pose.local.slice(), placement.bookmark()];
    return () => {
      pose.local.set(local);
      pose.markChanged();
      recallPlace();
    };
  }

  #stopCounting(): void {
    this.#counted?.cap.dismiss(this);
    this.#counted = this.secondsFallen = null;
  }
}
