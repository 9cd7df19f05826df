import { checkInteger } from '../base/checks';

const MAX_ACTIVE = 1e6;

export interface CappedRagdoll {
  isFalling(): boolean;
  settle(): void;
}

/** Limits how many of the ragdolls that `start` has sent falling are simulated at once. One more settles the oldest. */
export class RagdollCap {
  /** For ragdolls that are given no cap, and are in no scene. */
  static readonly DEFAULT = new RagdollCap();

  /** Each with its turn, which is lower for an older one. */
  readonly #turns = new Map<CappedRagdoll, number>();
  #lastTurn = 0;
  #maxActive = 0;

  constructor(maxActive = 8) {
    this.setMaxActive(maxActive);
  }

  maxActive(): number {
    return this.#maxActive;
  }

  /** Settles the oldest at once, if there are too many. */
  setMaxActive(count: number): void {
    this.#maxActive = checkInteger(count, 'maxActive', 1, MAX_ACTIVE);
    this.#trim();
  }

  activeCount(): number {
    return [...this.#turns.keys()].filter((ragdoll) => ragdoll.isFalling()).length;
  }

  /** @internal Returns its turn. */
  admit(ragdoll: CappedRagdoll): number {
    const turn = ++this.#lastTurn;
    this.#turns.set(ragdoll, turn);
    this.#trim();
    return turn;
  }

  /** @internal For a restore. It settles nobody, since the others may be about to go back too. */
  readmit(ragdoll: CappedRagdoll, turn: number): void {
    this.#turns.set(ragdoll, turn);
  }

  /** @internal */
  dismiss(ragdoll: CappedRagdoll): void {
    this.#turns.delete(ragdoll);
  }

  #trim(): void {
    // A ragdoll whose world was closed under it has had no chance to leave.
    for (const ragdoll of this.#turns.keys()) if (!ragdoll.isFalling()) this.dismiss(ragdoll);
    const oldestFirst = [...this.#turns].sort(([, a], [, b]) => a - b);
    for (const [ragdoll] of oldestFirst.slice(0, -this.#maxActive)) ragdoll.settle();
  }
}
