/** A scenario's assertions as matchers, for `expect.extend` in jest and vitest. */
import { fileURLToPath } from 'node:url';
import { invalidArgument } from '../base/checks';
import { checkKeys } from '../base/choices';
import { TumbleboneError } from '../base/errors';
import { isJsonObject } from '../base/json/lenient-json';
import type { BuiltWorld } from '../check/built-world';
import { checkFile } from '../check/check-file';
import { checkLive } from '../check/check-live';
import { describeResult } from '../check/reports/text';
import type { ScenarioResult } from '../check/result';
import { runScenario } from '../check/run-scenario';

/** Seconds, or text with a unit. */
export type Time = number | string;

/** Both are counted from now. */
export type TimeSpan = Time | { readonly from: Time; readonly until: Time };

export interface Bounds {
  readonly near?: unknown;
  readonly within?: number | string;
  readonly above?: number | string;
  readonly below?: number | string;
  readonly is?: boolean | number | string;
}

/** A path or an expression that is true or false, or one with its bounds. */
export type Claim = string | (Bounds & { readonly that: string });

/** All but the last take `{ world, ...things }`, and step that world until they have their answer. */
export interface PhysicsMatchers<Result = void> {
  toHold(that: string, bounds?: Bounds): Result;
  toHoldAt(time: Time, that: string, bounds?: Bounds): Result;
  toHoldBy(span: TimeSpan, that: string, bounds?: Bounds): Result;
  toAlwaysHold(span: TimeSpan, that: string, bounds?: Bounds): Result;
  toNeverHold(span: TimeSpan, that: string, bounds?: Bounds): Result;
  toHoldInOrder(span: TimeSpan, claims: readonly Claim[]): Result;
  /** Takes the path of a scenario or of a character, or a scenario as an object. Await it. */
  toPassScenario(options?: { readonly engine?: string }): Promise<void>;
}

interface Outcome {
  pass: boolean;
  message(): string;
}

/** What could not be measured is thrown, because `.not` would turn a mere failure into a pass. */
function judge(built: unknown, span: TimeSpan, assertion: (end: Time) => object, bounds: Bounds = {}): Outcome {
  const { from, until } = isJsonObject(span)
    ? checkKeys(span, 'the time', ['from', 'until'])
    : { from: undefined, until: span };
  const stray = Object.keys(bounds).find((key) => !['near', 'within', 'above', 'below', 'is'].includes(key));
  if (stray !== undefined) throw invalidArgument('each bound', 'near, within, above, below or is', stray);
  const claim = { ...bounds, ...assertion(until), ...(from !== undefined && { from }) };
  const { expected, finding, seconds } = checkLive(built as BuiltWorld, claim, until);
  if (finding === null) return { pass: true, message: () => `expected this not to be so, but it is:\n  ${expected}` };
  const message = `it fails at tick ${finding.tick} (${seconds} s)\n  expected: ${expected}\n  actual:   ${finding.actual}`;
  if (finding.isInconclusive) throw new TumbleboneError('INVALID_STATE', message);
  return { pass: false, message: () => message };
}

function run(scenario: unknown, engine: string | undefined): Promise<ScenarioResult> {
  if (typeof scenario === 'string') return checkFile(scenario, { engine });
  if (Object.prototype.toString.call(scenario) === '[object URL]')
    return checkFile(fileURLToPath(String(scenario)), { engine });
  if (isJsonObject(scenario) && scenario.baseline !== undefined)
    throw new TumbleboneError('INVALID_ARGUMENT', 'A scenario with a baseline must be a file, for --update to find');
  const blame = (error: unknown): never => {
    throw error;
  };
  return runScenario({ file: 'scenario', load: () => ({ tree: scenario, lineOf: () => null }), blame }, { engine });
}

export const matchers = {
  toHold: (built: unknown, that: string, bounds?: Bounds): Outcome => judge(built, 0, (at) => ({ at, that }), bounds),

  toHoldAt: (built: unknown, time: Time, that: string, bounds?: Bounds): Outcome =>
    judge(built, time, (at) => ({ at, that }), bounds),

  toHoldBy: (built: unknown, span: TimeSpan, that: string, bounds?: Bounds): Outcome =>
    judge(built, span, (by) => ({ by, that }), bounds),

  toAlwaysHold: (built: unknown, span: TimeSpan, always: string, bounds?: Bounds): Outcome =>
    judge(built, span, () => ({ always }), bounds),

  toNeverHold: (built: unknown, span: TimeSpan, never: string, bounds?: Bounds): Outcome =>
    judge(built, span, () => ({ never }), bounds),

  toHoldInOrder: (built: unknown, span: TimeSpan, inOrder: readonly Claim[]): Outcome =>
    judge(built, span, () => ({ inOrder })),

  async toPassScenario(scenario: unknown, options: { readonly engine?: string } = {}): Promise<Outcome> {
    const { engine } = checkKeys(options, 'options', ['engine']);
    const result = await run(scenario, engine);
    const report = describeResult(result);
    if (result.status === 'broken' || result.failures.some(({ isInconclusive }) => isInconclusive))
      throw new TumbleboneError('INVALID_FILE', report);
    return { pass: result.status === 'passed', message: () => report };
  },
};
