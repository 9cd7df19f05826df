const BAR_WIDTH = 24;
const REDRAW_MILLISECONDS = 100;

function describeTime(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** A bar, a count and the time left. */
export class ProgressMeter {
  #start: { readonly made: number; readonly milliseconds: number } | undefined;
  #drawnAt = -Infinity;

  /** `made` leaves out what was found done, which says nothing of the pace. Null if it is too soon to redraw. */
  line(done: number, total: number, made: number, things: string, milliseconds: number): string | null {
    if (this.#start === undefined || made === 0) this.#start = { made, milliseconds };
    if (milliseconds - this.#drawnAt < REDRAW_MILLISECONDS) return null;
    this.#drawnAt = milliseconds;

    const bar = '#'.repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '-');
    const secondsEach = (milliseconds - this.#start.milliseconds) / 1000 / (made - this.#start.made);
    const left = made > this.#start.made ? `, ${describeTime((total - done) * secondsEach)} left` : '';
    return `[${bar}] ${done} of ${total} ${things}${left}`;
  }
}
