const { BlockPhysics, BodyShape, GenericRigidBody: Body, Quat, Vec3, Water } = require('tumblebone');
const { GRAVITY, STEP, describeEngines, run } = require('../support/engines');
const { seeded } = require('../support/figures/ik');
const { cornersOf } = require('../support/physics/terrain');
const { BORDER, CUBE } = require('../support/gameplay/voxels');

/** Each has its surface at y = 0. */
const SEAS = {
  'a volume': (water, fluid, { x, z }) => water.addVolume([x - 99, -99, z - 99], [x + 99, 0, z + 99], fluid),
  cells: (water, fluid) => water.setCellSource((_, y) => (y < 0 ? { level: 1, fluid } : null)),
};

describeEngines('water', ({ makeWorld }) => {
  function atSea(bodies, { sea = 'a volume', fluid = {}, origin = Vec3.ZERO } = {}) {
    const world = makeWorld(bodies, { origin });
    const water = Water.of(world);
    return { world, water, volume: SEAS[sea](water, fluid, origin) };
  }

  test.each(Object.keys(SEAS).flatMap((sea) => [Vec3.ZERO, BORDER].map((origin) => [sea, origin])))(
    'a block of density 500 floats half under, in %s at %p',
    (sea, origin) => {
      const { world, water } = atSea([], { sea, origin });
      world.setSleepingEnabled(false);
      const block = BlockPhysics.of(world).spawn(CUBE, origin.add(new Vec3(0.3, 1, 0.2)), { density: 500 });
      run(world, 9);
      expect(block.position().y).toBeNear(0, 0.001);
      expect(water.submergedFraction(block)).toBeNear(0.5, 0.001);
    },
  );

  const SHAPES = {
    sphere: () => Body.sphere(0.4),
    capsule: () => Body.capsule(0.3, 1),
    cylinder: () => Body.cylinder(0.5, 0.4),
    hull: () => Body.hull([[0, 0.6, 0], ...cornersOf([0.5, 0.1, 0.7])]),
    compound: () => Body.compound([new BodyShape.Sphere([1, 0, 0], 0.3), new BodyShape.Box([0.4, 0.2, 0.5])]),
  };

  test.each(Object.keys(SHAPES))('a %s displaces its own mass, and falls asleep', (shape) => {
    const body = SHAPES[shape]().density(600).teleport([0, 0.5, 0], Quat.fromAxisAngle(Vec3.Z, 0.9));
    const { world, water } = atSea([body], { fluid: { density: 2000 } });
    run(world, 12);
    expect(water.submergedFraction(body)).toBeNear(0.3, 0.02);
    expect(world.sleeping()).toBe(true);
  });

  test('what is under agrees with a count of points, at any angle in any box', () => {
    const random = seeded(3);
    const half = [0.7, 0.3, 0.5];
    // Irrational strides fill a box evenly, in no layers that a cut could run between.
    const strides = [0.8191725134, 0.6710436067, 0.5497004779];
    const points = Array.from({ length: 8000 }, (_, i) =>
      Vec3.fromArray(half.map((size, axis) => size * (2 * ((i * strides[axis]) % 1) - 1))),
    );
    for (let i = 0; i < 8; i++) {
      const rotation = random.rotation();
      const body = Body.box(half, 1000).teleport(Vec3.ZERO, rotation);
      const world = makeWorld([body]);
      const [low, high] = [-1, 1].map((sign) => half.map(() => sign * random.between(0.1, 0.8)));
      Water.of(world).addVolume(low, high);
      const isUnder = (point) => point.toArray().every((value, axis) => low[axis] < value && value < high[axis]);
      const under = points.map((point) => rotation.rotate(point)).filter(isUnder);
      expect(Water.of(world).submergedFraction(body)).toBeNear(under.length / points.length, 0.004);
    }
  });

  test('a raft rights itself, and sinks by the weight of its load', () => {
    const raft = Body.box([1, 0.25, 1]).density(100).friction(1).teleport(Vec3.ZERO, Quat.fromAxisAngle(Vec3.X, 0.6));
    const { world, water } = atSea([raft]);
    world.setSleepingEnabled(false);
    run(world, 6);
    expect(raft.rotation().rotate(Vec3.Y)).toBeNear(Vec3.Y, 0.005);
    world.add(
      Body.box([0.4, 0.1, 0.4], 800)
        .friction(1)
        .at(raft.toWorldPoint([0, 0.35, 0])),
    );
    run(world, 8);
    expect(water.submergedFraction(raft)).toBeNear((200 + 800) / 2000, 0.002);
  });

  test.each([
    [{ linearDrag: 3, quadraticDrag: 0 }, GRAVITY / 3],
    // Its mean shadow is a quarter of its surface.
    [{ linearDrag: 0, quadraticDrag: 2 }, Math.sqrt(GRAVITY / 1.5)],
  ])('with %p, a stone sinks at the speed at which drag bears it', (fluid, speed) => {
    const stone = Body.box([0.5, 0.5, 0.5]).density(2000).at(0, -1, 0);
    run(atSea([stone], { fluid }).world, 5);
    expect(-stone.linearVelocity().y / speed).toBeNear(1, 0.02);
  });

  test.each(Object.keys(SEAS))('a current in %s carries a body and stops its spin', (sea) => {
    const body = Body.sphere(0.3).at(0, -5, 0).setAngularVelocity([0, 9, 0]);
    run(atSea([body], { sea, fluid: { flow: [2, 0, -1] } }).world, 4);
    expect(body.linearVelocity()).toBeNear([2, 0, -1], 0.01);
    expect(body.angularVelocity()).toBeNear(Vec3.ZERO, 0.01);
  });

  test.each([
    ['balloon', () => Body.sphere(0.2).density(1)],
    ['sheet of foam', () => Body.box([0.5, 0.005, 0.5]).density(20)],
    ['cork', () => Body.sphere(0.005).density(200)],
  ])('a %s that is let go under water settles on it', (_, make) => {
    const body = make().at(0, -0.5, 0);
    const { world } = atSea([body]);
    let highest = 0;
    run(world, 12, () => {
      highest = Math.max(highest, body.position().y);
    });
    expect(highest).toBeLessThan(2);
    expect(body.linearVelocity().length()).toBeLessThan(0.1);
  });

  test('a later volume takes the place of an earlier one', () => {
    const body = Body.box([0.5, 0.5, 0.5], 1).at(0, -3, 0);
    const { water } = atSea([body]);
    water.addVolume([0, -4, -0.2], [4, -2, 4], { density: 13_500 });
    expect(water.submergedFraction(body)).toBeNear(1, 1e-9);
    expect(
      [
        [1, -3, 1],
        [-1, -3, 1],
        [1, 1, 1],
      ].map((point) => water.fluidAt(point)?.density),
    ).toEqual([13_500, 1000, undefined]);
  });

  test("a cell's level sets its surface, unless there is fluid above it", () => {
    const body = Body.box([0.5, 1, 0.5], 1).at(0, 1, 0);
    const water = Water.of(makeWorld([body]));
    water.setCellSource((x, y) => (y < 2 && x < 0 ? 0.5 : 0));
    expect(water.submergedFraction(body)).toBeNear(0.75 / 2, 1e-9);
    expect([0.9, 1.4, 1.6].map((y) => water.fluidAt([-1, y, 0]) !== null)).toEqual([true, true, false]);
  });

  test('a sleeper follows a surface that rises, and falls when its cells drain', () => {
    const [raft, other] = [0, 1].map(() => Body.box([0.4, 0.1, 0.4]).density(500).at(0.5, 0, 0.5));
    const { world, volume } = atSea([raft]);
    const cells = atSea([other], { sea: 'cells' });
    for (const each of [world, cells.world]) run(each, 1);
    expect([world.sleeping(), cells.world.sleeping()]).toEqual([true, true]);
    volume.setSurface(1);
    cells.water.setCellSource((_, y) => (y < -1 ? 1 : 0));
    cells.water.cellChanged(0, -1, 0);
    for (const each of [world, cells.world]) run(each, 8);
    expect([raft.position().y, other.position().y]).toBeNear([1, -1], 0.01);
  });

  test('a source that throws leaves no force behind', () => {
    const world = makeWorld([0, 9].map((x) => Body.sphere(0.3, 10).at(x, -3, 0)));
    Water.of(world).setCellSource((x) => (x < 5 ? 1 : 2));
    const hash = world.stateHash();
    expect(() => world.stepTicks(1)).toFailWith('INVALID_ARGUMENT', /fluid cell at \[8, /);
    expect(world.stateHash()).toBe(hash);
    Water.of(world).setCellSource(() => 1);
    world.step(STEP);
    expect(world.bodies()[0].linearVelocity()).toEqual(world.bodies()[1].linearVelocity());
  });

  test.each([
    [/maximum/, ({ water }) => water.addVolume([0, 0, 0], [1, -1, 1])],
    [/minimum/, ({ water }) => water.addVolume([0, Number.NaN, 0], [1, 1, 1])],
    [/density/, ({ water }) => water.addVolume([0, 0, 0], [1, 1, 1], { density: -1 })],
    [/each key/, ({ volume }) => volume.setFluid({ viscosity: 1 })],
    [/flow/, ({ volume }) => volume.setFluid({ density: 5, flow: 1 })],
    [/^y/, ({ volume }) => volume.setSurface(-100)],
    [/source/, ({ water }) => water.setCellSource({})],
    [/body/, ({ water }) => water.submergedFraction(null)],
  ])('misuse is refused with %p, and changes nothing', (message, misuse) => {
    const sea = atSea([Body.sphere(1)]);
    const hash = sea.world.stateHash();
    expect(() => misuse(sea)).toFailWith('INVALID_ARGUMENT', message);
    expect(sea.world.stateHash()).toBe(hash);
  });

  test('a removed volume throws, comes back with a restore, and never stands for another', () => {
    const { world, water, volume } = atSea([]);
    const before = world.snapshot();
    const undone = water.addVolume([0, 0, 0], [1, 1, 1]);
    volume.close();
    volume.close();
    expect([volume.closed(), volume.id()]).toEqual([true, 1]);
    expect(() => volume.setSurface(1)).toFailWith('INVALID_STATE');
    world.restore(before);
    water.addVolume([0, 0, 0], [2, 2, 2]);
    expect([water.volumes()[0] === volume, volume.closed(), undone.closed()]).toEqual([true, false, true]);
    world.close();
    expect(() => volume.fluid()).toFailWith('WORLD_CLOSED');
    expect(() => water.volumes()).toFailWith('WORLD_CLOSED');
  });
});
