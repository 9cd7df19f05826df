import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { WorldCore } from '../../physics/world/world-core';
import type { Cloth } from './cloth';
import type { NativeCloth, Wind } from './native-cloth';
import type { WornCapsule } from './wearer';

/** What is behind a Cloth: all that a step needs and a snapshot holds. */
export class Sheet {
  /** One that came from a snapshot has none until it is asked for. */
  handle: Cloth | null = null;
  swingScale = 1;
  capsules: readonly WornCapsule[] = [];
  ignored: readonly GenericRigidBody[] = [];
  /** Counts the times that its vertices have moved. */
  revision = 0;
  isClosed = false;
  /** Targets that a driver sets are for its own fixed step. Others are for the end of the update. */
  #areTargetsDue = false;
  readonly #filter;

  constructor(
    readonly core: WorldCore,
    readonly id: number,
    public native: NativeCloth,
  ) {
    this.#filter = { mask: native.definition.mask, seesSensors: false, ticksAgo: 0, ignoredIds: [] as number[] };
  }

  noteTarget(): void {
    this.#areTargetsDue = this.core.clock.stepsLeft > 0;
  }

  /** Of those that are in the world. It is good until the next call. */
  ignoredIds(): readonly number[] {
    const ids = this.#filter.ignoredIds;
    let count = 0;
    for (const { link } of this.ignored) if (link?.world === this.core.native) ids[count++] = link.id;
    if (ids.length > count) ids.length = count;
    return ids;
  }

  step(wind: Wind): void {
    this.ignoredIds();
    this.native.step(this.#filter, this.#areTargetsDue ? 1 : this.core.clock.stepsLeft, wind, this.swingScale);
    this.#areTargetsDue = false;
    this.revision++;
  }

  close(): void {
    this.isClosed = true;
    this.native.addon.close();
  }
}
