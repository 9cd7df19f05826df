const { rmSync } = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');
const { Redis } = require('ioredis');
const { NativeBox3D, startBakeWorker } = require('tumblebone');
const { placeOf } = require('../../../dist/src/bake/batch/queue/parcel');
const { getLotResult, putLotResult } = require('../../../dist/src/bake/batch/queue/protocol');
const { signIn, signOut } = require('../../../dist/src/bake/batch/queue/roster');
const { version } = require('../../../package.json');
const { projectForEachTest } = require('../../support/jobs');
const { CLI, runProgram } = require('../../support/programs');
const { describeWithRedis, rudeServer, startRedis } = require('../../support/redis');

const JOB = { models: 'in/a.glb', count: 2 };
let project;
const scratch = projectForEachTest(['in/a.glb'], (made) => (project = made));

test('a server that cannot be reached is named, without its password', async () => {
  const server = await rudeServer();
  const address = `127.0.0.1:${server.address().port}`;
  const error = await project.bake(JOB, { queue: `redis://me:secret@${address}` }).catch((thrown) => thrown);
  server.close();
  expect(error).toMatchObject({ code: 'QUEUE_UNAVAILABLE', message: expect.stringContaining(`redis://${address}`) });
  expect(error.message).not.toContain('secret');
});

test.each(['farm', 'http://127.0.0.1:1', 'redis://'])('%s is not a queue', async (url) => {
  await expect(startBakeWorker(url)).rejects.toThrow(/URL such as/);
});

test('without the optional packages, a queue says what to install, and threads still work', () => {
  project.write(
    'hide.js',
    `const Module = require('node:module');
     const resolve = Module._resolveFilename;
     Module._resolveFilename = (name, ...rest) => resolve(name.replace(/^(bullmq|ioredis)$/, './absent-$1'), ...rest);`,
  );
  project.write('job.json', JOB);
  const args = ['-r', project.path('hide.js'), CLI, 'bake', project.path('job.json'), '-o', project.path('out')];
  expect(runProgram(process.execPath, [...args, '--queue', 'redis://127.0.0.1:1'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('npm install bullmq ioredis'),
  });
  expect(runProgram(process.execPath, args).status).toBe(0);
});

test.each(['../a.glb', 'a/../../b', '/etc/a'])('a worker does not unpack %s', (route) => {
  expect(() => placeOf(scratch, route)).toThrow(/leads out/);
});

describeWithRedis('with a server', () => {
  let server;
  let redis;
  const workers = [];
  const startWorker = async (options) =>
    workers.push(await startBakeWorker(server.url, { jobs: 1, onWarning: () => {}, ...options }));
  const until = async (isMet) => {
    while (!(await isMet())) await sleep(10);
  };
  const leavings = async () => (await redis.keys('*')).filter((key) => /parcel|result|:[\da-f]{32}-/.test(key));

  beforeAll(async () => {
    server = await startRedis();
    redis = new Redis(server.url).on('error', () => {});
  });
  afterEach(() => Promise.all(workers.splice(0).map((worker) => worker.close())));
  afterAll(() => {
    redis.disconnect();
    return server.stop();
  });

  test('a bake waits for its first worker, which needs none of its files, and nothing is left behind', async () => {
    await project.bake(JOB, { out: 'local' });
    const baking = project.bake(JOB, { queue: server.url });
    await until(() => project.warnings.some((warning) => /no workers/.test(warning)));
    await startWorker({ onWork: () => rmSync(project.path('in'), { recursive: true }) });
    await baking;
    expect(project.tree()).toEqual(project.tree('local'));
    expect(await leavings()).toEqual([]);
  });

  const embedded = NativeBox3D.engines().find(({ name }) => name === 'embedded');
  test.each([
    ['release', { tumblebone: '0.0.1', engine: embedded }],
    ['engine', { tumblebone: version, engine: { ...embedded, name: 'box3d' } }],
    ['version of the engine', { tumblebone: version, engine: { ...embedded, version: '9' } }],
  ])('workers with another %s are refused', async (_, build) => {
    const member = { id: 'other', threads: 4, builds: [build] };
    await signIn(redis, member);
    await expect(project.bake(JOB, { queue: server.url })).rejects.toMatchObject({
      code: 'ENGINE_UNAVAILABLE',
      message: expect.stringContaining(
        `workers have tumblebone ${build.tumblebone} with ${build.engine.name} ${build.engine.version}`,
      ),
    });
    await signOut(redis, member);
  });

  test('a bake that is stopped takes back its orders', async () => {
    const member = { id: 'idle', threads: 1, builds: [{ tumblebone: version, engine: embedded }] };
    await signIn(redis, member);
    const stop = new AbortController();
    const baking = project.bake(JOB, { queue: server.url, signal: stop.signal });
    await until(async () => (await leavings()).length === 2);
    stop.abort('enough');
    await expect(baking).rejects.toBe('enough');
    expect(await leavings()).toEqual([]);
    await signOut(redis, member);
  });

  test("a lot that fails on every try is its model's fault, and the others go on", async () => {
    const onWork = ({ model }) => {
      if (model === 'bad') throw new Error('no room');
    };
    await startWorker({ onWork });
    const { models } = await project.bake(
      { models: [{ path: 'in/a.glb', name: 'bad' }, 'in/a.glb'] },
      { queue: server.url },
    );
    expect(models).toMatchObject([
      { error: { message: expect.stringMatching(/could not bake it: no room/) } },
      { accepted: 1 },
    ]);
  });

  test('a bake outlasts a server that restarts empty', async () => {
    let restarted;
    const restart = async () => {
      await server.stop();
      server = await startRedis(server.port);
    };
    await startWorker({ onWork: () => (restarted ??= restart()) });
    expect(await project.bake(JOB, { queue: server.url })).toMatchObject({ made: 2 });
    expect(project.warnings).toContainEqual(expect.stringMatching(/out of reach/));
  });

  test("a worker's file names cannot lead out of the folder", async () => {
    await putLotResult(redis, 'forged', {
      files: [{ name: '../a.glb', bytes: new Uint8Array(1) }],
      notes: '',
      warnings: [],
    });
    await expect(getLotResult(redis, 'forged')).rejects.toThrow(/sent a file named/);
  });
});
