import { TumbleboneError } from '../../base/errors';
import { warningListener } from '../../base/warnings';
import { WeakTable } from '../../base/weak-table';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { BodyLink } from '../../physics/world/native-world';
import type { WorldParticipant } from '../../physics/world/participants';
import type { WorldCore } from '../../physics/world/world-core';
import { PerWorld } from '../common/per-world';
import { wakeWithin } from '../common/wake';
import { cellCountOf, type FluidCells, MAX_CELLS } from './fluid-cells';
import { disjoint, FluidVolume, type Pool } from './fluid-volume';
import { Immersion } from './immersion';
import { LOAD_SIZE, writeLoad } from './load';

export const MAX_VOLUMES = 1024;

export const waterSystems = new PerWorld((core) => new WaterSystem(core));

/** A world's fluids, and their part in its steps. */
export class WaterSystem implements WorldParticipant {
  readonly phase = 'water';
  cells: FluidCells | null = null;
  /** By serial number, in the order of adding. */
  pools = new Map<number, Pool>();
  madeCount = 0;
  /** So that a restore can give the same object back. */
  readonly #handles = new WeakTable<number, FluidVolume>();
  /** After a restore, a serial number can go to another volume. */
  readonly #superseded = new WeakSet<FluidVolume>();
  #pieces: Pool[] | null = null;
  readonly #immersion = new Immersion();
  readonly #record = new Float64Array(LOAD_SIZE);
  readonly #loaded: BodyLink[] = [];
  #loads = new Float64Array(0);
  #loadedEpoch = -1;
  #hasWarned = false;

  constructor(readonly core: WorldCore) {
    core.participants.add(this);
  }

  add(pool: Pool): FluidVolume {
    this.core.native.open();
    if (this.pools.size >= MAX_VOLUMES) {
      throw new TumbleboneError(
        'LIMIT_EXCEEDED',
        `A world holds at most ${MAX_VOLUMES} fluid volumes; use fluid cells`,
      );
    }
    const serial = this.madeCount++;
    this.put(serial, pool);
    for (const old of this.#handles.get(serial)) this.#superseded.add(old);
    return this.handleOf(serial);
  }

  /** Null removes it. */
  put(serial: number, pool: Pool | null): void {
    for (const each of [this.pools.get(serial), pool]) if (each) wakeWithin(this.core, each.bounds);
    if (pool === null) this.pools.delete(serial);
    else this.pools.set(serial, pool);
    this.#pieces = null;
  }

  adopt(pools: Map<number, Pool>, madeCount: number): void {
    [this.pools, this.madeCount, this.#pieces] = [pools, madeCount, null];
  }

  handleOf(serial: number): FluidVolume {
    return this.#handles.get(serial).find((handle) => !this.#superseded.has(handle)) ?? this.#newHandle(serial);
  }

  poolOf(handle: FluidVolume, serial: number): Pool | null {
    return this.#superseded.has(handle) ? null : (this.pools.get(serial) ?? null);
  }

  pieces(): readonly Pool[] {
    this.#pieces ??= disjoint(this.pools.values());
    return this.#pieces;
  }

  /** Returns whether any of it is under. */
  immerse({ definition }: GenericRigidBody, link: BodyLink, immersion: Immersion): boolean {
    immersion.begin(definition, link);
    const pieces = this.pieces();
    for (let i = 0; i < pieces.length; i++) immersion.add(pieces[i].bounds, pieces[i].fluid);
    if (this.cells !== null) {
      if (cellCountOf(immersion.bounds) <= MAX_CELLS) this.cells.immerse(immersion);
      else this.#warnOf(link);
    }
    return immersion.finish(definition);
  }

  /** Works out every load before it applies one, so a source that throws leaves none behind. */
  beforeFixedStep(): void {
    const { native, contents } = this.core;
    // Another world of a batch may have thrown since, and then this step is prepared twice.
    if ((this.pools.size === 0 && this.cells === null) || this.#loadedEpoch === native.epoch) return;
    const bodies = contents.publicBodies.list();
    const immersion = this.#immersion;
    if (this.#loads.length < LOAD_SIZE * bodies.length) this.#loads = new Float64Array(2 * LOAD_SIZE * bodies.length);
    let count = 0;
    for (let i = 0; i < bodies.length; i++) {
      const body = bodies[i];
      const { link, definition } = body;
      if (link === null || definition.type !== 'dynamic' || definition.properties.isSensor) continue;
      if (!native.open().isAwake(link.id) || !this.immerse(body, link, immersion)) continue;
      if (body.link !== link || immersion.mass <= 0) continue;
      writeLoad(immersion, definition.properties, link, this.#loads, LOAD_SIZE * count);
      this.#loaded[count++] = link;
    }
    for (let i = 0; i < count; i++) this.#apply(this.#loaded[i], LOAD_SIZE * i);
    this.#loadedEpoch = native.epoch;
  }

  #apply({ id }: BodyLink, at: number): void {
    for (let i = 0; i < LOAD_SIZE; i++) this.#record[i] = this.#loads[at + i];
    // The source may have removed the body.
    if (this.core.contents.bodies.byId(id) !== undefined) this.core.native.open().applyLoad(id, this.#record);
  }

  #newHandle(serial: number): FluidVolume {
    const handle = new FluidVolume(this, serial);
    this.#handles.add(serial, handle);
    return handle;
  }

  #warnOf({ id }: BodyLink): void {
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    warningListener(undefined)(`Body ${id} spans over ${MAX_CELLS} cells, so only fluid volumes can float it`);
  }
}
