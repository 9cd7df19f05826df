const {
  BallJoint,
  DistanceJoint,
  GenericRigidBody: Body,
  PrismaticJoint,
  RevoluteJoint,
  Vec3,
  WeldJoint,
} = require('tumblebone');
const { GRAVITY, STEP, describeEngines, run } = require('../support/engines');
const { MASS, makeBall, weightless } = require('../support/physics/joints');

const WEIGHT = MASS * GRAVITY;

/** Each holds a body that hangs a metre below the origin. */
const HANGERS = Object.entries({
  'ball joint': (a, b) => BallJoint.between(a, b).anchor(Vec3.ZERO),
  hinge: (a, b) => RevoluteJoint.between(a, b).anchor(Vec3.ZERO),
  weld: (a, b) => WeldJoint.between(a, b).anchor(Vec3.ZERO),
  slider: (a, b) => PrismaticJoint.between(a, b).anchor(Vec3.ZERO),
  "slider's limit": (a, b) =>
    PrismaticJoint.between(a, b)
      .slideAxis(Vec3.Y)
      .limits(true, ...(a ? [-1, 0] : [0, 1])),
  rod: (a, b) => DistanceJoint.between(a, b).anchors(...(a ? [[0, -1, 0], Vec3.ZERO] : [Vec3.ZERO, [0, -1, 0]])),
});

/** Each holds a body out level, half a metre from the origin. */
const BRACKETS = Object.entries({
  weld: (body) => WeldJoint.between(null, body),
  slider: (body) => PrismaticJoint.between(null, body).slideAxis(Vec3.Z),
  'upright hinge': (body) => RevoluteJoint.between(null, body).hingeAxis(Vec3.Y),
  "hinge's limit": (body) => RevoluteJoint.between(null, body).limits(true, 0, 1),
  "hinge's motor": (body) => RevoluteJoint.between(null, body).motor(true, 0, 100),
  "ball joint's friction": (body) => BallJoint.between(null, body).friction(100),
  "ball joint's spring": (body) => BallJoint.between(null, body).spring(true, 15, 1),
  cone: (body) => BallJoint.between(null, body).twistAxis(Vec3.X).swingLimit(0.05),
});

describeEngines('joint loads', ({ makeWorld, testWith }) => {
  describe.each(HANGERS)('a %s', (_, build) => {
    test.each([
      ['from the world', (bob) => [null, bob], 1],
      ['to the world', (bob) => [bob, null], -1],
    ])('%s bears the weight, asleep too', (_way, ends, sign) => {
      const bob = makeBall().at(0, -1, 0);
      const joint = build(...ends(bob)).build();
      const world = makeWorld([bob, joint]);
      run(world, 1);
      expect(world.sleeping()).toBe(true);
      expect(bob.position()).toBeNear([0, -1, 0], 1e-3);
      expect(joint.load().force).toBeNear([0, sign * WEIGHT, 0], 0.01 * WEIGHT);
      expect(joint.load().torque).toBeNear(Vec3.ZERO, 0.01 * WEIGHT);
    });

    test('breaks in the step in which a growing pull passes its threshold', () => {
      const bob = makeBall().at(0, -1, 0);
      const joint = build(null, bob).breakForce(100.5).build();
      const world = weightless(makeWorld([bob, joint]));
      const events = [];
      run(world, 1, () => {
        events.push(...world.jointBreakEvents());
        world.applyForce(bob, [0, -(world.tick() + 1), 0]);
      });
      expect(events).toEqual([{ tick: 101, joint }]);
      expect(joint.id()).toBeNull();
      expect(bob.linearVelocity().y).toBeLessThan(-5);
    });

    testWith('wholeStepLoads')('reports all of a blow that it takes early in a step', () => {
      const bob = makeBall().at(0, -1, 0);
      const joint = build(null, bob).build();
      const world = weightless(makeWorld([bob, joint]));
      world.applyImpulse(bob, [0, -3, 0]);
      world.step(STEP);
      expect(joint.load().force.y * STEP).toBeNear(3, 0.1);
    });
  });

  describe.each(BRACKETS)('a %s', (_, build) => {
    const mount = () => {
      const bob = makeBall().at(0.5, 0, 0).damping(10, 10);
      const joint = build(bob).anchor(Vec3.ZERO).build();
      const world = makeWorld([bob, joint]);
      run(world, 1);
      return { joint, world };
    };

    test("bears the weight's moment", () => {
      const { force, torque } = mount().joint.load();
      expect(force).toBeNear([0, WEIGHT, 0], 0.01 * WEIGHT);
      expect(torque).toBeNear([0, 0, 0.5 * WEIGHT], 0.01 * WEIGHT);
    });

    test.each([
      ['setBreakForce', WEIGHT],
      ['setBreakTorque', 0.5 * WEIGHT],
    ])('holds after %s just above its load, and breaks just below it', (setter, load) => {
      const { joint, world } = mount();
      joint[setter](1.05 * load);
      run(world, 0.25);
      expect(joint.id()).not.toBeNull();
      joint[setter](0.95 * load);
      world.step(STEP);
      expect(world.jointBreakEvents()).toEqual([{ tick: world.tick(), joint }]);
    });
  });

  test('a rod bears the centripetal force', () => {
    const bob = makeBall().at(2, 0, 0).setLinearVelocity([0, 4, 0]);
    const rod = DistanceJoint.between(null, bob).anchors(Vec3.ZERO, [2, 0, 0]).build();
    run(weightless(makeWorld([bob, rod])), 0.5);
    expect(rod.load().force.length()).toBeNear((MASS * 4 ** 2) / 2, 0.16);
  });

  test('tuning the joints of a loaded chain in every step does not disturb it', () => {
    const links = [1, 1, 1, 50].map((mass, i) => Body.sphere(0.2, mass).at(0, -0.5 - i, 0));
    const joints = links.map((link, i) =>
      RevoluteJoint.between(links[i - 1] ?? null, link)
        .anchor([0, -i, 0])
        .build(),
    );
    const world = makeWorld([...links, ...joints]);
    world.setSleepingEnabled(false);
    run(world, 4);
    const settled = links[3].position();
    run(world, 0.5, () => {
      for (const joint of joints) joint.setSpring(world.tick() % 2 === 0, 1, 1);
      expect(links[3].position()).toBeNear(settled, 1e-4);
    });
  });
});
