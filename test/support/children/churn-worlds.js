// churn-worlds.js SCENARIO ENGINE. Makes and ends worlds, and prints the native bytes held along the way.
const { once } = require('node:events');
const { setImmediate: nextTurn } = require('node:timers/promises');
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');
const { BodyShape, GenericRigidBody: Body, NativeBox3D, RevoluteJoint, RigidBodyWorld } = require('tumblebone');

const WORKER_COUNT = 8;

const makeField = () => new BodyShape.HeightField([0, 0.1, 0, 0.1, 0, 0.1, 0, 0.1, 0], 3, 3, 2, [-2, 0, -2]);

function makeWorld(engine, { field = makeField(), threads = 1, boxCount = 1 } = {}) {
  const world = RigidBodyWorld.create({ engine, threads, contactEvents: true, historyLength: 2 });
  world.addStaticCollider(field);
  world.addMeshCollider([-9, -1, -9, 0, -1, 9, 9, -1, -9], [0, 1, 2]);
  const wheel = Body.cylinder(0.3, 0.2, 1).at(1, 0.15, 1);
  world.add(wheel);
  world.add(RevoluteJoint.between(null, wheel).build());
  for (let i = 0; i < boxCount; i++)
    world.add(Body.box([0.1, 0.1, 0.1], 1).at((i % 9) * 0.2 - 1, 0.1 + Math.floor(i / 9) * 0.2, 0));
  return world;
}

function use(world) {
  world.step(1 / 120);
  world.raycast([0, 5, 0], [0, -1, 0], 9);
  return world;
}

/** Finalizers run on a later turn of the event loop than the collection, and one can free the next. */
async function collectDownTo(bytes) {
  for (let turn = 0; turn < 100 && NativeBox3D.allocatedBytes() > bytes; turn++) {
    globalThis.gc();
    await nextTurn();
  }
  return NativeBox3D.allocatedBytes();
}

async function churnForEver(engine) {
  const field = makeField();
  for (let round = 0; ; round++) {
    const worlds = [1, 2].map((threads) => makeWorld(engine, { field, threads, boxCount: 90 }));
    const stepping = RigidBodyWorld.stepAllAsync(worlds, 1 / 30);
    if (round > 0) parentPort.postMessage('stepping');
    await stepping;
    parentPort.postMessage(worlds.map((world) => use(world).stateHash()));
    for (const world of worlds) world.close();
  }
}

/** Terminates a worker straight after its message of that number, while it is stepping or making worlds. */
async function runWorker(engine, messageCount, hashes) {
  const worker = new Worker(__filename, { workerData: engine });
  let seen = 0;
  worker.on('message', (message) => {
    if (Array.isArray(message)) for (const hash of message) hashes.add(hash);
    if (++seen === messageCount) worker.terminate();
  });
  await once(worker, 'exit');
}

/** Each gives the bytes held while its worlds were in use, and whatever else it saw. */
const SCENARIOS = {
  async closed(engine) {
    let during = 0;
    for (let count = 0; count < 10_000; count++) {
      const world = use(makeWorld(engine));
      if (count % 100 === 0) world.restore(world.snapshot());
      during = NativeBox3D.allocatedBytes();
      world.close();
    }
    return { during };
  },

  async dropped(engine) {
    const worlds = Array.from({ length: 20 }, () => use(makeWorld(engine, { threads: 2 })));
    for (const world of worlds) world.snapshot();
    return { during: NativeBox3D.allocatedBytes() };
  },

  async droppedWhileStepping(engine) {
    const stepping = makeWorld(engine, { boxCount: 90 }).stepAsync(0.1);
    const during = NativeBox3D.allocatedBytes();
    globalThis.gc();
    await stepping;
    return { during };
  },

  async workers(engine) {
    const hashes = new Set();
    const lanes = Array.from({ length: WORKER_COUNT }, async (_, lane) => {
      for (const messageCount of [1 + lane, 8 - lane]) await runWorker(engine, messageCount, hashes);
    });
    const world = makeWorld(engine, { boxCount: 90 });
    world.step(1 / 30);
    const [expectedHash, during] = [use(world).stateHash(), NativeBox3D.allocatedBytes()];
    await Promise.all(lanes);
    world.close();
    return { during, expectedHash, hashes: [...hashes] };
  },
};

async function main(scenario, engine) {
  const before = NativeBox3D.allocatedBytes();
  const seen = await SCENARIOS[scenario](engine);
  console.log(JSON.stringify({ before, ...seen, after: await collectDownTo(before) }));
}

if (isMainThread) main(...process.argv.slice(2));
else churnForEver(workerData);
