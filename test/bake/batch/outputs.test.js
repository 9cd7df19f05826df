const { join } = require('node:path');
const { loadModel, mostDifferent, TakeMaker } = require('tumblebone');
const { MANIFEST, MANIFEST_SCHEMA } = require('../../../dist/src/bake/batch/output/manifest-schema');
const { ROOT } = require('../../support/environment');
const { editGlb, readGlb } = require('../../support/files/glb');
const { GltfFile } = require('../../support/files/gltf-file');
const { projectForEachTest } = require('../../support/jobs');
const { mannequinBytes } = require('../../support/mannequins');
const { Player } = require('../../support/oracles/player');
const { tumblebone } = require('../../support/programs');
const { validatorComplaints } = require('../../support/oracles/validator');

let project;
let bytes;
projectForEachTest(['a.glb'], (...made) => ([project, bytes] = made));

const clipNames = (name) => readGlb(project.read(name)).json.animations.map((clip) => clip.name);
const takesIn = (name) => project.manifest(name).models[0].takes;

/** Where the hips are at each key of a file's first fall. */
function hipsPath(name) {
  const player = new Player(project.read(name));
  return player.eachKey(player.falls[0], () => player.position('hips'));
}

function departuresFromSchema(manifest) {
  const departures = [];
  MANIFEST.read(manifest, '', (warning) => departures.push(warning));
  return departures;
}

test('each kind of file holds the takes that the manifest says', async () => {
  project.write('a.glb', await mannequinBytes());
  const record = { joints: true, contacts: true, sensors: {} };
  await project.bake({
    models: 'a.glb',
    count: 3,
    record,
    output: { clips: ['model', 'animation', 'vrma'], takesPerFile: 2 },
  });
  const [{ files, takes }] = project.manifest().models;
  const endings = ['glb', 'clips.glb', 'vrma', 'joints.csv', 'contacts.csv', 'sensors.csv'];
  expect(takes[2].files).toEqual(endings.map((ending) => `a/ragdoll_002.${ending}`));
  expect(files).toHaveLength(13);
  expect(project.tree()).toMatchObject(Object.fromEntries(files.map(({ path, sha256 }) => [path, sha256])));

  expect(clipNames('out/a/ragdoll_000-001.glb')).toEqual(['walk', 'ragdoll_000', 'ragdoll_001']);
  expect(clipNames('out/a/ragdoll_000-001.clips.glb')).toEqual(['ragdoll_000', 'ragdoll_001']);
  expect(clipNames('out/a/ragdoll_001.vrma')).toEqual(['ragdoll_001']);
  expect(await validatorComplaints(project.read('out/a/ragdoll_000-001.glb'))).toEqual([]);
  const firstCells = project.read('out/a/ragdoll_000-001.sensors.csv', 'utf8').match(/^[^,]+/gm);
  expect(firstCells.filter((cell, i) => cell !== firstCells[i - 1])).toEqual(['take', 'ragdoll_000', 'ragdoll_001']);
});

test("a take is the one that a TakeMaker makes from the manifest's recipe, key and number", async () => {
  await project.bake({
    models: 'a.glb',
    count: 2,
    seed: 4,
    blow: { direction: [0, '90 deg'] },
    output: { clips: 'none' },
  });
  const { job, models } = project.manifest();
  const maker = new TakeMaker(await loadModel(bytes), job, {
    key: models[0].key,
    engine: 'embedded',
    onWarning: () => {},
  });
  const [{ report }] = maker.make([1]);
  expect(models[0].takes[1]).toMatchObject({ signature: report.signature, landing: report.landing, files: [] });
  expect(project.outputs()).toEqual(['manifest.csv', 'manifest.json']);
});

test('one take can be made alone, beside its batch', async () => {
  const job = { models: ['a.glb', { path: 'a.glb', name: 'b' }], count: 4, output: { takesPerFile: 1 } };
  await project.bake(job);
  const batch = project.tree();
  await project.bake(job, { out: 'alone', only: { model: 'b', number: 2 } });
  expect(project.outputs('alone')).toEqual(['b/ragdoll_002.glb', 'manifest-2.csv', 'manifest-2.json']);
  expect(project.tree('alone')['b/ragdoll_002.glb']).toBe(batch['b/ragdoll_002.glb']);
  expect(batch['a/ragdoll_002.glb']).not.toBe(batch['b/ragdoll_002.glb']);

  await project.bake(job, { only: { number: 9 } });
  expect(project.tree()).toMatchObject(batch);
  const another = project.bake(job, { seed: 1, only: { model: 'a', number: 2 } });
  await expect(another).rejects.toThrow(/the batch in that folder has another a\/ragdoll_002\.glb/);
  expect(project.tree()).toMatchObject(batch);
  await expect(project.bake(job, { only: { model: 'c', number: 0 } })).rejects.toThrow(/no model "c"/);
});

test('lead-in, root motion, key reduction and poses reach the clips', async () => {
  const job = { models: 'a.glb', starts: { clip: 'walk', at: 0.8 } };
  const variants = {
    plain: {},
    led: { output: { leadIn: { seconds: '500 ms' } } },
    still: { output: { rootMotion: 'in-place' } },
    thin: { output: { reduce: { millimetres: 5 } } },
    pose: { record: { poses: true }, output: { leadIn: true } },
    stillPose: { record: { poses: true }, output: { rootMotion: 'in-place' } },
  };
  for (const [out, more] of Object.entries(variants)) await project.bake({ ...job, ...more }, { out });
  const file = (out) => `${out}/a/ragdoll_000.glb`;
  const [plain, led, still] = ['plain', 'led', 'still'].map((out) => hipsPath(file(out)));

  const [{ duration }] = takesIn('plain/manifest.json');
  expect(takesIn('led/manifest.json')).toMatchObject([
    { releaseTime: 0.5, duration: expect.closeTo(duration + 0.5, 4) },
  ]);
  expect(led.length - plain.length).toBeGreaterThanOrEqual(15);
  expect(plain.at(-1).sub(plain[0]).length()).toBeGreaterThan(0.9);
  expect(still.at(-1).toArray()).toBeNear([plain[0].x, plain.at(-1).y, plain[0].z], 1e-4);
  expect(project.read(file('thin')).length).toBeLessThan(project.read(file('plain')).length);
  expect(hipsPath(file('pose')).flatMap((hips) => hips.toArray())).toBeNear(plain.at(-1).toArray(), 1e-5);
  expect(hipsPath(file('stillPose')).flatMap((hips) => hips.toArray())).toBeNear(still.at(-1).toArray(), 1e-5);
});

test('rejected takes are listed with their reasons, and written only on request', () => {
  const job = { models: 'a.glb', gate: { seconds: 0.2 }, record: { joints: true } };
  const run = (out, output) => {
    project.write('job.json', { ...job, output });
    return tumblebone('bake', project.path('job.json'), '-o', project.path(out));
  };
  expect(run('out')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/rejected 1 take, first ragdoll_000: It is still moving/),
  });
  expect(takesIn()).toMatchObject([{ files: [], rejection: { reason: 'never-rests' } }]);
  expect(departuresFromSchema(project.manifest())).toEqual([]);
  expect(project.outputs()).toEqual(['manifest.csv', 'manifest.json']);
  expect(run('kept', { keepRejected: true, tables: 'jsonl' }).status).toBe(1);
  expect(JSON.parse(project.read('kept/a/ragdoll_000.joints.jsonl', 'utf8').split('\n')[0])).toMatchObject({
    frame: 0,
  });
});

test('distinct writes the most different takes, and choosing more of them surveys nothing twice', async () => {
  const job = { models: 'a.glb', count: 10 };
  await project.bake(job, { out: 'all' });
  const all = takesIn('all/manifest.json');
  const chosen = mostDifferent(
    all.map(({ signature }) => signature),
    3,
  ).map((index) => all[index]);

  const progress = [];
  await project.bake(job, { distinct: 2, onProgress: ({ done, total }) => progress.push(`${done}/${total}`) });
  expect(progress).toEqual(['0/12', '10/12', '12/12']);
  expect(await project.bake(job, { distinct: 3 })).toMatchObject({ made: 3, reused: 10 });
  expect(takesIn()).toEqual(chosen.map((take) => ({ ...take, files: ['a/distinct_000-002.glb'] })));
  expect(clipNames('out/a/distinct_000-002.glb').slice(1)).toEqual(chosen.map(({ name }) => name));
});

test("--distinct chooses among a model's falls too", () => {
  const args = [
    'bake',
    project.path('a.glb'),
    '-o',
    project.path('few.glb'),
    '--count',
    '10',
    '--distinct',
    '3',
    '--json',
  ];
  const numbers = JSON.parse(tumblebone(...args).stdout).takes.map(({ number }) => number);
  expect([new Set(numbers).size, Math.max(...numbers) > 2]).toEqual([3, true]);
  expect(clipNames('few.glb')).toEqual(['walk', 'ragdoll_000', 'ragdoll_001', 'ragdoll_002']);
});

test('every scenery fits the schema, and a mesh is no model though the glob matches it', async () => {
  const floor = new GltfFile();
  const POSITION = floor.accessor('VEC3', [-20, 0, -20, 0, 0, 20, 20, 0, -20]);
  floor.node({ mesh: floor.mesh({ attributes: { POSITION } }) });
  project.write('floor.gltf', floor.bytes());
  for (const scenery of ['slope', 'stairs', 'wall', 'ledge', { type: 'mesh', file: 'floor.gltf', start: [0, 1, 0] }]) {
    const models = scenery.file ? '*.gl*' : 'a.glb';
    expect((await project.bake({ models, sceneries: scenery })).models).toHaveLength(1);
    expect([takesIn()[0].scenery.type, departuresFromSchema(project.manifest())]).toEqual([
      scenery.type ?? scenery,
      [],
    ]);
  }
});

test('the stored manifest fits the schema, which is the published one', () => {
  expect(departuresFromSchema(require(join(ROOT, 'test/fixtures/bake-manifest-1.json')))).toEqual([]);
  expect(require('tumblebone/schemas/bake-manifest.schema.json')).toEqual(JSON.parse(JSON.stringify(MANIFEST_SCHEMA)));
});

test('names stay in the folder, apart from each other, and out of formulas', async () => {
  const names = [
    '../../up',
    '/etc',
    '..',
    '=1+1',
    '-rf',
    'nul',
    'Twin',
    'twin',
    '騎士',
    'x'.repeat(300),
    'manifest.json',
  ];
  project.write(
    'a.glb',
    editGlb(bytes, (json) => Object.assign(json.animations[0], { name: '=cmd|a' })),
  );
  const { models } = await project.bake({ models: names.map((name) => ({ path: 'a.glb', name })), starts: '=cmd|a' });
  const twin = expect.stringMatching(/^twin~[\da-f]{8}$/i);
  const folders = ['_up', '_etc', '_', '_1_1', '_rf', 'nul_', twin, twin, '騎士', 'x'.repeat(50), 'manifest_json'];
  expect(models.map(({ name }) => name)).toEqual(folders);
  expect(project.outputs('.').filter((path) => !path.startsWith('out/'))).toEqual(['a.glb']);
  expect(project.outputs()).toHaveLength(names.length + 2);
  expect(project.read('out/manifest.csv', 'utf8').match(/(^|,)"?'?[=+@]/gm)).toEqual(names.map(() => ",'="));
});
