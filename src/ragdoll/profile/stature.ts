/** In metres. */
export const USUAL_HEIGHT = 1.75;

/** 70 kg at that height. */
export const BODY_MASS_INDEX = 22.86;

/** How a figure's falls compare with a usual person's: both their speeds and their durations grow by this. */
export function paceOf(height: number): number {
  return Math.sqrt(height / USUAL_HEIGHT);
}
