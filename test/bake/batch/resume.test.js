const { cpSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } = require('node:fs');
const { join } = require('node:path');
const { ROOT } = require('../../support/environment');
const { editGlb } = require('../../support/files/glb');
const { Project, projectForEachTest } = require('../../support/jobs');

const JOB = { models: '*.glb', count: 2 };
let project;
let bytes;
const scratch = projectForEachTest(['a.glb', 'b.glb'], (...made) => ([project, bytes] = made));

test('only what is missing, or whose input changed, is made again', async () => {
  await project.bake(JOB);
  const first = project.tree();
  expect(await project.bake(JOB)).toMatchObject({ made: 0, reused: 4 });
  rmSync(project.path('out/a/ragdoll_000-001.glb'));
  expect(await project.bake(JOB)).toMatchObject({ made: 2, reused: 2 });
  expect(project.tree()).toEqual(first);

  project.write(
    'b.glb',
    editGlb(bytes, (json) => Object.assign(json.asset, { copyright: 'new' })),
  );
  expect(await project.bake(JOB)).toMatchObject({ made: 2, reused: 2 });
  project.write('a.gltf.json', { model_scale: 0.9 });
  expect(await project.bake(JOB)).toMatchObject({ made: 2, reused: 2 });
  project.write('c.glb', bytes);
  expect(await project.bake(JOB)).toMatchObject({ made: 2, reused: 4 });
  expect(await project.bake({ ...JOB, seed: 1 })).toMatchObject({ made: 6, reused: 0 });
  expect(project.warnings).toEqual([]);
});

test('a project that has moved is still done', async () => {
  await project.bake(JOB);
  const moved = new Project(scratch, {});
  cpSync(project.folder, moved.folder, { recursive: true });
  expect(await moved.bake(JOB)).toMatchObject({ made: 0 });
});

test('a changed job leaves what a fresh one would, and the files of models that it dropped', async () => {
  await project.bake(JOB);
  const job = { models: 'a.glb', count: 3 };
  expect(await project.bake(job)).toMatchObject({ removed: 1 });
  await project.bake(job, { out: 'fresh' });
  expect(project.tree()).toMatchObject(project.tree('fresh'));
  expect(project.outputs()).toEqual([
    'a/ragdoll_000-002.glb',
    'b/ragdoll_000-001.glb',
    'manifest.csv',
    'manifest.json',
  ]);
});

test('a sample of a job, by a lower count or by distinct, leaves the whole for the next run', async () => {
  const job = { models: 'a.glb', count: 3 };
  await project.bake(job);
  const whole = project.tree();
  for (const sample of [{ count: 1 }, { distinct: 1 }])
    expect(await project.bake(job, sample)).toMatchObject({ removed: 0 });
  expect(await project.bake(job)).toMatchObject({ made: 0, removed: 2 });
  expect(project.tree()).toEqual(whole);
  expect(await project.bake(job, { count: 4 })).toMatchObject({ removed: 1 });
});

test('a job that cannot start changes nothing, and one that stops leaves no manifest that lies', async () => {
  await project.bake(JOB);
  const before = project.tree();
  await expect(project.bake({ ...JOB, starts: 'wlak' })).rejects.toMatchObject({ code: 'UNKNOWN_CLIP' });
  expect(project.tree()).toEqual(before);

  const stop = new AbortController();
  const onProgress = ({ made }) => made > 0 && stop.abort('enough');
  await expect(project.bake({ ...JOB, seed: 1 }, { signal: stop.signal, onProgress })).rejects.toBe('enough');
  expect(project.outputs()).toEqual(['a/ragdoll_000-001.glb', 'b/ragdoll_000-001.glb']);
  expect(await project.bake(JOB)).toMatchObject({ made: 2, reused: 2 });
  expect(project.tree()).toEqual(before);
});

test('one bad model does not stop the others, nor lose what it gave before', async () => {
  await project.bake(JOB);
  project.write('a.glb', bytes.subarray(0, 1000));
  const { models } = await project.bake({ ...JOB, models: ['*.glb', 'gone/*.vrm'] });
  expect(models).toMatchObject([
    { name: 'a', error: { code: 'INVALID_FILE', message: expect.stringMatching(/a\.glb: the file is cut off/) } },
    { name: 'b', accepted: 2, error: null },
    { error: { code: 'FILE_ACCESS', message: expect.stringMatching(/no file matches/) } },
  ]);
  expect(project.manifest().models.map(({ error, takes }) => [error !== null, takes.length])).toEqual([
    [true, 0],
    [false, 2],
    [true, 0],
  ]);
  expect(project.outputs()).toContain('a/ragdoll_000-001.glb');
});

describe("the user's files", () => {
  test('are never replaced', async () => {
    project.write('out/manifest.json', 'mine');
    await expect(project.bake(JOB)).rejects.toThrow(/manifest\.json is in the way/);
    expect([project.read('out/manifest.json', 'utf8'), readdirSync(project.path('out'))]).toEqual([
      'mine',
      ['manifest.json'],
    ]);

    project.write('other/a/ragdoll_000-001.glb', 'mine');
    const { models } = await project.bake(JOB, { out: 'other' });
    expect(models).toMatchObject([{ error: { message: expect.stringMatching(/in the way/) } }, { accepted: 2 }]);
    expect(project.read('other/a/ragdoll_000-001.glb', 'utf8')).toBe('mine');
  });

  test('include outputs that they have edited', async () => {
    await project.bake(JOB);
    const first = project.tree();
    const edited = ['a/ragdoll_000-001.glb', 'manifest.csv'];
    for (const name of edited) project.write(`out/${name}`, 'edited');
    await project.bake(JOB);
    expect(project.tree()).toMatchObject(first);
    expect(edited.map((name) => project.read(`out/${name}.changed`, 'utf8'))).toEqual(['edited', 'edited']);
    expect(project.warnings).toHaveLength(2);

    for (const name of ['b/ragdoll_000-001.glb', 'b/notes.txt']) project.write(`out/${name}`, 'edited');
    await project.bake({ ...JOB, count: 1 });
    expect(readdirSync(project.path('out/b'))).toEqual(['notes.txt', 'ragdoll_000-001.glb', 'ragdoll_000.glb']);
  });

  test('outside the folder are reached by no link and no receipt', async () => {
    await project.bake({ models: 'b.glb' });
    mkdirSync(project.path('elsewhere'));
    symlinkSync(project.path('elsewhere'), project.path('out/a'));
    const files = [{ path: '../a.glb', sha256: project.tree('.')['a.glb'] }];
    project.write('out/.tumblebone/forged.json', { version: 1, owner: 'b', files });
    expect((await project.bake(JOB)).models[0].error.message).toMatch(/not a plain folder/);
    expect([readdirSync(project.path('elsewhere')), existsSync(project.path('a.glb'))]).toEqual([[], true]);
  });
});

test("a broad glob does not take in the last run's clips", async () => {
  const job = { models: '**/*.glb' };
  await project.bake(job, { out: '.' });
  expect(await project.bake(job, { out: '.' })).toMatchObject({ made: 0, models: [{ name: 'a' }, { name: 'b' }] });
});

(process.platform === 'darwin' ? test.skip : test)('two bakes cannot share a folder', async () => {
  const outcomes = await Promise.allSettled([project.bake(JOB), project.bake(JOB)]);
  expect(outcomes.flatMap(({ reason }) => reason?.message ?? [])).toEqual([expect.stringMatching(/Another bake/)]);
});

test('a stored receipt still marks its file as ours', async () => {
  project.write('out/a/old.glb', 'an earlier take');
  cpSync(join(ROOT, 'test/fixtures/bake-receipt-1.json'), project.path('out/.tumblebone/old.json'));
  expect(await project.bake({ models: 'a.glb' })).toMatchObject({ removed: 1 });
});
