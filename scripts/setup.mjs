// Brings a checkout up to date: dependencies, the addon and the compiled TypeScript.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

/** @param {string} command */
function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', process.stderr, process.stderr] });
  if (status !== 0) process.exit(1);
}

if (!existsSync('node_modules/typescript')) run('npm ci --include=dev --ignore-scripts');
run('node scripts/build-addon.mjs');
run('npm run --silent compile');
