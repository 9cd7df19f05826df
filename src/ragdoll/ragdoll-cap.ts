import { checkInteger } from '../base/checks';

const MOST_ACTIVE = 1e6;

/** @internal */
export interface Faller {
  isFalling(): boolean;
  settle(): void;
}

/** Limits how many of the ragdolls that `start` has sent falling are simulated at once. One more settles the oldest. */
export class RagdollCap {
  /** For ragdolls that are given no cap, and are in no scene. */
  static readonly DEFAULT = new RagdollCap();

  /** Oldest first. */
  #falling: Faller[] = [];
  #maxActive = 0;

  constructor(maxActive = 8) {
    this.setMaxActive(maxActive);
  }

  maxActive(): number {
    return this.#maxActive;
  }

  /** Settles the oldest at once, if there are too many. */
  setMaxActive(count: number): void {
    this.#maxActive = checkInteger(count, 'maxActive', 1, MOST_ACTIVE);
    this.#trim();
  }

  activeCount(): number {
    return this.#falling.filter((faller) => faller.isFalling()).length;
  }

  /** @internal */
  admit(faller: Faller): void {
    this.#falling.push(faller);
    this.#trim();
  }

  /** @internal */
  dismiss(faller: Faller): void {
    this.#falling = this.#falling.filter((other) => other !== faller);
  }

  #trim(): void {
    // A ragdoll whose world was closed under it has had no chance to leave.
    this.#falling = this.#falling.filter((faller) => faller.isFalling());
    for (const oldest of this.#falling.slice(0, -this.#maxActive)) oldest.settle();
  }
}
