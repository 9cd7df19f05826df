import { requireAddon } from '../../../binding/load';
import { checkKeys } from '../../base/choices';
import { TumbleboneError } from '../../base/errors';
import { Vec3, type Vec3Like } from '../../base/math/vec3';
import { ControllableWorld } from '../../physics/facade/controllable-world';
import type { PhysicsJoint } from '../../physics/joints/physics-joint';
import { Origin } from '../../physics/origin';
import { RigidBodyWorld } from '../../physics/rigid-body-world';
import type { WorldOptions } from '../../physics/world/options';
import type { WorldCore } from '../../physics/world/world-core';
import { snapPlace } from '../../ragdoll/placement';
import type { RagdollProfile } from '../../ragdoll/profile/profile';
import { RAGDOLL_TUNING } from '../../ragdoll/profile/settings';
import type { RagdollCap } from '../../ragdoll/ragdoll-cap';
import { ATTACH_KEYS, type RagdollOptions } from '../../ragdoll/ragdoll-options';
import type { SkeletonRagdoll } from '../../ragdoll/skeleton-ragdoll';
import type { ModelInstance } from '../model-instance';
import { FrameStepper } from './frame-stepper';
import type { Member } from './member';
import { Membership } from './membership';

export interface SceneOptions extends Omit<WorldOptions, 'origin' | 'substepCount'> {
  /** What `start` counts its ragdolls under; by default a new one. */
  readonly cap?: RagdollCap;
}

export const SCENE_KEYS = ['engine', 'simd', 'hertz', 'threads', 'contactEvents', 'historyLength', 'cap'] as const;

/** The engine is the scene's. */
export type AttachOptions = Omit<RagdollOptions, 'engine' | 'simd'>;

/** One world in which several models collide. Its settings and its terrain are shared. */
export class ModelPhysicsScene extends ControllableWorld {
  static readonly DEFAULT_SUBSTEP_COUNT = 8;

  /** @internal */
  readonly members = new Set<Member>();
  /** @internal A manager gives all of its scenes one. */
  membership: Membership;
  readonly #origin: Vec3;
  readonly #world: RigidBodyWorld | null;
  readonly #stepper = new FrameStepper({
    instances: () => this.instances(),
    has: (instance) => this.has(instance),
    worlds: () => {
      this.membership.joints.restore();
      return this.#world === null || this.closed() ? [] : [this.#world];
    },
    afterStep: () => this.membership.joints.restore(),
  });
  #isClosed = false;

  /** It reaches 100 km from its origin, and is most precise near it. Without physics, `attach` returns null. */
  constructor(
    origin: Vec3Like = Vec3.ZERO,
    substepCount: number = ModelPhysicsScene.DEFAULT_SUBSTEP_COUNT,
    options: SceneOptions = {},
  ) {
    super();
    this.#origin = snapPlace(Origin.at(origin).point);
    const { cap, ...worldOptions } = checkKeys(options, 'options', SCENE_KEYS);
    this.membership = new Membership(cap);
    this.#world = RigidBodyWorld.create({ ...worldOptions, origin: this.#origin, substepCount });
    this.#world?.setConstraintTuning(RAGDOLL_TUNING.constraintHertz, RAGDOLL_TUNING.constraintDampingRatio);
    this.#world?.core.participants.bookmarkers.add({ bookmark: () => this.membership.joints.bookmark(this) });
  }

  /** For terrain, props and queries. Throws when physics is unavailable. */
  world(): RigidBodyWorld {
    if (this.#world === null) requireAddon();
    return this.#world as RigidBodyWorld;
  }

  /** @internal */
  get core(): WorldCore {
    return this.world().core;
  }

  /** As it was given, to the nearest 2⁻¹⁶ m. */
  origin(out = new Vec3()): Vec3 {
    return out.set(...this.#origin.toArray());
  }

  cap(): RagdollCap {
    return this.membership.cap;
  }

  /**
   * As `instance.enablePhysics`, but in this scene's world, at the instance's place. It replaces any earlier ragdoll,
   * here or elsewhere. If it throws, nothing has changed.
   */
  attach(
    instance: ModelInstance,
    profile: RagdollProfile | null = null,
    options: AttachOptions = {},
  ): SkeletonRagdoll | null {
    this.membership.memberOf(instance);
    checkKeys(options, 'options', ATTACH_KEYS);
    this.#checkOpen();
    return this.#world === null ? null : this.membership.attach(this, instance, profile, options);
  }

  /** Returns it to animation, and removes its joints. Returns false if it is not here. */
  detach(instance: ModelInstance): boolean {
    if (!this.has(instance)) return false;
    instance.disablePhysics();
    return true;
  }

  has(instance: ModelInstance): boolean {
    return this.membership.memberOf(instance)?.scene === this;
  }

  /** In the order in which they came. */
  instances(): ModelInstance[] {
    return this.closed() ? [] : Array.from(this.members, ({ instance }) => instance);
  }

  /**
   * Ties a model to another, to a prop in this world, or to the world. Returns false if it is already here. While a
   * model is disabled or settled, its joints wait for it.
   */
  addJoint(joint: PhysicsJoint): boolean {
    this.#checkOpen();
    const { membership } = this;
    const owners = membership.ownersOf(joint, (end, owner) =>
      owner ? owner.scene === this : end?.link?.world === this.core.native,
    );
    if (membership.joints.has(joint)) return false;
    membership.joints.add(joint, owners);
    return true;
  }

  /** Returns false if it is not here. */
  removeJoint(joint: PhysicsJoint): boolean {
    return this.membership.joints.isIn(joint, this) && this.membership.joints.remove(joint);
  }

  /** Those of `addJoint` that have not broken. */
  joints(): PhysicsJoint[] {
    const { joints } = this.membership;
    return joints.list().filter((joint) => joints.isIn(joint, this));
  }

  wake(): void {
    this.world().wake();
  }

  /** Ticks every model up to its physics slot, steps the world once, and finishes every tick. */
  step(seconds: number): void {
    this.#checkOpen();
    this.#stepper.step(seconds);
  }

  /** The same, sampling each model's animation first. */
  evaluateFrame(partialTick: number, seconds: number): void {
    this.#checkOpen();
    this.#stepper.evaluateFrame(partialTick, seconds);
  }

  /** Returns its models to animation, and frees the world. Closing twice is harmless. */
  close(): void {
    const environment = this.closed() ? null : this.#world?.collisionEnvironment();
    for (const { instance } of this.members) instance.disablePhysics();
    this.#isClosed = true;
    try {
      if (environment) this.setCollisionEnvironment(null);
    } finally {
      this.#world?.close();
    }
  }

  [Symbol.dispose](): void {
    this.close();
  }

  closed(): boolean {
    return this.#isClosed || this.#world?.closed() === true;
  }

  #checkOpen(): void {
    if (this.closed()) throw new TumbleboneError('WORLD_CLOSED', 'The scene is closed');
  }
}
