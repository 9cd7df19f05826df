import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/** This module runs from bench/dist/bake/. */
export const fromRoot = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const COMMAND = fromRoot('dist/lib/cli.js');

/** Runs the script, if one is given, as the main program would run, and reports the peak memory in kilobytes. */
const LAUNCHER = `
  process.on('exit', () => require('node:fs').writeSync(3, String(process.resourceUsage().maxRSS)));
  process.execArgv.length = 0;
  if (process.argv[1]) require(process.argv[1]);`;

export interface ProcessCost {
  milliseconds: number;
  megabytes: number;
  stdout: string;
}

/** Runs Node with these arguments. `wrapper` is a command that it runs under, and `worstStatus` what it may exit with. */
export function runProcess(args: string[], wrapper: string[] = [], worstStatus = 0): ProcessCost {
  const [program, ...rest] = [...wrapper, process.execPath, '-e', LAUNCHER, '--', ...args];
  const start = performance.now();
  const { status, stdout, output } = spawnSync(program, rest, { stdio: ['ignore', 'pipe', 'inherit', 'pipe'] });
  const milliseconds = performance.now() - start;
  if (status === null || status > worstStatus) throw new Error(`A child process exited with status ${status}`);
  return { milliseconds, megabytes: Number(output[3]) / 1024, stdout: String(stdout) };
}
