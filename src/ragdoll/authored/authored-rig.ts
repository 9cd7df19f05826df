import type { Frame } from '../../base/math/frame';
import type { AuthoredPhysics } from '../../model/dynamics/authored-physics';
import type { Bone } from '../../model/skeleton';
import { readMask } from '../../physics/collision-filter';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { PhysicsJoint } from '../../physics/joints/physics-joint';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import type { WorldTuning } from '../profile/settings';
import { attachmentInWorld } from '../rig/body-attachment';
import { familyOf } from '../rig/family';
import type { ProfileRig } from '../rig/profile-rig';
import type { DrivenBone, Rig } from '../rig/rig';
import type { Subject } from '../subject';
import { Assembly } from './assembly';
import { BoneWriter } from './bone-writer';
import { checkPhysics } from './check-physics';
import { SECONDARY_LAYERS, tuningFor } from './conversions';
import { Guides } from './guides';
import { carryAlong, hasJumped } from './jumps';
import { findMounts } from './mounts';
import { type AuthoredPlan, NO_ANCHOR, planBodies } from './plan';
import { warmUp } from './warm-up';

/** The bodies and joints that a model's author made: guides that follow bones, and what hangs from them. */
class AuthoredRig implements Rig {
  readonly tuning: WorldTuning;
  readonly bodies: readonly GenericRigidBody[];
  readonly allBodies: readonly GenericRigidBody[];
  readonly bones: readonly (Bone | null)[];

  /** For each of `bodies`, its index in the plan. */
  readonly #listed: readonly number[];
  readonly #assembly: Assembly;
  readonly #guides: Guides;
  readonly #writer: BoneWriter;
  /** The profile's limp bodies, as they were when the guides were mounted on them. */
  #mountedOn: readonly boolean[] | null = null;
  #isWarm = false;
  #collidesWithItself = true;

  constructor(
    private readonly subject: Subject,
    private readonly plan: AuthoredPlan,
    private readonly profileRig: ProfileRig | null,
  ) {
    this.tuning = tuningFor(plan);
    this.#assembly = new Assembly(plan);
    this.#guides = new Guides(this.#assembly);
    this.#writer = new BoneWriter(this.#assembly, subject.pose.skeleton);
    this.#listed = plan.bodies.flatMap(({ isSimulated }, i) => (isSimulated || !plan.isSecondary ? [i] : []));
    this.bodies = Object.freeze(this.#listed.map((i) => this.#assembly.bodies[i]));
    this.allBodies = this.#assembly.bodies;
    this.bones = this.#listed.map((i) => plan.bodies[i].bone);
    for (const i of plan.bodies.keys()) this.#placeOnBone(i);
    this.#writer.remember();
  }

  joints(): readonly PhysicsJoint[] {
    return this.#assembly.joints;
  }

  targetOf(body: number): Frame {
    const { plan, subject } = this;
    const attachment = plan.bodies[this.#listed[body]];
    return attachmentInWorld(attachment, subject.animationTarget(), plan.metresPerUnit, subject.placement);
  }

  enter(world: RigidBodyWorld): void {
    this.#assembly.enter(world);
    if (this.plan.isSecondary) world.core.groupsSeenByDefault = readMask(~SECONDARY_LAYERS);
    this.#setFamily();
    this.#guides.hold();
  }

  leave(): void {
    this.#assembly.leave();
  }

  setCollidesWithItself(collides: boolean): void {
    this.#collidesWithItself = collides;
    this.#setFamily();
  }

  bookmark(): () => void {
    const state = [this.#isWarm, this.#mountedOn, this.#guides.mounts] as const;
    return () => {
      [this.#isWarm, this.#mountedOn, this.#guides.mounts] = state;
      this.afterRestore();
    };
  }

  afterRestore(): void {
    this.#guides.hold();
    this.#writer.remember();
  }

  beginFrame(seconds: number): void {
    const { pose, placement } = this.subject;
    this.#applySwitches();
    this.#mountGuides();
    this.#guides.aim(pose, placement);
    const { hertz, maxStepsPerUpdate } = this.#world().core.native.settings;
    // The guides may be a step behind, and the world drops the time for which it has no steps.
    const time = Math.min(seconds, maxStepsPerUpdate / hertz) + 1 / hertz;
    if (!this.#isWarm || hasJumped(this.#assembly, this.#guides.targets, time)) this.#reset(time);
  }

  beforeFixedStep(progress: number): void {
    // A fall can be stepped without any frames.
    if (!this.#isWarm) this.beginFrame(0);
    this.#mountGuides();
    this.#writer.remember();
    this.#guides.lead(this.#world(), progress);
  }

  drivenBones(): readonly DrivenBone[] {
    return this.#writer.drivenBones;
  }

  holds(bone: number): boolean {
    return this.#writer.holds(bone);
  }

  writeBack(alpha: number): void {
    this.#writer.write(this.subject.pose, this.subject.placement, alpha);
  }

  #world(): RigidBodyWorld {
    return this.#assembly.world as RigidBodyWorld;
  }

  #setFamily(): void {
    for (const body of this.allBodies) body.setFamily(this.#collidesWithItself ? undefined : familyOf(this.allBodies));
  }

  #placeOnBone(body: number): void {
    const { plan, subject } = this;
    this.#assembly.place(
      body,
      attachmentInWorld(plan.bodies[body], subject.pose, plan.metresPerUnit, subject.placement),
    );
  }

  /** A body whose bone has its physics switched off is a guide for the while. */
  #applySwitches(): void {
    const { bodies } = this.plan;
    let hasChanged = false;
    for (let i = 0; i < bodies.length; i++) {
      const { bone, isSimulated } = bodies[i];
      const isOn = isSimulated && !(bone !== null && this.subject.pose.physicsSwitches.isOff(bone.index));
      if (isOn === this.#assembly.isDynamic(i)) continue;
      this.#assembly.setDynamic(i, isOn);
      if (!isOn) this.#placeOnBone(i);
      hasChanged = true;
    }
    if (!hasChanged) return;
    this.#guides.hold();
    this.#setFamily();
  }

  #mountGuides(): void {
    const { profileRig } = this;
    if (profileRig === null || profileRig.isLimp === this.#mountedOn) return;
    this.#mountedOn = profileRig.isLimp;
    this.#guides.mounts = findMounts(this.plan, profileRig, this.subject.pose);
  }

  /** A model that has only been moved takes its hair along. One whose pose has been cut as well warms up again. */
  #reset(seconds: number): void {
    const assembly = this.#assembly;
    const { targets } = this.#guides;
    if (this.#isWarm) {
      carryAlong(assembly, targets);
      assembly.stop();
    }
    if (!this.#isWarm || hasJumped(assembly, targets, seconds)) {
      warmUp(assembly, targets, this.subject.pose, this.subject.placement);
    }
    for (const [i, { anchor }] of this.plan.bodies.entries()) if (anchor === NO_ANCHOR) this.#placeOnBone(i);
    this.#isWarm = true;
    this.#guides.restart();
    this.#writer.remember();
  }
}

/** Beside a profile's rig, which has been laid out, it has only the secondary bodies. */
export function makeAuthoredRig(subject: Subject, physics: AuthoredPhysics, profileRig: ProfileRig | null): Rig {
  checkPhysics(physics, subject.pose.skeleton);
  return new AuthoredRig(subject, planBodies(subject, physics, profileRig), profileRig);
}
