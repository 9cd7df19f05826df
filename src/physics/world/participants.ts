/**
 * The order of participants, which must not depend on that of their making, since a restore has its own. Wheels look
 * for terrain and blocks, and water passes over what sleeps, so it follows the cars, which may wake.
 */
const PHASES = ['terrain', 'blocks', 'any', 'vehicles', 'water'] as const;

/** How the rooms above this one take part in a world. snapshot/sections.ts lets them save their state too. */
export interface WorldParticipant {
  /** By default 'any'. Those that share a phase go in the order of adding, and must not depend on it. */
  readonly phase?: (typeof PHASES)[number];
  /** Brings the world up to date with changes that were put off. Runs before each query, fixed step, snapshot and hash. */
  synchronize?(): void;
  /** Runs after the driver. If anything throws, it runs again for the same step. */
  beforeFixedStep?(): void;
  /** Runs once the step is certain to be taken, so it must not throw, nor run any code of the caller's. */
  lastBeforeFixedStep?(): void;
  /** It must not throw, nor run any code of the caller's. */
  afterFixedStep?(): void;
  afterRestore?(): void;
}

/** Goes back to a bookmark, just before the world does. Returns whether that added or removed anything in the world. */
export type Recall = () => boolean;

/** Keeps state that the bytes of a snapshot cannot hold, for a restore from the very array that the world returned. */
export interface Bookmarker {
  bookmark(): Recall;
  /** After any restore, with a recall or without, and before the participants hear of it. */
  afterRestore?(): void;
}

export class Participants {
  readonly bookmarkers = new Set<Bookmarker>();
  #list: readonly WorldParticipant[] = [];
  #isSynchronizing = false;

  add(participant: WorldParticipant): void {
    const rankOf = ({ phase = 'any' }: WorldParticipant): number => PHASES.indexOf(phase);
    const at = this.#list.findLastIndex((other) => rankOf(other) <= rankOf(participant)) + 1;
    this.#list = this.#list.toSpliced(at, 0, participant);
  }

  remove(participant: WorldParticipant): void {
    this.#list = this.#list.filter((other) => other !== participant);
  }

  /** A participant may itself make queries meanwhile. */
  synchronize(): void {
    if (this.#isSynchronizing || this.#list.length === 0) return;
    this.#isSynchronizing = true;
    try {
      for (const participant of this.#list) participant.synchronize?.();
    } finally {
      this.#isSynchronizing = false;
    }
  }

  beforeFixedStep(): void {
    this.synchronize();
    for (const participant of this.#list) participant.beforeFixedStep?.();
  }

  lastBeforeFixedStep(): void {
    for (const participant of this.#list) participant.lastBeforeFixedStep?.();
  }

  afterFixedStep(): void {
    for (const participant of this.#list) participant.afterFixedStep?.();
  }

  /** Those that have left by the time of the recall are passed over. */
  bookmark(): Recall {
    const recalls = Array.from(this.bookmarkers, (bookmarker) => ({ bookmarker, recall: bookmarker.bookmark() }));
    return () => recalls.map(({ bookmarker, recall }) => this.bookmarkers.has(bookmarker) && recall()).includes(true);
  }

  afterRestore(): void {
    for (const bookmarker of this.bookmarkers) bookmarker.afterRestore?.();
    for (const participant of this.#list) participant.afterRestore?.();
  }
}
