const {
  BallJoint,
  DistanceJoint,
  GenericRigidBody: Body,
  PrismaticJoint,
  Quat,
  RevoluteJoint,
  Vec3,
  WeldJoint,
} = require('tumblebone');
const { GRAVITY, describeEngines, run } = require('../support/engines');
const { AXIS_JOINTS, SUBSTEP, makeBall, measureOscillation, press, weightless } = require('../support/physics/joints');

const stiffness = (hertz) => (2 * Math.PI * hertz) ** 2;
const turnAbout = (axis, angle) => new Quat(...axis.map((x) => x * Math.sin(angle / 2)), Math.cos(angle / 2));

describeEngines('joint springs', ({ makeWorld, testWith }) => {
  const mount = (body, builder) => {
    const joint = builder.build();
    return { joint, world: weightless(makeWorld([body, joint])) };
  };

  /** Implicit Euler, in both passes of a substep, adds as much as the substep's angle to the damping ratio. */
  const expectOscillation = (world, read, hertz, dampingRatio) => {
    const measured = measureOscillation(world, 4 / hertz, read);
    expect(measured.hertz).toBeNear(hertz, 0.02 * hertz);
    expect(measured.dampingRatio).toBeGreaterThan(0.95 * dampingRatio - 1e-3);
    expect(measured.dampingRatio).toBeLessThan(1.05 * dampingRatio + 1e-3 + 2 * Math.PI * hertz * SUBSTEP);
  };

  describe.each(AXIS_JOINTS)('on a $name', ({ builder, read, start, inertia, setSpeed, push }) => {
    test.each([
      [1, 0, 2],
      [2, 0.1, 0.001],
      [5, 0.2, 5000],
    ])('one of %f Hz and ratio %f oscillates so, with %f kg', (hertz, dampingRatio, mass) => {
      const ball = setSpeed(makeBall().mass(mass), 2);
      const { joint, world } = mount(ball, builder(ball).spring(true, hertz, dampingRatio));
      expectOscillation(world, () => read(joint) - start, hertz, dampingRatio);
    });

    testWith('trueSprings').each([0, 0.05])('one of ratio %f has no other damping', (dampingRatio) => {
      const ball = setSpeed(makeBall(), 2);
      const { joint, world } = mount(ball, builder(ball).spring(true, 4, dampingRatio));
      const measured = measureOscillation(world, 1, () => read(joint) - start);
      expect(measured.dampingRatio).toBeNear(dampingRatio, 1e-3);
    });

    test.each([1, -1])("a steady push in direction %i stretches it by Hooke's law", (direction) => {
      const ball = makeBall();
      const { joint, world } = mount(ball, builder(ball).spring(true, 2, 1));
      press(world, 2, () => push(world, ball, direction * 0.3 * inertia * stiffness(2)));
      expect(read(joint)).toBeNear(start + 0.3 * direction, 1e-3);
    });

    test('setSpring moves its rest along the critically damped curve, and can turn it off', () => {
      const ball = makeBall();
      const { joint, world } = mount(ball, builder(ball));
      joint.setSpring(true, 1, 1, start + 0.5);
      run(world, 2, (time) => {
        const phase = 2 * Math.PI * time;
        expect(read(joint)).toBeNear(start + 0.5 * (1 - (1 + phase) * Math.exp(-phase)), 0.005);
      });
      joint.setSpring(true, 0, 0);
      setSpeed(ball, 1);
      run(world, 1);
      expect(read(joint)).toBeNear(start + 1.5, 0.005);
    });

    test('a limit stops it short of its rest', () => {
      const ball = makeBall();
      const springy = builder(ball).spring(true, 2, 1, start + 1);
      const { joint, world } = mount(ball, springy.limits(true, start - 0.1, start + 0.4));
      run(world, 2);
      expect(read(joint)).toBeNear(start + 0.4, 0.005);
    });

    test('one far stiffer than the step can follow still settles', () => {
      const ball = makeBall();
      const { joint, world } = mount(ball, builder(ball).spring(true, 1e6, 0, start + 0.1));
      run(world, 1);
      expect(read(joint)).toBeNear(start + 0.1, 1e-3);
    });
  });

  testWith('trueSprings').each([
    ['hinge', (door) => RevoluteJoint.between(null, door).hingeAxis(Vec3.Y).spring(true, 2, 0.1)],
    ['ball joint', (door) => BallJoint.between(null, door).spring(true, 2, 0.1)],
    ['weld', (door) => WeldJoint.between(null, door).angularSpring(2, 0.1)],
  ])('a door hung by its edge on a %s swings at the frequency asked for', (_, build) => {
    const door = Body.box([0.5, 1, 0.02], 20).at(0.5, 0, 0).setLinearVelocity([0, 0, 1]);
    const { world } = mount(door, build(door).anchor(Vec3.ZERO));
    expectOscillation(world, () => Math.atan2(door.position().z, door.position().x), 2, 0.1);
  });

  test.each([
    ['slider', (a, b) => PrismaticJoint.between(a, b).spring(true, 3, 0.05)],
    ['distance joint', (a, b) => DistanceJoint.between(a, b).spring(true, 3, 0.05)],
    ['weld', (a, b) => WeldJoint.between(a, b).linearSpring(3, 0.05)],
  ])('two free bodies on a %s oscillate at its frequency, and keep their momentum', (_, build) => {
    const [a, b] = [Body.sphere(0.2, 1).setLinearVelocity([-2, 0, 0]), Body.sphere(0.2, 7).at(1, 0, 0)];
    const world = weightless(makeWorld([a, b, build(a, b).build()]));
    expectOscillation(world, () => b.position().x - a.position().x - 1, 3, 0.05);
    expect(a.linearVelocity().x + 7 * b.linearVelocity().x).toBeNear(-2, 1e-3);
  });

  test.each([[[1, 0, 0]], [[0, 0.6, 0.8]]])("a ball joint's spring oscillates about %j", (axis) => {
    const ball = makeBall().setAngularVelocity(axis);
    const { world } = mount(ball, BallJoint.between(null, ball).spring(true, 2, 0.1));
    expectOscillation(world, () => Vec3.fromArray(ball.rotation().toArray()).dot(new Vec3(...axis)), 2, 0.1);
  });

  test("a ball joint's spring turns it to its rest rotation, whatever its twist limits", () => {
    const [first, second] = [turnAbout([0.6, 0, 0.8], 1), turnAbout([0, 1, 0], -0.7)];
    const arm = Body.sphere(0.5, 2).at(0, 0, 0.2);
    const builder = BallJoint.between(null, arm).anchor(Vec3.ZERO).twistLimits(-0.2, 2);
    const { joint, world } = mount(arm, builder.spring(true, 3, 1, first));
    run(world, 2);
    expect(arm.rotation()).toBeNear(first, 2e-3);
    joint.setSpring(true, 3, 1, second);
    run(world, 2);
    expect(arm.rotation()).toBeNear(second, 2e-3);
  });

  test("a ball joint's linear spring oscillates, sags under a weight and can be made rigid again", () => {
    const ball = makeBall().setLinearVelocity([0, 0, 1]);
    const { joint, world } = mount(ball, BallJoint.between(null, ball).linearSpring(2, 0.1));
    expectOscillation(world, () => ball.position().z, 2, 0.1);
    world.setGravity([0, -GRAVITY, 0]);
    joint.setLinearSpring(3, 1);
    run(world, 2);
    expect(ball.position()).toBeNear([0, -GRAVITY / stiffness(3), 0], 2e-4);
    joint.setLinearSpring(0, 0);
    run(world, 1);
    expect(joint.gap()).toBeLessThan(2e-4);
  });

  testWith('trueSprings').each([
    ['ball joint', (box) => BallJoint.between(null, box).anchor(Vec3.ZERO).linearSpring(1, 0)],
    ['distance joint', (box) => DistanceJoint.between(null, box).anchors([-1, 0, 0], Vec3.ZERO).spring(true, 1, 0)],
    ['weld', (box) => WeldJoint.between(null, box).anchor(Vec3.ZERO).linearSpring(1, 0).angularSpring(3, 0)],
  ])('a box that tumbles by its corner on an undamped %s gains no energy', (_, build) => {
    const box = Body.box([0.5, 0.2, 0.1], 1).at(0.5, 0.2, 0.1).setLinearVelocity([1, 2, -1]);
    const { world } = mount(box, build(box));
    let fastest = 0;
    run(world, 30, () => {
      fastest = Math.max(fastest, box.linearVelocity().length());
    });
    expect(fastest).toBeLessThan(1.05 * Math.hypot(1, 2, 1));
  });
});
