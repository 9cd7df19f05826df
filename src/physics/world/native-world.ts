import { type AddonWorld, type EngineInfo, indexOfId, STATE_SIZE } from '../../../binding/addon';
import type { EngineChoice } from '../../../binding/choose-engine';
import { requireAddon } from '../../../binding/load';
import { TumbleboneError } from '../../base/errors';
import { grown } from '../../base/lists';
import type { BodyDefinition } from '../bodies/body-definition';
import type { JointDefinition } from '../joints/definition';
import type { PhysicsJoint } from '../joints/physics-joint';
import { MAX_BODIES, MAX_JOINTS } from '../limits';
import type { Origin } from '../origin';
import { bodyRecord, filtersRecord, geometriesOf, jointRecord, settingsRecord } from '../records';
import type { WorldSettings } from './settings';

/** Where a body or a joint lives in a native world. */
export class Link {
  /** Where the last snapshot or hash left its record, or -1 if it has changed since. */
  recordAt = -1;
  /** In its roster's order. */
  place = -1;
  readonly snapshotsAtEntry: number;

  constructor(
    readonly world: NativeWorld,
    readonly id: number,
  ) {
    this.snapshotsAtEntry = world.snapshotCount;
  }
}

const massData = new Float64Array(9);

/** Of a body that is not dynamic, or is in no world. */
export const NO_MASS_DATA = new Float64Array(massData.length);

export class BodyLink extends Link {
  /** Into `world.states`. */
  readonly offset = indexOfId(this.id) * STATE_SIZE;
  /** Until that epoch is over, the body has touched nothing. */
  readonly epochAtEntry = this.world.epoch;
  /** When a kinematic move ends; null if it is not on one. */
  stopTick: number | null = null;
  hasHullOrMesh = false;

  /** The centre of mass, and the inertia's xx, yy, zz, xy, xz and yz about it, in the body's frame. Good until the next call. */
  massData(): Float64Array {
    this.world.open().readMassData(this.id, massData);
    return massData;
  }
}

/** An addon world, with the settings that it was given and the array to which it writes body states. */
export class NativeWorld {
  readonly engine: EngineInfo;
  readonly simdIndex: number;
  states = new Float32Array(0);
  indexLimit = 0;
  tick = 0;
  /** Counts fixed steps and restores, and unlike the tick never goes back. */
  epoch = 0;
  /** Counts the changes to what the world holds, and to their definitions. */
  revision = 0;
  /** Taken or restored. */
  snapshotCount = 0;
  /** Whether another thread is stepping it. */
  isBusy = false;
  isClosed = false;
  readonly #addon: AddonWorld;

  constructor(
    choice: EngineChoice,
    public settings: WorldSettings,
    readonly origin: Origin,
  ) {
    this.engine = choice.engine;
    this.simdIndex = choice.simdIndex;
    this.#addon = new (requireAddon().World)(choice.engineIndex, choice.simdIndex, settingsRecord(settings));
    if (!this.#addon.isOpen()) {
      const advice = 'Close some, or use the embedded engine, which has no such limit.';
      throw new TumbleboneError('LIMIT_EXCEEDED', `Box3D has no room for another world in this process. ${advice}`);
    }
  }

  checkNotBusy(): void {
    if (this.isBusy) throw new TumbleboneError('INVALID_STATE', 'The world is stepping; await its stepAsync first');
  }

  /** Call it after the arguments have been read, since a getter among them can do anything. */
  open(): AddonWorld {
    if (this.isClosed) throw new TumbleboneError('WORLD_CLOSED', 'The world is closed');
    this.checkNotBusy();
    return this.#addon;
  }

  close(): void {
    this.#addon.close();
    this.isClosed = true;
  }

  /** Call it before changing the definition of something that is in the world. */
  beginChange(link: Link): void {
    this.open();
    link.recordAt = -1;
    this.revision++;
  }

  configure(settings: WorldSettings): void {
    this.open().setSettings(settingsRecord(settings));
    this.settings = settings;
  }

  /** An id of zero asks for a new one. */
  createBody(wantedId: number, definition: BodyDefinition, state: ArrayLike<number>): BodyLink {
    const { shapes, trims } = definition;
    const geometries = geometriesOf(trims.length > 0 ? [...shapes, ...trims.map(({ shape }) => shape)] : shapes);
    this.#reserveStates(1 + Math.max(this.indexLimit, indexOfId(wantedId)));
    const id = this.open().createBody(wantedId, bodyRecord(definition, state, this.settings), ...geometries);
    if (id === 0) throw new TumbleboneError('LIMIT_EXCEEDED', `A world holds at most ${MAX_BODIES} bodies`);
    this.indexLimit = Math.max(this.indexLimit, indexOfId(id) + 1);
    if (definition.properties.armature > 0) this.open().setArmature(id, definition.properties.armature);
    const link = new BodyLink(this, id);
    link.hasHullOrMesh = geometries.length > 0;
    return link;
  }

  /**
   * A joint's definition as the addon takes it. An end that is the world itself has its frame in world space.
   * @internal
   */
  localDefinition({ bodyA, bodyB, definition }: PhysicsJoint): JointDefinition {
    if (bodyA !== null && bodyB !== null) return definition;
    const end = bodyA === null ? 'localFrameA' : 'localFrameB';
    return { ...definition, [end]: this.origin.readLocalFrame(definition[end], "the joint's frame in the world") };
  }

  createJoint(wantedId: number, a: Link, b: Link, definition: JointDefinition): Link {
    const id = this.open().createJoint(wantedId, a.id, b.id, jointRecord(definition));
    if (id === 0) throw new TumbleboneError('LIMIT_EXCEEDED', `A world holds at most ${MAX_JOINTS} joints`);
    return new Link(this, id);
  }

  sendFilters({ id }: Link, definition: BodyDefinition): void {
    this.open().setFilters(id, filtersRecord(definition, this.settings));
  }

  #reserveStates(bodyCount: number): void {
    if (this.states.length >= bodyCount * STATE_SIZE) return;
    const states = grown(this.states, Math.max(16, 2 * bodyCount) * STATE_SIZE);
    this.open().useStates(states);
    this.states = states;
  }
}
