/** Runs one scenario for every set of its sweep's parameters. */
import { dirname } from 'node:path';
import { NativeBox3D } from '../../binding/native-box3d';
import { messageOf, TumbleboneError } from '../base/errors';
import { printable } from '../base/text';
import { isFile } from '../formats/files';
import { bindCue } from './actions';
import { bindAssertion } from './assertions/assertion';
import { type Baseline, baselinePath, loadBaseline, type Recording, saveBaseline } from './baselines/file';
import { baselineFinding, staleBaseline, Tracker } from './baselines/tracker';
import { withSimulation } from './building';
import { Clock } from './clock';
import { type Finding, play, type Script } from './play';
import { checkTree, type Document } from './reading/document';
import { at, Fault, pathTo } from './reading/fault';
import { describeParameters, listRuns, type Parameters } from './reading/sweep';
import type { Recorder } from './reports/recorder';
import { type Breakage, type CheckOptions, type Failure, newResult, type ScenarioResult } from './result';
import { checkHead, readScenario, type Scenario } from './scenario';
import type { Simulation, Surroundings } from './simulation';

const MAX_STEPS = 5_000_000;
const DEFAULT_HERTZ = 120;

function checkSteps(steps: number): void {
  if (steps > MAX_STEPS)
    throw new Fault('sweep', `its runs take ${steps} steps in all, and the limit is ${MAX_STEPS}`, 'LIMIT_EXCEEDED');
}

function engineOf({ world }: Simulation): string {
  return `${world.engine()} ${NativeBox3D.engines().find(({ name }) => name === world.engine())?.version}`;
}

function scriptOf(scenario: Scenario, simulation: Simulation): Omit<Script, 'observers'> {
  const clock = new Clock(simulation.hertz(), scenario.duration);
  if (clock.lastTick === 0) throw new Fault('duration', 'duration is shorter than one step');
  const watches = scenario.expect.map((assertion, i) => {
    const path = pathTo('expect', i);
    return [path, at(path, () => bindAssertion(assertion, path, simulation, clock))] as const;
  });
  const cues = scenario.actions.map((cue, i) =>
    at(pathTo('actions', i), () => bindCue(cue, pathTo('actions', i), simulation, clock)),
  );
  return { clock, watches: new Map(watches), cues };
}

class Check {
  readonly result: ScenarioResult;
  /** Those of the run that is under way. */
  parameters: Parameters = {};
  readonly #surroundings: Surroundings;
  readonly #recordings: Recording[] = [];
  #baseline: Baseline | null = null;

  constructor(
    private readonly file: string,
    private readonly document: Document,
    private readonly options: CheckOptions,
    result: ScenarioResult,
  ) {
    const warn = (message: string): void => void (result.warnings.includes(message) || result.warnings.push(message));
    this.result = result;
    this.#surroundings = { folder: dirname(file), cache: new Map(), warn };
  }

  async run(): Promise<void> {
    const { result, options } = this;
    const tree = checkHead(this.document.tree);
    checkTree(tree);
    const runs = listRuns(tree);
    for (const parameters of runs) {
      this.parameters = parameters;
      const scenario = readScenario(tree, parameters);
      checkSteps(runs.length * Math.round(scenario.duration * (scenario.world.hertz ?? DEFAULT_HERTZ)));
      if (result.runs === 0) await this.#begin(scenario, runs.length);
      await this.#runOnce(scenario);
    }
    this.parameters = {};
    result.status = result.failures.length === 0 ? 'passed' : 'failed';
    if (options.update && this.#recordings.length > 0) await this.#update();
  }

  async #begin(scenario: Scenario, runCount: number): Promise<void> {
    const { result } = this;
    const path = baselinePath(this.file);
    result.name = scenario.name ?? null;
    result.assertions = scenario.expect.length + (scenario.baseline ? 1 : 0);
    if (scenario.baseline === undefined) {
      if (await isFile(path)) result.warnings.push(`${printable(path)} is not used, as the scenario has no "baseline"`);
    } else if (!this.options.update) {
      const stored = await loadBaseline(path);
      const missing = baselineFinding(
        'a baseline',
        `there is no ${printable(path)}. Write it with --update, and commit it`,
      );
      if (stored?.runs.length === runCount) this.#baseline = stored;
      else result.failures.push(this.#failureOf(stored ? staleBaseline('the sweep has changed') : missing, null, null));
    }
  }

  async #runOnce(scenario: Scenario): Promise<void> {
    const { result, options, parameters } = this;
    const isRecorded = (options.plotFile ?? options.replayFile) !== undefined && result.failedRuns === 0;
    const recording = isRecorded ? await import('./reports/recorder') : null;
    const setting = { parameters, engine: options.engine, surroundings: this.#surroundings };
    const { failures, recorder } = await withSimulation(scenario, setting, (simulation) => {
      result.engine = engineOf(simulation);
      const script = scriptOf(scenario, simulation);
      const tracker = scenario.baseline && new Tracker(scenario.baseline, simulation, script.clock);
      const stored = this.#baseline;
      if (stored) tracker?.compareWith(stored.runs[result.runs], { stored: stored.engine, running: result.engine });
      const recorder: Recorder | undefined = recording
        ? new recording.Recorder(simulation, script, tracker, options)
        : undefined;
      const findings = play(simulation, { ...script, observers: [tracker ?? [], recorder ?? []].flat() });
      if (tracker) this.#recordings.push(tracker.recording);
      const all = [...findings, ...(tracker?.findings ?? [])].toSorted((a, b) => (a.tick ?? 0) - (b.tick ?? 0));
      return { failures: all.map((finding) => this.#failureOf(finding, scenario, script.clock)), recorder };
    });
    result.runs++;
    result.failures.push(...failures);
    if (failures.length === 0) return;
    result.failedRuns++;
    result.written.push(...((await recorder?.write(this.file, failures)) ?? []));
  }

  #failureOf(finding: Finding, scenario: Scenario | null, clock: Clock | null): Failure {
    const { path, tick } = finding;
    return {
      ...finding,
      line: this.document.lineOf(path),
      name: scenario?.expect.find((_, i) => pathTo('expect', i) === path)?.name ?? null,
      seconds: tick === null ? null : (clock?.secondsAt(tick) ?? null),
      parameters: scenario === null ? {} : this.parameters,
    };
  }

  async #update(): Promise<void> {
    const { result } = this;
    if (result.status === 'failed') {
      result.warnings.push('its baseline was left as it was, since the scenario fails');
      return;
    }
    await saveBaseline(baselinePath(this.file), { version: 1, engine: String(result.engine), runs: this.#recordings });
    result.written.push(baselinePath(this.file));
  }
}

export interface Source {
  /** Paths start from its folder, and its baseline lies beside it. */
  readonly file: string;
  load(): Document | Promise<Document>;
  /** Describes an error that is not ours. By default that is a bug. */
  blame?(error: unknown): Breakage;
}

function breakageOf(error: unknown, source: Source, document: Document | null): Breakage {
  if (!(error instanceof TumbleboneError)) {
    const message = `an unexpected fault, which is a bug: ${messageOf(error)}`;
    return source.blame?.(error) ?? { code: 'INTERNAL', message, line: null };
  }
  const place = error instanceof Fault ? error.place : '';
  return {
    code: error.code,
    message: error.message,
    line: typeof place === 'number' ? place : (document?.lineOf(place) ?? null),
  };
}

/** Whatever goes wrong is in the result, unless the source's `blame` throws. */
export async function runScenario(source: Source, options: CheckOptions): Promise<ScenarioResult> {
  const start = performance.now();
  const result = newResult(source.file);
  let [document, check]: [Document | null, Check | null] = [null, null];
  try {
    document = await source.load();
    check = new Check(source.file, document, options, result);
    await check.run();
  } catch (error) {
    const breakage = breakageOf(error, source, document);
    const run = describeParameters(check?.parameters ?? {});
    result.error = run === '' ? breakage : { ...breakage, message: `${breakage.message} (with ${printable(run)})` };
    result.status = 'broken';
  }
  result.seconds = Math.round(performance.now() - start) / 1000;
  return result;
}
