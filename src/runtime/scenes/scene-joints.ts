import type { PhysicsJoint } from '../../physics/joints/physics-joint';
import type { BodyLink } from '../../physics/world/native-world';
import type { Recall } from '../../physics/world/participants';
import type { Member } from './member';
import type { ModelPhysicsScene } from './model-physics-scene';

/** Null for an end that is the world, or a prop. */
export type Owners = readonly [Member | null, Member | null];

interface TrackedJoint {
  readonly owners: Owners;
  /** Of its bodies, when it was last seen in a world. A body gets a new one each time that it enters a world. */
  linkA: BodyLink | null | undefined;
  linkB: BodyLink | null | undefined;
}

/** The joints that callers have tied to models. A joint leaves a world with either body, and here it waits to return. */
export class SceneJoints {
  readonly #tracked = new Map<PhysicsJoint, TrackedJoint>();

  list(): PhysicsJoint[] {
    this.restore();
    return [...this.#tracked.keys()];
  }

  has(joint: PhysicsJoint): boolean {
    const tracked = this.#tracked.get(joint);
    if (tracked !== undefined) this.#restore(joint, tracked);
    return this.#tracked.has(joint);
  }

  isIn(joint: PhysicsJoint, scene: ModelPhysicsScene): boolean {
    const tracked = this.#tracked.get(joint);
    return tracked !== undefined && sceneOf(tracked) === scene;
  }

  /** It enters the world at once, unless a body is not there yet. */
  add(joint: PhysicsJoint, owners: Owners): void {
    const tracked = {
      owners,
      linkA: owners[0] ? undefined : joint.bodyA?.link,
      linkB: owners[1] ? undefined : joint.bodyB?.link,
    };
    this.#enter(joint, tracked);
    this.#tracked.set(joint, tracked);
  }

  remove(joint: PhysicsJoint): boolean {
    if (!this.has(joint)) return false;
    const scene = sceneOf(this.#tracked.get(joint) as TrackedJoint);
    if (joint.link !== null) scene.world().remove(joint);
    return this.#tracked.delete(joint);
  }

  /** For one whose bodies have gone for good. */
  removeJointsOf(member: Member): void {
    for (const [joint, { owners }] of this.#tracked) if (owners.includes(member)) this.#tracked.delete(joint);
  }

  /** Joints added in that scene since are forgotten, and those that have gone return. */
  bookmark(scene: ModelPhysicsScene): Recall {
    const trackedHere = (): [PhysicsJoint, TrackedJoint][] =>
      [...this.#tracked].filter(([, tracked]) => sceneOf(tracked) === scene);
    const saved = trackedHere().map(([joint, tracked]) => [joint, { ...tracked }] as const);
    const isHere = (owner: Member | null): boolean => owner === null || scene.members.has(owner);
    return () => {
      for (const [joint] of trackedHere()) this.#tracked.delete(joint);
      for (const [joint, tracked] of saved) if (tracked.owners.every(isHere)) this.#tracked.set(joint, { ...tracked });
      return false;
    };
  }

  *pairs(): Generator<readonly [Member, Member]> {
    for (const { owners } of this.#tracked.values()) if (owners[0] && owners[1]) yield owners as [Member, Member];
  }

  /** Brings back those whose bodies have returned, and forgets those that broke or were removed. */
  restore(): void {
    for (const [joint, tracked] of this.#tracked) this.#restore(joint, tracked);
  }

  #restore(joint: PhysicsJoint, tracked: TrackedJoint): void {
    const { owners } = tracked;
    const hasMovedA = joint.bodyA?.link !== tracked.linkA;
    const hasMovedB = joint.bodyB?.link !== tracked.linkB;
    const hasLostProp = (hasMovedA && owners[0] === null) || (hasMovedB && owners[1] === null);
    if (joint.link === null && (hasLostProp || !(hasMovedA || hasMovedB))) this.#tracked.delete(joint);
    else this.#enter(joint, tracked);
  }

  #enter(joint: PhysicsJoint, tracked: TrackedJoint): void {
    const { bodyA, bodyB } = joint;
    const { world, native } = sceneOf(tracked).core;
    if ((bodyA !== null && bodyA.link?.world !== native) || (bodyB !== null && bodyB.link?.world !== native)) return;
    if (joint.link === null) world.add(joint);
    tracked.linkA = bodyA?.link;
    tracked.linkB = bodyB?.link;
  }
}

function sceneOf({ owners }: TrackedJoint): ModelPhysicsScene {
  return ((owners[0] ?? owners[1]) as Member).scene;
}
