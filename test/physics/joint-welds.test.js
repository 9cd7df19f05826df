const { GenericRigidBody: Body, WeldJoint } = require('tumblebone');
const { GRAVITY, describeEngines, run } = require('../support/engines');
const { INERTIA, MASS, makeBall, measureOscillation, press, weightless } = require('../support/physics/joints');

describeEngines('welds', ({ makeWorld, testWith }) => {
  const dumbbell = () => {
    const [a, b] = [makeBall().at(-0.5, 0, 0), makeBall().at(0.5, 0, 0)];
    const weld = WeldJoint.atCurrentPose(a, b).build();
    return { a, b, weld, world: weightless(makeWorld([a, b, weld])) };
  };

  /** Half-metre cubes in a row, the first welded to the world. */
  const cantilever = (count) => {
    const cubes = Array.from({ length: count }, (_, i) => Body.box([0.25, 0.25, 0.25], 1).at(0.25 + 0.5 * i, 0, 0));
    const welds = cubes.map((cube, i) =>
      WeldJoint.between(cubes[i - 1] ?? null, cube)
        .anchor([0.5 * i, 0, 0])
        .build(),
    );
    return { tip: cubes.at(-1), world: makeWorld([...cubes, ...welds]) };
  };

  test('two welded bodies take a blow as one', () => {
    const { a, b, weld, world } = dumbbell();
    world.applyImpulse(b, [0, 3, 0]);
    run(world, 2);
    const spin = (3 * 0.5) / (2 * (INERTIA + MASS * 0.25));
    expect(a.angularVelocity()).toBeNear([0, 0, spin], 0.01 * spin);
    expect(b.angularVelocity()).toBeNear([0, 0, spin], 0.01 * spin);
    expect(a.linearVelocity().add(b.linearVelocity())).toBeNear([0, 3 / MASS, 0], 1e-3);
    expect(weld.gap()).toBeLessThan(1e-3);
  });

  testWith('steadyJoints')('two welded bodies stay together at 30 rad/s', () => {
    const { a, b, weld, world } = dumbbell();
    a.setAngularVelocity([0, 0, 30]).setLinearVelocity([0, -15, 0]);
    b.setAngularVelocity([0, 0, 30]).setLinearVelocity([0, 15, 0]);
    // A spring of the joints' default 60 Hz would stretch by (30 / 2π60)² of the metre between their centres.
    run(world, 1, () => expect(weld.gap()).toBeLessThan((30 / (2 * Math.PI * 60)) ** 2));
  });

  test('a welded body follows a kinematic one', () => {
    const hand = Body.kinematic(makeBall().collisionShapes()).setAngularVelocity([0, Math.PI / 2, 0]);
    const load = makeBall().at(2, 0, 0);
    run(makeWorld([hand, load, WeldJoint.between(hand, load).build()]), 1);
    expect(load.position()).toBeNear([0, 0, -2], 5e-3);
    expect(load.rotation()).toBeNear(hand.rotation(), 2e-3);
  });

  test('a cantilever of five cubes sags less than a thirtieth of its length, and sleeps', () => {
    const { tip, world } = cantilever(5);
    run(world, 4);
    expect(tip.position().y).toBeGreaterThan(-2.5 / 30);
    expect(world.sleeping()).toBe(true);
  });

  test('a cantilever is four times as stiff with twice the substeps and twice the joint frequency', () => {
    const [usual, fine] = [cantilever(5), cantilever(5)];
    fine.world.setSubstepCount(8);
    fine.world.setConstraintTuning(120, 2);
    for (const { world } of [usual, fine]) {
      world.setSleepingEnabled(false);
      run(world, 5);
    }
    expect(usual.tip.position().y / fine.tip.position().y).toBeNear(4, 0.2);
  });

  test('a soft weld oscillates along and about its axes at their own frequencies', () => {
    const ball = makeBall().setLinearVelocity([0, 1, 0]);
    const weld = WeldJoint.between(null, ball).linearSpring(2, 0.05).angularSpring(5, 0.05).build();
    const world = weightless(makeWorld([ball, weld]));
    expect(measureOscillation(world, 2, () => ball.position().y).hertz).toBeNear(2, 0.02);
    ball.setAngularVelocity([1, 0, 0]);
    expect(measureOscillation(world, 1, () => ball.rotation().x).hertz).toBeNear(5, 0.05);
  });

  test.each([
    ['setSpring', (weld) => weld.setSpring(true, 2, 1), 1, 1],
    ['setLinearSpring', (weld) => weld.setLinearSpring(2, 1), 1, 0],
    ['setAngularSpring', (weld) => weld.setAngularSpring(2, 1), 0, 1],
  ])('%s softens what it should, and turning the spring off restores the weld', (_, soften, sags, turns) => {
    const ball = makeBall();
    const weld = WeldJoint.between(null, ball).build();
    const world = makeWorld([ball, weld]);
    const give = 1 / (2 * Math.PI * 2) ** 2;
    const expectPose = (sag, angle) => {
      press(world, 2, () => world.applyTorque(ball, [0, 0, 10 * INERTIA]));
      expect([ball.position().y, 2 * Math.asin(ball.rotation().z)]).toBeNear([-sag, angle], 5e-4);
    };
    soften(weld);
    expectPose(sags * GRAVITY * give, turns * 10 * give);
    weld.setSpring(false);
    expectPose(0, 0);
  });
});
