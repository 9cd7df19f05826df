import type { Start } from '../take';
import type { ReleasedRagdoll, Releaser } from './release';

/** More than a wave has lanes. */
const MAX_IDLE = 32;

interface PooledRagdoll {
  readonly start: Start;
  readonly released: ReleasedRagdoll;
  readonly snapshot: Uint8Array;
}

/** Reuses ragdolls: restoring one from a snapshot gives the same bits as making another, and costs much less. */
export class RagdollPool {
  readonly #idle: PooledRagdoll[] = [];
  readonly #lent = new Map<ReleasedRagdoll, PooledRagdoll>();

  constructor(private readonly releaser: Releaser) {}

  /** It is reusable if another fall may start there, and this one will change nothing but its world. */
  borrow(start: Start, isReusable: boolean): ReleasedRagdoll {
    if (!isReusable) return this.releaser.release(start);
    const index = this.#idle.findIndex((pooled) => pooled.start.clip === start.clip && pooled.start.at === start.at);
    if (index >= 0) return this.#lend(rewound(this.#idle.splice(index, 1)[0]));
    const released = this.releaser.release(start);
    const { world, ragdoll, rig } = released;
    // The model's own bodies keep state outside the world.
    const canRewind =
      world.core.native.engine.capabilities.includes('exactRestore') && ragdoll.bodies().length === rig.bodies.length;
    return canRewind ? this.#lend({ start, released, snapshot: world.snapshot() }) : released;
  }

  /** Those that are kept are freed with this object. */
  giveBack(released: ReleasedRagdoll): void {
    const pooled = this.#lent.get(released);
    this.#lent.delete(released);
    if (pooled === undefined) released.world.close();
    else if (this.#idle.push(pooled) > MAX_IDLE) this.#idle.shift()?.released.world.close();
  }

  #lend(pooled: PooledRagdoll): ReleasedRagdoll {
    this.#lent.set(pooled.released, pooled);
    return pooled.released;
  }
}

function rewound(pooled: PooledRagdoll): PooledRagdoll {
  const { world, recorder, strain } = pooled.released;
  world.restore(pooled.snapshot);
  recorder.restart();
  strain.restart();
  return pooled;
}
