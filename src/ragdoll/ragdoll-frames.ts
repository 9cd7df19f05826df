import type { PhysicsJoint } from '../physics/joints/physics-joint';
import type { LifeCycle, LifeParts } from './life-cycle';
import type { DrivenBone } from './rig/rig';

/** A ragdoll's share of each frame: before its world steps, and after. */
export class RagdollFrames {
  /** Whether `begin` has been called, and `end` not yet. */
  hasBegun = false;
  /** Interpolation is smooth at any frame rate, but shows the bodies up to a fixed step late. */
  interpolates = true;
  #driven: { readonly key: readonly DrivenBone[]; readonly all: readonly DrivenBone[] } | null = null;

  constructor(
    private readonly parts: LifeParts,
    private readonly life: LifeCycle,
    private readonly settleAfter: number,
  ) {}

  /** Call it after animation and IK, then step the world, then call `end`. */
  begin(seconds: number): void {
    const { life } = this;
    const { presence } = life;
    const { subject, profileRig } = this.parts;
    this.hasBegun = true;
    this.readPlacement();
    life.showAnimation(seconds);
    if (!presence.isInWorld) return;
    if (!profileRig?.isWhollyLimp()) presence.checkReaches(subject.placement.position);
    presence.beginFrame(seconds);
    if (life.secondsFallen !== null) life.secondsFallen += seconds;
  }

  end(): void {
    const { subject } = this.parts;
    const { isInWorld, host } = this.life.presence;
    this.hasBegun = false;
    if (subject.owner !== 'physics') return;
    this.writeBack(isInWorld && this.interpolates ? host.world.interpolationAlpha() : 1);
    subject.followPhysics(this.drivenBones());
    if (isInWorld && this.#shouldSettle()) this.life.settle();
  }

  /** A corpse stays where it lies in the world. */
  readPlacement(): void {
    if (this.parts.subject.readPlacement() && !this.life.presence.isInWorld) this.writeBack(1);
  }

  writeBack(alpha: number): void {
    const { subject, profileRig, rigs } = this.parts;
    for (const rig of rigs) {
      rig.writeBack(alpha);
      // A skirt may hang from a bone that copies a leg.
      if (rig === profileRig && rig.drivenBones().length > 0) subject.followBones(this.drivenBones());
    }
  }

  /** The same list for as long as they stay the same. */
  drivenBones(): readonly DrivenBone[] {
    const { rigs } = this.parts;
    const key = rigs[0].drivenBones();
    if (this.#driven?.key !== key) this.#driven = { key, all: rigs.flatMap((rig) => rig.drivenBones()) };
    return this.#driven.all;
  }

  /** Settling would drop a joint or a drag that holds it, so one that is held falls on. */
  #shouldSettle(): boolean {
    const { secondsFallen, presence } = this.life;
    const rig = this.parts.profileRig;
    if (secondsFallen === null || rig === null) return false;
    const isOver = secondsFallen >= this.settleAfter || rig.bodies.every((body) => !presence.host.world.awake(body));
    const isForeignJoint = (joint: PhysicsJoint): boolean => !rig.owns(joint) && joint.definition.type !== 'exclusion';
    return isOver && !rig.bodies.some((body) => body.joints.some(isForeignJoint));
  }
}
