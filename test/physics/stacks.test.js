const { GenericRigidBody: Body } = require('tumblebone');
const { Random } = require('../../dist/src/base/random');
const { describeEngines, run } = require('../support/engines');

describeEngines('stacks', ({ makeWorld, testWith }) => {
  test('the top of a pyramid forty boxes high drifts under 25 mm in five seconds', () => {
    const world = makeWorld();
    world.setSimulationHertz(60);
    world.setSleepingEnabled(false);
    world.addStaticBoxCollider([-50, -2, -50], [50, 0, 50], 0.6);
    for (let row = 0; row < 40; row++) {
      for (let i = 0; i < 40 - row; i++) {
        world.add(
          Body.box([0.5, 0.5, 0.5], 1)
            .at(i - (39 - row) / 2, 0.5 + row, 0)
            .friction(0.6),
        );
      }
    }
    for (let step = 0; step < 300; step++) world.step(1 / 60);
    const { x, y, z } = world.bodies().at(-1).position();
    expect(Math.hypot(x, z)).toBeLessThan(0.025);
    expect(y).toBeGreaterThan(39.25);
  });

  testWith('exactRestore')('balls made in one spot have few contacts each, spread out, and do so again', () => {
    const [random, count, radius] = [new Random(1), 300, 0.2];
    const near = () => random.between(-0.01, 0.01);
    const balls = Array.from({ length: count }, () => Body.sphere(radius, 1).at(near(), 1 + near(), near()));
    const [world, copy] = [makeWorld(balls), makeWorld()];
    world.addGroundPlane();
    world.stepTicks(1);
    expect(world.selfContactCount()).toBeLessThanOrEqual(16 * count);
    copy.restore(world.snapshot());
    for (const each of [world, copy]) run(each, 3);
    expect(copy.stateHash()).toBe(world.stateHash());
    expect(balls.filter((ball) => world.overlapSphere(ball.position(), 0.9 * radius).length > 1)).toEqual([]);
  });

  test('a tray holds up a hundred small balls that start sunk in it', () => {
    const balls = Array.from({ length: 100 }, (_, i) =>
      Body.sphere(0.02, 0.1).at((i % 10) / 10, 0.04, Math.floor(i / 10) / 10),
    );
    const world = makeWorld([...balls, Body.box([2, 0.02, 2], 10).at(0, 0.02, 0)]);
    world.addGroundPlane();
    world.stepTicks(1);
    expect(world.selfContactCount()).toBe(100);
    run(world, 0.5);
    expect(balls.map((ball) => ball.position().y)).toBeNear(Array(100).fill(0.06), 5e-3);
  });
});
