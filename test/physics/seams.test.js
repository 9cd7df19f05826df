const { BallJoint, BodyShape, GenericRigidBody: Body, Quat, Vec3 } = require('tumblebone');
const { GRAVITY, STEP, describeEngines, run } = require('../support/engines');
const { BODIES, boxMesh, cornersOf, everyPair, heightField, triangleSoup } = require('../support/physics/terrain');
const { range } = require('../support/numbers');

const SIZE = 0.25;
/** What gravity takes back within one step, so a kick this small lifts a body by a third of a millimetre. */
const KICK = GRAVITY * STEP;
const HALF_CELL = [0.5, 0.5, 0.5];

const tiles = (makeTile) => range(12).flatMap((x) => range(4).map((z) => makeTile(new Vec3(x - 0.5, -0.5, z - 1.5))));

/** All have their tops at y = 0, from x = -1 to 11. */
const MESH_FLOORS = {
  'coarse height field': () => [heightField([-1, -2], [12, 4], 1)],
  'fine height field': () => [heightField([-1, -2], [96, 32], 0.125)],
  'mesh of loose triangles': () => [triangleSoup([-1, -2], [24, 8], 0.5)],
};
const TILED_FLOORS = {
  boxes: () => tiles((center) => new BodyShape.Box(center, HALF_CELL)),
  hulls: () => tiles((center) => new BodyShape.Hull(cornersOf(HALF_CELL, center))),
  'open meshes': () => tiles(({ x, z }) => heightField([x - 0.5, z - 0.5], [2, 2], 0.5)),
  'closed meshes': () => tiles((center) => boxMesh(HALF_CELL, center)),
};

/** Some run exactly along the seams and through their corners, and some cross them aslant. */
const RUNS = [
  { speed: 0.5, x: 0.8, z: 0, heading: 0 },
  { speed: 4, x: 0.1, z: 0.3, heading: 0.1 },
  { speed: 20, x: 0, z: 0, heading: 0 },
  { speed: 20, x: 0.07, z: 0.6, heading: 0.13 },
];

const ROLLERS = ['sphere', 'capsule', 'lying cylinder'];
const SLAB = new BodyShape.Box([0, -1, 0], [12, 1, 12]);

describeEngines('seams', ({ makeWorld, testWith }) => {
  function onScenery(shapes, friction) {
    const world = makeWorld();
    for (const shape of shapes) world.addStaticCollider(shape, friction, 0);
    return world;
  }

  /** Returns the largest change in the body's velocity. Nothing in these runs should change it. */
  function worstKick(world, kind, { speed, x, z, heading }, { rolls = false, isLimb = false } = {}) {
    const turn = Quat.fromAxisAngle(Vec3.Y, heading);
    const velocity = turn.rotate(Vec3.X).scale(speed);
    const body = BODIES[kind](SIZE).friction(rolls ? 1 : 0);
    body.teleport([x, SIZE, z], turn.multiply(body.rotation())).setLinearVelocity(velocity);
    if (rolls) body.setAngularVelocity(turn.rotate(Vec3.Z).scale(-speed / SIZE));
    const parts = isLimb ? [body, Body.sphere(0.1, 1).at(x, SIZE, z).setLinearVelocity(velocity)] : [body];
    for (const part of parts) world.add(part);
    if (isLimb) world.add(BallJoint.between(...parts).build());

    let worst = 0;
    run(world, speed < 10 ? 0.75 : 0.5, () => {
      worst = Math.max(worst, body.linearVelocity().distanceTo(velocity));
    });
    for (const part of parts) world.remove(part);
    return worst;
  }

  /** Against the same run on one slab, since an engine may not keep a fast spin quite steady even there. */
  function expectSmooth(floor, kind, how) {
    const [seamed, whole] = [floor(), [SLAB]].map((shapes) => onScenery(shapes, how.rolls ? 1 : 0));
    for (const each of RUNS) {
      expect(worstKick(seamed, kind, each, how)).toBeLessThan(worstKick(whole, kind, each, how) + KICK);
    }
  }

  function declareRuns(kinds, floors, declare) {
    declare.each(everyPair(kinds, floors))('a %s crosses %s without a bump', (kind, floor) => {
      expectSmooth(floors[floor], kind, {});
      expectSmooth(floors[floor], kind, { isLimb: true });
      if (ROLLERS.includes(kind)) expectSmooth(floors[floor], kind, { rolls: true });
    });
  }

  const { 'lying cylinder': cylinder, ...others } = BODIES;
  declareRuns(others, MESH_FLOORS, test);
  declareRuns({ 'lying cylinder': cylinder }, MESH_FLOORS, testWith('roundCylinders'));
  declareRuns(BODIES, TILED_FLOORS, testWith('hiddenSeams'));

  testWith('hiddenSeams').each(Object.keys(BODIES))('a %s slides along the foot of a wall of boxes', (kind) => {
    const wall = range(12).map((x) => new BodyShape.Box([x - 0.5, 0.5, -0.5], HALF_CELL));
    const world = onScenery([...TILED_FLOORS.boxes(), ...wall], 0);
    world.setGravity([0, -GRAVITY, -3]);
    const z = { capsule: 2 * SIZE, hull: 0.9 * SIZE }[kind] ?? SIZE;
    for (const speed of [2, 20]) expect(worstKick(world, kind, { speed, x: 0, z, heading: 0 })).toBeLessThan(KICK);
  });

  test('a box slides smoothly along the crest of a ridge', () => {
    const world = onScenery([heightField([-1, -2], [24, 8], 0.5, (_, z) => -0.3 * Math.abs(z))], 0);
    expect(worstKick(world, 'box', { speed: 20, x: 0, z: 0, heading: 0 })).toBeLessThan(KICK);
  });

  const SLOPE = 0.2;
  const TILT = Quat.fromAxisAngle(Vec3.Z, Math.atan(SLOPE));
  const RAMPS = {
    'one mesh': () => [heightField([-1, -2], [24, 8], 0.5, (x) => SLOPE * Math.max(0, x - 2))],
    'two boxes': () => [
      SLAB,
      new BodyShape.Box(TILT.rotate(new Vec3(5, -1, 0)).add(new Vec3(2, 0, 0)), TILT, [5, 1, 2]),
    ],
    'a box and a mesh': () => [SLAB, heightField([2, -2], [2, 1], 4, (x) => SLOPE * (x - 2))],
  };

  testWith('hiddenSeams').each(everyPair(BODIES, RAMPS))(
    'a %s is not stopped by the foot of a ramp of %s',
    (kind, ramp) => {
      for (const speed of [4, 20]) {
        const body = BODIES[kind](SIZE).at(1.03, SIZE, 0.1).setLinearVelocity([speed, 0, 0]);
        const world = onScenery(RAMPS[ramp](), 0);
        world.add(body);
        run(world, 1.6 / speed);
        // Each of its two ends loses the part of its speed that is square to the ramp, and the climb takes the rest.
        const climbed = body.position().y - SIZE;
        const least = Math.sqrt(speed ** 2 / (1 + SLOPE ** 2) - 2 * GRAVITY * climbed) / Math.hypot(1, SLOPE);
        expect(body.linearVelocity().length()).toBeGreaterThan(least);
        expect(climbed).toBeGreaterThan(0.9 * SLOPE * (body.position().x - 2));
      }
    },
  );

  const KERBS = {
    mesh: () => boxMesh([1, 0.005, 2], new Vec3(3, 0.005, 0)),
    box: () => new BodyShape.Box([3, 0.005, 0], [1, 0.005, 2]),
  };

  test.each(Object.keys(KERBS))('a kerb of 1 cm, made of a %s, still stops a sliding box', (kerb) => {
    const body = Body.box([0.5, 0.05, 0.5], 1).at(1, 0.05, 0).setLinearVelocity([1, 0, 0]);
    const world = onScenery([SLAB, KERBS[kerb]()], 0);
    world.add(body);
    run(world, 1);
    expect(body.position().x).toBeLessThan(1.505);
  });

  test.each(['sphere', 'capsule'])('a %s slides off an open border in free fall, without a catch', (kind) => {
    const body = BODIES[kind](SIZE).at(-0.5, SIZE, 0.1).setLinearVelocity([3, 0, 0]);
    const world = onScenery([heightField([-2, -1], [4, 4], 0.5)], 0);
    world.add(body);
    run(world, 2 / 3);
    // It is too fast to follow the edge round, which takes v^2 < g r. The last plane holds it for up to one step.
    expect(body.linearVelocity()).toBeNear([3, -GRAVITY / 2, 0], 2 * KICK);
  });

  testWith('hiddenSeams').each(everyPair(BODIES, { boxes: 0, hulls: 0 }))(
    'a %s that starts sunk where four %s meet comes up',
    (kind, floor) => {
      const body = BODIES[kind](SIZE).at(2.01, -0.8 * SIZE, 0.02);
      const world = onScenery(TILED_FLOORS[floor](), 0.6);
      world.add(body.friction(0.6).lockRotation(true, true, true));
      run(world, 1.5);
      expect(body.position().y).toBeNear(SIZE, 5e-3);
    },
  );

  testWith('hiddenSeams').each(Object.keys(BODIES))('a %s that starts on the floor of a block leaves it', (kind) => {
    const body = BODIES[kind](SIZE).at(0.3, SIZE, 0);
    const world = onScenery([SLAB, new BodyShape.Box([0, 1, 0], [1, 1, 2])], 0.6);
    world.add(body.friction(0.6).lockRotation(true, true, true));
    run(world, 1.5);
    expect(body.position().x).toBeGreaterThan(1);
    expect(body.position().y).toBeNear(SIZE, 5e-3);
  });

  test('a plank rests across two ledges, and leans from a floor to an edge', () => {
    const ledges = [-1, 1].map((x) => boxMesh(HALF_CELL, new Vec3(x, 0.5, 0)));
    const bridge = Body.box([0.8, 0.02, 0.1], 1).at(0, 1.02, 0).friction(1);
    const lean = Quat.fromAxisAngle(Vec3.Z, -Math.PI / 4);
    const start = lean.rotate(new Vec3(Math.SQRT2 - 0.8, 0.02, 0)).add(new Vec3(1.5, 1, 0));
    const ladder = Body.box([0.8, 0.02, 0.1], 1).teleport(start, lean).friction(1);
    const world = onScenery([SLAB, ...ledges], 1);
    for (const body of [bridge, ladder]) world.add(body);
    run(world, 2);
    expect(bridge.position()).toBeNear([0, 1.02, 0], 5e-3);
    expect(ladder.position()).toBeNear(start, 5e-3);
    expect(world.sleeping()).toBe(true);
  });
});
