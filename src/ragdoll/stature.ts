/** In metres. */
export const USUAL_HEIGHT = 1.75;

/** How a figure's falls compare with a usual person's: both their speeds and their durations grow by this. */
export function paceOf(height: number): number {
  return Math.sqrt(height / USUAL_HEIGHT);
}
