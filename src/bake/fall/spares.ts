import type { Start } from '../take';
import type { Released, Releaser } from './release';

/** More than a wave has lanes. */
const MOST_IDLE = 32;

interface Spare {
  readonly start: Start;
  readonly released: Released;
  readonly snapshot: Uint8Array;
}

/** Rewinds a ragdoll that has served, to the bit, which costs much less than making another. */
export class Spares {
  readonly #idle: Spare[] = [];
  readonly #lent = new Map<Released, Spare>();

  constructor(private readonly releaser: Releaser) {}

  /** It is reusable if another fall may start there, and this one will change nothing but its world. */
  borrow(start: Start, isReusable: boolean): Released {
    if (!isReusable) return this.releaser.release(start);
    const index = this.#idle.findIndex((spare) => spare.start.clip === start.clip && spare.start.at === start.at);
    if (index >= 0) return this.#lend(rewound(this.#idle.splice(index, 1)[0]));
    const released = this.releaser.release(start);
    const { world, ragdoll, rig } = released;
    // The model's own bodies keep state outside the world.
    const canRewind =
      world.core.native.engine.capabilities.includes('exactRestore') && ragdoll.bodies().length === rig.bodies.length;
    return canRewind ? this.#lend({ start, released, snapshot: world.snapshot() }) : released;
  }

  /** Those that are kept are freed with this object. */
  giveBack(released: Released): void {
    const spare = this.#lent.get(released);
    this.#lent.delete(released);
    if (spare === undefined) released.world.close();
    else if (this.#idle.push(spare) > MOST_IDLE) this.#idle.shift()?.released.world.close();
  }

  #lend(spare: Spare): Released {
    this.#lent.set(spare.released, spare);
    return spare.released;
  }
}

function rewound(spare: Spare): Spare {
  const { world, recorder, strain } = spare.released;
  world.restore(spare.snapshot);
  recorder.restart();
  strain.restart();
  return spare;
}
