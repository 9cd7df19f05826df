import { NativeBox3D } from '../../binding/native-box3d';
import { checkInstance, checkNumber } from '../base/checks';
import type { Frame } from '../base/frame';
import { Model } from '../model/model';
import type { RagdollProfile } from '../ragdoll/profile';
import { type RagdollOptions, SkeletonRagdoll } from '../ragdoll/skeleton-ragdoll';
import { ModelPosing } from './model-posing';
import { ModelTickLoop } from './model-tick-loop';
import { SkeletonInstance } from './skeleton-instance';
import { type AnchorAttachment, AnchorModule } from './slot-modules';

/** One posed copy of a shared model. */
export class ModelInstance {
  readonly #model: Model;
  readonly #skeleton: SkeletonInstance;
  readonly #tickLoop = new ModelTickLoop(this);
  #posing: ModelPosing | null = null;
  #ragdoll: SkeletonRagdoll | null = null;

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

  /** Null while physics is off, or once the ragdoll's world has been closed. */
  getRagdoll(): SkeletonRagdoll | null {
    return this.#ragdoll?.world().closed() ? null : this.#ragdoll;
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
    const posing = this.getRagdoll() === null ? this.#posing : null;
    posing?.catchUp();
    this.#skeleton.updateWorld();
    const ragdoll = new SkeletonRagdoll(this.#skeleton, profile, posing?.recentMotion() ?? null, options);
    this.disablePhysics();
    this.#ragdoll = ragdoll;
    return ragdoll;
  }

  /** Frees the ragdoll. The pose stays as it is until a clip is sampled. */
  disablePhysics(): void {
    this.#ragdoll?.world().close();
    this.#ragdoll = null;
  }

  [Symbol.dispose](): void {
    this.disablePhysics();
  }

  /** Advances the animation's clock. */
  animate(seconds: number): void {
    this.getPosing().tick(seconds);
  }

  /** Writes the animation's pose at `partialTick` of the way through the last `animate`. */
  sample(partialTick = 1): void {
    this.getPosing().sample(partialTick);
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

  /** In model space, in the file's units. Null if there is no such anchor. */
  anchorTransform(anchor: string): Frame | null {
    return AnchorModule.transformOf(this, anchor);
  }

  attachToAnchor(anchor: string, attachment: AnchorAttachment): AnchorAttachment {
    this.#tickLoop.anchors.attach(anchor, attachment);
    return attachment;
  }

  detachFromAnchor(anchor: string, attachment: AnchorAttachment): boolean {
    return this.#tickLoop.anchors.detach(anchor, attachment);
  }
}
