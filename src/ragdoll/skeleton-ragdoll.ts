import type { EngineOptions } from '../../binding/choose-engine';
import { checkNumber, checkObject } from '../base/checks';
import { readVec3, Vec3, type Vec3Like } from '../base/vec3';
import type { Bone } from '../model/skeleton';
import type { SkeletonPose } from '../model/skeleton-pose';
import type { GenericRigidBody } from '../physics/generic-rigid-body';
import type { PhysicsJoint } from '../physics/joints/physics-joint';
import { MAX_COORDINATE } from '../physics/limits';
import { RigidBodyWorld } from '../physics/rigid-body-world';
import type { StaticCollider } from '../physics/static-collider';
import { checkProfile } from './check-profile';
import { makeBody, type RecentMotion } from './make-body';
import type { RagdollProfile } from './profile';
import { seatJoint } from './seat-joint';
import { ShownPose } from './shown-pose';
import { Writeback } from './writeback';

export interface RagdollOptions extends EngineOptions {
  /** Shifts every body at release, in metres. */
  readonly offset?: Vec3Like;
}

/** Finer and stiffer than a bare world's, so that knees hold their limits under the whole body's weight. */
const SUBSTEP_COUNT = 6;
const JOINT_HERTZ = 180;
const JOINT_DAMPING_RATIO = 2;

/** A skeleton's bodies and joints, in a world of their own, in metres. `ModelInstance.enablePhysics` makes one. */
export class SkeletonRagdoll {
  /** @internal */
  readonly writeback: Writeback;
  readonly #pose: SkeletonPose;
  readonly #world: RigidBodyWorld;
  readonly #bones: readonly Bone[];
  readonly #bodies: readonly GenericRigidBody[];
  readonly #joints: readonly PhysicsJoint[];
  readonly #shown: ShownPose;

  /** @internal */
  constructor(pose: SkeletonPose, profile: RagdollProfile, motion: RecentMotion | null, options: RagdollOptions) {
    const { skeleton } = pose;
    checkProfile(profile, skeleton);
    const offset = readVec3(checkObject(options, 'options').offset ?? Vec3.ZERO, 'offset', MAX_COORDINATE);
    const { metresPerUnit, bodies: parts } = profile;
    const indexOf = (bone: string | undefined): number => parts.findIndex((part) => part.bone === bone);
    const bones = parts.map((part) => skeleton.resolve(part.bone));
    const bodies = parts.map((part) => makeBody(part, { pose, motion, metresPerUnit, offset }));

    this.#pose = pose;
    this.#bones = bones;
    this.#bodies = Object.freeze(bodies);
    this.#joints = Object.freeze(
      parts.flatMap(({ joint }, i) => (joint ? [seatJoint(joint, bodies[indexOf(joint.parent)], bodies[i])] : [])),
    );
    this.#shown = new ShownPose(bodies, this.#joints);
    const links = parts.map(({ followers, joint }, i) => ({
      bone: bones[i],
      followers: followers.map((name) => skeleton.resolve(name)),
      parent: indexOf(joint?.parent),
      frame: pose.frameInMetres(bones[i], metresPerUnit),
    }));
    this.writeback = new Writeback(links, pose, metresPerUnit);

    this.#world = new RigidBodyWorld(bodies, this.#joints, SUBSTEP_COUNT, options);
    this.#world.setConstraintTuning(JOINT_HERTZ, JOINT_DAMPING_RATIO);
    if (!profile.selfCollision) this.#world.setSelfCollisionsEnabled(false);
    for (const [i, { ignores }] of parts.entries()) {
      for (const other of ignores.map(indexOf))
        if (other >= 0 && other !== i) this.#world.excludePair(bodies[i], bodies[other]);
    }
    this.#world.core.participants.add(this.#shown);
  }

  /** For terrain, props, forces and tuning. It starts with no ground. */
  world(): RigidBodyWorld {
    return this.#world;
  }

  /** In the profile's order. A body's origin and axes are its bone's. */
  bodies(): readonly GenericRigidBody[] {
    return this.#bodies;
  }

  /** Joint i holds body i + 1 to its parent. */
  joints(): readonly PhysicsJoint[] {
    return this.#joints;
  }

  /** By index, bone or bone name. Null if there is no such body. */
  body(which: number | Bone | string): GenericRigidBody | null {
    const index =
      typeof which === 'number' ? which : this.#bones.findIndex((bone) => bone === which || bone.name === which);
    return this.#bodies[index] ?? null;
  }

  addGroundPlane(y?: number, friction?: number, restitution?: number): StaticCollider {
    return this.#world.addGroundPlane(y, friction, restitution);
  }

  applyImpulse(body: GenericRigidBody, impulse: Vec3Like, worldPoint?: Vec3Like): boolean {
    return this.#world.applyImpulse(body, impulse, worldPoint);
  }

  sleeping(): boolean {
    return this.#world.sleeping();
  }

  /**
   * Poses the skeleton from the bodies. The tick loop does this; call it yourself after `RigidBodyWorld.stepAll`.
   * An alpha of 0 is the state before the last fixed step, and 1 the state after it.
   */
  writeBack(alpha = this.#world.interpolationAlpha()): void {
    this.#shown.update(checkNumber(alpha, 'alpha', 0, 1));
    this.writeback.apply(this.#pose, this.#shown.position, this.#shown.rotations);
  }
}
