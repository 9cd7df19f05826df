import type { PhysicsJoint } from '../../physics/joints/physics-joint';
import type { BodyLink } from '../../physics/world/native-world';
import type { Recall } from '../../physics/world/participants';
import type { Member } from './member';
import type { ModelPhysicsScene } from './model-physics-scene';

/** Null for an end that is the world, or a prop. */
export type Owners = readonly [Member | null, Member | null];

interface Tie {
  readonly owners: Owners;
  /** Of its bodies, when it was last seen in a world. A body gets a new one each time that it enters a world. */
  linkA: BodyLink | null | undefined;
  linkB: BodyLink | null | undefined;
}

/** The joints that callers have tied to models. A joint leaves a world with either body, and here it waits to return. */
export class SceneJoints {
  readonly #ties = new Map<PhysicsJoint, Tie>();

  list(): PhysicsJoint[] {
    this.restore();
    return [...this.#ties.keys()];
  }

  has(joint: PhysicsJoint): boolean {
    const tie = this.#ties.get(joint);
    if (tie !== undefined) this.#restore(joint, tie);
    return this.#ties.has(joint);
  }

  isIn(joint: PhysicsJoint, scene: ModelPhysicsScene): boolean {
    const tie = this.#ties.get(joint);
    return tie !== undefined && sceneOf(tie) === scene;
  }

  /** It enters the world at once, unless a body is not there yet. */
  add(joint: PhysicsJoint, owners: Owners): void {
    const tie = {
      owners,
      linkA: owners[0] ? undefined : joint.bodyA?.link,
      linkB: owners[1] ? undefined : joint.bodyB?.link,
    };
    this.#enter(joint, tie);
    this.#ties.set(joint, tie);
  }

  remove(joint: PhysicsJoint): boolean {
    if (!this.has(joint)) return false;
    if (joint.link !== null)
      sceneOf(this.#ties.get(joint) as Tie)
        .world()
        .remove(joint);
    return this.#ties.delete(joint);
  }

  /** For one whose bodies have gone for good. */
  dropThoseOf(member: Member): void {
    for (const [joint, { owners }] of this.#ties) if (owners.includes(member)) this.#ties.delete(joint);
  }

  /** Ties made in that scene since are undone, and those that have gone return with their joints. */
  bookmark(scene: ModelPhysicsScene): Recall {
    const tiesHere = (): [PhysicsJoint, Tie][] => [...this.#ties].filter(([, tie]) => sceneOf(tie) === scene);
    const saved = tiesHere().map(([joint, tie]) => [joint, { ...tie }] as const);
    const isHere = (owner: Member | null): boolean => owner === null || scene.members.has(owner);
    return () => {
      for (const [joint] of tiesHere()) this.#ties.delete(joint);
      for (const [joint, tie] of saved) if (tie.owners.every(isHere)) this.#ties.set(joint, { ...tie });
      return false;
    };
  }

  *pairs(): Generator<readonly [Member, Member]> {
    for (const { owners } of this.#ties.values()) if (owners[0] && owners[1]) yield owners as [Member, Member];
  }

  /** Brings back those whose bodies have returned, and forgets those that broke or were removed. */
  restore(): void {
    for (const [joint, tie] of this.#ties) this.#restore(joint, tie);
  }

  #restore(joint: PhysicsJoint, tie: Tie): void {
    const { owners } = tie;
    const hasMovedA = joint.bodyA?.link !== tie.linkA;
    const hasMovedB = joint.bodyB?.link !== tie.linkB;
    const hasLostProp = (hasMovedA && owners[0] === null) || (hasMovedB && owners[1] === null);
    if (joint.link === null && (hasLostProp || !(hasMovedA || hasMovedB))) this.#ties.delete(joint);
    else this.#enter(joint, tie);
  }

  #enter(joint: PhysicsJoint, tie: Tie): void {
    const { bodyA, bodyB } = joint;
    const { world, native } = sceneOf(tie).core;
    if ((bodyA !== null && bodyA.link?.world !== native) || (bodyB !== null && bodyB.link?.world !== native)) return;
    if (joint.link === null) world.add(joint);
    tie.linkA = bodyA?.link;
    tie.linkB = bodyB?.link;
  }
}

function sceneOf({ owners }: Tie): ModelPhysicsScene {
  return ((owners[0] ?? owners[1]) as Member).scene;
}
