/** Steps a simulation through its timeline, under the eyes of its assertions. */
import { messageOf, TumbleboneError } from '../base/errors';
import type { BoundCue } from './actions';
import type { Miss, Watch } from './assertions/watches';
import type { Clock } from './clock';
import { rootOf } from './paths';
import { Unavailable } from './quantity';
import { at, placed } from './reading/fault';
import type { Simulation } from './simulation';

export interface Finding {
  /** Of the assertion or the action in its scenario, such as `expect[2]`. */
  readonly path: string;
  /** The first bad one; null if no tick is to blame. */
  readonly tick: number | null;
  /** The names of the bodies and other things that it is about. */
  readonly subjects: readonly string[];
  readonly expected: string;
  readonly actual: string;
  readonly isInconclusive: boolean;
}

export interface Script {
  readonly clock: Clock;
  /** By their paths. */
  readonly watches: ReadonlyMap<string, Watch>;
  readonly cues: readonly BoundCue[];
  /** Told of each tick, from 0, after the assertions, and of whether one has just failed. */
  readonly observers: readonly { observe(tick: number, hasFailed: boolean): void }[];
  /** Whether to stop once every watch has its verdict. */
  readonly stopsEarly?: boolean;
}

function look(watch: Watch, tick: number): Miss | true | null {
  try {
    return watch.look(tick);
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    return { condition: watch.conditions[0], actual: error.message, isInconclusive: true };
  }
}

function perform(cue: BoundCue, tick: number): Finding | null {
  try {
    cue.perform();
    return null;
  } catch (error) {
    // Any other error is the scenario's own fault, whatever the world has done.
    if (!(error instanceof TumbleboneError) || error.code !== 'INVALID_STATE') throw placed(cue.path, error);
    const { path, subject, description: expected } = cue;
    return { path, tick, subjects: [subject], expected, actual: messageOf(error), isInconclusive: true };
  }
}

/** An action that fails ends the run, since what follows is not what its author described. */
export function play(simulation: Simulation, { clock, watches, cues, observers, stopsEarly }: Script): Finding[] {
  const findings: Finding[] = [];
  const undecided = new Map(watches);
  for (let tick = 0; ; tick++) {
    for (const [path, watch] of undecided) {
      const verdict = at(path, () => look(watch, tick));
      if (verdict !== null) undecided.delete(path);
      if (verdict === null || verdict === true) continue;
      const { condition, actual, isInconclusive = false } = verdict;
      const roots = [...condition.quantities.keys()].map(rootOf).filter((name) => simulation.things.has(name));
      findings.push({ path, tick, subjects: [...new Set(roots)], expected: watch.expected, actual, isInconclusive });
    }
    for (const observer of observers) observer.observe(tick, findings.at(-1)?.tick === tick);
    if (tick === clock.lastTick || (stopsEarly && undecided.size === 0)) break;
    for (const cue of cues) {
      const finding = tick >= cue.firstTick && tick < cue.endTick ? perform(cue, tick) : null;
      if (finding !== null) return [...findings, finding];
    }
    simulation.step();
  }
  if (undecided.size > 0) throw new Error(`${[...undecided.keys()][0]} reached no verdict`);
  return findings;
}
