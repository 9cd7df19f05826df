/** Bakes a job again into a folder whose record of the first bake has been damaged. */
const { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { join, relative } = require('node:path');
const { bakeJob } = require('../dist/src');

/** @type {import('../dist/src').BakeJob} */
const JOB = { models: 'mannequin.glb', engine: 'embedded', record: { poses: true }, output: { clips: 'animation' } };
const USERS_FILE = 'mannequin/notes.txt';

/** @type {(folder: string, output: string) => Promise<import('../dist/src').JobSummary>} */
const bakeInto = (folder, output) => bakeJob(JOB, output, { folder, jobs: 1, onWarning: () => undefined });

/** Fills `baked` in the folder, and returns the path of its one lot's receipt. @type {(folder: string) => Promise<string>} */
async function bakeAfresh(folder) {
  const output = join(folder, 'baked');
  rmSync(output, { recursive: true, force: true });
  await bakeInto(folder, output);
  writeFileSync(join(output, USERS_FILE), 'mine');
  const state = join(output, '.tumblebone');
  const [name] = readdirSync(state).filter((each) => each.endsWith('.json') && each !== 'manifest.json');
  return join(state, name);
}

/** From the output folder. @type {string | undefined} */
let receiptPath;

/** The manifest must tell the truth, and a user's file must stay. @type {(folder: string, receipt: Buffer) => Promise<void>} */
async function resumeWith(folder, receipt) {
  const [baked, output] = [join(folder, 'baked'), join(folder, 'resumed')];
  receiptPath ??= relative(baked, await bakeAfresh(folder));
  rmSync(output, { recursive: true, force: true });
  cpSync(baked, output, { recursive: true });
  writeFileSync(join(output, receiptPath), receipt);
  try {
    await bakeInto(folder, output);
  } finally {
    checkUsersFile(output);
  }
  const [before, after] = [baked, output].map((each) => readFileSync(join(each, 'manifest.json')));
  if (!before.equals(after)) throw new Error('the manifest differs');
}

/** @type {(output: string) => void} */
function checkUsersFile(output) {
  if (!existsSync(join(output, USERS_FILE))) throw new Error("a user's file is gone");
}

module.exports = { bakeAfresh, resumeWith };
