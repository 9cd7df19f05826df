/**
 * A module runs in a process of its own, so that nothing it does can end the check early with a status of 0: not
 * `process.exit`, nor a promise that never settles. Nor can it hang the check, or print into a report.
 */
import { fork } from 'node:child_process';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../base/package-info';
import { type CheckOptions, DEFAULT_TIMEOUT, newResult, type ScenarioResult } from '../result';

export function checkModule(file: string, options: CheckOptions): Promise<ScenarioResult> {
  const { timeout = DEFAULT_TIMEOUT } = options;
  const child = fork(join(PACKAGE_ROOT, 'dist/lib/check-module.js'), [JSON.stringify({ file, options })], {
    stdio: ['ignore', 2, 2, 'ipc'],
    execArgv: [],
  });
  return new Promise((resolve) => {
    let result: ScenarioResult | null = null;
    let problem: string | null = null;
    const timer = setTimeout(() => {
      problem = `it did not finish in ${timeout} s; if it needs longer, raise --timeout`;
      child.kill('SIGKILL');
    }, 1000 * timeout);
    const finish = (reason: string): void => {
      clearTimeout(timer);
      resolve(result ?? newResult(file, { code: 'MODULE_FAILED', message: problem ?? reason, line: null }));
    };
    child.on('message', (message: { scenarioResult?: ScenarioResult } | null) => {
      result ??= message?.scenarioResult ?? null;
    });
    child.on('error', ({ message }) => finish(`it could not be started: ${message}`));
    child.on('close', (status, signal) =>
      finish(
        `its process ended (${signal ?? `status ${status}`}) before the check was done: it exited, or awaits what never settles`,
      ),
    );
  });
}
