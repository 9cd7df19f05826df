/** A sample of each of our formats, which every later version must open. Add samples, and never make one again. */
const { createHash } = require('node:crypto');
const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const tumblebone = require('tumblebone');
const { findTakes } = require('../../dist/src/bake/batch/find-takes');
const { checkJob } = require('../../dist/src/bake/batch/job');
const { readReceipts } = require('../../dist/src/bake/batch/output/receipts');
const { checkFile } = require('../../dist/src/check/check-file');
const { unpack } = require('../../dist/src/physics/snapshot/container');
const { ROOT, scratchFolder } = require('../support/environment');
const { Project } = require('../support/jobs');
const { mannequinBytes } = require('../support/mannequins');
const { pmxFile } = require('../support/files/pmx-file');

const { loadModel, ModelInstance, parseProfile, parseStateMachines, RigidBodyWorld, StateMachine } = tumblebone;
const folder = scratchFolder();
const fixture = (name, encoding) => readFileSync(join(ROOT, 'test/fixtures', name), encoding);
const pathAmong = (files, name) => new Project(folder, files).path(name);

function onWarning(message) {
  throw new Error(`A sample gave a warning: ${message}`);
}

async function dataOf(files, name) {
  const data = (await loadModel(pathAmong(files, name))).getData();
  data.warnings.forEach(onWarning);
  return data;
}

async function runScenario(scenario, baseline) {
  const files = { 'a.scenario.json': scenario, 'a.baseline.json': baseline };
  const result = await checkFile(pathAmong(files, 'a.scenario.json'), { engine: 'embedded' });
  if (result.error) throw result.error;
  return result;
}

/** By the name of its schema: the sample, how to open its text, and what that gives. */
const FORMATS = {
  'bake-job': {
    sample: 'bake-job-1.json',
    open: (text) => checkJob(JSON.parse(text), onWarning),
    gives: { count: 10, distinct: 2, models: [{ name: 'dummy', height: 1.7 }] },
  },
  'bake-manifest': {
    sample: 'bake-manifest-1.json',
    open(text) {
      // A manifest knows its files by their hashes.
      const hash = createHash('sha256').update('a take').digest('hex');
      const manifest = text.replace(JSON.parse(text).models[0].files[0].sha256, hash);
      return findTakes(pathAmong({ 'manifest.json': manifest, 'dummy/a.glb': 'a take' }, 'dummy/a.glb'));
    },
    gives: { rootMotion: 'root', takes: [{ name: 'ragdoll_003', landing: 'face-down' }] },
    isPassedOverIfLater: true,
  },
  'bake-receipt': {
    sample: 'bake-receipt-1.json',
    open: async (text) => (await readReceipts(pathAmong({ '.tumblebone/old.json': text }, '.'))).get('old') ?? null,
    gives: { owner: 'a', files: [{ path: 'a/old.glb' }] },
    isPassedOverIfLater: true,
  },
  baseline: {
    sample: 'check-1.baseline.json',
    open: (text) => runScenario(fixture('check-1.scenario.json'), text),
    gives: { status: 'passed', runs: 2 },
  },
  'gltf-manifest': {
    sample: 'gltf-manifest-1.json',
    open: async (text) =>
      (await dataOf({ 'a.glb': await mannequinBytes(), 'a.gltf.json': text }, 'a.glb')).getAsset().manifest,
    gives: { modelScale: { x: 2, y: 3, z: 4 }, ragdoll: 'profile-1.json', warnings: [] },
  },
  'mmd-manifest': {
    sample: 'mmd-manifest-1.json',
    open: (text) => dataOf({ 'a.pmx': pmxFile(), 'a.mmd.json': text }, 'a.pmx'),
    gives: { scale: { x: 0.08 }, manifest: { encoding: 'gbk', ragdoll: 'profile-1.json' } },
  },
  'ragdoll-profile': {
    sample: 'profile-1.json',
    open: async (text) => parseProfile(text, await loadModel(await mannequinBytes())),
    gives: { selfCollision: true, warnings: [], settings: { world: { substeps: 6 } } },
  },
  scenario: {
    sample: 'check-1.scenario.json',
    open: (text) => runScenario(text, fixture('check-1.baseline.json')),
    gives: { status: 'passed', assertions: 3 },
  },
  'state-machine': {
    sample: 'state-machine-1.json',
    async open(text) {
      const heard = [];
      const [guards, actions] = [{ 'sample:awake': () => true }, { 'sample:shout': () => heard.push('shout') }];
      const definition = parseStateMachines(text, { guards, actions, onWarning }).machine('sample:guard');
      const machine = StateMachine.play(new ModelInstance(await loadModel(await mannequinBytes())), definition);
      machine.trigger('alarm');
      for (let tick = 0; tick < 5; tick++) machine.tick(0.05);
      return { heard, state: machine.currentState('body'), missing: machine.missingNames() };
    },
    gives: { heard: ['shout'], state: 'alert', missing: { bones: [] } },
  },
};

test('every published schema has a sample', () => {
  const schemas = readdirSync(join(ROOT, 'schemas')).map((name) => name.replace('.schema.json', ''));
  expect(Object.keys(FORMATS).sort()).toEqual(schemas.sort());
});

describe.each(Object.entries(FORMATS))('a %s', (_, { sample, open, gives, isPassedOverIfLater }) => {
  test('of version 1 opens', async () => {
    expect(await open(fixture(sample, 'utf8'))).toMatchObject(gives);
  });

  const later = () => fixture(sample, 'utf8').replace(/"version": ?1\b/, '"novelty":true,"version":2');
  if (isPassedOverIfLater) {
    test('of a later version is passed over', async () => {
      expect(await open(later())).toBeNull();
    });
  } else {
    test('of a later version is refused for its version, and not for its new keys', async () => {
      await expect(async () => open(later())).rejects.toMatchObject({
        code: 'UNSUPPORTED_FILE',
        message: expect.stringContaining('its version is 2, and this release reads 1'),
      });
    });
  }
});

describe('snapshots', () => {
  // The tests of each section's feature restore these, and check what they hold.
  test('every section in the manual is in a sample', () => {
    const [table] = /^\| Section \|.*?\n\n/ms.exec(readFileSync(join(ROOT, 'docs/snapshot-format.md'), 'utf8'));
    const documented = table.replace(/(?<=^\|[^|]*)\|.*/gm, '').match(/(?<=`)\w+(?=`)/g);
    const samples = readdirSync(join(ROOT, 'test/fixtures')).filter((name) => name.endsWith('.bin'));
    const stored = samples.flatMap((name) => [...unpack(fixture(name), () => true).keys()]);
    expect([...new Set(stored)].sort()).toEqual(documented.sort());
  });

  test('one with an origin opens', () => {
    const saved = fixture('snapshot-origin-1.bin');
    const world = RigidBodyWorld.create({ origin: RigidBodyWorld.snapshotOrigin(saved) });
    world.restore(saved);
    expect(world.bodies().map((body) => body.position())).toMatchObject([{ x: 3e7 + 1.25, y: 2, z: -2e7 }]);
  });

  test('one of a later version is refused', () => {
    const later = fixture('snapshot-1.bin');
    later.writeUInt32LE(2, 'TMBLSNAP'.length);
    expect(() => new RigidBodyWorld().restore(later)).toThrow(/version 2, and this release reads up to 1/);
  });
});
