const { GenericRigidBody: Body, NativeBox3D, Quat, SixAxisJoint, Vec3 } = require('tumblebone');
const { GRAVITY, STEP, describeEngines, run } = require('../support/engines');
const { INERTIA, MASS, makeBall, measureOscillation, press, weightless } = require('../support/physics/joints');
const { DEGREE } = require('../support/numbers');

const SLIDES = ['linearX', 'linearY', 'linearZ'];
const TURNS = ['angularX', 'angularY', 'angularZ'];
const AXES = [...SLIDES, ...TURNS];
const UNITS = [Vec3.X, Vec3.Y, Vec3.Z];
const ASKEW = Quat.fromAxisAngle(new Vec3(1, 2, 3).normalize(), 0.8);

const coordinatesOf = (joint) => [...joint.translation().toArray(), ...joint.angles().toArray()];
const fromEuler = (angles) => UNITS.reduce((q, unit, i) => Quat.fromAxisAngle(unit, angles[i]).multiply(q), new Quat());
const limitEach = (builder, axes, lower, upper) => axes.reduce((b, axis) => b.limits(axis, lower, upper), builder);

/** Thin rods, end to end, that lie askew to their joints' axes. */
function makeChain(masses, tune) {
  const rods = masses.map((mass, i) =>
    Body.capsule(0.01, 0.08, mass)
      .teleport(ASKEW.rotate(new Vec3(0, -0.1 * i - 0.05, 0)), ASKEW)
      .damping(2, 2),
  );
  const joints = rods.map((rod, i) =>
    tune(SixAxisJoint.between(rods[i - 1] ?? null, rod).anchor(ASKEW.rotate(new Vec3(0, -0.1 * i, 0)))).build(),
  );
  return { rods, joints, items: [...rods, ...joints] };
}

describeEngines('a six-axis joint', ({ makeWorld, testWith }) => {
  const hang = (tune) => {
    const ball = makeBall();
    const joint = tune(SixAxisJoint.between(null, ball).orientation(ASKEW)).build();
    const world = weightless(makeWorld([ball, joint]));
    const push = (index, amount) =>
      world[index < 3 ? 'applyForce' : 'applyTorque'](ball, ASKEW.rotate(UNITS[index % 3]).scale(amount));
    return { ball, joint, world, push };
  };
  const only = (index, value) => AXES.map((_, i) => (i === index ? value : 0));

  test.each(AXES.map((axis, index) => [axis, index]))(
    'stops at each limit of %s, and holds the rest',
    (axis, index) => {
      const { joint, world, push } = hang((builder) => builder.limits(axis, -0.2, 0.7));
      for (const [sign, limit] of [
        [1, 0.7],
        [-1, -0.2],
      ]) {
        press(world, 2, () => AXES.forEach((_, i) => void push(i, i === index ? 3 * sign : 1)));
        expect(coordinatesOf(joint)).toBeNear(only(index, limit), 2e-3);
      }
    },
  );

  test.each(AXES.map((axis, index) => [axis, index]))('lets %s go when lower is above upper', (axis, index) => {
    const { joint, world, push } = hang((builder) => builder.limits(axis, 0.1, -0.1));
    const inertia = index < 3 ? MASS : INERTIA;
    press(world, 1, () => push(index, 2 * inertia));
    expect(coordinatesOf(joint)).toBeNear(only(index, 1), 5e-3);
  });

  test('locks at an offset, with its angles in the order Rz·Ry·Rx', () => {
    const place = [0.1, -0.2, 0.3, 2.5, -0.7, -2.9];
    const { ball, joint, world } = hang((builder) =>
      AXES.reduce((b, a, i) => b.limits(a, place[i], place[i]), builder),
    );
    run(world, 1);
    const expected = ASKEW.multiply(fromEuler(place.slice(3))).multiply(ASKEW.invert());
    expect(expected.invert().multiply(ball.rotation()).toRotationVector().length()).toBeLessThan(1e-3);
    expect(ball.position().distanceTo(ASKEW.rotate(Vec3.fromArray(place)))).toBeLessThan(1e-3);
    expect(coordinatesOf(joint)).toBeNear(place, 1e-3);
  });

  test.each(AXES.map((axis, index) => [axis, index]))('gives way on %s by load over stiffness', (axis, index) => {
    const { joint, world, push } = hang((builder) => builder.free(axis).spring(axis, 50, 8, 0.1));
    press(world, 4, () => push(index, 15));
    expect(coordinatesOf(joint)).toBeNear(only(index, 0.1 + 15 / 50), 2e-3);
  });

  test('takes new limits and springs while in a world', () => {
    const { joint, world } = hang((builder) => builder);
    joint.setFree('angularZ').setSpring('angularZ', 20, 4, -0.5);
    run(world, 3);
    expect(coordinatesOf(joint)).toBeNear(only(5, -0.5), 1e-3);
    joint.setSpring('angularZ', 20, 4).setLimits('angularZ', -0.3, 0);
    run(world, 2);
    expect(coordinatesOf(joint)).toBeNear(only(5, -0.3), 2e-3);
  });

  test('bears a weight, and breaks under a greater one', () => {
    const ball = makeBall();
    const joint = limitEach(SixAxisJoint.between(null, ball), TURNS, -1, 1).build();
    const world = makeWorld([ball, joint]);
    run(world, 0.3);
    expect(joint.load().force.y).toBeCloseTo(MASS * GRAVITY, 1);
    joint.setBreakForce(0.5 * MASS * GRAVITY);
    run(world, 0.1);
    expect(joint.id()).toBeNull();
  });

  test('stays near its anchor when it can slide every way', () => {
    const { ball, world, push } = hang((builder) => limitEach(builder, SLIDES, -0.1, 0.1));
    press(world, 2, () => SLIDES.forEach((_, i) => void push(i, 3)));
    expect(ball.position().length()).toBeCloseTo(0.1 * Math.sqrt(3), 2);
  });

  test('comes back from a snapshot with its tuning', () => {
    const { world } = hang((builder) => builder.limits('angularX', -1, 0.4).spring('angularX', 20, 4, 0.9));
    const copy = makeWorld();
    copy.restore(world.snapshot());
    run(copy, 2);
    const [joint] = copy.physicsJoints();
    expect(joint).toBeInstanceOf(SixAxisJoint);
    expect(coordinatesOf(joint)).toBeNear(only(3, 0.4), 3e-3);
  });

  testWith('sixAxisJoints')('is drawn into each corner of its box', () => {
    for (const corner of [0b000000, 0b111111, 0b101010, 0b010110]) {
      const limits = [0.1, 0.2, 0.3, 0.9, 0.6, 1.4].map((size, i) => (corner & (1 << i) ? size : -size / 2));
      const { joint, world } = hang((builder) =>
        AXES.reduce(
          (b, axis, i) =>
            b.limits(axis, Math.min(limits[i], 0), Math.max(limits[i], 0)).spring(axis, 20, 3, 2 * limits[i]),
          builder,
        ),
      );
      run(world, 2);
      expect(coordinatesOf(joint)).toBeNear(limits, 2e-3);
    }
  });

  testWith('sixAxisJoints')('gives each axis the frequency and damping of its own spring', () => {
    for (const index of [0, 1, 2, 3, 4, 5]) {
      const inertia = index < 3 ? MASS : INERTIA;
      const [stiffness, damping] = [(i) => 100 + 40 * i, (i) => 0.2 + 0.05 * i];
      const { joint, world, push } = hang((builder) =>
        AXES.reduce((b, axis, i) => b.free(axis).spring(axis, stiffness(i), damping(i)), builder),
      );
      push(index, 100 * inertia);
      const { hertz, dampingRatio } = measureOscillation(world, 3.5, () => coordinatesOf(joint)[index]);
      expect((2 * Math.PI * hertz) / Math.sqrt(stiffness(index) / inertia)).toBeCloseTo(1, 2);
      expect(dampingRatio / (damping(index) / (2 * Math.sqrt(stiffness(index) * inertia)))).toBeCloseTo(1, 1);
    }
  });

  testWith('sixAxisJoints').each([0, 1e-4, 0.5 * DEGREE, 20 * DEGREE])(
    'brings chains with mass ratios of 200 to rest within limits of ±%f',
    (play) => {
      for (const masses of [
        [200, 1, 200, 1],
        [200, 14, 1, 1],
        [1, 1, 200],
      ]) {
        const { rods, joints, items } = makeChain(masses, (builder) => limitEach(builder, TURNS, -play, play));
        const world = makeWorld(items, { substepCount: 8 });
        world.setSleepingEnabled(false);
        world.setConstraintTuning(120, 2);
        run(world, 10);
        expect(Math.max(...rods.map((rod) => rod.angularVelocity().length()))).toBeLessThan(0.02);
        // A joint gives way as a spring on the mass at the end of a light rod, which is at least a quarter of the rod's.
        const stretch = (202 * GRAVITY) / (0.25 * (2 * Math.PI * 120) ** 2);
        expect(Math.max(...joints.map((joint) => joint.gap()))).toBeLessThan(stretch);
      }
    },
  );

  testWith('exactRestore')('has the same bits at every SIMD level, beside other joints, and after a restore', () => {
    const tunings = [
      (builder) => limitEach(builder, TURNS, -0.3, 0.2).spring('angularY', 0.1),
      (builder) => limitEach(builder, SLIDES, -0.01, 0.01).free('angularX').spring('linearZ', 500, 1),
      (builder) => builder,
    ];
    const start = (simd, count) => {
      const chains = Array.from({ length: count }, (_, i) => makeChain([1, 2, 1], tunings[i % 3]));
      const world = makeWorld(
        chains.flatMap(({ items }) => items),
        { simd },
      );
      world.setCollisionsEnabled(false);
      run(world, 0.25);
      return world;
    };
    const finish = (world) => {
      run(world, 0.25);
      return world
        .bodies()
        .slice(0, 3)
        .flatMap((body) => body.angularVelocity().toArray());
    };
    const alone = start(undefined, 1);
    const snapshot = alone.snapshot();
    const expected = finish(alone);
    expect(Math.hypot(...expected)).toBeGreaterThan(STEP);
    alone.restore(snapshot);
    expect(finish(alone)).toEqual(expected);
    const crowds = NativeBox3D.simdLevels().map((simd) => start(simd, 11));
    for (const crowd of crowds) expect(finish(crowd)).toEqual(expected);
    expect(new Set(crowds.map((crowd) => crowd.stateHash())).size).toBe(1);
  });
});

test('a six-axis joint names what it refuses', () => {
  const builder = SixAxisJoint.between(null, makeBall());
  expect(() => builder.free('x')).toThrow(/axis must be one of linearX/);
  expect(() => builder.limits('angularX', -4, 0)).toThrow(/lower/);
  expect(() => builder.limits('linearX', 0, Number.NaN)).toThrow(/upper/);
  expect(() => builder.spring('linearX', -1)).toThrow(/stiffness/);
  expect(() => builder.spring('angularY', 1, 0, 4)).toThrow(/rest/);
  expect(() => builder.build().setFree('linearX')).toThrow(/not in a world/);
});
