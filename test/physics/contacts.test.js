const fc = require('fast-check');
const { BodyShape, GenericRigidBody: Body, Quat, RigidBodyWorld, Vec3 } = require('tumblebone');
const { GRAVITY, STEP, describeEngines, run } = require('../support/engines');
const { everyPair } = require('../support/physics/terrain');

const LYING = Quat.fromAxisAngle(Vec3.Z, Math.PI / 2);

/** Each is 0.2 m from its centre to its underside. */
const SHAPES = {
  sphere: (mass) => Body.sphere(0.2, mass),
  capsule: (mass) => Body.capsule(0.2, 0.6, mass).teleport(Vec3.ZERO, LYING),
  box: (mass) => Body.box([0.3, 0.2, 0.25], mass),
};

const GROUNDS = {
  plane: (world) => world.addGroundPlane(0, 0.8, 0),
  slab: (world) => world.addStaticBoxCollider([-20, -0.05, -20], [20, 0, 20], 0.8, 0),
};

describeEngines('contacts', ({ makeWorld, testWith }) => {
  const onGround = (...bodies) => {
    const world = makeWorld(bodies);
    world.addGroundPlane(0, 1, 0);
    return world;
  };

  testWith('exactContacts')("a thick capsule that dips past a box's edge touches it where it is nearest", () => {
    const capsule = Body.compound([new BodyShape.Capsule([0.096, 0.204, 0], [0.104, 0.2, 0], 0.1)], 1);
    const world = makeWorld([capsule.gravityScale(0), Body.box([0.1, 0.1, 0.1], 0)]);
    world.step(STEP);
    const separations = world.contacts(capsule).map(({ separation }) => separation);
    expect(Math.min(...separations)).toBeNear(Math.hypot(0.004, 0.1) - 0.1, 1e-5);
  });

  test.each(everyPair(SHAPES, GROUNDS))('a %s comes to rest on a %s', (shape, ground) => {
    const body = SHAPES[shape](2).at(0, 1, 0).friction(0.6);
    const world = makeWorld([body]);
    GROUNDS[ground](world);
    run(world, 2);
    expect(body.position()).toBeNear([0, 0.2, 0], 5e-3);
    expect(world.sleeping()).toBe(true);
  });

  test.each(everyPair(SHAPES, GROUNDS))('a %s at 95 m/s does not tunnel through a %s', (shape, ground) => {
    for (const height of [3, 3.2, 3.45, 3.7]) {
      const body = SHAPES[shape](2).at(0, height, 0).setLinearVelocity([0, -95, 0]);
      const world = makeWorld([body]);
      GROUNDS[ground](world);
      run(world, 0.25, () => expect(body.position().y).toBeGreaterThan(0.15));
    }
  });

  test('a fast ball that clears a corner is not deflected by it', () => {
    const ball = Body.sphere(0.1, 1).at(-3.3, 1.15, 0).setLinearVelocity([60, 0, 0]);
    const world = makeWorld([ball]);
    world.setGravity(Vec3.ZERO);
    world.addStaticBoxCollider([0, 0, -1], [1, 1, 1]);
    run(world, 0.2);
    expect(ball.linearVelocity()).toBeNear([60, 0, 0], 1e-3);
  });

  test.each(everyPair(SHAPES, SHAPES))('a %s that hits a %s shares its momentum with it', (first, second) => {
    const [a, b] = [SHAPES[first](1).at(0, 0, -1).setLinearVelocity([0, 0, 3]), SHAPES[second](2)];
    const world = makeWorld([a, b]);
    world.setGravity(Vec3.ZERO);
    run(world, 0.5);
    expect(a.linearVelocity().z + 2 * b.linearVelocity().z).toBeNear(3, 1e-3);
    expect(b.linearVelocity().z).toBeNear(1, 0.1);
  });

  test('tumbling shapes of any size end lying on a block, not in it', () => {
    const between = (min, max) => fc.double({ min, max, noNaN: true });
    const toss = fc.record({
      half: fc.tuple(...Array(3).fill(between(0.05, 0.4))),
      isBox: fc.boolean(),
      spin: fc.tuple(...Array(3).fill(between(-8, 8))),
    });
    fc.assert(
      fc.property(toss, ({ half: [x, y, z], isBox, spin }) => {
        const body = (isBox ? Body.box([x, y, z], 3) : Body.capsule(x, y, 3)).at(0, 1.5, 0).friction(0.5);
        const world = makeWorld([
          body.rollingResistance(0.1).setAngularVelocity(spin),
          Body.box([30, 1, 30], 0).at(0, -1, 0).friction(0.5),
        ]);
        run(world, 6);
        const up = body.rotation().unrotate(Vec3.Y);
        const depth = isBox
          ? Math.abs(up.x) * x + Math.abs(up.y) * y + Math.abs(up.z) * z
          : x + (Math.abs(up.y) * y) / 2;
        expect(body.position().y).toBeNear(depth, 6e-3);
        world.close();
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test('two boxes that meet edge to edge stop there', () => {
    const ridge = Body.box([2, 0.5, 0.5], 0).teleport(Vec3.ZERO, Quat.fromAxisAngle(Vec3.X, Math.PI / 4));
    const crossing = Body.box([0.5, 0.5, 2], 1).teleport([0, 1.6, 0], Quat.fromAxisAngle(Vec3.Z, Math.PI / 4));
    run(makeWorld([ridge, crossing]), 0.4);
    expect(crossing.position().y).toBeNear(Math.SQRT2, 0.01);
  });

  test('a capsule that starts with its core inside a box is pushed out', () => {
    const capsule = SHAPES.capsule(1).at(0, 0.9, 0);
    run(makeWorld([capsule, Body.box([2, 1, 2], 0)]), 2);
    expect(capsule.position().y).toBeNear(1.2, 0.01);
  });

  test('a twisted stack of ten boxes stands and sleeps', () => {
    const boxes = Array.from({ length: 10 }, (_, i) =>
      Body.box([0.5, 0.25, 0.5], 10)
        .teleport([0, 0.25 + 0.5 * i, 0], Quat.fromAxisAngle(Vec3.Y, 0.3 * i))
        .friction(0.6),
    );
    const world = onGround(...boxes);
    run(world, 4);
    // Soft contacts give a few millimetres each under this load.
    expect(boxes[9].position()).toBeNear([0, 4.75, 0], 0.04);
    expect(world.sleeping()).toBe(true);
  });

  test('a tray carries more balls than the solver has colours', () => {
    const tray = Body.box([3, 0.1, 3], 200).at(0, 0.1, 0).friction(0.6);
    const balls = Array.from({ length: 100 }, (_, i) =>
      Body.sphere(0.1, 1).at((i % 10) / 2 - 2.25, 0.4, Math.floor(i / 10) / 2 - 2.25),
    );
    run(onGround(tray, ...balls), 1);
    expect(balls.map((ball) => ball.position().y)).toBeNear(Array(100).fill(0.3), 5e-3);
  });

  test.each([
    [0.2, 'slides'],
    [0.5, 'holds'],
  ])('on a 20° slope, a box with friction %f %s', (friction) => {
    const slope = (20 * Math.PI) / 180;
    const tilt = Quat.fromAxisAngle(Vec3.Z, slope);
    const normal = tilt.rotate(Vec3.Y);
    // The contact's friction is the geometric mean of these two.
    const box = Body.box([0.3, 0.1, 0.3], 2)
      .teleport(normal.scale(0.1), tilt)
      .friction(2 * friction);
    const world = makeWorld([box]);
    world.addPlaneCollider(normal, 0, friction / 2, 0);
    run(world, 1);
    expect(box.linearVelocity().length()).toBeNear(
      Math.max(0, GRAVITY * (Math.sin(slope) - friction * Math.cos(slope))),
      0.03,
    );
  });

  test('a box that is asleep on a slope slides once its friction is taken away', () => {
    const box = SHAPES.box(1).at(0, 0.2, 0).friction(1);
    const world = onGround(box);
    world.setGravity([2, -9, 0]);
    run(world, 1);
    box.friction(0);
    run(world, 1);
    expect(box.linearVelocity().x).toBeNear(2, 0.05);
  });

  test('a skidding ball ends up rolling at five sevenths of its speed', () => {
    const ball = Body.sphere(0.2, 1).at(0, 0.2, 0).friction(0.5).setLinearVelocity([3.5, 0, 0]);
    run(onGround(ball), 1);
    expect(ball.linearVelocity().x).toBeNear(2.5, 0.03);
  });

  test('rolling resistance slows a ball by five sevenths of coefficient x g', () => {
    const ball = Body.sphere(0.2, 1).at(0, 0.2, 0).friction(1).rollingResistance(0.1);
    run(onGround(ball.setLinearVelocity([2, 0, 0]).setAngularVelocity([0, 0, -10])), 1);
    expect(ball.linearVelocity().x).toBeNear(2 - (5 / 7) * 0.1 * GRAVITY, 0.05);
  });

  test('a ball bounces to restitution² of its height', () => {
    const body = SHAPES.sphere(1).at(0, 2.2, 0).restitution(0.7);
    let peak = 0;
    run(onGround(body), 1.4, (time) => {
      if (time > 0.8) peak = Math.max(peak, body.position().y - 0.2);
    });
    expect(peak).toBeNear(2 * 0.7 ** 2, 0.04);
  });

  test('an impact below the restitution threshold does not bounce', () => {
    const ball = Body.sphere(0.2, 1).at(0, 1.2, 0).restitution(1);
    const world = onGround(ball);
    world.setRestitutionThreshold(5);
    run(world, 0.7);
    expect(ball.position().y).toBeNear(0.2, 5e-3);
  });

  test('a compound table stands on its legs, over a ball', () => {
    const legs = [-1, 1].flatMap((x) => [-1, 1].map((z) => new BodyShape.Capsule([x, 0, z], [x, -0.9, z], 0.1)));
    const table = Body.compound([new BodyShape.Box([1.1, 0.05, 1.1]), ...legs], 20)
      .at(0, 1.3, 0)
      .friction(0.5);
    const ball = Body.sphere(0.3, 1).at(0, 0.3, 0);
    run(onGround(table, ball), 2);
    expect(table.position()).toBeNear([0, 1, 0], 0.01);
    expect(ball.position()).toBeNear([0, 0.3, 0], 5e-3);
  });

  testWith('infinitePlanes')('a plane has no edge and no underside', () => {
    const ball = Body.sphere(0.2, 1).at(5000, -15, 0);
    run(onGround(ball), 8);
    expect(ball.position().y).toBeNear(0.2, 0.01);
  });

  describe('filters', () => {
    const landsOnShelf = (ball, shelf = Body.box([1, 0.1, 1], 5), prepare = () => {}) => {
      const world = onGround(ball.at(0, 1, 0), shelf.at(0, 0.1, 0));
      prepare(world, shelf);
      run(world, 0.8);
      return ball.position().y > 0.35;
    };
    const ball = () => Body.sphere(0.2, 1);

    test('either body can refuse the pair', () => {
      const shelf = (mask) => Body.box([1, 0.1, 1], 5).filter(5, mask);
      expect(landsOnShelf(ball().filter(2, 1 << 4), shelf(1 << 3))).toBe(true);
      expect(landsOnShelf(ball().filter(2, 1 << 5), shelf(0))).toBe(false);
      expect(landsOnShelf(ball().filter(2, 0), shelf(1 << 2))).toBe(false);
      expect(landsOnShelf(ball().filter(40, 0), shelf(1n << 40n))).toBe(false);
    });

    test('excludePair and self-collision let bodies pass, but not through the ground', () => {
      const [first, second] = [ball(), ball()];
      expect(landsOnShelf(first, undefined, (world, shelf) => world.excludePair(first, shelf))).toBe(false);
      expect(landsOnShelf(second, undefined, (world) => world.setSelfCollisionsEnabled(false))).toBe(false);
      expect([first.position().y, second.position().y]).toBeNear([0.2, 0.2], 5e-3);
    });

    test.each([
      ['ignores terrain', (_, body) => body.filter(0, 1n << BigInt(RigidBodyWorld.TERRAIN_GROUP))],
      ['has collisions turned off', (world) => world.setCollisionsEnabled(false)],
    ])('a sleeping body falls through the ground once it %s', (_, change) => {
      const body = ball().at(0, 0.2, 0);
      const world = onGround(body);
      run(world, 1);
      change(world, body);
      run(world, 60 * STEP);
      expect(body.position().y).toBeLessThan(-0.9);
    });
  });
});
