const { BodyShape, GenericRigidBody, RevoluteJoint, RigidBodyWorld, Vec3 } = require('tumblebone');
const { describeEngines, run } = require('../support/engines');

const FAR = new Vec3(3e7, -1e9, 123456.5);
/** A double's resolution at 1e9 m. */
const RESOLUTION = 2e-7;
const SQUARE = [0, 2, 1, 0, 3, 2];

describeEngines('a world with an origin', ({ makeWorld }) => {
  /** Plays the same scene at zero and far away, and compares the points that it reports and every body's floats. */
  function expectSameFarAway(play, options = {}) {
    const [near, far] = [Vec3.ZERO, FAR].map((origin) => {
      const world = makeWorld([], { ...options, origin });
      const points = play(world, (x, y, z) => origin.add(new Vec3(x, y, z)));
      return { points: points.map((point) => point.sub(origin)), transforms: world.readTransforms() };
    });
    expect(far.transforms).toEqual(near.transforms);
    expect(near.points.length).toBeGreaterThan(0);
    expect(far.points).toHaveLength(near.points.length);
    for (const [i, point] of far.points.entries()) expect(point.distanceTo(near.points[i])).toBeLessThan(RESOLUTION);
  }

  const corners = (at) => [at(-4, 1, -4), at(4, 1, -4), at(4, 1, 4), at(-4, 1, 4)];
  const flat = (points) => points.flatMap((point) => point.toArray());
  const floors = {
    'a ground plane': (world, at) => world.addGroundPlane(at(0, 1, 0).y),
    'a box': (world, at) => world.addStaticBoxCollider(at(-4, 0, -4), at(4, 1, 4)),
    'a mesh of vectors': (world, at) => world.addMeshCollider(corners(at), SQUARE),
    'a mesh of doubles': (world, at) => world.addMeshCollider(flat(corners(at)), SQUARE),
    'a mesh of floats': (world) =>
      world.addMeshCollider(Float32Array.from(flat(corners((...xyz) => new Vec3(...xyz)))), SQUARE),
    'a placed shape': (world, at) => world.addStaticCollider(new BodyShape.Box([4, 1, 4]), 0.8, 0, at(0, 0, 0)),
    'a cell': (world, at) => world.addEnvironmentMesh().putCell(at(-4, 0, -4), [[0, 0, 0, 8, 1, 8]]),
  };

  test.each(Object.keys(floors))('lands a body on %s, and reports where', (floor) => {
    expectSameFarAway(
      (world, at) => {
        floors[floor](world, at);
        const ball = GenericRigidBody.sphere(0.25, 1).at(at(1, 2, 0.5));
        world.add(ball);
        const events = [];
        run(world, 0.75, () => events.push(...world.contactEvents()));
        expect(ball.position().y - at(0, 0, 0).y).toBeCloseTo(1.25, 2);
        return [ball.position(), events[0].point, world.contacts(ball)[0].point];
      },
      { contactEvents: true },
    );
  });

  test('takes a sloping plane in world space', () => {
    const world = makeWorld([], { origin: FAR });
    const normal = new Vec3(0.6, 0.8, 0);
    world.addPlaneCollider(normal, normal.dot(FAR) + 1);
    expect(world.raycast(FAR.addScaled(normal, 3), normal.scale(-1), 9).distance).toBeCloseTo(2, 5);
  });

  test('pushes, drags, teleports and moves bodies', () => {
    expectSameFarAway((world, at) => {
      const [pushed, dragged] = [0, 3].map((x) => GenericRigidBody.box([0.5, 0.5, 0.5], 1).at(at(x, 0, 0)));
      const [moved, driven] = [6, 9].map((x) =>
        GenericRigidBody.kinematic([new BodyShape.Box([1, 1, 1])]).at(at(x, 0, 0)),
      );
      for (const body of [pushed, dragged, moved, driven]) world.add(body);
      pushed.teleport(at(0, 0, 2));
      world.applyImpulse(pushed, [0, 0, 1], at(0.5, 0, 2));
      world.applyForce(pushed, [0, 9, 0], at(0.25, 0, 2));
      world.createDrag(dragged, at(3, 0.5, 0)).updateTarget(at(3, 2, 0), 0.25);
      moved.moveTo(at(6, 0, 3), null, 0.25);
      world.stepTicks(30, { kinematicTarget: (body) => (body === driven ? { position: at(9, 0.5, 0) } : null) });
      return world.bodies().map((body) => body.position());
    });
  });

  test('joins bodies to each other and to the world, through a change of tuning and a restore', () => {
    expectSameFarAway((world, at) => {
      const [upper, lower] = [1, 2].map((x) => GenericRigidBody.sphere(0.25, 1).at(at(x, 0, 0)));
      const pivot = RevoluteJoint.between(null, upper)
        .anchor(at(0, 0, 0))
        .build();
      const elbow = RevoluteJoint.between(upper, lower)
        .anchor(at(1.5, 0, 0))
        .build();
      for (const item of [upper, lower, pivot, elbow]) world.add(item);
      pivot.setFriction(0.5);
      const bytes = world.snapshot();
      world.remove(pivot);
      world.restore(Uint8Array.from(bytes));
      run(world, 0.5);
      expect(pivot.angle()).toBeLessThan(-0.3);
      expect(pivot.gap()).toBeLessThan(0.01);
      return [upper.position(), lower.position()];
    });
  });

  test('answers queries in world space, and those in floats from the origin', () => {
    expectSameFarAway((world, at) => {
      world.add(GenericRigidBody.box([1, 1, 1], 0).at(at(5, 0, 0)));
      expect(world.overlapSphere(at(4, 0, 0), 0.5)).toHaveLength(1);
      const hits = new Float32Array(7);
      world.raycastBatch(Float32Array.of(0, 0, 0, 1, 0, 0, 9), hits);
      expect([...hits.subarray(0, 4)]).toEqual([4, 4, 0, 0]);
      expect(Math.max(...world.debugLines())).toBe(6);
      return [world.raycast(at(0, 0.5, 0), Vec3.X, 9).point, world.sphereCast(at(0, 0, 0), 0.5, Vec3.X, 9).point];
    });
  });

  test('keeps the place of a body that moves to a world with another origin', () => {
    const place = FAR.add(new Vec3(0.125, 40, 0));
    const ball = GenericRigidBody.sphere(1, 1).at(place);
    makeWorld([ball], { origin: FAR }).close();
    const second = makeWorld([ball], { origin: FAR.add(new Vec3(0, 32, 0)) });
    expect(ball.position()).toEqual(place);
    expect([...second.readTransforms().subarray(0, 3)]).toEqual([0.125, 8, 0]);
  });

  test('loses no bits of a body that leaves and comes back', () => {
    const ball = GenericRigidBody.sphere(1, 1).at(FAR).setLinearVelocity([1e-3, 2e-3, 3e-3]);
    const world = makeWorld([ball], { origin: FAR });
    world.stepTicks(1);
    const before = world.readTransforms();
    world.remove(ball);
    world.add(ball);
    expect(world.readTransforms()).toEqual(before);
  });

  test('refuses what is out of range of the origin, and says where that is', () => {
    const world = makeWorld([], { origin: FAR });
    const ball = GenericRigidBody.sphere(1, 1);
    const outOfRange = /within ±100000 of the world's origin, \[30000000, -1000000000, 123456.5\]/;
    expect(() => world.add(ball)).toThrow(outOfRange);
    world.add(ball.at(FAR));
    expect(() => ball.at(0, 0, 0)).toThrow(outOfRange);
    expect(() => world.raycast([0, 0, 0], Vec3.X, 1)).toThrow(outOfRange);
    expect(() => world.addStaticCollider(new BodyShape.Box([1, 1, 1]))).toThrow(outOfRange);
    expect(() => world.addGroundPlane(0)).toThrow(/^y must be/);
    expect(() => makeWorld([], { origin: [0, Number.NaN, 0] })).toThrow(/^origin must be/);
    expect([world.origin(), ball.position(), world.colliders()]).toEqual([FAR, FAR, []]);
  });

  test('is restored only in a world with the same origin', () => {
    const world = makeWorld([GenericRigidBody.sphere(1, 1).at(FAR)], { origin: FAR });
    world.addEnvironmentMesh().putCell(FAR, [[0, -3, 0, 1, -2, 1]]);
    const bytes = Uint8Array.from(world.snapshot());
    const fresh = makeWorld([], { origin: RigidBodyWorld.snapshotOrigin(bytes) });
    fresh.restore(bytes);
    expect(fresh.bodies()[0].position()).toEqual(FAR);
    expect(fresh.environmentMeshes()[0].hasCell(FAR)).toBe(true);
    expect(() => makeWorld().restore(bytes)).toThrow(/needs a world whose origin is \[30000000,/);
    expect(() => fresh.restore(makeWorld().snapshot())).toThrow(/origin is \[0, 0, 0\]/);
    expect(makeWorld([], { origin: FAR }).stateHash()).not.toBe(makeWorld().stateHash());
  });
});
