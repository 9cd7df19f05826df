import { sum } from '../../base/lists';
import type { ScenarioResult } from '../result';
import { escapeMarkup } from './markup';
import { describeProblem, problemsOf, tally } from './text';

function tag(name: string, attributes: Record<string, string | number | null>): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== null);
  return `<${name}${given.map(([key, value]) => ` ${key}="${escapeMarkup(String(value))}"`).join('')}>`;
}

function testCase(result: ScenarioResult): string[] {
  const { file, name, status, seconds, error } = result;
  const problems = problemsOf(result);
  const line = problems[0]?.line ?? null;
  const open = `    ${tag('testcase', { classname: file, name: name ?? file, file, line, time: seconds })}`;
  if (status === 'passed') return [`${open}</testcase>`];
  const element = status === 'failed' ? 'failure' : 'error';
  const body = problems.flatMap((problem) => describeProblem(file, problem)).map(escapeMarkup);
  const head = tag(element, { message: error?.message ?? problems[0].title, type: error?.code ?? 'assertion' });
  return [open, `      ${head}${body.join('\n')}</${element}>`, '    </testcase>'];
}

/** A scenario is a test case. One that is broken is an error. */
export function junitReport(results: readonly ScenarioResult[]): string {
  const { failed, broken } = tally(results);
  const time = sum(results.map(({ seconds }) => seconds)).toFixed(3);
  const totals = { name: 'tumblebone check', tests: results.length, failures: failed, errors: broken, time };
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    tag('testsuites', totals),
    `  ${tag('testsuite', totals)}`,
    ...results.flatMap(testCase),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}
