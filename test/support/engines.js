const { NativeBox3D, RigidBodyWorld } = require('tumblebone');

const GRAVITY = 9.80665;
const STEP = 1 / 120;

const infoOf = (engine) => NativeBox3D.engines().find(({ name }) => name === engine);

/** Declares the same tests for each engine. The worlds that `makeWorld` gives are closed after each test. */
function describeEngines(title, declare) {
  for (const engine of ['embedded', 'box3d']) {
    (infoOf(engine) ? describe : describe.skip)(`${title} (${engine})`, () => {
      const worlds = [];
      afterEach(() => {
        for (const world of worlds.splice(0)) world.close();
      });
      const makeWorld = (items = [], options = {}) => {
        const world = RigidBodyWorld.create({ engine, ...options });
        worlds.push(world);
        for (const item of items) world.add(item);
        return world;
      };
      const testWith = (capability) => (infoOf(engine)?.capabilities.includes(capability) ? test : test.skip);
      declare({ engine, makeWorld, testWith });
    });
  }
}

/** Steps at 120 Hz, calling `watch` with the time after each step. */
function run(world, seconds, watch = () => {}) {
  for (let step = 1; step <= Math.round(seconds / STEP); step++) {
    world.step(STEP);
    watch(step * STEP);
  }
}

module.exports = { GRAVITY, STEP, describeEngines, run, hasEngine: (engine) => infoOf(engine) !== undefined };
