import { NativeBox3D } from '../../binding/native-box3d';
import type { PoseDriver } from '../animation/pose-driver';
import { checkInstance, checkMethod, checkNumber } from '../base/checks';
import type { Frame } from '../base/frame';
import type { PoseLayer } from '../ik/pose-layer';
import type { Mesh } from '../model/mesh';
import { Model } from '../model/model';
import { SkeletonPose } from '../model/skeleton-pose';
import { skinMesh } from '../model/skinning';
import type { RecentMotion } from '../ragdoll/make-body';
import type { RagdollProfile } from '../ragdoll/profile';
import { type RagdollOptions, SkeletonRagdoll } from '../ragdoll/skeleton-ragdoll';
import type { AnchorAttachment } from './anchor-module';
import { AnimationTarget } from './animation-target';
import { ModelPosing } from './model-posing';
import { ModelTickLoop } from './model-tick-loop';
import { SkeletonInstance } from './skeleton-instance';

interface Physics {
  readonly ragdoll: SkeletonRagdoll;
  readonly target: AnimationTarget;
}

/** One posed copy of a shared model. */
export class ModelInstance {
  readonly #model: Model;
  readonly #skeleton: SkeletonInstance;
  readonly #tickLoop = new ModelTickLoop(this);
  #posing: ModelPosing | null = null;
  #driver: PoseDriver | null = null;
  #isSampled = true;
  #physics: Physics | null = null;

  constructor(model: Model) {
    this.#model = checkInstance(model, 'model', Model);
    this.#skeleton = new SkeletonInstance(model);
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
  handOver(driver: PoseDriver, heir: ModelInstance): void {
    if (this.#driver === driver) {
      this.setPoseDriver(null);
      heir.setPoseDriver(driver);
    }
    if (this.#posing === driver) [this.#posing, heir.#posing] = [null, this.#posing];
  }

  /** Null while physics is off, or once the ragdoll's world has been closed. */
  getRagdoll(): SkeletonRagdoll | null {
    return this.#livePhysics()?.ragdoll ?? null;
  }

  /**
   * Goes limp from the current pose, keeping the motion of a playing clip. It replaces any earlier ragdoll.
   * Returns null when physics is unavailable.
   */
  enablePhysics(profile: RagdollProfile, options: RagdollOptions = {}): SkeletonRagdoll | null {
    return NativeBox3D.available() ? this.requirePhysics(profile, options) : null;
  }

  /** @internal */
  requirePhysics(profile: RagdollProfile, options: RagdollOptions): SkeletonRagdoll {
    const isAnimated = this.getRagdoll() === null;
    // Sampling only if the clock has moved leaves IK and the caller's own changes in the pose.
    if (isAnimated && (!this.#isSampled || this.#driver?.isBehind?.())) this.sample();
    this.#skeleton.updateWorld();
    const ragdoll = new SkeletonRagdoll(this.#skeleton, profile, isAnimated ? this.#recentMotion() : null, options);
    const target = this.#livePhysics()?.target ?? new AnimationTarget(this.#skeleton);
    this.disablePhysics();
    this.#physics = { ragdoll, target };
    this.#skeleton.animated = target.input;
    return ragdoll;
  }

  /** Frees the ragdoll. The pose stays as it is until a clip is sampled. */
  disablePhysics(): void {
    if (this.#physics === null) return;
    this.#physics.ragdoll.world().close();
    // The next sample stands the body up at once, which would whip its hair.
    if (this.#driver !== null) this.#skeleton.resetSprings();
    this.#physics = this.#skeleton.animated = null;
  }

  /**
   * The bones after animation and IK, and before physics: without physics, the skeleton itself. It is cached while the
   * sample, the pending transforms and the IK targets stay the same. Do not change it.
   */
  evaluateAnimationTarget(): SkeletonPose {
    return this.#livePhysics()?.target.evaluate() ?? this.#skeleton;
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
    const skeleton = this.#skeleton;
    if (this.#driver === null && this.#isSampled && !skeleton.hasPassingWrites) return;
    const physics = this.#livePhysics();
    const wasEvaluating = skeleton.isEvaluating;
    physics?.target.beforeSample();
    skeleton.clearSample();
    skeleton.isEvaluating = true;
    try {
      this.#driver?.sample(partialTick, skeleton);
    } finally {
      skeleton.isEvaluating = wasEvaluating;
      physics?.target.afterSample(physics.ragdoll.writeback);
    }
    this.#isSampled = true;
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

  #livePhysics(): Physics | null {
    return this.#physics?.ragdoll.world().closed() ? null : this.#physics;
  }

  #recentMotion(): RecentMotion | null {
    const motion = this.#driver?.recentMotion?.() ?? null;
    if (motion === null) return null;
    const [before, after] = [new SkeletonPose(this.#model), new SkeletonPose(this.#model)];
    motion.sample(0, before);
    motion.sample(1, after);
    return { before, after, seconds: motion.seconds };
  }
}
