const { join } = require('node:path');
const { GenericRigidBody, ModelInstance, RevoluteJoint } = require('tumblebone');
const { matchers } = require('tumblebone/testing');
const { describeEngines } = require('../support/engines');
const { ROOT } = require('../support/environment');
const { loadMannequin } = require('../support/mannequins');
const { drop } = require('../support/scenarios');

expect.extend(matchers);

describeEngines('matchers', ({ engine, makeWorld }) => {
  function scene() {
    const ball = GenericRigidBody.sphere(0.1, 2).at(0, 1.1, 0);
    const gate = GenericRigidBody.box([1, 0.05, 1], 0).at(0, 0.6, 0).sensor(true);
    const world = makeWorld([ball, gate]);
    return { world, ball, gate, ground: world.addGroundPlane() };
  }

  test('a misspelt time or option is refused', async () => {
    expect(() => expect(scene()).toHoldBy({ form: 1, until: 2 }, 'ball.resting')).toThrow(/one of from, until/);
    await expect(expect(drop()).toPassScenario({ engin: engine })).rejects.toThrow(/one of engine/);
  });

  test('a bare world is refused, with what to give instead', () => {
    expect(() => expect(scene().world).toHoldBy(1, 'world.resting')).toThrow(/such as \{ world, crate \}/);
  });

  test.each([
    ['toHold', ['ball.position', { near: [0, 1.1, 0], within: '1 mm' }], ['ball.position.y < 1']],
    ['toHoldAt', ['1 s', 'ball.touching(ground)'], [0.2, 'ball.touching(ground)']],
    ['toHoldBy', [2, 'ball.resting'], [0.6, 'ball.resting']],
    ['toAlwaysHold', [{ from: 0.6, until: 1 }, 'ball.speed', { below: 1 }], [1, 'ball.speed', { below: 1 }]],
    ['toNeverHold', [0.2, 'gate.contains(ball)'], [1, 'gate.contains(ball)']],
    [
      'toHoldInOrder',
      [1, ['gate.contains(ball)', 'ball.touching(ground)']],
      [1, ['ball.touching(ground)', 'gate.contains(ball)']],
    ],
  ])('%s passes, fails and can be denied', (name, so, notSo) => {
    expect(scene())[name](...so);
    expect(scene()).not[name](...notSo);
    expect(() => expect(scene())[name](...notSo)).toThrow(/fails at tick \d+.*\n +expected: .*\n +actual: /);
    expect(() => expect(scene()).not[name](...so)).toThrow(/not to be so/);
  });

  test('each goes on from where the last stopped', () => {
    const game = scene();
    expect(game).toHoldBy(1, 'gate.contains(ball)');
    expect(game.world.tick()).toBe(32);
    expect(game).toHold('gate.contains(ball)');
    expect(game).toHoldBy(1, 'gate.contains(ball)', { is: false });
  });

  test('.not does not pass what is broken', () => {
    expect(() => expect(scene()).not.toHoldBy(1, 'bal.resting')).toThrow(/did you mean "ball"/);
    expect(() => expect(scene()).not.toHoldAt(1, 'ball.speed', { below: 0, abov: 1 })).toThrow(/abov/);
    expect(() => expect(scene()).not.toHoldAt(1, 'ball.speed', { below: 0, above: undefined })).toThrow(/no value/);
    expect(() => expect(scene()).not.toAlwaysHold(0, 'ball.resting')).toThrow(/no step/);
    expect(() => expect(scene().ball).not.toHold('ball.resting')).toThrow(/"world" must be/);
    const game = scene();
    game.world.remove(game.ball);
    expect(() => expect(game).not.toHold('ball.resting')).toThrow(/not in the world/);
  });

  test('takes joints and model instances', async () => {
    const { world, ball } = scene();
    const hinge = RevoluteJoint.between(null, ball).motor(true, 1, 100).build();
    world.add(hinge);
    const man = new ModelInstance(await loadMannequin());
    man.getPosing().play('walk');
    const step = (seconds) => {
      world.step(seconds);
      man.animate(seconds);
      man.evaluatePhysicsFrame(1, seconds);
    };
    expect({ world, step, hinge, man }).toHoldAt(
      1,
      'abs(hinge.angle - 1 rad) < 1 deg and man.bone(hips).position.z > 1',
    );
  });

  test('toPassScenario takes a file or an object', async () => {
    await expect(join(ROOT, 'examples/scenarios/door.scenario.json')).toPassScenario({ engine });
    const failing = drop({ expect: [{ never: 'ball.touching(ground)' }] });
    await expect(failing).not.toPassScenario({ engine });
    await expect(expect(failing).toPassScenario({ engine })).rejects.toThrow(/expect\[0\] fails at tick/);
    await expect(expect(drop()).not.toPassScenario({ engine })).rejects.toThrow(/asserts nothing/);
  });
});
