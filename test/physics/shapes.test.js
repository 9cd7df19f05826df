const fc = require('fast-check');
const { BodyShape, GenericRigidBody: Body, Quat, Vec3, loadModel } = require('tumblebone');
const { arbitrary } = require('../support/oracles/brute-force');
const { GRAVITY, STEP, describeEngines, run } = require('../support/engines');
const { describeWithShared, sharedFile } = require('../support/environment');
const { BODIES, cornersOf, everyPair, heightField, roomMesh } = require('../support/physics/terrain');
const { range } = require('../support/numbers');

const { between, directions, frames, vectors } = arbitrary;
const SEEDED = { seed: 3, numRuns: 60 };
const DOWN = [0, -1, 0];

const volumeOf = (points) => 1 / Body.hull(points, 1).density();
const hills = (x, z) => 0.4 * Math.sin(x) * Math.cos(0.8 * z) + 0.1 * (x * x + z * z);

const GROUNDS = {
  plane: (world) => world.addGroundPlane(0, 0.8, 0),
  box: (world) => world.addStaticBoxCollider([-5, -1, -5], [5, 0, 5], 0.8, 0),
  hull: (world) => world.addStaticCollider(new BodyShape.Hull(cornersOf([5, 0.5, 5], new Vec3(0, -0.5, 0))), 0.8, 0),
  'height field': (world) => world.addStaticCollider(heightField([-2.03, -2.1], [16, 16], 0.25), 0.8, 0),
};

describeEngines('hulls', ({ makeWorld, testWith }) => {
  /** Debug lines draw each edge once. */
  function countEdges(body) {
    return makeWorld([body]).debugLines().length / 9;
  }

  test('a box has twelve edges, however it is turned and whatever else its cloud holds', () => {
    const grid = range(125).map((i) => new Vec3(i % 5, Math.floor(i / 5) % 5, Math.floor(i / 25)).scale(0.25));
    fc.assert(
      fc.property(frames(3), ({ position, rotation }) => {
        const points = [...grid, ...grid].map((point) => rotation.rotate(point).add(position));
        expect(countEdges(Body.hull(points))).toBe(12);
        expect(volumeOf(points)).toBeNear(1, 1e-5);
      }),
      { ...SEEDED, numRuns: 20 },
    );
  });

  test('a cylinder is a prism of 32 sides', () => {
    const cylinder = new BodyShape.Cylinder([1, 2, 3], Quat.fromAxisAngle(new Vec3(0.6, 0, 0.8), 1), 0.5, 2);
    expect(countEdges(Body.compound([cylinder]))).toBe(3 * 32);
  });

  test('a dense ball keeps most of its volume in 64 corners', () => {
    const count = 20000;
    const points = range(count).flatMap((i) => {
      const [y, turn] = [1 - (2 * i + 1) / count, i * Math.PI * (3 - Math.sqrt(5))];
      return [Math.sqrt(1 - y * y) * Math.cos(turn), y, Math.sqrt(1 - y * y) * Math.sin(turn)];
    });
    // The best 64 corners would keep about 92%.
    expect(volumeOf(points) / ((4 / 3) * Math.PI)).toBeNear(0.9, 0.02);
  });

  test('any cloud, however flat, thin or far away, makes a solid that holds its points', () => {
    const clouds = fc.record({
      points: fc.array(vectors(1), { minLength: 1, maxLength: 40 }),
      squash: fc.tuple(...Array(3).fill(fc.constantFrom(0, 1e-7, 1e-4, 0.01, 1, 30))),
      frame: frames(1),
      distance: fc.constantFrom(0, 10, 5e4),
    });
    fc.assert(
      fc.property(clouds, ({ points, squash: [i, j, k], frame, distance }) => {
        const placed = points.map(({ x, y, z }) =>
          frame.rotation.rotate(new Vec3(i * x, j * y, k * z)).addScaled(frame.position, distance),
        );
        const world = makeWorld([Body.hull(placed, 0)]);
        // Flat clouds are padded by half a millimetre, and a float has 24 bits.
        const slack = 1e-3 + 1e-6 * distance;
        expect(volumeOf(placed)).toBeGreaterThan(0);
        for (const point of placed) expect(world.overlapSphere(point, slack)).toHaveLength(1);
        const highest = placed.reduce((best, point) => (point.y > best.y ? point : best));
        expect(world.overlapSphere(highest.addScaled(Vec3.Y, 4 * slack), slack)).toHaveLength(0);
        world.close();
      }),
      { ...SEEDED, numRuns: 300 },
    );
  });

  test('a hull has the centre and the inertia of its solid', () => {
    const center = new Vec3(1, 2, 3);
    const body = Body.hull(cornersOf([0.1, 0.2, 0.3], center), 6).gravityScale(0);
    const world = makeWorld([body]);
    world.applyAngularImpulse(body, [0, 0, 0.1]);
    run(world, 0.5);
    expect(body.angularVelocity()).toBeNear([0, 0, 0.1 / ((6 * (0.1 ** 2 + 0.2 ** 2)) / 3)], 1e-3);
    expect(body.toWorldPoint(center)).toBeNear(center, 1e-4);
  });

  const restsOn = (kind, ground) => {
    const body = BODIES[kind](0.3).at(0, 0.35, 0).friction(0.6).rollingResistance(0.01);
    const world = makeWorld([body]);
    GROUNDS[ground](world);
    run(world, 2);
    expect(body.position()).toBeNear([0, 0.3, 0], 5e-3);
    expect(world.sleeping()).toBe(true);
  };
  const { 'lying cylinder': cylinder, ...others } = BODIES;
  test.each(everyPair(others, GROUNDS))('a %s comes to rest on a %s', restsOn);
  // A prism would topple from its edge onto a side.
  testWith('roundCylinders').each(everyPair({ 'lying cylinder': cylinder }, GROUNDS))(
    'a %s comes to rest on a %s',
    restsOn,
  );

  test.each(everyPair({ hull: 0, 'upright cylinder': 0 }, GROUNDS))(
    'a stack of each %s sleeps on a %s',
    (kind, ground) => {
      const bodies = range(6).map((i) =>
        BODIES[kind](0.5)
          .teleport([0, 0.5 + i, 0], Quat.fromAxisAngle(Vec3.Y, i * i))
          .friction(0.6),
      );
      const world = makeWorld(bodies);
      GROUNDS[ground](world);
      run(world, 3);
      expect(bodies[5].position()).toBeNear([0, 5.5, 0], 0.025);
      expect(world.sleeping()).toBe(true);
    },
  );

  testWith('roundCylinders').each(Object.keys(GROUNDS))('a cylinder rolls down a %s at 2/3 g sin', (ground) => {
    const body = BODIES['lying cylinder'](0.3).at(-1, 0.3, 0).friction(1);
    const world = makeWorld([body]);
    GROUNDS[ground](world);
    world.setGravity([GRAVITY * Math.sin(0.2), -GRAVITY * Math.cos(0.2), 0]);
    run(world, 1.5);
    const speed = (2 / 3) * GRAVITY * Math.sin(0.2) * 1.5;
    // Its inertia is the prism's, 0.6% less than a cylinder's.
    expect(body.linearVelocity()).toBeNear([speed, 0, 0], 0.005 * speed);
  });
});

describeEngines('meshes', ({ makeWorld, testWith }) => {
  test('a height field stands where its samples say', () => {
    const world = makeWorld([Body.compound([heightField([-3, -2], [12, 8], 0.5, hills)], 0)]);
    for (const [x, z] of [
      [-2.5, -1.5],
      [0, 0],
      [2, -1],
      [0.5, 1.5],
    ]) {
      expect(world.raycast([x, 9, z], DOWN, 20).point).toBeNear([x, hills(x, z), z], 1e-5);
    }
  });

  test('a mesh moves and turns with its body', () => {
    const floor = Body.compound([heightField([-1, -1], [2, 2], 1)], 0);
    floor.teleport([5, 0, 0], Quat.fromAxisAngle(Vec3.Z, Math.PI / 2));
    const ball = Body.sphere(0.2, 1).at(3, 0.3, 0.1).gravityScale(0).setLinearVelocity([5, 0, 0]);
    run(makeWorld([floor, ball]), 1);
    expect(ball.position()).toBeNear([4.8, 0.3, 0.1], 5e-3);
  });

  test('triangles with no area are left out, and a mesh of nothing else is refused', () => {
    const vertices = [
      [0, 0, 0],
      [0, 0, 1],
      [1, 0, 0],
      [2, 0, 0],
    ];
    const world = makeWorld([Body.mesh(vertices, [0, 0, 1, 0, 2, 3, 0, 1, 2])]);
    expect(world.debugLines().length / 9).toBe(3);
    expect(() => world.addMeshCollider(vertices, [0, 2, 3])).toFailWith('INVALID_ARGUMENT', /area/);
  });

  test.each(Object.keys(BODIES))('a %s behind a face is not pulled through it', (kind) => {
    const body = BODIES[kind](0.3).at(0.1, -0.1, 0.2).gravityScale(0);
    const world = makeWorld([body]);
    GROUNDS['height field'](world);
    run(world, 0.5);
    expect(body.position()).toBeNear([0.1, -0.1, 0.2], 1e-6);
  });

  testWith('hiddenSeams').each(Object.keys(BODIES))(
    'a %s that has sunk a third of the way into a mesh rises straight out',
    (kind) => {
      const body = BODIES[kind](0.3).at(0.1, 0.1, 0.2);
      const world = makeWorld([body]);
      GROUNDS['height field'](world);
      run(world, 1);
      expect(body.position()).toBeNear([0.1, 0.3, 0.2], 0.02);
    },
  );

  test('a ball bounces off a ridge and off an open border as it would off a line', () => {
    const ridge = heightField([-2, -1], [2, 1], 2, (x) => -2 * Math.abs(x));
    for (const shape of [ridge, heightField([-2, -1], [1, 1], 2)]) {
      const ball = Body.sphere(0.5, 1).at(0.3, 1, 0).gravityScale(0).restitution(1).setLinearVelocity([0, -2, 0]);
      const world = makeWorld([ball]);
      world.addStaticCollider(shape, 0, 1);
      run(world, 0.6);
      // It meets the line with the normal (0.6, 0.8). A step's travel can turn that by 0.02.
      expect(ball.linearVelocity()).toBeNear([2 * 0.96, 2 * 0.28, 0], 0.1);
    }
  });

  test('a mixed pile settles in a bowl, on its surface', () => {
    const kinds = Object.values(BODIES);
    const bodies = range(48).map((i) =>
      kinds[i % 6](0.2)
        .at((i % 4) - 1.5, 1.2 + Math.floor(i / 16), (Math.floor(i / 4) % 4) - 1.5)
        .friction(0.6)
        .damping(0.5, 5),
    );
    const bowl = Body.compound([heightField([-5, -5], [20, 20], 0.5, hills)], 0).friction(0.6);
    const world = makeWorld([bowl, ...bodies]);
    run(world, 8);
    for (const body of bodies) {
      const ground = world.raycast(body.position(), DOWN, 9, { ignore: bodies });
      expect(ground.distance).toBeGreaterThan(0.9 * 0.2 - 5e-3);
      expect(body.linearVelocity().length()).toBeLessThan(0.05);
    }
  });

  test.each(Object.keys(BODIES))('no %s, however fast, leaves a closed room', (kind) => {
    const shots = fc.record({
      frame: frames(1),
      aim: directions,
      spin: vectors(20),
      speed: between(20, 100),
      size: fc.constantFrom(0.02, 0.15),
    });
    const room = roomMesh([2, 2, 2]);
    fc.assert(
      fc.property(shots, ({ frame, aim, spin, speed, size }) => {
        const body = BODIES[kind](size).teleport(frame.position, frame.rotation).friction(0.5);
        const world = makeWorld([body.setLinearVelocity(aim.scale(speed)).setAngularVelocity(spin)]);
        world.addStaticCollider(room);
        run(world, 40 * STEP);
        expect(body.position()).toBeNear(Vec3.ZERO, 2);
        world.close();
      }),
      SEEDED,
    );
  });

  describeWithShared('of real models', () => {
    test.each(['CesiumMan', 'kaykit-knight', 'mesh2motion-horse'])(
      '%s falls as a hull, and stops balls as a mesh',
      async (name) => {
        const model = await loadModel(sharedFile('gltf', `${name}.glb`));
        const statue = Body.hull(model, 70).friction(0.6).teleport([0, 4, 0], Quat.fromAxisAngle(Vec3.Z, 1));
        const world = makeWorld([statue]);
        world.addStaticCollider(heightField([-10, -10], [20, 20], 1), 0.8, 0);
        run(world, 10);
        expect(world.sleeping()).toBe(true);
        expect(Math.min(...world.contacts(statue).map(({ separation }) => separation))).toBeNear(0, 5e-3);

        const gallery = makeWorld([Body.mesh(model)]);
        const target = gallery.sphereCast([0, 0.9, 9], 0.05, [0, 0, -1], 20);
        const ball = Body.sphere(0.05, 1).at(0, 0.9, 9).gravityScale(0).setLinearVelocity([0, 0, -60]);
        gallery.add(ball);
        run(gallery, target.distance / 60 + 2 * STEP);
        expect(ball.linearVelocity().z).toBeGreaterThan(-60 * (1 - 0.5 * target.normal.z ** 2));
      },
    );
  });
});
