/** Runs the tumblebone commands of `sh` and `console` blocks, in this process, since each start would cost more than its work. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'node:util';
import { runCommand } from '../../../dist/src/cli/program.js';
import { ROOT } from '../../support/environment.js';

const { scripts } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const TUMBLEBONE = /^(?:npx (?:--no )?)?tumblebone |^node dist\/lib\/cli\.js /;
const WORD = /"([^"]*)"|'([^']*)'|(\S+)/g;

async function tumblebone(line) {
  const words = Array.from(line.replace(TUMBLEBONE, '').matchAll(WORD), ([, ...kinds]) => kinds.join(''));
  const [printed, { log, error }] = [[], console];
  console.log = console.error = (...values) => printed.push(format(...values));
  try {
    await runCommand(words);
    return { status: process.exitCode ?? 0, output: printed.join('\n') };
  } finally {
    Object.assign(console, { log, error });
    process.exitCode = 0;
  }
}

/** What installs, builds or benchmarks has tests of its own, so only the name of its script is checked here. */
async function run(command, shownOutput) {
  const line = command.replace(/(^|\s)#.*/, '').trim();
  const [, script] = /^npm run (?:--silent )?([\w:-]+)/.exec(line) ?? [];
  if (script !== undefined) assert(script in scripts, `package.json has no script ${script}`);
  if (script === 'demo') for (const part of scripts.demo.split('&&')) await run(part);
  if (!TUMBLEBONE.test(line)) return;

  assert(!line.includes('://'), 'a command that names a server must be marked "not run"');
  const { status, output } = await tumblebone(line);
  if (shownOutput !== undefined) assert.equal(output, shownOutput);
  assert.equal(status, shownOutput?.startsWith('FAILED') ? 1 : 0, `${line} exits with ${status}: ${output}`);
}

export async function runShell(text) {
  for (const line of text.replaceAll('\\\n', ' ').split('\n')) await run(line);
}

/** Each command follows a `$`, and must print just what follows it. */
export async function runSession(text) {
  for (const part of text.split(/^\$ /m).slice(1)) {
    const [command, ...output] = part.trimEnd().split('\n');
    await run(command, output.join('\n'));
  }
}
