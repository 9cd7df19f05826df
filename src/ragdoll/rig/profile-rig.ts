import type { Frame } from '../../base/math/frame';
import type { Vec3 } from '../../base/math/vec3';
import type { Bone } from '../../model/skeleton';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { BallJoint } from '../../physics/joints/ball-joint';
import { makeExclusion } from '../../physics/joints/exclusion';
import type { PhysicsJoint } from '../../physics/joints/physics-joint';
import type { RevoluteJoint } from '../../physics/joints/revolute-joint';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import { Parts } from '../parts';
import { snapOffset } from '../placement';
import type { ProfileBody, RagdollProfile } from '../profile/profile';
import { RAGDOLL_TUNING, type WorldTuning } from '../profile/settings';
import type { Subject } from '../subject';
import { InterpolatedPose } from '../writeback/interpolated-pose';
import { Writeback } from '../writeback/writeback';
import type { BodyAttachment } from './body-attachment';
import { attachmentInWorld } from './body-attachment';
import { BodyTargets } from './body-targets';
import { familyOf } from './family';
import { fitJoint } from './fit-joint';
import { makeBody, makeLimp } from './make-body';
import { giveMomentum } from './momentum';
import type { DrivenBone, Rig } from './rig';
import { withStableMasses } from './stable-masses';

const NO_BONES: readonly DrivenBone[] = [];

/** A profile's bodies. Each is either limp, and poses its bone, or kinematic, and follows it. */
export class ProfileRig implements Rig {
  readonly tuning: WorldTuning = RAGDOLL_TUNING;
  readonly bodies: readonly GenericRigidBody[];
  readonly allBodies: readonly GenericRigidBody[];
  readonly bones: readonly Bone[];
  readonly attachments: readonly BodyAttachment[];
  readonly parts: Parts;
  readonly metresPerUnit: number;
  /** The profile's bodies, as this ragdoll has changed them. A change shows when bodies next go limp. */
  readonly plans: ProfileBody[];
  /** For each body. The list is replaced whenever one changes, and the joints with it. */
  isLimp: readonly boolean[];
  /** For each limp body but the first, the joint to its parent. */
  parentJoints: readonly (BallJoint | RevoluteJoint | null)[] = [];

  readonly #targets: BodyTargets;
  #joints: readonly PhysicsJoint[] = Object.freeze([]);
  #exclusions: readonly PhysicsJoint[] = [];
  #limpPose: { readonly interpolated: InterpolatedPose; readonly writeback: Writeback } | null = null;
  #collidesWithItself: boolean;
  readonly #passing = new Set<GenericRigidBody>();
  #world: RigidBodyWorld | null = null;

  constructor(
    private readonly subject: Subject,
    profile: RagdollProfile,
  ) {
    const { skeleton } = subject.pose;
    this.plans = withStableMasses(profile.bodies);
    this.metresPerUnit = profile.metresPerUnit;
    this.bones = this.plans.map(({ bone }) => skeleton.resolve(bone));
    this.attachments = this.bones.map((bone) => ({ bone }));
    this.bodies = this.allBodies = Object.freeze(this.plans.map(makeBody));
    this.parts = new Parts(this.plans, this.bodies, skeleton);
    this.isLimp = this.plans.map(() => false);
    this.#targets = new BodyTargets(this.attachments, this.metresPerUnit);
    this.#collidesWithItself = profile.selfCollision;
  }

  /** What hangs from a limp body is limp too. */
  isWhollyLimp(): boolean {
    return this.isLimp[0];
  }

  joints(): readonly PhysicsJoint[] {
    return this.#joints;
  }

  owns(joint: PhysicsJoint): boolean {
    return this.#joints.includes(joint) || this.#exclusions.includes(joint);
  }

  targetOf(body: number): Frame {
    return attachmentInWorld(
      this.attachments[body],
      this.subject.animationTarget(),
      this.metresPerUnit,
      this.subject.placement,
    );
  }

  /**
   * Lays the bodies on the pose that is shown, while they are in no world. One that goes limp takes the animation's
   * momentum, or failing that keeps the speed with which it was following.
   */
  layOut(isLimp: readonly boolean[], offset: Vec3): void {
    const { subject, metresPerUnit, plans } = this;
    const { pose, placement } = subject;
    const goesLimp = (i: number): boolean => isLimp[i] && !this.isLimp[i];
    const motion = plans.some((_, i) => goesLimp(i)) ? subject.recentMotion() : null;
    const momentum = { motion, travel: subject.travel(), placement, metresPerUnit };
    const keepsSpeed = motion === null && this.#targets.seconds > 0;

    for (const [i, body] of this.bodies.entries()) {
      if (isLimp[i]) makeLimp(body, plans[i], pose, metresPerUnit);
      else body.remake(plans[i].shapes, 0);
      const { position: at, rotation } = attachmentInWorld(this.attachments[i], pose, metresPerUnit, placement);
      body.teleport([at.x + snapOffset(offset.x), at.y + snapOffset(offset.y), at.z + snapOffset(offset.z)], rotation);
      if (goesLimp(i) && !keepsSpeed) giveMomentum(body, plans[i], momentum);
    }
    this.isLimp = isLimp;
    this.#targets.forget();
    this.#join();
    this.#limpPose = isLimp.includes(true)
      ? { interpolated: new InterpolatedPose(this.bodies, this.#joints), writeback: this.#makeWriteback() }
      : null;
  }

  enter(world: RigidBodyWorld): void {
    this.#world = world;
    for (const item of [...this.bodies, ...this.#joints, ...this.#exclusions]) world.add(item);
    this.#setFamily();
  }

  leave(): void {
    for (const body of this.bodies) {
      // Leaving stops a kinematic body, and it may be about to go limp.
      const velocity = body.linearVelocity();
      const spin = body.angularVelocity();
      this.#world?.remove(body);
      if (body.type() === 'kinematic') body.setLinearVelocity(velocity).setAngularVelocity(spin);
    }
    this.#world = null;
  }

  setCollidesWithItself(collides: boolean): void {
    this.#collidesWithItself = collides;
    this.#setFamily();
  }

  /** Bodies that are passing go through each other, even if the rest collide. */
  setPassing(body: GenericRigidBody, isPassing: boolean): void {
    if (isPassing) this.#passing.add(body);
    else this.#passing.delete(body);
    // Even with no change here, since a restore may have brought back another family.
    this.#setFamilyOf(body);
  }

  /** See `Writeback.follow`. */
  followAnimation(shares: readonly number[]): void {
    this.#limpPose?.writeback.follow(this.subject.animationTarget(), shares);
  }

  beginFrame(seconds: number): void {
    if (!this.isWhollyLimp()) this.#targets.update(this.subject.pose, this.subject.placement, seconds);
  }

  beforeFixedStep(progress: number): void {
    this.#limpPose?.interpolated.remember();
    if (this.#targets.isEmpty()) return;
    for (let i = 0; i < this.bodies.length; i++) if (!this.isLimp[i]) this.#targets.lead(this.bodies[i], i, progress);
  }

  /** There is no step between the old state and the restored one to show. */
  afterRestore(): void {
    this.#limpPose?.interpolated.remember();
    this.#targets.forget();
  }

  bookmark(): () => void {
    const layout = [this.isLimp, this.parentJoints, this.#joints, this.#exclusions, this.#limpPose] as const;
    return () => {
      [this.isLimp, this.parentJoints, this.#joints, this.#exclusions, this.#limpPose] = layout;
      this.afterRestore();
    };
  }

  drivenBones(): readonly DrivenBone[] {
    return this.#limpPose?.writeback.drivenBones ?? NO_BONES;
  }

  holds(bone: number): boolean {
    return this.#limpPose?.writeback.holds(bone) ?? false;
  }

  /** The indices of the bones that it does not hold, in one list until that changes. Null if nothing is limp. */
  freeBones(): readonly number[] | null {
    return this.#limpPose?.writeback.freeBones ?? null;
  }

  writeBack(alpha: number): void {
    if (this.#limpPose === null) return;
    const { interpolated, writeback } = this.#limpPose;
    interpolated.update(alpha, this.subject.placement);
    writeback.apply(this.subject.pose, interpolated.position, interpolated.rotations);
  }

  #indexOf(bone: string): number {
    return this.plans.findIndex((plan) => plan.bone === bone);
  }

  #join(): void {
    const { bodies, isLimp, plans } = this;
    this.parentJoints = plans.map(({ joint }, i) =>
      joint !== null && isLimp[i] ? fitJoint(joint, bodies[this.parts.parents[i]], bodies[i]) : null,
    );
    this.#joints = Object.freeze(this.parentJoints.filter((joint) => joint !== null));
    const ignores = (a: number, b: number): boolean => plans[a].ignores.includes(plans[b].bone);
    this.#exclusions = plans.flatMap((plan, i) =>
      [...new Set(plan.ignores)]
        .map((bone) => this.#indexOf(bone))
        .filter((other) => other >= 0 && (isLimp[i] || isLimp[other]) && (other > i || !ignores(other, i)))
        .map((other) => makeExclusion(bodies[i], bodies[other])),
    );
  }

  #makeWriteback(): Writeback {
    const { pose } = this.subject;
    const links = this.plans.map(({ followers }, i) => ({
      bone: this.bones[i],
      followers: followers.map((name) => pose.skeleton.resolve(name)),
      parent: this.parts.parents[i],
      isLimp: this.isLimp[i],
    }));
    return new Writeback(links, pose, this.metresPerUnit);
  }

  #setFamily(): void {
    for (const body of this.bodies) this.#setFamilyOf(body);
  }

  #setFamilyOf(body: GenericRigidBody): void {
    body.setFamily(this.#collidesWithItself && !this.#passing.has(body) ? undefined : familyOf(this.bodies));
  }
}
