import { NativeBox3D } from '../../binding/native-box3d';
import type { PoseDriver } from '../animation/pose-driver';
import { checkInstance, checkMethod, checkNumber } from '../base/checks';
import { Frame } from '../base/math/frame';
import { Quat, type QuatLike, readQuat } from '../base/math/quat';
import { readVec3, type Vec3Like } from '../base/math/vec3';
import { EntityState, type PoseEntity } from '../ik/entity';
import type { PoseLayer } from '../ik/modifiers/pose-layer';
import type { Mesh } from '../model/meshes/mesh';
import { skinMesh } from '../model/meshes/skinning';
import { Model } from '../model/model';
import type { SkeletonPose } from '../model/skeleton-pose';
import type { GenericRigidBody } from '../physics/generic-rigid-body';
import type { RayHit } from '../physics/queries/casts';
import type { RagdollProfile } from '../ragdoll/profile/profile';
import type { RagdollOptions } from '../ragdoll/ragdoll-options';
import { SkeletonRagdoll } from '../ragdoll/skeleton-ragdoll';
import type { PoseOwner, Travel } from '../ragdoll/subject';
import type { RagdollHost } from '../ragdoll/world-presence';
import { ModelPosing } from './model-posing';
import { RagdollSubject } from './ragdoll-subject';
import { SkeletonInstance } from './skeleton-instance';
import type { AnchorAttachment } from './tick/anchor-module';
import { ModelTickLoop } from './tick/model-tick-loop';
import { STANDING_STILL, TravelTracker } from './travel-tracker';

const AT_THE_ORIGIN: PoseEntity = Object.freeze({});

/** In metres. Doubles still tell a tenth of a micrometre apart there. */
const MAX_PLACEMENT = 1e9;

const instances = new WeakMap<SkeletonRagdoll, ModelInstance>();

/** One posed copy of a shared model. */
export class ModelInstance {
  readonly #model: Model;
  readonly #skeleton: SkeletonInstance;
  readonly #tickLoop = new ModelTickLoop(this);
  #posing: ModelPosing | null = null;
  #driver: PoseDriver | null = null;
  #isSampled = true;
  #ragdoll: SkeletonRagdoll | null = null;
  #subject: RagdollSubject | null = null;
  #travelTracker: TravelTracker | null = null;

  constructor(model: Model) {
    this.#model = checkInstance(model, 'model', Model);
    this.#skeleton = new SkeletonInstance(model);
  }

  /** The instance whose ragdoll has that body, or the body that a ray hit. Null if there is none. */
  static of(source: GenericRigidBody | RayHit | null): ModelInstance | null {
    const ragdoll = SkeletonRagdoll.of(source);
    return (ragdoll && instances.get(ragdoll)) ?? null;
  }

  getModel(): Model {
    return this.#model;
  }

  getSkeleton(): SkeletonInstance {
    return this.#skeleton;
  }

  getTickLoop(): ModelTickLoop {
    return this.#tickLoop;
  }

  getPosing(): ModelPosing {
    this.#posing ??= new ModelPosing(this);
    return this.#posing;
  }

  /** Its pose modifiers, and the entity and the ground that they see. */
  getPoseLayer(): PoseLayer {
    return this.#skeleton.ikRig().layer;
  }

  getPoseDriver(): PoseDriver | null {
    return this.#driver;
  }

  /** Replaces the driver. The next sample restores whatever the last one drove. */
  setPoseDriver(driver: PoseDriver | null): void {
    if (driver !== null) checkMethod(checkMethod(driver, 'driver', 'tick'), 'driver', 'sample');
    if (driver !== null || this.#driver !== null) this.#isSampled = false;
    this.#driver = driver;
  }

  /** @internal Gives another instance a driver, in whichever roles it has here. */
  handOver(driver: PoseDriver, successor: ModelInstance): void {
    if (this.#driver === driver) {
      this.setPoseDriver(null);
      successor.setPoseDriver(driver);
    }
    if (this.#posing === driver) {
      const posing = this.#posing;
      this.#posing = null;
      successor.#posing = posing;
    }
  }

  /**
   * Where the model's origin is in the world, in double precision. It replaces the position and the turn of the pose
   * layer's entity. A falling ragdoll stays where it is in the world, and its pose is given from the new place.
   */
  place(position: Vec3Like, rotation: QuatLike = Quat.IDENTITY): void {
    const placed = {
      position: readVec3(position, 'position', MAX_PLACEMENT),
      rotation: readQuat(rotation, 'rotation'),
    };
    this.getPoseLayer().setEntity({ ...this.entity(), bodyYaw: 0, ...placed });
  }

  placement(): Frame {
    const { position, rotation } = new EntityState().read(this.entity());
    return new Frame(position, rotation);
  }

  /** What its ragdoll's profile says, or else the scale of its entity. */
  metresPerUnit(): number {
    return this.getRagdoll()?.profile()?.metresPerUnit ?? this.entity().scale ?? 1;
  }

  /** Null while physics is off, or once the ragdoll's world has been closed. */
  getRagdoll(): SkeletonRagdoll | null {
    if (this.#ragdoll?.closed()) this.disablePhysics();
    return this.#ragdoll;
  }

  /**
   * Goes limp from the current pose, keeping its motion, unless it is to stay `alive`. With no profile, it simulates the
   * model's own bodies, such as an MMD model's hair. It replaces any earlier ragdoll. Null when physics is unavailable.
   */
  enablePhysics(profile: RagdollProfile | null = null, options: RagdollOptions = {}): SkeletonRagdoll | null {
    return NativeBox3D.available() ? this.requirePhysics(profile, options) : null;
  }

  /** @internal With no host it gets a world of its own. If it throws, nothing has changed. */
  requirePhysics(profile: RagdollProfile | null, options: RagdollOptions, host?: RagdollHost): SkeletonRagdoll {
    const earlier = this.getRagdoll();
    if (this.poseOwner() === 'animation') this.catchUp();
    this.#skeleton.updateWorld();
    const subject = this.#subject ?? new RagdollSubject(this);
    const ragdoll = new SkeletonRagdoll(subject, profile, options, host);
    this.#ragdoll = ragdoll;
    this.#subject = subject;
    instances.set(ragdoll, this);
    earlier?.close();
    ragdoll.life.arrange();
    return ragdoll;
  }

  /** Frees the ragdoll. The pose stays as it is until a clip is sampled. */
  disablePhysics(): void {
    const ragdoll = this.#ragdoll;
    if (ragdoll === null) return;
    ragdoll.world().core.native.checkNotBusy();
    // The next sample stands the body up at once, which would whip its hair.
    if (this.#driver !== null && this.#subject?.owner !== 'animation') this.#skeleton.resetSprings();
    this.#subject?.letGo();
    this.#ragdoll = this.#subject = null;
    ragdoll.close();
  }

  /**
   * The bones after animation and IK, and before physics: without physics, the skeleton itself. It is cached while the
   * sample, the pending transforms and the IK targets stay the same. Do not change it.
   */
  evaluateAnimationTarget(): SkeletonPose {
    return this.getRagdoll()?.subject.animationTarget() ?? this.#skeleton;
  }

  [Symbol.dispose](): void {
    this.disablePhysics();
  }

  /** Advances the driver's clock. */
  animate(seconds: number): void {
    checkNumber(seconds, 'seconds', 0);
    if (this.#driver === null) return;
    this.#isSampled = false;
    this.#driver.tick(seconds);
  }

  /** Writes the driver's pose at `partialTick` of the way through the last `animate`. What physics holds, it keeps. */
  sample(partialTick = 1): void {
    checkNumber(partialTick, 'partialTick', 0, 1);
    // A settled ragdoll costs nothing. It catches up when it is reset.
    if (this.poseOwner() !== 'nobody') this.#sample(partialTick);
  }

  /** Runs the whole tick loop. */
  tick(seconds: number): void {
    this.#tickLoop.tick(seconds);
  }

  /** The same as `tick`: physics is one of the loop's slots. */
  simulatePhysics(seconds: number): void {
    this.tick(seconds);
  }

  evaluatePhysicsFrame(partialTick: number, seconds: number): void {
    checkNumber(seconds, 'seconds', 0);
    this.sample(partialTick);
    this.tick(seconds);
  }

  /** One attribute of one of the model's meshes, morphed and skinned as it is now. Null if the mesh lacks it. */
  skinMesh(mesh: Mesh, attribute?: 'POSITION', out?: Float32Array): Float32Array;
  skinMesh(mesh: Mesh, attribute: string, out?: Float32Array): Float32Array | null;
  skinMesh(mesh: Mesh, attribute = 'POSITION', out?: Float32Array): Float32Array | null {
    return skinMesh(mesh, this.#skeleton, attribute, out);
  }

  /** In model space, in the file's units. Null if there is no such anchor. */
  anchorTransform(anchor: string): Frame | null {
    return this.#skeleton.anchorTransform(anchor);
  }

  attachToAnchor(anchor: string, attachment: AnchorAttachment): AnchorAttachment {
    this.#tickLoop.anchors.attach(anchor, attachment);
    return attachment;
  }

  detachFromAnchor(anchor: string, attachment: AnchorAttachment): boolean {
    return this.#tickLoop.anchors.detach(anchor, attachment);
  }

  /** @internal */
  poseOwner(): PoseOwner {
    return this.getRagdoll() === null ? 'animation' : (this.#subject as RagdollSubject).owner;
  }

  /** @internal Sampling only if the clock has moved leaves IK and the caller's own changes in the pose. */
  catchUp(): void {
    if (!this.#isSampled || this.#driver?.isBehind?.()) this.#sample(1);
    if (this.poseOwner() === 'animation') this.#skeleton.activeIkRig()?.catchUp();
  }

  /** @internal */
  entity(): PoseEntity {
    return this.#skeleton.activeIkRig()?.context.entity ?? AT_THE_ORIGIN;
  }

  /** @internal */
  trackTravel(seconds: number): void {
    const entity = this.entity();
    if (this.#travelTracker !== null) this.#travelTracker.tick(entity, seconds);
    else if (entity.position !== undefined) this.#travelTracker = new TravelTracker(entity);
  }

  /** @internal */
  travel(): Travel {
    return this.#travelTracker?.travel() ?? STANDING_STILL;
  }

  #sample(partialTick: number): void {
    const skeleton = this.#skeleton;
    if (this.#driver === null && this.#isSampled && !skeleton.hasTransientWrites) return;
    const ragdoll = this.#ragdoll;
    const target = this.#subject?.target;
    if (ragdoll !== null && target?.postponeSample(this.#driver, partialTick, ragdoll.life.freeBones())) {
      this.#isSampled = true;
      return;
    }
    const wasEvaluating = skeleton.isEvaluating;
    target?.beforeSample();
    skeleton.clearSample();
    skeleton.isEvaluating = true;
    try {
      this.#driver?.sample(partialTick, skeleton);
    } finally {
      skeleton.isEvaluating = wasEvaluating;
      if (ragdoll !== null) target?.afterSample(ragdoll.life);
    }
    this.#isSampled = true;
  }
}
