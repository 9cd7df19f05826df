const { join } = require('node:path');
const { ROOT } = require('./environment');
const { runProgram } = require('./programs');
const { drop, writeFile } = require('./scenarios');

const TESTS = `
expect.extend(matchers);

function scene() {
  const [world, ball] = [RigidBodyWorld.create(), GenericRigidBody.sphere(0.1).at(0, 1, 0)];
  world.add(ball);
  return { world, ball, ground: world.addGroundPlane() };
}

test('lands', () => expect(scene()).toHoldBy('1 s', 'ball.touching(ground) and ball.position.y < 11 cm'));
test('floats', () => expect(scene()).toNeverHold('1 s', 'ball.touching(ground)'));
test('a file', () => expect('ball.scenario.yaml').toPassScenario());
test('a module', () => expect('ball.scenario.mjs').toPassScenario());
test('typed arrays pass both ways', () => {
  const { world } = scene();
  const [saved, lines] = [world.snapshot(), world.debugLines()];
  expect([saved instanceof Uint8Array, lines instanceof Float32Array]).toEqual([true, true]);
  world.stepTicks(20);
  world.restore(Uint8Array.from(saved));
  expect(world.snapshot()).toEqual(saved);
  expect(world.raycastBatch(Float32Array.of(0, 5, 0, 0, -1, 0, 9), new Float32Array(16))).toBe(1);
});
`;

/** Runs a user's tests, of which one must fail, under jest and vitest with no settings. The project has tumblebone. */
function expectMatchersToWork(project, env, node = process.execPath) {
  const scenario = JSON.stringify(drop({ expect: [{ by: 1, that: 'ball.touching(ground)' }] }));
  writeFile(project, 'ball.scenario.yaml', scenario);
  writeFile(project, 'ball.scenario.mjs', `export default ${scenario};`);
  const required = `const { GenericRigidBody, RigidBodyWorld } = require('tumblebone');
const { matchers } = require('tumblebone/testing');`;
  const imported = required.replace(/const (.*) = require\((.*)\)/g, 'import $1 from $2');
  writeFile(project, 'jest.test.js', required + TESTS);
  writeFile(project, 'vitest.test.mjs', `import { expect, test } from 'vitest';\n${imported}${TESTS}`);

  for (const [runner, ...args] of [
    ['jest', 'jest.test.js', '--json', '--testTimeout=60000'],
    ['vitest', 'run', 'vitest.test.mjs', '--reporter=json', '--testTimeout=60000'],
  ]) {
    const { status, stdout } = runProgram(node, [join(ROOT, 'node_modules/.bin', runner), ...args], {
      cwd: project,
      env,
    });
    expect(JSON.parse(stdout).testResults[0].assertionResults).toMatchObject([
      { status: 'passed' },
      { status: 'failed', failureMessages: [expect.stringMatching(/fails at tick \d+/)] },
      { status: 'passed' },
      { status: 'passed' },
      { status: 'passed', failureMessages: [] },
    ]);
    expect(status).toBe(1);
  }
}

module.exports = { expectMatchersToWork };
