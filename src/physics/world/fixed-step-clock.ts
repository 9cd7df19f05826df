/** So that deltas which add up to a whole step on paper, such as ten of 1/1200 s at 120 Hz, do so here too. */
const ROUNDING = 1e-6;

/** Turns frame times into whole fixed steps. */
export class FixedStepClock {
  droppedSeconds = 0;
  /** The part of a step that has built up, from 0 to just under 1. */
  remainder = 0;
  /** How far through the time of the update the fixed step that is being prepared ends, from 0 to 1. */
  progress = 1;
  /** In the update that is under way, with the present one; 0 between updates. */
  stepsLeft = 0;
  /** Those taken so far in the latest update. */
  lastStepCount = 0;

  /** Returns the number of steps to run. Whole steps past the cap are dropped, and the fraction is kept. */
  advance(seconds: number, hertz: number, maxSteps: number): number {
    const total = this.remainder + seconds * hertz;
    if (!(seconds > 0 && total < Infinity)) return 0;
    const due = Math.floor(total + ROUNDING);
    const steps = Math.min(due, maxSteps);
    this.remainder = Math.max(0, total - due);
    this.droppedSeconds += (due - steps) / hertz;
    return steps;
  }
}
