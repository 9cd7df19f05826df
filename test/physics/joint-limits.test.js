const { BallJoint, DistanceJoint, GenericRigidBody: Body, PrismaticJoint, Vec3 } = require('tumblebone');
const { GRAVITY, describeEngines, run } = require('../support/engines');
const { AXIS_JOINTS, makeBall, press, weightless } = require('../support/physics/joints');
const { DEGREE } = require('../support/numbers');

describeEngines('joint limits', ({ makeWorld, testWith }) => {
  describe.each(AXIS_JOINTS)('on a $name', ({ builder, read, start, inertia, speedOf, setSpeed, push }) => {
    const mount = (lower, upper) => {
      const ball = makeBall();
      const joint = builder(ball)
        .limits(true, start + lower, start + upper)
        .build();
      return { ball, joint, world: weightless(makeWorld([ball, joint])) };
    };

    test.each([0.9, -0.3])('the one at %f stops a fast body dead, and lets it leave', (bound) => {
      const { ball, joint, world } = mount(-0.3, 0.9);
      setSpeed(ball, 30 * Math.sign(bound));
      run(world, 0.25, () => expect((read(joint) - start) / bound).toBeLessThan(1.01));
      expect([read(joint), speedOf(ball)]).toBeNear([start + bound, 0], 2e-3);
      setSpeed(ball, -bound);
      run(world, 1);
      expect(read(joint)).toBeNear(start, 2e-3);
    });

    test.each([0.9, -0.3])('the one at %f holds against a push', (bound) => {
      const { ball, joint, world } = mount(-0.3, 0.9);
      press(world, 1, () => push(world, ball, 100 * inertia * Math.sign(bound)));
      expect(read(joint)).toBeNear(start + bound, 2e-3);
    });

    test('setLimits brings it into a new range, pins it and frees it', () => {
      const { ball, joint, world } = mount(-0.3, 0.9);
      joint.setLimits(true, start + 0.2, start + 0.2);
      press(world, 1, () => push(world, ball, -inertia));
      expect(read(joint)).toBeNear(start + 0.2, 1e-3);
      joint.setLimits(false);
      press(world, 1, () => push(world, ball, -inertia));
      expect(read(joint)).toBeNear(start + 0.2 - 0.5, 5e-3);
    });
  });

  test('a body slides down a tilted rail with the share of gravity along it, and does not turn', () => {
    const axis = new Vec3(0.48, -0.6, 0.64);
    const box = Body.box([0.3, 0.2, 0.1], 3);
    const world = makeWorld([box, PrismaticJoint.between(null, box).slideAxis(axis).anchor([0.2, 0, 0]).build()]);
    run(world, 1);
    expect(box.linearVelocity()).toBeNear(
      axis.toArray().map((x) => x * 0.6 * GRAVITY),
      0.01,
    );
    expect(box.rotation()).toBeNear([0, 0, 0, 1], 2e-3);
  });

  test('a rope lets a body fall freely through its anchor until it is taut', () => {
    const bob = makeBall().at(0, 1, 0);
    const rope = DistanceJoint.between(null, bob).anchors([0.05, 0, 0], [0, 1, 0]).range(0, 2).build();
    const world = makeWorld([bob, rope]);
    run(world, 0.75, (time) => expect(bob.linearVelocity().y).toBeNear(-GRAVITY * time, 1e-3));
    run(world, 1, () => expect(rope.length()).toBeLessThan(2.002));
    expect(rope.length()).toBeNear(2, 2e-3);
  });

  test('a rod swings as a simple pendulum, ignores its limits and motor, and follows setLength', () => {
    const bob = makeBall().at(2 * Math.sin(0.1), -2 * Math.cos(0.1), 0);
    const builder = DistanceJoint.between(null, bob).anchors(Vec3.ZERO, bob.position());
    const rod = builder.limits(true, 0.5, 1).motor(true, 1, 1000).build();
    const world = makeWorld([bob, rod]);
    world.setSleepingEnabled(false);
    run(world, 3, (time) => {
      expect(Math.asin(bob.position().x / 2)).toBeNear(0.1 * Math.cos(Math.sqrt(GRAVITY / 2) * time), 1e-3);
      expect(rod.length()).toBeNear(2, 1e-3);
    });
    rod.setLength(2.5);
    expect(rod.restLength()).toBe(2.5);
    run(world, 0.5);
    expect(rod.length()).toBeNear(2.5, 1e-3);
  });

  describe('a cone', () => {
    /** Presses an arm along z with a torque, and gives its swing as a rotation vector. */
    const pressArm = (tune, [x, y], retune = () => {}) => {
      const arm = Body.sphere(0.2, 2).at(0, 0, 0.5).damping(6, 6);
      const joint = tune(BallJoint.between(null, arm).anchor(Vec3.ZERO).twistLimits(-0.2, 0.2)).build();
      const world = weightless(makeWorld([arm, joint]));
      retune(joint);
      press(world, 4, () => world.applyTorque(arm, [10 * x, 10 * y, 0]));
      const position = arm.position();
      const perMetre = joint.swingAngle() / Math.hypot(position.x, position.y);
      return { arm, swing: [-position.y * perMetre, position.x * perMetre] };
    };

    testWith('ellipticalCones').each([
      [[1, 0], 0.3, 0],
      [[-1, 0], -0.3, 0],
      [[0, 1], 0, 0.6],
      [[0, -1], 0, -0.6],
    ])('that is elliptical stops a swing about %j at its half-axis', (torque, x, y) => {
      expect(pressArm((b) => b.swingLimit(0.3, 0.6), torque).swing).toBeNear([x, y], 0.5 * DEGREE);
    });

    // In so small a cone the torque is a steady pull on the swing, which slides to the rim's farthest point.
    testWith('ellipticalCones')('that is elliptical has a smooth rim', () => {
      const [a, b, x, y] = [0.1, 0.2, 0.8, -0.6];
      const reach = Math.hypot(a * x, b * y);
      const { swing } = pressArm((builder) => builder.swingLimit(a, b), [x, y]);
      expect(swing).toBeNear([(a * a * x) / reach, (b * b * y) / reach], 2e-3);
    });

    testWith('ellipticalCones').each([0, 0.01])('that is %f wide holds its end, and comes to rest', (width) => {
      const { arm, swing } = pressArm((b) => b.swingLimit(width, 1), [0.6, 0.8]);
      expect(swing).toBeNear([0, 1], 0.5 * DEGREE);
      expect(arm.angularVelocity().length()).toBeLessThan(1e-2);
    });

    test.each([0, 0.01, 0.5])('set to %f holds there, and comes to rest', (angle) => {
      const { arm, swing } = pressArm(
        (b) => b.swingLimit(1),
        [0.6, 0.8],
        (joint) => joint.setSwingLimit(angle),
      );
      expect(swing).toBeNear([0.6 * angle, 0.8 * angle], 0.5 * DEGREE);
      expect(arm.angularVelocity().length()).toBeLessThan(1e-2);
    });

    // A fixed torque has no stable balance past 90°, so here a weight pulls the arm towards the far pole.
    testWith('wideCones').each([
      [120, 120],
      [170, 170],
      [100, 160],
      [100, 175],
    ])('of %i° by %i° stops an arm that falls over at its widest', (x, y) => {
      const arm = Body.sphere(0.2, 2).at(0, 0, 0.5).damping(3, 3).setLinearVelocity([1, 0.1, 0]);
      const joint = BallJoint.between(null, arm)
        .anchor(Vec3.ZERO)
        .swingLimit(x * DEGREE, y * DEGREE)
        .build();
      const world = makeWorld([arm, joint]);
      world.setGravity([0.3, 0, -10]);
      run(world, 8);
      expect(joint.swingAngle() / DEGREE).toBeNear(y, 0.5);
      expect(world.sleeping()).toBe(true);
    });

    test('of 180° lets an arm whirl through the far pole', () => {
      const ball = makeBall().setAngularVelocity([5, 0, 0]);
      run(weightless(makeWorld([ball, BallJoint.between(null, ball).swingLimit(Math.PI).build()])), 2);
      expect(ball.angularVelocity()).toBeNear([5, 0, 0], 1e-3);
    });

    test.each([0.7, -0.4])('with a weak spring keeps its rim, and the twist limit set at %f', (bound) => {
      const ball = makeBall().damping(0, 6);
      const joint = BallJoint.between(null, ball).swingLimit(0.3).spring(true, 0.1, 1).build();
      const world = weightless(makeWorld([ball, joint]));
      joint.setLimits(true, -0.4, 0.7);
      press(world, 3, () => world.applyTorque(ball, [3, 0, 3 * Math.sign(bound)]));
      expect([joint.swingAngle(), joint.twistAngle()]).toBeNear([0.3, bound], 0.5 * DEGREE);
    });
  });
});
