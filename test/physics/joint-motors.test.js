const { BallJoint, DistanceJoint, GenericRigidBody: Body, RevoluteJoint, Vec3 } = require('tumblebone');
const { GRAVITY, describeEngines, run } = require('../support/engines');
const { AXIS_JOINTS, INERTIA, MASS, makeBall, press, weightless } = require('../support/physics/joints');

describeEngines('joint motors', ({ makeWorld, testWith }) => {
  describe.each(AXIS_JOINTS)('on a $name', ({ builder, read, start, inertia, speedOf, push, effortOf }) => {
    const mount = (tune) => {
      const ball = makeBall();
      const joint = tune(builder(ball)).build();
      return { ball, joint, world: weightless(makeWorld([ball, joint])) };
    };

    test.each([1, -1])('in direction %i it accelerates with its full effort, and then holds its speed', (sign) => {
      const { ball, world } = mount((b) => b.motor(true, 2 * sign, 4 * inertia));
      run(world, 1, (time) => expect(speedOf(ball)).toBeNear(sign * Math.min(4 * time, 2), 2e-3));
    });

    test.each([1, -1])('in direction %i it works against a load up to its effort, and gives way past it', (sign) => {
      const { ball, joint, world } = mount((b) => b.motor(true, 0.5 * sign, 10 * inertia));
      press(world, 1, () => push(world, ball, -9 * sign * inertia));
      expect(speedOf(ball)).toBeNear(0.5 * sign, 1e-3);
      expect(effortOf(joint)).toBeNear(9 * sign * inertia, 0.01 * inertia);
      press(world, 1, () => push(world, ball, -11 * sign * inertia));
      expect(speedOf(ball)).toBeNear(-0.5 * sign, 5e-3);
    });

    test('it stalls against a spring where their efforts are equal', () => {
      const effort = 0.25 * inertia * (2 * Math.PI * 2) ** 2;
      const { joint, world } = mount((b) => b.spring(true, 2, 1).motor(true, 1, effort));
      run(world, 2);
      expect(read(joint)).toBeNear(start + 0.25, 1e-3);
    });

    test('setMotor wakes it, reverses it and lets it coast', () => {
      const { ball, joint, world } = mount((b) => b);
      world.setSleepingEnabled(true);
      run(world, 1);
      expect(world.sleeping()).toBe(true);
      joint.setMotor(true, 1, 1000);
      run(world, 1);
      expect(read(joint)).toBeNear(start + 1, 0.01);
      joint.setMotor(true, -0.5, 1000);
      run(world, 0.5);
      joint.setMotor(false);
      press(world, 0.5, () => push(world, ball, -inertia));
      expect(speedOf(ball)).toBeNear(-1, 1e-3);
    });

    testWith('wakefulMotors').each([1, -1])(
      'in direction %i, slower than the sleep speed, it runs on to its limit',
      (sign) => {
        const { joint, world } = mount((b) => b.motor(true, 0.02 * sign, 10).limits(true, start - 0.06, start + 0.06));
        world.setSleepingEnabled(true);
        run(world, 2);
        expect(read(joint)).toBeNear(start + 0.04 * sign, 1e-3);
        run(world, 2);
        expect(read(joint)).toBeNear(start + 0.06 * sign, 1e-3);
        expect(world.sleeping()).toBe(true);
      },
    );
  });

  test('a motor between two free bodies turns them against each other', () => {
    const [stator, rotor] = [makeBall().mass(3 * MASS), makeBall()];
    const world = weightless(
      makeWorld([stator, rotor, RevoluteJoint.between(stator, rotor).motor(true, 8, 5).build()]),
    );
    run(world, 1);
    expect(stator.angularVelocity()).toBeNear([0, 0, -2], 1e-3);
    expect(rotor.angularVelocity()).toBeNear([0, 0, 6], 1e-3);
  });

  test('a motor swings an arm through whole turns with the inertia that it has about the hinge', () => {
    const arm = makeBall().at(1, 0, 0);
    const hinge = RevoluteJoint.between(null, arm).anchor(Vec3.ZERO);
    const world = weightless(makeWorld([arm, hinge.motor(true, 6, 3 * (INERTIA + MASS)).build()]));
    run(world, 4, (time) => expect(arm.angularVelocity().z).toBeNear(Math.min(3 * time, 6), 0.06));
  });

  test.each([
    [1.2, 'lifts', -0.5],
    [0.8, 'drops', 0.2 * GRAVITY],
  ])('a winch of %f times the weight %s it', (strength, _, payingOut) => {
    const load = makeBall().at(0, -3, 0);
    const rope = DistanceJoint.between(null, load).anchors(Vec3.ZERO, [0, -3, 0]).range(1, 10);
    run(makeWorld([load, rope.motor(true, -0.5, strength * MASS * GRAVITY).build()]), 1);
    expect(load.linearVelocity()).toBeNear([0, -payingOut, 0], 5e-3);
  });

  test.each([
    ['hinge', (ball) => RevoluteJoint.between(null, ball)],
    ['ball joint', (ball) => BallJoint.between(null, ball)],
    ['sprung hinge', (ball) => RevoluteJoint.between(null, ball).spring(true, 1e-3, 0)],
    ['sprung ball joint', (ball) => BallJoint.between(null, ball).spring(true, 1e-3, 0)],
  ])('setFriction brakes a %s evenly, until it is taken away', (_, build) => {
    const ball = makeBall().setAngularVelocity([0, 0, 3]);
    const joint = build(ball).build();
    const world = weightless(makeWorld([ball, joint]));
    joint.setFriction(2 * INERTIA);
    run(world, 1, (time) => expect(ball.angularVelocity().z).toBeNear(3 - 2 * time, 2e-3));
    joint.setFriction(0);
    run(world, 1);
    expect(ball.angularVelocity().z).toBeNear(1, 2e-3);
  });

  test('four motors drive a light cart at the speed of their rims', () => {
    const cart = Body.box([0.8, 0.1, 0.4], 2).at(0, 0.3, 0);
    const world = makeWorld([cart]);
    world.addGroundPlane(0, 1, 0);
    for (const [x, z] of [-0.7, 0.7].flatMap((front) => [-0.5, 0.5].map((side) => [front, side]))) {
      const wheel = Body.sphere(0.3, 5).at(x, 0.3, z).friction(1);
      world.add(wheel);
      world.add(RevoluteJoint.between(cart, wheel).anchor(wheel.position()).motor(true, -10, 2).build());
    }
    run(world, 5);
    expect(cart.linearVelocity()).toBeNear([3, 0, 0], 0.03);
  });
});
