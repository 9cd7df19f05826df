const { BodyShape, CharacterController, Quat, Vec3, VoxelTerrain } = require('tumblebone');
const { RAMPS, STEPS, highest, rampHeight, stepsInAir, track } = require('../../support/gameplay/characters');
const { GRAVITY, describeEngines, run } = require('../../support/engines');
const { heightField } = require('../../support/physics/terrain');
const { DEGREE, range } = require('../../support/numbers');

const CUBE = [[0, 0, 0, 1, 1, 1]];

describeEngines('a character on terrain', ({ makeWorld }) => {
  function start(shapes, velocity, options) {
    const world = makeWorld();
    world.addStaticCollider(shapes);
    return { world, hero: new CharacterController(world, options).move(velocity) };
  }

  describe.each(Object.keys(STEPS))('with a step of %s', (kind) => {
    const [low, high] = [STEPS[kind](0.4), STEPS[kind](0.5)];
    const approaches = [
      ['at a walk', [2, 0, 0], {}, 1.5],
      ['at a sprint', [10, 0, 0], {}, 0.5],
      ['at a creep', [0.1, 0, 0], { position: [0.68, 0, 0] }, 6],
      ['at a slant', [1, 0, 3], { position: [0.4, 0, -3] }, 1.5],
      ['when thin', [2, 0, 0], { radius: 0.1 }, 1.5],
      ['when very wide', [2, 0, 0], { radius: 1.5, height: 3, position: [-1, 0, 0] }, 1.5],
    ];

    test.each(approaches)('climbs 0.4 m and not 0.5 m %s', (_, velocity, options, seconds) => {
      const climber = start(low, velocity, options);
      const steps = track(climber.world, climber.hero, seconds);
      expect(steps.at(-1).y).toBeNear(0.4, 1e-3);
      expect(stepsInAir(steps)).toBe(0);

      const stopped = start(high, velocity, options);
      const tries = track(stopped.world, stopped.hero, seconds);
      expect(highest(tries)).toBeLessThan(1e-3);
      expect(stepsInAir(tries)).toBe(0);
    });

    test('stepHeight sets the limit', () => {
      const { world, hero } = start(high, [2, 0, 0], { stepHeight: 0.5 });
      expect(track(world, hero, 1.5).at(-1).y).toBeNear(0.5, 1e-3);
    });
  });

  describe.each(Object.keys(RAMPS))('with a slope of %s', (kind) => {
    const [gentle, steep] = [RAMPS[kind](49 * DEGREE), RAMPS[kind](51 * DEGREE)];

    test.each([
      [[3, 0, 0], 2],
      [[0.3, 0, 0], 4],
      [[2, 0, 1.7], 2],
    ])('walks up 49° and not 51° at %j', (velocity, seconds) => {
      const climber = start(gentle, velocity);
      const steps = track(climber.world, climber.hero, seconds);
      expect(steps.at(-1).x).toBeNear(velocity[0] * seconds, 0.1);
      expect(climber.hero.groundNormal().angleTo(Vec3.Y)).toBeNear(49 * DEGREE, 1e-3);
      expect(stepsInAir(steps)).toBe(0);

      const stopped = start(steep, velocity);
      const tries = track(stopped.world, stopped.hero, seconds);
      expect(highest(tries)).toBeLessThan(1e-3);
      expect(tries.at(-1).z).toBeNear(velocity[2] * seconds, 0.1);
    });

    test('stands still on 49°, and runs down it without leaving it', () => {
      const { world, hero } = start(gentle, [0, 0, 0], { position: [5, rampHeight(49 * DEGREE)(5) + 0.5, 0] });
      run(world, 1);
      expect([hero.position().x, hero.position().z]).toBeNear([5, 0], 1e-6);
      const steps = track(world, hero.move([-6, 0, 0]), 1);
      expect(stepsInAir(steps)).toBe(0);
      expect(steps.at(-1).y).toBeNear(0, 1e-3);
    });

    test('slides down 51° as on ice, however it strives', () => {
      const angle = 51 * DEGREE;
      const clearance = 0.3 / Math.cos(angle) - 0.3;
      const { world, hero } = start(steep, [5, 0, 0], { position: [5, rampHeight(angle)(5) + clearance, 0] });
      const steps = track(world, hero, 1, () => hero.jump(5));
      expect(stepsInAir(steps)).toBe(steps.length);
      expect(hero.sliding()).toBe(true);
      expect(hero.velocity().length()).toBeNear(GRAVITY * Math.sin(angle), 0.1);
    });

    test('cannot get up 51° by jumping', () => {
      const { world, hero } = start(steep, [6, 0, 0]);
      expect(highest(track(world, hero, 4, () => hero.jump(4)))).toBeLessThan(16 / (2 * GRAVITY) + 0.01);
    });
  });

  test.each([0.18, 0.4])('keeps its speed and its footing up and down stairs of %d m', (rise) => {
    const stairs = range(6).map(
      (i) => new BodyShape.Box([5 + i * 0.175, (i - 0.5) * rise, 0], [4 - i * 0.175, rise / 2, 2]),
    );
    const { world, hero } = start([...stairs, new BodyShape.Box([0, -1, 0], [9, 1, 2])], [3, 0, 0]);
    const up = track(world, hero, 1.5);
    expect([up.at(-1).x, up.at(-1).y]).toBeNear([4.5 - 9 / 120, 5 * rise], 0.02);
    const down = track(world, hero.move([-3, 0, 0]), 1.5);
    expect(down.at(-1).y).toBeNear(0, 1e-3);
    expect(stepsInAir([...up, ...down])).toBe(0);
  });

  test.each([0.3, 2, 7])('crosses logs and a slanted step at %d m/s without leaving the ground', (speed) => {
    const log = (x, radius) => new BodyShape.Capsule([x, radius, -2], [x, radius, 2], radius);
    const bank = heightField([2, -2], [16, 32], 0.125, (x) => (x > 2.5 && x < 3.3 ? 0.4 : 0));
    const { world, hero } = start([STEPS.boxes(1)[0], log(0.7, 0.15), log(1.7, 0.19), bank], [speed, 0, 0]);
    const steps = track(world, hero, 4.5 / speed);
    expect(stepsInAir(steps)).toBe(0);
    expect(highest(steps)).toBeNear(0.4, 1e-3);
    expect(steps.at(-1).x).toBeGreaterThan(4);
  });

  test('is not launched by stones that it clips as it flies low', () => {
    for (const i of range(20)) {
      const stone = new BodyShape.Sphere([1 + i / 300, 0, 0], 0.05 + i / 100);
      const { world, hero } = start([STEPS.boxes(1)[0], stone], [0, 0, 0], { position: [0, 0.12, 0] });
      expect(highest(track(world, hero.setVelocity([9, 0, 0]).move([9, 0, 0]), 0.5))).toBeLessThan(0.25);
    }
  });

  test('falls from a ledge that is higher than a step', () => {
    const { world, hero } = start(STEPS.boxes(0.6), [-2, 0, 0], { position: [2, 0.6, 0] });
    const steps = track(world, hero, 1.5);
    expect(stepsInAir(steps)).toBeGreaterThan(10);
    expect(steps.at(-1)).toMatchObject({ y: expect.closeTo(0, 3), onGround: true });
  });

  test('does not climb a step with too little room above it', () => {
    const lintel = new BodyShape.Box([3, 2.5, 0], [2, 0.5, 6]);
    const { world, hero } = start([...STEPS.boxes(0.4), lintel], [2, 0, 0]);
    run(world, 2);
    expect(hero.position().x).toBeLessThan(1);
    expect(hero.onGround()).toBe(true);
  });

  test('stands, walks and jumps in a gully between two steep slopes', () => {
    const gully = heightField([-2, -2], [10, 4], 1, (_, z) => 2 * Math.abs(z));
    const { world, hero } = start(gully, [0, 0, 0], { position: [0, 2, 0.4] });
    run(world, 1);
    const steps = track(world, hero.move([2, 0, 0]), 1);
    expect(stepsInAir(steps)).toBe(0);
    expect(steps.at(-1).x).toBeNear(2, 0.05);
    expect(highest(track(world, hero.jump(4), 0.5))).toBeGreaterThan(steps.at(-1).y + 0.8);
  });

  test('comes to rest in a sharp corner', () => {
    const wall = (side) => new BodyShape.Box([3, 1, 0], Quat.fromAxisAngle(Vec3.Y, side * 15 * DEGREE), [9, 2, 0.05]);
    const { world, hero } = start([STEPS.boxes(1)[0], wall(1), wall(-1)], [4, 0, 0.5]);
    run(world, 1);
    const steps = track(world, hero, 0.5);
    for (const { x, y, z } of steps) expect([x, y, z]).toBeNear([3 - 0.35 / Math.sin(15 * DEGREE), 0, 0], 3e-3);
  });

  test('does not pass a thin wall at the speed limit', () => {
    const world = makeWorld([], { hertz: 20 });
    world.addGroundPlane();
    world.addMeshCollider(
      [
        [9, -9, -9],
        [9, 19, 0],
        [9, -9, 9],
      ],
      [0, 1, 2],
    );
    const hero = new CharacterController(world).setVelocity([1e5, 3, 0]);
    run(world, 1);
    expect(hero.position().x).toBeNear(8.7, 1e-3);
  });

  describe.each([0, 3e7])('among voxels at x = %d', (x) => {
    function voxelWorld(isSolid) {
      const world = makeWorld([], { origin: [x, 0, 0] });
      const terrain = world.addEnvironmentMesh();
      for (const i of range(14))
        for (const j of range(5))
          for (const k of range(4)) if (isSolid(j - 1, k)) terrain.putCell([x + i, j - 1, k], CUBE);
      return { world, terrain };
    }

    test('feels no seam in a floor or a wall', () => {
      const { world } = voxelWorld((y, z) => y < 0 || z === 3);
      const hero = new CharacterController(world, { position: [x + 0.5, 0, 2] }).move([4, 0, 1]);
      run(world, 1);
      for (const { y, z, velocity, onGround } of track(world, hero, 2)) {
        expect([y, z, ...velocity.toArray(), +onGround]).toBeNear([0, 2.7, 4, 0, 0, 1], 1e-4);
      }
    });

    test('finds no foothold in a wall as it jumps along it', () => {
      const { world } = voxelWorld((y, z) => y < 0 || z === 3);
      const hero = new CharacterController(world, { position: [x + 0.5, 0, 2.7] }).move([3, 0, 3]);
      const steps = track(world, hero, 3, () => hero.jump(7));
      expect(highest(steps)).toBeNear(49 / (2 * GRAVITY), 1e-3);
      expect(steps.filter(({ y, onGround }) => onGround && y > 1e-3)).toEqual([]);
    });

    test('lands on, and runs over, terrain that a block source makes around it', () => {
      const world = makeWorld([], { origin: [x, 0, 0] });
      const hero = new CharacterController(world, { position: [x, 20, 0.5], stepHeight: 0.5 });
      const slabAt = (blockX) => (Math.abs(blockX) % 4 === 2 ? [[0, 0, 0, 1, 0.5, 1]] : null);
      world.setCollisionEnvironment(new VoxelTerrain((blockX, y) => (y < 0 ? CUBE : y === 0 ? slabAt(blockX) : null)));
      run(world, 2.2);
      const steps = track(world, hero.move([6, 0, 1]), 3);
      expect([stepsInAir(steps), highest(steps)]).toBeNear([0, 0.5], 1e-3);
      expect(steps.at(-1).x - x).toBeNear(17.7, 0.1);
    });

    test('falls when its block is mined', () => {
      const { world, terrain } = voxelWorld((y) => y < 0);
      const hero = new CharacterController(world, { position: [x + 1.5, 0, 1.5] });
      run(world, 0.1);
      terrain.removeCell([x + 1, -1, 1]);
      run(world, 1);
      expect(hero.position().y).toBeNear(-GRAVITY / 2, 0.1);
    });
  });

  test.each([
    ['boxes', STEPS.boxes(1)],
    ['a height field', STEPS['a height field'](1)],
  ])('one that is made waist-deep in %s comes out on top', (_, shapes) => {
    const { world, hero } = start(shapes, [0, 0, 0], { position: [5, 0, 0] });
    run(world, 0.5);
    expect(hero.position()).toBeNear([5, 1, 0], 1e-3);
  });
});
