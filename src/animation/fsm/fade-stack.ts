import { best } from '../../base/lists';
import type { StateNode } from './definition';

/** A layer that is interrupted faster than its fades end would otherwise blend more and more states. */
const MAX_PLAYBACKS = 8;

/** Sums of frame times fall a hair short of round durations. */
export const TIME_TOLERANCE = 1e-9;

/** One visit to a state. Its clip plays, and its fade runs, from the moment that the visit starts. */
export class Playback<Owner> {
  time = 0;
  previousTime = 0;
  /** The share that it takes from the playbacks before it. */
  fade: number;
  previousFade: number;

  constructor(
    readonly state: StateNode<Owner>,
    readonly fadeSeconds: number,
  ) {
    this.fade = this.previousFade = fadeSeconds > 0 ? 0 : 1;
  }
}

/** The states that a layer shows, oldest first. An interrupted fade runs on beneath the new one, so nothing jumps. */
export class FadeStack<Owner> {
  playbacks: Playback<Owner>[];

  constructor(initial: StateNode<Owner>) {
    this.playbacks = [new Playback(initial, 0)];
  }

  newest(): Playback<Owner> {
    return this.playbacks[this.playbacks.length - 1];
  }

  push(state: StateNode<Owner>, fadeSeconds: number): void {
    if (fadeSeconds === 0) this.playbacks = [];
    else if (this.playbacks.length === MAX_PLAYBACKS) this.#dropFaintest();
    this.playbacks.push(new Playback(state, fadeSeconds));
  }

  advanceClips(seconds: number): void {
    for (let i = 0; i < this.playbacks.length; i++) {
      const playback = this.playbacks[i];
      playback.previousTime = playback.time;
      playback.time = Math.min(playback.time + seconds, Number.MAX_VALUE);
    }
  }

  advanceFades(seconds: number): void {
    for (let i = this.playbacks.length - 1; i > 0; i--) {
      const playback = this.playbacks[i];
      playback.previousFade = playback.fade;
      if (playback.fade === 1) {
        this.playbacks.splice(0, i);
        return;
      }
      playback.fade += seconds / playback.fadeSeconds;
      if (playback.fade > 1 - TIME_TOLERANCE) playback.fade = 1;
    }
  }

  #dropFaintest(): void {
    const weightOf = (playback: Playback<Owner>): number =>
      this.playbacks
        .slice(this.playbacks.indexOf(playback) + 1)
        .reduce((left, { fade }) => left * (1 - fade), playback.fade);
    const faintest = best(this.playbacks, (playback) => -weightOf(playback));
    this.playbacks = this.playbacks.filter((playback) => playback !== faintest);
    this.playbacks[0].fade = this.playbacks[0].previousFade = 1;
  }
}
