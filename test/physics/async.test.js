const { BodyShape, GenericRigidBody: Body, RigidBodyWorld } = require('tumblebone');
const { describeEvents, fillBusyScene } = require('../support/physics/busy-scene');
const { STEP, describeEngines } = require('../support/engines');
const { everyCall, outcomesOf } = require('../support/physics/every-call');
const { runProgram } = require('../support/programs');

describeEngines('asynchronous steps', ({ engine, makeWorld }) => {
  test('they give the bits and the events of plain steps, together or side by side, on any number of threads', async () => {
    const record = async (step, threads = 1) => {
      const worlds = [10, 20, 30].map((count) => fillBusyScene(makeWorld([], { threads }), count));
      worlds[1].setSimulationHertz(50);
      const events = [];
      for (let frame = 0; frame < 30; frame++) {
        await step(worlds, 1 / 20);
        events.push(worlds.map(describeEvents));
      }
      return [worlds.map((world) => [world.stateHash(), world.readTransforms()]), events];
    };
    const plain = await record((worlds, seconds) => worlds.map((world) => world.step(seconds)));
    expect(plain[1].flat(2).length).toBeGreaterThan(100);
    expect(await record(RigidBodyWorld.stepAllAsync)).toEqual(plain);
    expect(await record(RigidBodyWorld.stepAllAsync, 3)).toEqual(plain);
    expect(await record((worlds, seconds) => Promise.all(worlds.map((world) => world.stepAsync(seconds))))).toEqual(
      plain,
    );
  });

  test('a driver runs between the fixed steps, and so does the event loop', async () => {
    const lift = Body.kinematic([new BodyShape.Box([1, 0.1, 1])]);
    const world = makeWorld([lift]);
    const seen = [];
    setImmediate(() => seen.push('other work'));
    await world.stepAsync(12 * STEP, {
      beginStep: () => seen.push(lift.position().x),
      kinematicTarget: () => ({ position: [0.1 * (world.tick() + 1), 0, 0] }),
    });
    expect(seen.filter(Number.isFinite)).toBeNear(
      Array.from({ length: 12 }, (_, i) => 0.1 * i),
      1e-5,
    );
    expect([seen.includes('other work'), world.lastFixedStepCount()]).toEqual([true, 12]);
  });

  test('meanwhile every call throws and changes nothing, unless its answer cannot change', async () => {
    const [world, twin] = [makeWorld(), makeWorld()];
    const [{ calls }] = [world, twin].map(everyCall);
    const step = world.stepAsync(STEP);
    const { INVALID_STATE, ...others } = await outcomesOf(calls);
    expect(others).toEqual({
      returned: [
        ...['collisionShapes', 'id', 'shape', 'shapeSize', 'shapeSizeRef', 'type'].map((name) => `body.${name}`),
        ...['collider.id', 'drag.active', 'drag.body', 'joint.id', 'world.closed', 'world.engine', 'world.origin'],
      ],
    });
    expect(INVALID_STATE.length).toBeGreaterThan(120);
    await step;
    twin.step(STEP);
    expect(world.stateHash()).toBe(twin.stateHash());
  });

  test('a driver that throws, and a bad argument, reject and leave the world usable', async () => {
    const world = makeWorld([Body.sphere(1, 1)]);
    const beginStep = () => {
      if (world.tick() === 2) throw new Error('no more');
    };
    await expect(world.stepAsync(5 * STEP, { beginStep })).rejects.toThrow('no more');
    await expect(world.stepAsync('1')).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
    await expect(RigidBodyWorld.stepAllAsync([world, world], STEP)).rejects.toMatchObject({ code: 'INVALID_STATE' });
    await world.stepAsync(STEP);
    expect(world.tick()).toBe(3);
  });

  test('a process survives worlds that are dropped, and workers that are terminated, in the middle of a step', () => {
    const prelude = `
      const { RigidBodyWorld } = require(${JSON.stringify(require.resolve('tumblebone'))});
      const { fillBusyScene } = require(${JSON.stringify(require.resolve('../support/physics/busy-scene'))});
      const makeWorld = () => fillBusyScene(RigidBodyWorld.create({ engine: '${engine}', threads: 2, substepCount: 50 }));`;
    const worker = `${prelude}
      const worlds = [makeWorld(), makeWorld()];
      worlds.forEach(async (world) => { for (;;) await world.stepAsync(0.1); });
      require('node:worker_threads').parentPort.postMessage('stepping');`;
    const program = `${prelude}
      const { once } = require('node:events');
      (async () => {
        for (let i = 0; i < 6; i++) {
          const step = makeWorld().stepAsync(0.02);
          gc();
          await step;
          const worker = new (require('node:worker_threads').Worker)(${JSON.stringify(worker)}, { eval: true });
          await once(worker, 'message');
          await worker.terminate();
        }
        makeWorld().stepAsync(0.1);
        console.log('done');
        process.exit();
      })();`;
    expect(runProgram(process.execPath, ['--expose-gc', '-e', program])).toEqual({
      status: 0,
      stdout: 'done\n',
      stderr: '',
    });
  });
});
