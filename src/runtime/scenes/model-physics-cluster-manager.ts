import { NativeBox3D } from '../../../binding/native-box3d';
import { TumbleboneError } from '../../base/errors';
import { isWithin, readDirection, readVec3, type Vec3Like } from '../../base/math/vec3';
import type { PhysicsJoint } from '../../physics/joints/physics-joint';
import { MAX_COORDINATE } from '../../physics/limits';
import { type RayHit, readDistance } from '../../physics/queries/casts';
import type { QueryOptions } from '../../physics/queries/options';
import type { RagdollProfile } from '../../ragdoll/profile/profile';
import type { RagdollCap } from '../../ragdoll/ragdoll-cap';
import type { SkeletonRagdoll } from '../../ragdoll/skeleton-ragdoll';
import type { ModelInstance } from '../model-instance';
import { type ClusterOptions, readClusterOptions } from './cluster-options';
import { CLUSTER_REACH, isInReach } from './clusters';
import { FrameStepper } from './frame-stepper';
import { Membership } from './membership';
import type { AttachOptions, ModelPhysicsScene } from './model-physics-scene';
import { Regrouper } from './regrouper';
import { ScenePool } from './scene-pool';

/** Keeps models that are near each other in one scene, and those that are not in scenes of their own, anywhere. */
export class ModelPhysicsClusterManager {
  readonly #membership: Membership;
  readonly #pool: ScenePool;
  readonly #regrouper: Regrouper;
  readonly #stepper = new FrameStepper({
    beforeFrame: (seconds) => this.#regrouper.regroup(seconds),
    instances: () => [...this.#membership.members.keys()],
    has: (instance) => this.has(instance),
    worlds: () => {
      this.#membership.joints.restore();
      return this.#pool.list().flatMap((scene) => (scene.closed() ? [] : scene.world()));
    },
    afterStep: () => this.#membership.joints.restore(),
  });
  #isClosed = false;

  constructor(options: ClusterOptions = {}) {
    const settings = readClusterOptions(options);
    this.#membership = new Membership(settings.scene.cap);
    this.#pool = new ScenePool(settings, this.#membership);
    this.#regrouper = new Regrouper(settings, this.#membership, this.#pool);
  }

  /** One for all of its scenes. */
  cap(): RagdollCap {
    return this.#membership.cap;
  }

  /** As a scene's. Null when physics is unavailable. If it throws, nothing has changed. */
  attach(
    instance: ModelInstance,
    profile: RagdollProfile | null = null,
    options: AttachOptions = {},
  ): SkeletonRagdoll | null {
    this.#membership.memberOf(instance);
    this.#checkOpen();
    if (!NativeBox3D.available()) return null;
    return this.#regrouper.change(() => {
      const scene = this.#regrouper.sceneAt(instance.placement().position);
      try {
        return scene.attach(instance, profile, options);
      } finally {
        this.#pool.closeIfUnused(scene);
      }
    });
  }

  /** Returns it to animation, and removes its joints. Returns false if it is not here. */
  detach(instance: ModelInstance): boolean {
    const scene = this.#membership.memberOf(instance)?.scene;
    if (scene === undefined) return false;
    this.#regrouper.change(() => {
      scene.detach(instance);
      this.#pool.closeIfUnused(scene);
    });
    return true;
  }

  has(instance: ModelInstance): boolean {
    return this.#membership.memberOf(instance) !== null;
  }

  /** In the order of attaching. */
  instances(): ModelInstance[] {
    return [...this.#membership.members.keys()].filter((instance) => this.has(instance));
  }

  /** Ties a model to another, which then shares its scene, or to the world. Returns false if it is already here. */
  addJoint(joint: PhysicsJoint): boolean {
    this.#checkOpen();
    const { joints } = this.#membership;
    const [a, b] = this.#membership.ownersOf(joint, (_, owner) => owner !== null);
    if (joints.has(joint)) return false;
    const isAcrossScenes = a !== null && b !== null && a.scene !== b.scene;
    if (isAcrossScenes && !isInReach(a.position, b.position)) {
      throw new TumbleboneError('LIMIT_EXCEEDED', `Jointed models can be at most ${CLUSTER_REACH} m apart`);
    }
    joints.add(joint, [a, b]);
    try {
      if (isAcrossScenes) this.regroup();
    } catch (error) {
      joints.remove(joint);
      throw error;
    }
    return true;
  }

  /** Returns false if it is not here. */
  removeJoint(joint: PhysicsJoint): boolean {
    const isRemoved = this.#membership.joints.remove(joint);
    this.#membership.hasChanged ||= isRemoved;
    return isRemoved;
  }

  /** Those of `addJoint` that have not broken. */
  joints(): PhysicsJoint[] {
    return this.#membership.joints.list();
  }

  /** Oldest first. Any step can close some and open others. */
  scenes(): ModelPhysicsScene[] {
    this.#catchUp();
    return this.#pool.list().filter((scene) => !scene.closed());
  }

  /** Null if it is not here. */
  sceneOf(instance: ModelInstance): ModelPhysicsScene | null {
    this.#catchUp();
    return this.#membership.memberOf(instance)?.scene ?? null;
  }

  /** The nearest hit in the scenes within 100 km of the ray's origin. `ModelInstance.of(hit)` says whose body it is. */
  raycast(origin: Vec3Like, direction: Vec3Like, maximumDistance: number, options?: QueryOptions): RayHit | null {
    const from = readVec3(origin, 'origin');
    // So that a bad ray is refused even where there is no scene.
    readDirection(direction, 'direction');
    readDistance(maximumDistance);
    let nearest = null as RayHit | null;
    for (const scene of this.scenes()) {
      if (!isWithin(from.sub(scene.origin()), MAX_COORDINATE)) continue;
      const hit = scene.raycast(from, direction, maximumDistance, options);
      if (hit !== null && (nearest === null || hit.distance < nearest.distance)) nearest = hit;
    }
    return nearest;
  }

  /** Merges and splits scenes for where the models are now. Every step does so first. */
  regroup(): void {
    this.#checkOpen();
    this.#regrouper.regroup(0);
  }

  /** Regroups, and steps every scene as a scene's `step` does, with all their worlds together. */
  step(seconds: number): void {
    this.#checkOpen();
    this.#stepper.step(seconds);
  }

  /** The same, sampling each model's animation first. */
  evaluateFrame(partialTick: number, seconds: number): void {
    this.#checkOpen();
    this.#stepper.evaluateFrame(partialTick, seconds);
  }

  /** Returns its models to animation, and closes its scenes. Closing twice is harmless. */
  close(): void {
    this.#regrouper.change(() => {
      for (const scene of this.#pool.list()) scene.close();
      this.#pool.sweep();
      this.#isClosed = true;
    });
  }

  [Symbol.dispose](): void {
    this.close();
  }

  closed(): boolean {
    return this.#isClosed;
  }

  /** Regrouping waits until it can be seen, so that attaching a crowd does not regroup it once for each. */
  #catchUp(): void {
    if (this.#membership.hasChanged && !this.#regrouper.isBusy) this.#regrouper.regroup(0);
  }

  #checkOpen(): void {
    if (this.#isClosed) throw new TumbleboneError('WORLD_CLOSED', 'The cluster manager is closed');
  }
}
