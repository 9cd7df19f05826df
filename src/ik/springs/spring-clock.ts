/** Springs move in fixed steps, so that they move alike at any frame rate. */
export const STEP_SECONDS = 1 / 60;

/** The same in AzureLib's ticks of 1/20 s, in which its spring constants are stated. */
export const STEP_TICKS = 20 * STEP_SECONDS;

/** Keeps frames that add up to a whole step from falling a rounding error short of it. */
const SLACK = 1e-9;

/** Cuts frames into fixed steps. */
export class SpringClock {
  /** How far through the frame the present step ends: the share by which to mix the last frame's inputs with this one's. */
  weight = 1;
  /** How much of a step it is: 1, or for the last of a frame, whatever is left over. */
  fraction = 1;
  // Not #private: such a field starts as undefined, and V8 would then allocate each number stored in it.
  private frameSteps = 0;
  /** Time that has not been stepped yet, in steps. */
  private owed = 0;

  restart(): void {
    this.owed = 0;
  }

  beginFrame({ deltaSeconds }: { readonly deltaSeconds: number }): void {
    this.frameSteps = deltaSeconds / STEP_SECONDS;
    this.owed += this.frameSteps;
  }

  /**
   * Moves on to the next whole step. When there is none it returns false, and describes the part of a step that
   * reaches the end of the frame. Callers show that part but do not keep it, so motion is smooth and does not lag.
   */
  nextStep(): boolean {
    const isWhole = this.owed >= 1 - SLACK;
    if (isWhole) this.owed = Math.max(this.owed - 1, 0);
    this.fraction = isWhole ? 1 : this.owed;
    this.weight = isWhole ? 1 - this.owed / this.frameSteps : 1;
    return isWhole;
  }
}
