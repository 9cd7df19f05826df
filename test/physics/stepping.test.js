const {
  BallJoint,
  BodyShape,
  GenericRigidBody: Body,
  KinematicDriver,
  Quat,
  RigidBodyWorld,
  Vec3,
} = require('tumblebone');
const { GRAVITY, STEP, describeEngines, run } = require('../support/engines');

const platform = () => Body.kinematic([new BodyShape.Box([2, 0.1, 2])]).friction(1);
const crate = (y) => Body.box([0.2, 0.2, 0.2], 1).at(0, y, 0).friction(1);

describeEngines('the fixed step', ({ makeWorld }) => {
  test('two half steps make exactly one', () => {
    const ball = Body.sphere(1, 1);
    const world = makeWorld([ball]);
    world.step(1 / 240);
    expect([world.lastFixedStepCount(), world.interpolationAlpha(), ball.linearVelocity().y]).toEqual([0, 0.5, 0]);
    world.step(1 / 240, KinematicDriver.none());
    expect([world.lastFixedStepCount(), world.interpolationAlpha()]).toEqual([1, 0]);
    expect(ball.linearVelocity().y).toBeNear(-GRAVITY * STEP, 1e-6);
  });

  test('steps past the cap are dropped, and the fraction is kept', () => {
    const world = makeWorld();
    world.setMaxFixedStepsPerUpdate(3);
    world.step(10.25 / 120);
    expect([world.lastFixedStepCount(), world.droppedSimulationTime(), world.interpolationAlpha()]).toBeNear(
      [3, 7 / 120, 0.25],
      1e-9,
    );
  });

  test('rounding neither loses nor gains a step in a long run', () => {
    const world = makeWorld();
    world.setSimulationHertz(49);
    for (let i = 0; i < 5000; i++) {
      world.step(1 / 49);
      expect(world.lastFixedStepCount()).toBe(1);
    }
  });

  test.each([0, -1, Number.NaN, Infinity])('a delta of %f does nothing', (delta) => {
    const world = makeWorld();
    world.step(0.5 * STEP);
    world.step(delta);
    expect([world.lastFixedStepCount(), world.interpolationAlpha(), world.droppedSimulationTime()]).toEqual([
      0, 0.5, 0,
    ]);
  });

  test('changing the rate empties the accumulator', () => {
    const world = makeWorld();
    world.step(0.9 * STEP);
    world.setSimulationHertz(60);
    expect(world.interpolationAlpha()).toBe(0);
  });

  test('worlds at different rates step together', () => {
    const balls = [Body.sphere(1, 1), Body.sphere(1, 1)];
    const worlds = balls.map((ball) => makeWorld([ball]));
    worlds[1].setSimulationHertz(30);
    RigidBodyWorld.stepAll(worlds, 0.1);
    expect(worlds.map((world) => world.lastFixedStepCount())).toEqual([12, 3]);
    expect(balls.map((ball) => ball.linearVelocity().y)).toBeNear([-0.1 * GRAVITY, -0.1 * GRAVITY], 1e-5);
  });
});

describeEngines('kinematic bodies', ({ makeWorld }) => {
  test('a driven platform meets its targets and carries a crate, then stops with its driver', () => {
    const [lift, load] = [platform(), crate(0.3)];
    const world = makeWorld([lift, load]);
    let time = 0;
    const driver = {
      beginStep: () => {
        time += STEP;
      },
      kinematicTarget: () => ({
        position: [time ** 2 / 2, time ** 2 / 4, 0],
        rotation: Quat.fromAxisAngle(Vec3.Y, time / 2),
      }),
    };
    for (let frame = 0; frame < 30; frame++) world.step(1 / 30, driver);
    expect(lift.position()).toBeNear([0.5, 0.25, 0], 1e-4);
    expect(lift.rotation()).toBeNear(Quat.fromAxisAngle(Vec3.Y, 0.5), 1e-4);
    expect(load.position()).toBeNear([0.5, 0.55, 0], 0.02);
    run(world, 0.2);
    expect(lift.position()).toBeNear([0.5, 0.25, 0], 1e-4);
  });

  test("a target's velocity ends with its step, but one that the caller sets afterwards stays", () => {
    const lift = platform();
    const world = makeWorld([lift]);
    const driveTo = (x) => world.step(STEP, { kinematicTarget: () => ({ position: [x, 0, 0] }) });
    driveTo(0.5);
    world.remove(lift);
    expect(lift.linearVelocity()).toBeNear([0, 0, 0], 0);
    world.add(lift);
    driveTo(1);
    lift.setLinearVelocity([1, 0, 0]);
    run(world, 1);
    expect(lift.position().x).toBeNear(2, 1e-3);
  });

  test('a crate rides a platform that creeps more slowly than sleep allows', () => {
    const [lift, load] = [platform(), crate(0.3)];
    const world = makeWorld([lift, load]);
    run(world, 1);
    lift.setLinearVelocity([0.02, 0, 0]);
    world.setSleepingThresholds(0.06, 0);
    run(world, 5);
    expect([lift.position().x, load.position().x]).toBeNear([0.1, 0.1], 5e-3);
  });

  test('a kinematic body drags a sleeping body that hangs from it', () => {
    const [hook, load] = [platform(), crate(-1)];
    const world = makeWorld([hook, load, BallJoint.between(hook, load).build()]);
    run(world, 1);
    hook.setLinearVelocity([0, 1, 0]);
    run(world, 1);
    expect(load.position().y).toBeNear(0, 0.01);
  });

  test('a driver that throws, steps or closes the world leaves things in order', () => {
    const ball = Body.sphere(1, 1);
    const world = makeWorld([ball]);
    expect(() => world.step(STEP, { beginStep: () => world.step(STEP) })).toFailWith(
      'INVALID_STATE',
      /already stepping/,
    );
    world.step(STEP);
    expect(ball.linearVelocity().y).toBeNear(-GRAVITY * STEP, 1e-6);
    world.step(5 * STEP, { beginStep: () => world.close() });
    expect([world.closed(), world.lastFixedStepCount()]).toEqual([true, 0]);
  });
});

describeEngines('sleep', ({ makeWorld }) => {
  const settled = () => {
    const [lower, upper, apart] = [crate(0.2), crate(0.6), crate(0.2).at(5, 0.2, 0)];
    const world = makeWorld([lower, upper, apart]);
    const ground = world.addGroundPlane();
    run(world, 1);
    const awake = () => [lower, upper, apart].map((body) => world.awake(body));
    return { world, ground, lower, upper, awake };
  };

  test('islands sleep, lie exactly still, and wake one at a time', () => {
    const { world, lower, awake } = settled();
    const before = world.readTransforms();
    run(world, 1);
    expect(world.readTransforms()).toEqual(before);
    expect(awake()).toEqual([false, false, false]);
    world.applyImpulse(lower, [0.1, 0, 0]);
    expect(awake()).toEqual([true, true, false]);
  });

  test('a falling body wakes the island that it lands on', () => {
    const { world, awake } = settled();
    world.add(crate(1.5));
    run(world, 0.4);
    expect(awake()).toEqual([true, true, false]);
  });

  test.each([
    ['removed', ({ world, lower }) => world.remove(lower)],
    ['excluded from it', ({ world, lower, upper }) => world.excludePair(lower, upper)],
    ['teleported', ({ lower }) => lower.at(-5, 0.2, 0)],
    ['standing on ground that is removed', ({ world, ground }) => world.remove(ground)],
  ])('a sleeping crate falls when its support is %s', (_, disturb) => {
    const scene = settled();
    disturb(scene);
    run(scene.world, 0.5);
    expect(scene.upper.position().y).toBeLessThan(0.21);
  });

  test('setAwake(false) stops a whole island', () => {
    const { world, lower, upper, awake } = settled();
    world.wake();
    upper.setLinearVelocity([0.5, 0, 0]);
    run(world, STEP);
    world.setAwake(lower, false);
    expect(awake()).toEqual([false, false, true]);
    expect(upper.linearVelocity()).toBeNear([0, 0, 0], 0);
  });

  test('a stack that was put to sleep before it ever moved falls when its base goes', () => {
    const stack = [crate(0.2), crate(0.6)];
    const world = makeWorld(stack);
    for (const body of stack) world.setAwake(body, false);
    world.remove(stack[0]);
    run(world, 0.5);
    expect(stack[1].position().y).toBeLessThan(0);
  });

  test('turning sleep off wakes everything for good', () => {
    const { world, lower, awake } = settled();
    world.setSleepingEnabled(false);
    world.setAwake(lower, false);
    run(world, 2);
    expect(awake()).toEqual([true, true, true]);
  });

  test('the threshold decides what counts as still', () => {
    const drifter = Body.sphere(1, 1).setLinearVelocity([0.2, 0, 0]);
    const world = makeWorld([drifter]);
    world.setGravity(Vec3.ZERO);
    run(world, 1);
    expect(world.sleeping()).toBe(false);
    world.setSleepingThresholds(0.1, 0.15);
    run(world, 1);
    expect(world.sleeping()).toBe(true);
  });
});

describeEngines('stepTicks', ({ makeWorld }) => {
  test('it runs just that many steps, past the cap, and leaves the clock alone', () => {
    const [byTicks, byTime] = [0, 1].map(() => makeWorld([Body.sphere(0.1, 1)], { hertz: 50 }));
    byTicks.step(0.005);
    byTicks.stepTicks(30);
    for (let i = 0; i < 30; i++) byTime.step(1 / 50);
    expect([byTicks.tick(), byTicks.lastFixedStepCount(), byTicks.interpolationAlpha()]).toEqual([30, 30, 0.25]);
    expect(byTicks.stateHash()).toBe(byTime.stateHash());
  });
});
