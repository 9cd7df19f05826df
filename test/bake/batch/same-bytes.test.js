const { existsSync, mkdirSync } = require('node:fs');
const { NodeIO } = require('@gltf-transform/core');
const { autoProfile, bakeFalls, encodeProfile, loadModel, saveProfile } = require('tumblebone');
const { makeTakesInThreads } = require('../../../dist/src/bake/batch/takes-in-threads');
const { scratchFolder } = require('../../support/environment');
const { Project, skeletonBytes } = require('../../support/jobs');
const { mannequinBytes } = require('../../support/mannequins');
const { CLI, runProgram, tumblebone } = require('../../support/programs');
const { describeWithRedis, startRedis } = require('../../support/redis');
const { startTumblebone } = require('../../support/running');

/** Small lots first and last, and a long one between them in which to be interrupted. */
const JOB = {
  models: [
    'a.glb',
    'parts/b.gltf',
    { path: 'a.glb', name: 'long', count: 140, profile: 'trunk.json' },
    { path: 'a.glb', name: 'tall', height: 2 },
  ],
  count: 3,
  seed: 9,
  starts: [{}, { clip: 'walk', at: [0.2, 1] }],
  record: { contacts: true },
  output: { clips: ['model', 'animation'], takesPerFile: 50, keepRejected: true },
  engine: 'embedded',
};
const TAKES = 149;

const scratch = scratchFolder();
let project;
let expected;

const bake = (out, ...flags) => ['bake', project.path('job.json'), '-o', project.path(out), '--json', ...flags];
const hasBegun = (out) => () => existsSync(project.path(`${out}/b/ragdoll_000-002.contacts.csv`));

beforeAll(async () => {
  const bytes = await skeletonBytes();
  project = new Project(scratch, { 'a.glb': bytes, 'job.json': JOB, 'parts/b.gltf.json': { model_scale: 0.8 } });
  const [io, model] = [new NodeIO(), await loadModel(bytes)];
  await io.write(project.path('parts/b.gltf'), await io.readBinary(await mannequinBytes()));
  // Three bodies make hundreds of takes cheap.
  const profile = autoProfile(model);
  const bodies = profile.bodies.slice(0, 3).map((body) => ({ ...body, ignores: [] }));
  await saveProfile(project.path('trunk.json'), { ...profile, bodies });
  expect(JSON.parse(tumblebone(...bake('one', '--jobs', '1')).stdout)).toMatchObject({ made: TAKES, threads: 1 });
  expected = project.tree('one');
  expect(project.outputs('one')).toHaveLength(6 * 3 + 2);
});

test('two threads give the bytes of one', () => {
  expect(JSON.parse(tumblebone(...bake('two', '--jobs', '2')).stdout)).toMatchObject({ made: TAKES, threads: 2 });
  expect(project.tree('two')).toEqual(expected);
});

test('so does a run that meets Ctrl-C, a full disk and kill -9, and each time resumes', async () => {
  const first = startTumblebone(bake('resumed', '--jobs', '1'));
  await first.until(hasBegun('resumed'));
  expect(await first.kill('SIGINT')).toMatchObject({ status: 130, stderr: expect.stringMatching(/same command/) });
  const kept = project.tree('resumed');

  // No file may pass 100 blocks, which the next GLB does while it is being written.
  const limited = runProgram('sh', [
    '-c',
    'ulimit -f 100; exec "$@"',
    'sh',
    process.execPath,
    CLI,
    ...bake('resumed', '--jobs', '1'),
  ]);
  expect(limited).toMatchObject({ status: 2, stderr: expect.stringMatching(/Cannot write .*ragdoll_000-049\.glb/) });
  expect(project.tree('resumed')).toEqual(kept);

  const third = startTumblebone(bake('resumed', '--jobs', '1'));
  await third.until(() => existsSync(project.path('resumed/long/ragdoll_050-099.contacts.csv')));
  await third.kill('SIGKILL');
  expect(existsSync(project.path('resumed/manifest.json'))).toBe(false);
  project.write('resumed/.tumblebone/1-1.draft', 'half a file');

  const { made, reused } = JSON.parse(tumblebone(...bake('resumed')).stdout);
  expect([made + reused, reused >= 6, made > 0]).toEqual([TAKES, true, true]);
  expect(project.tree('resumed')).toEqual(expected);
});

describeWithRedis('a queue', () => {
  const stops = [];
  afterAll(() => Promise.all(stops.map((stop) => stop())));

  test('gives them too, with two workers of which one is killed', async () => {
    const redis = await startRedis();
    mkdirSync(project.path('temporary'));
    const env = { ...process.env, TMPDIR: project.path('temporary') };
    const workers = [0, 1].map(() => startTumblebone(['worker', '--queue', redis.url, '--jobs', '1'], { env }));
    stops.push(redis.stop, ...workers.map((worker) => () => worker.kill('SIGKILL')));
    await Promise.all(workers.map((worker) => worker.until(/Ready/)));

    const submitter = startTumblebone(bake('queued', '--queue', redis.url));
    stops.push(() => submitter.kill('SIGKILL'));
    const hasLongLot = ({ stdout }) => stdout.includes('Baking 100 takes of long');
    await submitter.until(() => workers.some(hasLongLot));
    const [victim, survivor] = hasLongLot(workers[0]) ? workers : workers.toReversed();
    await victim.kill('SIGKILL');

    expect(JSON.parse((await submitter.ended).stdout)).toMatchObject({ made: TAKES, threads: 2 });
    expect(project.tree('queued')).toEqual(expected);
    expect(await survivor.kill('SIGTERM')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/100 takes of long.*Stopped/s),
    });
  });
});

test("a model's own file is the same on two threads, which a small bake does not start", () => {
  const run = (name, ...flags) => {
    const args = ['bake', project.path('a.glb'), '-o', project.path(name), '--engine', 'embedded', '--json', ...flags];
    return JSON.parse(tumblebone(...args, '--clip', 'walk', '--profile', project.path('trunk.json')).stdout).threads;
  };
  expect([run('1.glb', '--count', '200', '--jobs', '1'), run('2.glb', '--count', '200', '--jobs', '2')]).toEqual([
    1, 2,
  ]);
  expect(project.read('1.glb').equals(project.read('2.glb'))).toBe(true);
  expect(run('3.glb', '--count', '2', '--jobs', '2')).toBe(1);
});

test('a thread takes the rig that it is handed, and does not make its own', async () => {
  const model = await loadModel(project.path('a.glb'));
  const profile = autoProfile(model, { height: 1.2 });
  const spec = { source: { model: project.path('a.glb'), meshes: [] }, settings: { recipe: {}, engine: 'embedded' } };
  const [take] = await makeTakesInThreads({ spec, rig: encodeProfile(profile) }, 1, 1, () => {});
  const [alone] = bakeFalls(model, { profile, engine: 'embedded' });
  expect(JSON.stringify(take.channels)).toBe(JSON.stringify(alone.channels));
});
