import { checkBoolean, checkNumber } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import type { Frame } from '../base/math/frame';
import { readVec3, Vec3, type Vec3Like } from '../base/math/vec3';
import type { Bone } from '../model/skeleton';
import type { SkeletonPose } from '../model/skeleton-pose';
import { checkCoefficient } from '../physics/bodies/body-definition';
import { ControllableWorld } from '../physics/facade/controllable-world';
import { GenericRigidBody } from '../physics/generic-rigid-body';
import { isDrag } from '../physics/joints/definition';
import type { Grip } from '../physics/joints/drags';
import type { PhysicsJoint } from '../physics/joints/physics-joint';
import { MAX_PUSH } from '../physics/limits';
import type { RayHit } from '../physics/queries/casts';
import type { RigidBodyWorld } from '../physics/rigid-body-world';
import type { WorldCore } from '../physics/world/world-core';
import { LifeCycle, type RagdollState } from './life-cycle';
import { Muscles } from './muscles/muscles';
import { Musculature } from './muscles/musculature';
import type { BoneHit, PartReference } from './parts';
import type { RagdollProfile } from './profile/profile';
import type { RagdollSettings, UpdateMode, WorldTuning } from './profile/settings';
import { RagdollCap } from './ragdoll-cap';
import { RagdollFrames } from './ragdoll-frames';
import { type CheckedOptions, checkOptions, type RagdollOptions } from './ragdoll-options';
import { withLimits } from './rig/joint-limits';
import { localCenterOf } from './rig/make-body';
import { makeRigs } from './rig/make-rigs';
import type { ProfileRig } from './rig/profile-rig';
import type { DrivenBone, Rig } from './rig/rig';
import { strike } from './rig/strike';
import type { Subject } from './subject';
import { ownWorld, type RagdollHost, type WorldPresence } from './world-presence';

const owners = new WeakMap<GenericRigidBody, SkeletonRagdoll>();

/**
 * A skeleton's bodies and joints. Points and vectors are in the world, in metres. `ModelInstance.enablePhysics` makes
 * one in a world of its own, and a scene's `attach` one in the scene's.
 */
export class SkeletonRagdoll extends ControllableWorld {
  /** @internal Null if it has only the model's own bodies. */
  readonly profileRig: ProfileRig | null;
  /** @internal */
  readonly presence: WorldPresence;
  /** @internal */
  readonly life: LifeCycle;
  /** @internal */
  readonly subject: Subject;
  /** @internal */
  readonly frames: RagdollFrames;
  readonly #profile: RagdollProfile | null;
  readonly #options: CheckedOptions;
  readonly #rigs: readonly Rig[];
  readonly #bodies: readonly GenericRigidBody[];
  #muscles: Muscles | null = null;
  #isClosed = false;

  /** @internal If it throws, it has left nothing behind. */
  constructor(subject: Subject, profile: RagdollProfile | null, options: RagdollOptions, host?: RagdollHost) {
    super();
    this.#options = checkOptions(options);
    const parts = makeRigs(subject, profile, this.#options);
    this.#profile = profile;
    this.subject = subject;
    this.profileRig = parts.profileRig;
    this.#rigs = parts.rigs;
    this.#bodies = Object.freeze(this.#rigs.flatMap(({ bodies }) => bodies));

    const tuning: WorldTuning = Object.assign({}, ...this.#rigs.map((rig) => rig.tuning), this.settings().world);
    this.life = new LifeCycle(parts, host ?? ownWorld(subject.placement.position, tuning, options));
    this.presence = this.life.presence;
    this.frames = new RagdollFrames(parts, this.life, this.#options.settleAfter);
    try {
      this.presence.enter();
      const { dragging } = this.settings();
      if (dragging !== undefined && host === undefined) this.setDragSettings({ biasRate: dragging.biasRate });
    } catch (error) {
      this.presence.quit();
      if (host === undefined) this.world().close();
      throw error;
    }
    for (const body of this.#bodies) owners.set(body, this);
  }

  /** The ragdoll that a body, or the body that a ray hit, belongs to. Null if there is none. */
  static of(source: GenericRigidBody | RayHit | null): SkeletonRagdoll | null {
    const body = source instanceof GenericRigidBody ? source : source?.body;
    const ragdoll = body ? owners.get(body) : undefined;
    return ragdoll === undefined || ragdoll.closed() ? null : ragdoll;
  }

  // Queries

  /** For terrain, props and tuning. One of its own starts with no ground. A cluster may move it to another. */
  world(): RigidBodyWorld {
    return this.presence.host.world;
  }

  /** @internal */
  get core(): WorldCore {
    return this.world().core;
  }

  /** Null if it has only the model's own bodies. */
  profile(): RagdollProfile | null {
    return this.#profile;
  }

  settings(): RagdollSettings {
    return this.#profile?.settings ?? {};
  }

  updateMode(): UpdateMode {
    return this.settings().updateMode ?? 'render_frame';
  }

  /** The profile's, whose origins and axes are their bones', and then the model's own. */
  bodies(): readonly GenericRigidBody[] {
    return this.#bodies;
  }

  /** While it falls, joint i holds body i + 1 to its parent. They are made anew whenever bodies go limp or recover. */
  joints(): readonly PhysicsJoint[] {
    return this.#rigs.length === 1 ? this.#rigs[0].joints() : this.#rigs.flatMap((rig) => rig.joints());
  }

  /** By its index in `bodies()`, its bone or that bone's name. Null if there is no such body. */
  body(which: number | Bone | string): GenericRigidBody | null {
    if (typeof which === 'number') return this.#bodies[which] ?? null;
    for (const { bones, bodies } of this.#rigs) {
      const index = bones.findIndex((bone) => bone !== null && (bone === which || bone.name === which));
      if (index >= 0) return bodies[index];
    }
    return null;
  }

  /** The body that a part is named for, or that carries a bone. Throws if there is none. */
  bodyOfPart(part: PartReference): GenericRigidBody {
    const { bodies, parts } = this.#parts();
    return bodies[parts.resolve(part)];
  }

  /** Null for a body that has none, or is not this ragdoll's. */
  boneOf(body: GenericRigidBody): Bone | null {
    const rig = this.#rigOf(body);
    return rig?.bones[rig.bodies.indexOf(body)] ?? null;
  }

  /** The same as its instance's: the bones after this frame's animation and IK. Do not change it. */
  evaluateAnimationTarget(): SkeletonPose {
    return this.subject.animationTarget();
  }

  /** Where this frame's animation and IK would have a body. Null for one that is not this ragdoll's. */
  animationTarget(body: GenericRigidBody): Frame | null {
    this.frames.readPlacement();
    const rig = this.#rigOf(body);
    return rig?.targetOf(rig.bodies.indexOf(body)) ?? null;
  }

  /** The part nearest a point, for damage by location. */
  boneHit(point: Vec3Like): BoneHit {
    return this.#parts().parts.nearest(readVec3(point, 'point'));
  }

  /** Whether all of its dynamic bodies are asleep, and none is being dragged. */
  sleeping(): boolean {
    const world = this.world();
    return this.#bodies.every(
      (body) => !world.awake(body) && !body.joints.some(({ definition }) => isDrag(definition)),
    );
  }

  // Controls that are its own, even in a scene

  wake(): void {
    for (const body of this.#bodies) this.world().setAwake(body, true);
  }

  /** Whether its bodies meet each other: the profile's, or with no profile the model's own. */
  override setSelfCollisionsEnabled(enabled: boolean): void {
    this.#open();
    this.#rigs[0].setCollidesWithItself(checkBoolean(enabled, 'enabled'));
  }

  /** As the world's, but false too if the profile forbids dragging, or the hit is farther than it allows. */
  override beginDrag(...grip: Grip): boolean {
    const { enabled = true, maxDistance = Infinity } = this.settings().dragging ?? {};
    const distance = grip[0] instanceof GenericRigidBody ? 0 : grip[0]?.distance;
    return enabled && !(distance > maxDistance) && this.world().beginDrag(...grip);
  }

  enabled(): boolean {
    return this.life.isEnabled();
  }

  /** A disabled ragdoll neither moves nor collides. It keeps its velocities for later. */
  setEnabled(enabled: boolean): void {
    this.#open();
    this.life.setEnabled(checkBoolean(enabled, 'enabled'));
  }

  /**
   * In radians, from the next time that it goes limp. For a knee or an elbow the swing is its largest bend. Null, or
   * GANDER's -1, is the profile's limit.
   */
  setLimits(part: PartReference, swing: number | null, twist: number | null = null): void {
    const rig = this.#parts();
    const index = rig.parts.resolve(part);
    const { joint } = (this.#profile as RagdollProfile).bodies[index];
    rig.plans[index] = { ...rig.plans[index], joint: withLimits(joint, swing, twist) };
  }

  /** Of one part, or of them all. Higher falls limper and settles sooner. */
  setDamping(linear: number, angular: number, part?: PartReference): void {
    const { bodies, parts } = this.#parts();
    checkCoefficient('linearDamping', linear);
    checkCoefficient('angularDamping', angular);
    for (const body of part === undefined ? bodies : [bodies[parts.resolve(part)]]) body.damping(linear, angular);
  }

  /** They act on whatever is limp, and start with no strength. */
  muscles(): Muscles {
    const rig = this.#parts();
    const { height } = this.#profile as RagdollProfile;
    this.#muscles ??= new Muscles(new Musculature(rig, this.presence, this.subject, height));
    return this.#muscles;
  }

  // The life cycle

  state(): RagdollState {
    return this.life.state();
  }

  /**
   * Goes limp with the motion that it had, and takes an impulse in the body nearest the point, by default its first.
   * It will settle once it rests or its time is up. Returns false unless it was alive.
   */
  start(impulse: Vec3Like = Vec3.ZERO, hitPoint?: Vec3Like): boolean {
    const rig = this.#parts();
    const blow = readVec3(impulse, 'impulse', MAX_PUSH);
    const point = hitPoint === undefined ? undefined : readVec3(hitPoint, 'hitPoint');
    if (!this.loosen()) return false;
    strike(this.world(), rig, blow, point ?? rig.bodies[0].toWorldPoint(localCenterOf(rig.bodies[0])));
    this.life.countUnder(this.#options.cap ?? this.presence.host.cap ?? RagdollCap.DEFAULT);
    return true;
  }

  /** Strikes the body nearest the point. Returns false unless that body is limp and simulated. */
  impulse(impulse: Vec3Like, point: Vec3Like): boolean {
    const rig = this.#parts();
    const [blow, at] = [readVec3(impulse, 'impulse', MAX_PUSH), readVec3(point, 'point')];
    return this.presence.isInWorld && strike(this.world(), rig, blow, at);
  }

  /** Freezes it as it is shown, and takes its bodies out of the world. Returns false unless it was falling. */
  settle(): boolean {
    this.#open();
    if (this.state() !== 'falling') return false;
    this.life.settle();
    return true;
  }

  /** Returns it to the animation, at once or by a blend of that many seconds. */
  reset(blendSeconds = 0): void {
    this.recover(this.#parts().bodies[0], blendSeconds);
  }

  /**
   * Makes a part limp, with all that hangs from it, while the rest goes on with the animation. With no part it is the
   * whole, which does not settle by itself. Returns false if it was limp already.
   */
  loosen(part?: PartReference): boolean {
    const rig = this.#parts();
    const root = part === undefined ? 0 : rig.parts.resolve(part);
    if (rig.isLimp[root]) return false;
    this.life.setLimp(
      rig,
      rig.parts.branchFrom(root).map((isIn, body) => isIn || rig.isLimp[body]),
    );
    return true;
  }

  /** Undoes `loosen`. Returns false if none of it was limp, or it hangs from something that is. */
  recover(part: PartReference, blendSeconds = 0): boolean {
    const rig = this.#parts();
    const root = rig.parts.resolve(part);
    const branch = rig.parts.branchFrom(root);
    checkNumber(blendSeconds, 'blendSeconds', 0);
    if (rig.isLimp[rig.parts.parents[root]] || !branch.some((isIn, body) => isIn && rig.isLimp[body])) return false;
    this.life.setLimp(
      rig,
      branch.map((isIn, body) => !isIn && rig.isLimp[body]),
      blendSeconds,
    );
    return true;
  }

  isLimp(part: PartReference): boolean {
    const rig = this.#parts();
    return rig.isLimp[rig.parts.resolve(part)];
  }

  /** Whether some of it is still easing back into the animation. */
  blending(): boolean {
    return this.life.isBlending();
  }

  /** True once its instance's physics has been disabled, or its world closed. */
  closed(): boolean {
    return this.#isClosed || this.world().closed();
  }

  /**
   * Poses the skeleton from the bodies. The tick loop does this; call it yourself after `RigidBodyWorld.stepAll`.
   * An alpha of 0 is the state before the last fixed step, and 1 the state after it.
   */
  writeBack(alpha = this.interpolationAlpha()): void {
    this.frames.writeBack(checkNumber(alpha, 'alpha', 0, 1));
  }

  /** @internal The same list for as long as they stay the same. */
  drivenBones(): readonly DrivenBone[] {
    return this.frames.drivenBones();
  }

  /** @internal */
  close(): void {
    if (this.#isClosed) return;
    this.world().core.native.checkNotBusy();
    this.#isClosed = true;
    this.life.close();
  }

  #rigOf(body: GenericRigidBody): Rig | undefined {
    return this.#rigs.find(({ bodies }) => bodies.includes(body));
  }

  #open(): void {
    if (this.#isClosed) throw new TumbleboneError('INVALID_STATE', "The ragdoll's physics has been disabled");
    this.world().core.native.open();
  }

  #parts(): ProfileRig {
    this.#open();
    if (this.profileRig !== null) return this.profileRig;
    const mend = 'Pass a profile, such as autoProfile(model), when enabling physics';
    throw new TumbleboneError('INVALID_STATE', `The ragdoll has only the model's own bodies, and no parts. ${mend}`);
  }
}
