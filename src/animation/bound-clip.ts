import { checkNumber } from '../base/checks';
import type { Clip, Playhead } from '../model/animation-library';

/** A clip that is about to be played, with its duration, which has been checked. */
export class BoundClip {
  readonly duration: number;

  constructor(readonly clip: Clip) {
    this.duration = checkNumber(clip.duration(), "the clip's duration", 0);
  }

  /** Turns a clock's time into the clip's. A loop with no length never starts again, so its formulas see time pass. */
  toClipTime(playhead: Playhead, loops: boolean): void {
    if (!loops) playhead.seconds = Math.min(playhead.seconds, this.duration);
    else if (this.duration > 0) playhead.seconds %= this.duration;
  }
}
