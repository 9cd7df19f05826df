/** Blocks that are files. Each is written where its first line says, and given to what reads such a file. */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loadModel, loadProfile, loadStateMachines } from 'tumblebone';
import YAML from 'yaml';
import { readJob } from '../../../dist/src/bake/batch/job-file.js';
import { checkFile } from '../../../dist/src/check/check-file.js';
import { describeResult } from '../../../dist/src/check/reports/text.js';
import { ROOT } from '../../support/environment.js';

export const fileNameOf = (text) => /^(?:\/\/|#) ([\w/.-]+\.\w+)\n/.exec(text)?.[1];

async function passScenario(path, isShownFailing) {
  const result = await checkFile(path, { update: true });
  assert.equal(result.status, isShownFailing ? 'failed' : 'passed', describeResult(result));
  assert.deepEqual(result.warnings, []);
}

function passTests(path) {
  const vitest = join(ROOT, 'node_modules/vitest/vitest.mjs');
  const args = [vitest, 'run', path, '--pool=threads', '--testTimeout=60000'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  assert.equal(status, 0, stdout + stderr);
}

async function fitProfile(path) {
  assert.deepEqual((await loadProfile(path, await loadModel('knight.glb'))).warnings, []);
}

/** The game's guards and actions are the page's to supply, in the sample that follows. */
function readMachines(path) {
  const onWarning = (warning) => assert.match(warning, /guard|action/);
  return loadStateMachines([path], { onWarning });
}

const LOADERS = [
  [/\.scenario\.\w+$/, passScenario],
  [/\.test\.mjs$/, passTests],
  [/\.ragdoll\.json$/, fitProfile],
  [/\.machine\.json$/, readMachines],
  [/job\.json$/, (path) => readJob(path, {}, assert.fail)],
];

export async function loadFile(text, isShownFailing) {
  const path = fileNameOf(text);
  const [, load] = LOADERS.find(([ending]) => ending.test(path)) ?? [];
  assert(load, 'a file needs its name in a comment on its first line, and a loader in files.mjs');
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  await load(path, isShownFailing);
}

/** YAML with no name is some keys of the scenario that the page showed before it. */
export async function loadScenarioPart(text, wholeScenario) {
  assert(wholeScenario, 'a part of a scenario must follow a whole one');
  const scenario = { ...YAML.parse(readFileSync(wholeScenario, 'utf8')), ...YAML.parse(text) };
  writeFileSync('part.scenario.json', JSON.stringify(scenario));
  await passScenario('part.scenario.json', false);
}
