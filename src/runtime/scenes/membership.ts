import { checkInstance } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import { type JointEnd, PhysicsJoint } from '../../physics/joints/physics-joint';
import type { RagdollProfile } from '../../ragdoll/profile/profile';
import { RagdollCap } from '../../ragdoll/ragdoll-cap';
import type { RagdollOptions } from '../../ragdoll/ragdoll-options';
import type { SkeletonRagdoll } from '../../ragdoll/skeleton-ragdoll';
import type { RagdollHost } from '../../ragdoll/world-presence';
import { ModelInstance } from '../model-instance';
import { Member } from './member';
import type { ModelPhysicsScene } from './model-physics-scene';
import { type Owners, SceneJoints } from './scene-joints';

/** The models of a scene, or of all of a manager's scenes, and the joints between them. */
export class Membership {
  readonly cap: RagdollCap;
  readonly joints = new SceneJoints();
  /** In the order of attaching. */
  readonly members = new Map<ModelInstance, Member>();
  /** Whether a model or a joint has come or gone since a manager last cleared this. */
  hasChanged = false;

  constructor(cap: RagdollCap = new RagdollCap()) {
    this.cap = checkInstance(cap, 'cap', RagdollCap);
  }

  /** One whose world was closed under it leaves when it is next looked for. */
  memberOf(instance: ModelInstance): Member | null {
    checkInstance(instance, 'instance', ModelInstance).getRagdoll();
    return this.members.get(instance) ?? null;
  }

  /** If it throws, nothing has changed. */
  attach(
    scene: ModelPhysicsScene,
    instance: ModelInstance,
    profile: RagdollProfile | null,
    options: RagdollOptions,
  ): SkeletonRagdoll {
    const ragdoll = instance.requirePhysics(profile, options, this.hostFor(scene, instance));
    const member = new Member(instance, ragdoll, scene);
    this.members.set(instance, member);
    scene.members.add(member);
    this.hasChanged = true;
    return ragdoll;
  }

  hostFor(scene: ModelPhysicsScene, instance: ModelInstance): RagdollHost {
    return { world: scene.world(), isShared: true, cap: this.cap, onClose: () => this.#forget(instance) };
  }

  /** Throws if either body is not allowed, or neither is a model's. */
  ownersOf(joint: PhysicsJoint, isAllowed: (end: JointEnd, owner: Member | null) => boolean): Owners {
    const { bodyA, bodyB } = checkInstance(joint, 'joint', PhysicsJoint);
    const ownerOf = (end: JointEnd, name: string): Member | null => {
      const instance = ModelInstance.of(end);
      const owner = instance && this.memberOf(instance);
      if (end === null || isAllowed(end, owner)) return owner;
      throw new TumbleboneError('INVALID_ARGUMENT', `${name} is outside: attach its model first`);
    };
    const owners = [ownerOf(bodyA, 'bodyA'), ownerOf(bodyB, 'bodyB')] as const;
    if (owners[0] !== null || owners[1] !== null) return owners;
    throw new TumbleboneError('INVALID_ARGUMENT', 'The joint holds no model; add it to the world instead');
  }

  #forget(instance: ModelInstance): void {
    const member = this.members.get(instance);
    if (member === undefined) return;
    this.members.delete(instance);
    member.scene.members.delete(member);
    member.slot = -1;
    this.joints.removeJointsOf(member);
    this.hasChanged = true;
  }
}
