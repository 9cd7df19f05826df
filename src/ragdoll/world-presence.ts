import type { EngineOptions } from '../../binding/choose-engine';
import { TumbleboneError } from '../base/errors';
import type { Vec3 } from '../base/math/vec3';
import { isDrag } from '../physics/joints/definition';
import type { PhysicsJoint } from '../physics/joints/physics-joint';
import { MAX_COORDINATE } from '../physics/limits';
import { RigidBodyWorld } from '../physics/rigid-body-world';
import type { Bookmarker, WorldParticipant } from '../physics/world/participants';
import { tuneWorld, type WorldTuning } from './profile/settings';
import type { RagdollCap } from './ragdoll-cap';
import { BodiesBookmark } from './rig/bodies-bookmark';
import type { Rig, StepListener } from './rig/rig';

/** It leaves room for the model's own size. */
const FARTHEST_FROM_ORIGIN = 0.99 * MAX_COORDINATE;

/** Whoever owns the world that a ragdoll is in. */
export interface RagdollHost {
  readonly world: RigidBodyWorld;
  /** Whether others live there too, so that only the host may step it. */
  readonly isShared: boolean;
  /** For a ragdoll that was given none of its own. */
  readonly cap?: RagdollCap;
  /** The ragdoll has closed, and its bodies are gone. */
  onClose(): void;
}

export function ownWorld(origin: Vec3, tuning: WorldTuning, { engine, simd }: EngineOptions): RagdollHost {
  const world = new RigidBodyWorld([], [], undefined, { engine, simd, origin });
  try {
    tuneWorld(world, tuning);
  } catch (error) {
    world.close();
    throw error;
  }
  return { world, isShared: false, onClose: () => world.close() };
}

/** Whoever decides whether the rigs are in the world. */
export interface PresenceOwner extends Bookmarker {
  onLeftOutByRestore(): void;
}

/** Takes a ragdoll's rigs into its host's world and out again, and tells them of that world's steps. */
export class WorldPresence implements WorldParticipant {
  isInWorld = false;
  /** They run after the rigs. */
  listeners: readonly StepListener[] = [];

  constructor(
    public host: RagdollHost,
    private readonly rigs: readonly Rig[],
    private readonly owner: PresenceOwner,
  ) {
    host.world.core.participants.bookmarkers.add(owner);
  }

  enter(): void {
    if (this.isInWorld) return;
    const { world } = this.host;
    this.isInWorld = true;
    world.core.participants.add(this);
    for (const rig of this.rigs) rig.enter(world);
  }

  leave(): void {
    if (!this.isInWorld) return;
    const { world } = this.host;
    if (!world.closed()) for (const rig of this.rigs.toReversed()) rig.leave();
    world.core.participants.remove(this);
    this.isInWorld = false;
  }

  /** Leaves for good. */
  quit(): void {
    this.leave();
    this.host.world.core.participants.bookmarkers.delete(this.owner);
  }

  /** Call it before bodies are sent after a model that is placed there. */
  checkReaches(place: Vec3): void {
    const { point } = this.host.world.core.native.origin;
    const distance = Math.max(Math.abs(place.x - point.x), Math.abs(place.y - point.y), Math.abs(place.z - point.z));
    if (distance < FARTHEST_FROM_ORIGIN) return;
    const problem = `The model is placed ${Math.round(distance / 1000)} km from the origin of its ragdoll's world`;
    throw new TumbleboneError('LIMIT_EXCEEDED', `${problem}. Enable its physics anew there, or use a cluster manager`);
  }

  /** Keeps it asleep if it was. */
  moveTo(host: RagdollHost): void {
    const { isInWorld } = this;
    const bodies = this.rigs.flatMap((rig) => rig.bodies);
    const sleepers = bodies.filter((body) => body.type() === 'dynamic' && !this.host.world.awake(body));
    this.quit();
    this.host = host;
    host.world.core.participants.bookmarkers.add(this.owner);
    if (!isInWorld) return;
    this.enter();
    for (const body of sleepers) host.world.setAwake(body, false);
  }

  /** Changes one rig's bodies while they are out of the world. Others' joints to them, drags aside, are kept. */
  remake(rig: Rig, isOwn: (joint: PhysicsJoint) => boolean, change: () => void): void {
    if (!this.isInWorld) {
      change();
      return;
    }
    const { world } = this.host;
    const joints = new Set(rig.bodies.flatMap((body) => body.joints));
    const foreign = [...joints].filter((joint) => !isOwn(joint) && !isDrag(joint.definition));
    rig.leave();
    try {
      change();
    } finally {
      rig.enter(world);
      for (const joint of foreign) world.add(joint);
    }
  }

  beginFrame(seconds: number): void {
    for (const rig of this.rigs) rig.beginFrame(seconds);
    for (const listener of this.listeners) listener.beginFrame(seconds);
  }

  beforeFixedStep(): void {
    const { progress } = this.host.world.core.clock;
    for (const rig of this.rigs) rig.beforeFixedStep(progress);
    for (const listener of this.listeners) listener.beforeFixedStep(progress);
  }

  /**
   * Returns a function that takes the rigs out of the world and makes them as they are now. That does nothing, and
   * returns false, if they are in the world at both times and have not been remade, since a restore then sees to it all.
   */
  bookmark(): () => boolean {
    const { isInWorld } = this;
    const bodies = this.rigs.map(({ allBodies }) => new BodiesBookmark(allBodies));
    const recalls = [...this.rigs, ...this.listeners].map((part) => part.bookmark?.());
    return () => {
      if (isInWorld && this.isInWorld && bodies.every((each) => each.isCurrent())) return false;
      this.leave();
      for (const each of bodies) each.recall();
      for (const recall of recalls) recall?.();
      return true;
    };
  }

  /**
   * A restore with no recall can bring back bodies that had left. Returns true if that has made the rigs whole, and
   * otherwise takes those bodies out again.
   */
  claimStrays(): boolean {
    if (this.isInWorld) return false;
    const bodies = this.rigs.flatMap(({ allBodies }) => allBodies);
    const joints = this.rigs.flatMap((rig) => rig.joints());
    if ([...bodies, ...joints].every(({ link }) => link !== null)) return true;
    for (const body of bodies) this.host.world.remove(body);
    return false;
  }

  /** A snapshot that has no bookmark of it may hold other bodies in their place, or none. */
  afterRestore(): void {
    if (this.rigs.some(({ allBodies }) => allBodies.some((body) => body.id() === null)))
      this.owner.onLeftOutByRestore();
    else for (const listener of [...this.rigs, ...this.listeners]) listener.afterRestore();
  }
}
