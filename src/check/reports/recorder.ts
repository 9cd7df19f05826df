/** Keeps what a plot and a replay need of a run, in case it fails. It is loaded only when one is asked for. */
import { replaceFile } from '../../formats/files';
import type { Tracker } from '../baselines/tracker';
import type { Clock } from '../clock';
import { rootOf } from '../paths';
import type { Script } from '../play';
import { numbersOf, type Quantity, Unavailable } from '../quantity';
import type { CheckOptions, Failure } from '../result';
import type { Simulation } from '../simulation';
import { Film } from './film';
import { type Chart, drawPlot } from './plot';
import { replayPage } from './replay';
import { describeFailure } from './text';

const MOST_POINTS = 1500;
const MOST_CHARTS = 8;

interface Curve extends Chart {
  /** Of the assertion that reads it; for a thing's trajectory, the thing's name. */
  readonly path: string;
}

function pointOf(quantity: Quantity): number[] | null {
  try {
    return quantity.type === 'rotation' ? [quantity.read().toRotationVector().length()] : numbersOf(quantity);
  } catch (error) {
    if (error instanceof Unavailable) return null;
    throw error;
  }
}

export class Recorder {
  readonly #curves: Curve[] = [];
  readonly #film: Film | null;
  readonly #clock: Clock;

  constructor(
    simulation: Simulation,
    { clock, watches }: Pick<Script, 'clock' | 'watches'>,
    tracker: Tracker | undefined,
    private readonly options: CheckOptions,
  ) {
    this.#clock = clock;
    this.#film = options.replayFile === undefined ? null : new Film(simulation, clock);
    const follow = (path: string, name: string, quantity: Quantity, bounds: readonly number[] = []): void =>
      void this.#curves.push({ path, name, quantity, bounds, points: [] });
    for (const [path, { conditions }] of watches) {
      for (const { quantities, bounds } of conditions)
        for (const [i, [name, quantity]] of [...quantities].entries())
          follow(path, name, quantity, i === 0 ? bounds : []);
    }
    for (const track of tracker?.tracks ?? []) follow(track.path(), track.name, track.quantity);
    const subjects = new Set(this.#curves.map(({ name }) => rootOf(name)));
    for (const [name, { kind, subject }] of simulation.things) {
      if (subjects.has(name) && 'position' in kind.members(subject, simulation))
        follow(name, `${name}.position`, simulation.quantity(`${name}.position`));
    }
  }

  observe(tick: number, hasFailed: boolean): void {
    const { lastTick } = this.#clock;
    this.#film?.observe(tick, hasFailed);
    if (tick % Math.ceil(lastTick / MOST_POINTS) !== 0 && tick !== lastTick && !hasFailed) return;
    for (const { quantity, points } of this.#curves)
      points.push({ seconds: this.#clock.secondsAt(tick), values: pointOf(quantity) });
  }

  /** Returns the files that it wrote. */
  async write(file: string, failures: readonly Failure[]): Promise<string[]> {
    const { plotFile, replayFile } = this.options;
    const [first] = failures;
    const caption = describeFailure(file, first);
    const own = this.#curves.filter(({ path }) => path === first.path);
    const trajectories = this.#curves.filter(
      ({ path, name }) => first.subjects.includes(path) && !own.some((curve) => curve.name === name),
    );
    const charts = [...own, ...trajectories].slice(0, MOST_CHARTS);
    const plot = drawPlot(caption, charts, this.#clock.secondsAt(this.#clock.lastTick), first.seconds);
    if (plotFile) await replaceFile(plotFile, Buffer.from(plot));
    if (replayFile && this.#film)
      await replaceFile(replayFile, Buffer.from(replayPage(caption, this.#film.reel(first), plot)));
    return [plotFile ?? [], replayFile ?? []].flat();
  }
}
