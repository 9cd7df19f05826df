import { relative, resolve } from 'node:path';
import type { ScenarioResult } from '../result';
import { problemsOf } from './text';

const escaped = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent);

/** Workflow commands, which GitHub shows on the lines of a pull request. Their paths start from the repository's root. */
export function githubAnnotations(result: ScenarioResult): string[] {
  const file = relative(process.env.GITHUB_WORKSPACE ?? '', resolve(result.file)).replaceAll('\\', '/');
  return problemsOf(result).map(({ line, title, details }) => {
    const properties = Object.entries({ file, line, title: result.name ?? 'tumblebone check' })
      .filter(([, value]) => value !== null)
      .map(([key, value]) => `${key}=${escaped(String(value), /[%\r\n:,]/g)}`);
    return `::error ${properties.join(',')}::${escaped([title, ...details].join('\n'), /[%\r\n]/g)}`;
  });
}
