/** What a check found. It is plain data, and `--json` prints it. */

export interface Failure {
  /** Of the assertion, action or baseline in its scenario, such as `expect[2]`. */
  readonly path: string;
  readonly line: number | null;
  /** The assertion's own, if it has one. */
  readonly name: string | null;
  /** The first bad one, counted in fixed steps from the start. Null if no tick is to blame. */
  readonly tick: number | null;
  readonly seconds: number | null;
  /** The names of the bodies and other things that it is about. */
  readonly subjects: readonly string[];
  readonly expected: string;
  readonly actual: string;
  /** Nothing could be measured, so the opposite claim would fail as well. */
  readonly isInconclusive: boolean;
  /** Of the sweep's run; empty without one. */
  readonly parameters: Readonly<Record<string, unknown>>;
}

/** Why a scenario could not be run. */
export interface Breakage {
  /** A `TumbleboneError`'s, or `MODULE_FAILED`, or `INTERNAL` for a bug. */
  readonly code: string;
  readonly message: string;
  readonly line: number | null;
}

export interface ScenarioResult {
  readonly file: string;
  name: string | null;
  status: 'passed' | 'failed' | 'broken';
  /** Its name and version. */
  engine: string | null;
  assertions: number;
  runs: number;
  failedRuns: number;
  failures: Failure[];
  error: Breakage | null;
  warnings: string[];
  /** The baseline, plot and replay that were written. */
  written: string[];
  seconds: number;
}

/** It counts as broken until it is shown to be otherwise. */
export function newResult(file: string, error: Breakage | null = null): ScenarioResult {
  const counts = { assertions: 0, runs: 0, failedRuns: 0 };
  return {
    file,
    name: null,
    status: 'broken',
    engine: null,
    ...counts,
    failures: [],
    error,
    warnings: [],
    written: [],
    seconds: 0,
  };
}

export const DEFAULT_TIMEOUT = 60;

/** For a character that has no scenario. They mean what they do to `bake`. */
export interface CharacterOptions {
  readonly profile?: string;
  readonly height?: number;
  readonly allowOutsideFiles?: boolean;
}

export interface CheckOptions extends CharacterOptions {
  /** For scenarios that name none. */
  readonly engine?: string;
  /** Writes baselines instead of comparing with them. */
  readonly update?: boolean;
  /** Where to write a plot of the first failure. */
  readonly plotFile?: string;
  readonly replayFile?: string;
  /** The seconds that a module may take. */
  readonly timeout?: number;
}
