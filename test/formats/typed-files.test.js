/** Each file that people type reads the same, however their editor has saved it. */
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { loadModel, loadProfile, loadStateMachines } = require('tumblebone');
const { readJob } = require('../../dist/src/bake/batch/job-file');
const { readDocument } = require('../../dist/src/check/reading/document');
const { ROOT, scratchFolder } = require('../support/environment');
const { mannequinBytes } = require('../support/mannequins');
const { pmxFile } = require('../support/files/pmx-file');
const { checkFile, drop, writeFile } = require('../support/scenarios');

const folder = join(scratchFolder(), 'mes données 資料');
const stored = (path) => JSON.parse(readFileSync(join(ROOT, path)));
const refuseWarning = (warning) => expect(warning).toBeNull();
const beside = async (name, bytes) => (await loadModel(writeFile(folder, name, bytes))).getData();

let mannequin;
beforeAll(async () => {
  mannequin = await loadModel(await mannequinBytes());
});

const MANIFEST = { version: 1, model_scale: 2, ragdoll: 'démo:人形.json' };
const SCENARIO = drop({ name: '落下', expect: [{ at: 'end', that: 'ball.resting' }] });

async function readMachine(path) {
  const library = await loadStateMachines(path, { guards: { 'demo:moving': Boolean }, onWarning: refuseWarning });
  return library.machine('demo:guard').layers;
}

const JSON_FILES = [
  ['a.profile.json', stored('test/fixtures/profile-1.json'), (path) => loadProfile(path, mannequin)],
  ['a.job.json', stored('test/fixtures/bake-job-1.json'), (path) => readJob(path, { seed: 9 }, refuseWarning)],
  ['a.machine.json', stored('examples/scenarios/guard.machine.json'), readMachine],
  [
    'a.gltf.json',
    MANIFEST,
    async () => (await beside('a.gltf', { asset: { version: '2.0' }, nodes: [{}] })).getAsset().manifest,
  ],
  ['a.mmd.json', MANIFEST, async () => (await beside('a.pmx', pmxFile())).manifest],
];
const treeOf = async (path) => (await readDocument(path)).tree;
const FILES = [...JSON_FILES, ['a.scenario.json', SCENARIO, treeOf], ['a.scenario.yaml', SCENARIO, treeOf]];

const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each(FILES)('%s reads the same with a byte-order mark, UTF-16, CRLF or comments', async (name, json, read) => {
  const text = JSON.stringify(json, null, 2);
  const expected = await read(writeFile(folder, name, text));
  const commented = name.endsWith('yaml') ? `# it's "mine"\n${text}` : `// it's "mine\n${text} /* [ */`;
  const marked = `\ufeff${text}`;
  for (const saved of [
    marked,
    utf16(marked),
    utf16(marked).swap16(),
    utf16(text),
    text.replaceAll('\n', '\r\n'),
    commented,
  ])
    expect(await read(writeFile(folder, name, saved))).toEqual(expected);
});

test.each(FILES)('%s in a legacy encoding is refused, with the line', async (name, _, read) => {
  const path = writeFile(folder, name, Buffer.from('{\n"name": "café"}', 'latin1'));
  await expect(read(path)).rejects.toThrow(/neither UTF-8 nor UTF-16 at line 2; save it as UTF-8/);
});

test.each(JSON_FILES)('%s reads the same with its keys in capitals', async (name, json, read) => {
  const expected = await read(writeFile(folder, name, json));
  const shouted = JSON.stringify(json).replace(/"\w+":/g, (key) => key.toUpperCase());
  expect(await read(writeFile(folder, name, shouted))).toEqual(expected);
});

test('of a key in two cases, the one that is spelt right counts, and the other is pointed out', async () => {
  const warnings = [];
  const { job } = await readJob({ models: 'a.glb', Count: 2, count: 3 }, {}, (warning) => warnings.push(warning));
  expect([job.count, warnings]).toEqual([3, [expect.stringMatching(/"Count", which is ignored/)]]);
});

test("a scenario's words may be in any case, and a key in another is refused with its spelling", async () => {
  const check = (tree) => checkFile(writeFile(folder, 'b.scenario.json', tree), { engine: 'embedded' });
  expect(await check({ ...SCENARIO, expect: [{ at: 'END', that: 'ball.resting' }] })).toMatchObject({
    status: 'passed',
  });
  const { error } = await check({ ...SCENARIO, Description: '' });
  expect(error.message).toBe('there is no key "Description"; did you mean "description"?');
});
