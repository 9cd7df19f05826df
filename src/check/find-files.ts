import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, relative, resolve } from 'node:path';
import { TumbleboneError } from '../base/errors';
import { printable, quote, suggestion } from '../base/text';

/** Whatever follows, so that a scenario with an odd ending is refused rather than passed over. */
const NAMED_AS_SCENARIOS = '**/*.scenario.*';
/** Left by editors, by compilers, and by `--plot` and `--replay`. */
const BY_PRODUCTS = /(?:~|\.(?:bak|orig|swp|tmp|map|d\.[cm]?ts|scenario\.\w+\.(?:svg|html)))$/i;

async function search(pattern: string, folder: string): Promise<string[]> {
  const { glob } = await import('tinyglobby');
  const ignore = pattern.includes('node_modules') ? [] : ['**/node_modules/**'];
  const options = {
    cwd: folder,
    ignore,
    absolute: true,
    expandDirectories: false,
    caseSensitiveMatch: pattern !== NAMED_AS_SCENARIOS,
  };
  const found = await glob(pattern, options);
  return found.map((file) => relative('', file)).sort();
}

async function expand(pattern: string): Promise<string[]> {
  const stats = await stat(pattern).catch(() => null);
  if (stats !== null && !stats.isDirectory()) return [pattern];
  const isGlob = stats === null && /[*?[{]/.test(pattern);
  const found = await (stats
    ? search(NAMED_AS_SCENARIOS, pattern)
    : isGlob
      ? search(pattern.replaceAll('\\', '/'), '.')
      : []);
  const files = found.filter((file) => !BY_PRODUCTS.test(file));
  if (files.length > 0) return files;
  const hint = suggestion(basename(pattern), await readdir(dirname(pattern)).catch(() => []));
  const problem = stats
    ? `${printable(pattern)} holds no scenario; they are named NAME.scenario.json, .yaml or .js`
    : isGlob
      ? `No file matches ${quote(pattern)}; patterns start from ${printable(process.cwd())}`
      : `There is no file ${quote(pattern)}${hint}`;
  throw new TumbleboneError('FILE_ACCESS', problem);
}

/** Each is a file, a folder to search or a glob, and each must find something. */
export async function findFiles(patterns: readonly string[]): Promise<string[]> {
  const found = (await Promise.all(patterns.map(expand))).flat();
  // A glob such as checks/*.json takes in the baselines that lie beside the scenarios.
  const files = found.filter((file) => !file.endsWith('.baseline.json'));
  if (files.length === 0) throw new TumbleboneError('FILE_ACCESS', 'Only baselines were named; name their scenarios');
  return [...new Map(files.map((file) => [resolve(file), file])).values()];
}
