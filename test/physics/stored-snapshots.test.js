/** Snapshots that earlier releases wrote. Each lies beside a description of its world. Never make them again. */
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { describeWorld } = require('../support/physics/describe-world');
const { describeEngines, run } = require('../support/engines');

const fixture = (name) => readFileSync(join(__dirname, '../fixtures', name));

describeEngines('a snapshot of format 1', ({ makeWorld, testWith }) => {
  const saved = JSON.parse(fixture('snapshot-1.json'));
  const restored = () => {
    const world = makeWorld();
    world.restore(fixture('snapshot-1.bin'));
    return world;
  };

  testWith('exactRestore')('opens whole', () => {
    expect(describeWorld(restored())).toEqual(saved);
  });

  test('opens with every definition, and goes on with nothing falling through the ground', () => {
    const world = restored();
    const definitions = ({ bodies }) => bodies.map(({ definition, shapes }) => [definition, shapes]);
    expect(definitions(describeWorld(world))).toEqual(definitions(saved));
    run(world, 1);
    expect(Math.min(...world.bodies().map((body) => body.position().y))).toBeGreaterThan(-0.6);
  });
});
