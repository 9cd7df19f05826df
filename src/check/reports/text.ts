/** Results in words, for a terminal and for the bodies of the other reports. */
import { getOrAdd } from '../../base/lists';
import { plural, printable } from '../../base/text';
import { describeParameters } from '../reading/sweep';
import type { Failure, ScenarioResult } from '../result';

const MOST_RUNS_LISTED = 10;

/** One assertion's failures over a sweep, or why a scenario is broken. */
export interface Problem {
  readonly line: number | null;
  readonly title: string;
  readonly details: readonly string[];
}

function placeOf(file: string, line: number | null): string {
  return printable(file) + (line === null ? '' : `:${line}`);
}

function problemOf(failures: readonly Failure[], runs: number): Problem {
  const [{ path, line, name, tick, seconds, subjects, expected, actual }] = failures;
  const when = tick === null ? '' : ` at tick ${tick} (${seconds} s)`;
  const about = subjects.length === 0 ? '' : `, on ${subjects.join(' and ')}`;
  const details = [`expected: ${expected}`, `actual:   ${actual}`];
  const labels = failures.map(({ parameters }) => describeParameters(parameters)).filter(Boolean);
  if (labels.length > 0) {
    const more =
      labels.length > MOST_RUNS_LISTED ? [`and ${labels.length - MOST_RUNS_LISTED} more, which --json lists`] : [];
    const listed = [...labels.slice(0, MOST_RUNS_LISTED), ...more].map((label) => `  ${label}`);
    details.push(`it fails in ${labels.length} of ${plural(runs, 'run')}, and the first is shown above:`, ...listed);
  }
  return {
    line,
    title: printable(`${name === null ? path : `"${name}"`} fails${when}${about}`),
    details: details.map(printable),
  };
}

export function problemsOf({ failures, runs, error }: ScenarioResult): Problem[] {
  const byPath = new Map<string, Failure[]>();
  for (const failure of failures) getOrAdd(byPath, failure.path, () => []).push(failure);
  const problems = [...byPath.values()].map((group) => problemOf(group, runs));
  return error === null ? problems : [...problems, { line: error.line, title: printable(error.message), details: [] }];
}

export function describeProblem(file: string, { line, title, details }: Problem): string[] {
  const place = `${placeOf(file, line)}: `;
  // A model's loader names the file itself.
  return [title.startsWith(place) ? title : place + title, ...details.map((detail) => `  ${detail}`)];
}

/** For a picture of one run. */
export function describeFailure(file: string, failure: Failure): string[] {
  const run = printable(describeParameters(failure.parameters));
  const lines = describeProblem(file, problemOf([{ ...failure, parameters: {} }], 1));
  return run === '' ? lines : [...lines, `  with:     ${run}`];
}

const VERDICTS = { passed: 'ok    ', failed: 'FAILED', broken: 'BROKEN' };

export function describeResult(result: ScenarioResult): string {
  const { file, name, status, assertions, runs, written } = result;
  const counts = `${plural(assertions, 'assertion')}${runs > 1 ? `, ${runs} runs` : ''}`;
  const head = `${VERDICTS[status]} ${printable(file)}${name === null ? '' : `: ${printable(name)}`}`;
  const lines = [
    ...problemsOf(result).flatMap((problem) => describeProblem(file, problem)),
    ...written.map((path) => `wrote ${printable(path)}`),
  ];
  return [status === 'broken' ? head : `${head} (${counts})`, ...lines.map((line) => `  ${line}`)].join('\n');
}

export function tally(results: readonly ScenarioResult[]): Record<ScenarioResult['status'], number> {
  const counts = { passed: 0, failed: 0, broken: 0 };
  for (const { status } of results) counts[status]++;
  return counts;
}

export function summarise(results: readonly ScenarioResult[]): string {
  const counts = Object.entries(tally(results)).filter(([, count]) => count > 0);
  const engines = [...new Set(results.flatMap(({ engine }) => engine ?? []))];
  return (
    counts.map(([status, count]) => `${count} ${status}`).join(', ') +
    (engines.length > 0 ? `, on ${engines.join(' and ')}` : '')
  );
}
