/** Runs the tumblebone commands of `sh` and `console` blocks, in this process, since each start would cost more than its work. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'node:util';
import { loadProgram, runCommand } from '../../../dist/src/cli/program.js';
import { ROOT } from '../../support/environment.js';
import { runOtherCommand } from './commands.mjs';

const { scripts } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const TUMBLEBONE = /^(?:npx (?:--no )?)?tumblebone |^node dist\/lib\/cli\.js /;
const WORD = /"([^"]*)"|'([^']*)'|(\S+)/g;

async function tumblebone(words) {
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

/** A command that names a server waits for other machines, so only its options are checked. */
async function checkOptions([name, ...words]) {
  const command = (await loadProgram()).commands.find((each) => each.name() === name);
  assert.deepEqual(command?.parseOptions(words).unknown, [], `tumblebone ${name} does not take those options`);
}

async function run(command, shownOutput) {
  const line = command.replace(/(^|\s)#.*/, '').trim();
  if (line === '') return;
  if (line === 'npm run demo') {
    for (const part of scripts.demo.split('&&')) await run(part);
    return;
  }
  if (!TUMBLEBONE.test(line)) return runOtherCommand(line);

  const words = Array.from(line.replace(TUMBLEBONE, '').matchAll(WORD), ([, ...kinds]) => kinds.join(''));
  if (line.includes('://')) return checkOptions(words);
  const { status, output } = await tumblebone(words);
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
