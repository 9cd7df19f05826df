const { GRAVITY, describeFlat, xy } = require('../../support/gameplay/flat');

describeFlat('2D joints', ({ makeWorld, makeSpace }) => {
  test("a disc on a hinge swings with a physical pendulum's period", () => {
    const world = makeWorld();
    const disc = world.addCircle([40 * Math.sin(0.2), 40 * Math.cos(0.2)], 32);
    world.addRevoluteJoint(null, disc, [0, 0]);
    const crossings = [];
    for (let before = disc.position().x; world.tick() < 300; before = disc.position().x) {
      world.stepTicks();
      const { x } = disc.position();
      if (x * before < 0) crossings.push((world.tick() - x / (x - before)) / 60);
    }
    const period = 2 * Math.PI * Math.sqrt((32 ** 2 / 2 + 40 ** 2) / (GRAVITY * 40)) * (1 + 0.2 ** 2 / 16);
    expect((crossings[2] - crossings[0]) / period).toBeNear(1, 0.003);
  });

  test('a revolute motor turns clockwise with its torque, up to its speed and its limit', () => {
    const world = makeSpace();
    const wheel = world.addCircle([0, 0], 32);
    const joint = world.addRevoluteJoint(world.addBox([0, 0], 8, 8, 'static'), wheel, [0, 0]);
    joint.setMotor(1, 2 * wheel.inertia()).setLimits(-0.2, 1.5);
    world.stepTicks(15);
    expect(wheel.angularVelocity()).toBeNear(0.5, 0.002);
    world.stepTicks(45);
    expect([wheel.angularVelocity(), joint.angle(), wheel.angle()]).toBeNear([1, 0.75, 0.75], 0.005);
    world.stepTicks(90);
    expect(joint.angle()).toBeNear(1.5, 0.01);
    joint.clearLimits().clearMotor();
    wheel.setAngularVelocity(2);
    world.stepTicks(15);
    expect(joint.angle()).toBeNear(2, 0.01);
  });

  test('a prismatic joint slides along its axis to a limit, and its motor lifts with its force', () => {
    const world = makeWorld();
    const box = world.addBox([0, 0], 32, 32);
    const joint = world.addPrismaticJoint(null, box, [0, 0], [3, 4]).setLimits(-100, 50);
    world.stepTicks(15);
    expect(xy(box.velocity())).toBeNear(
      [0.6, 0.8].map((part) => (part * 0.8 * GRAVITY) / 4),
      0.1,
    );
    world.stepTicks(60);
    expect([joint.translation(), ...xy(box.position()), box.angle()]).toBeNear([50, 30, 40, 0], 0.1);
    joint.setMotor(-60, 0.8 * GRAVITY + 100);
    world.stepTicks(18);
    expect(box.velocity().y / 0.8).toBeNear(-30, 0.5);
    world.stepTicks(42);
    expect(box.velocity().y / 0.8).toBeNear(-60, 0.1);
  });

  test('a distance joint is a rod, a rope with limits, and a winch with a motor', () => {
    const world = makeWorld();
    const ball = world.addCircle([0, 100], 10);
    const joint = world.addDistanceJoint(null, ball, [0, 0], [0, 100]);
    const lengthAfter = (ticks) => {
      world.stepTicks(ticks);
      return joint.length();
    };
    expect(lengthAfter(20)).toBeNear(100, 0.1);
    joint.setLimits(10, 150);
    expect(lengthAfter(60)).toBeNear(150, 0.1);
    joint.setMotor(-40, 1e5);
    expect(lengthAfter(60)).toBeNear(110, 0.5);
    joint.clearMotor().clearLimits();
    expect(lengthAfter(60)).toBeNear(100, 0.1);
  });

  test('welded bodies move as the compound of their shapes does', () => {
    const world = makeSpace();
    const [a, b] = [world.addBox([0, 0], 32, 32), world.addCircle([40, 0], 20)];
    const whole = world.addBox([0, 500], 32, 32).addCircle([40, 0], 20);
    world.addWeldJoint(a, b, [18, 0]);
    a.applyImpulse([0, 30], [0, 0]);
    whole.applyImpulse([0, 30], [0, 500]);
    world.stepTicks(60);
    expect([a.angle(), b.angle()]).toBeNear([whole.angle(), whole.angle()], 0.005);
    expect(xy(a.position())).toBeNear([whole.position().x, whole.position().y - 500], 0.2);
  });

  test('a mouse joint takes a sleeper to its target, and lets go', () => {
    const world = makeSpace();
    const box = world.addBox([0, 0], 32, 32);
    const joint = world.addMouseJoint(box, [0, 0]);
    world.stepTicks(60);
    joint.setTarget([200, -100]);
    world.stepTicks(90);
    expect(xy(box.position())).toBeNear([200, -100], 0.2);
    expect([joint.type, joint.bodyA, joint.bodyB, world.joints()]).toEqual(['mouse', null, box, [joint]]);
    expect([world.remove(joint), world.remove(joint), joint.valid()]).toEqual([true, false, false]);
  });
});
