/** The parts of gameplay, used with each other. */
const { mkdtempSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const tumblebone = require('tumblebone');
const { STEP, describeEngines, run } = require('../support/engines');
const { loadMannequin } = require('../support/mannequins');
const { runChild } = require('../support/programs');
const { GAME, buildVillage, play } = require('../support/gameplay/village');
const { CUBE, level } = require('../support/gameplay/voxels');

const { CharacterController, Cloth, GenericRigidBody: Body, Quat, RigidBodyWorld, Vec3, Vehicle, Water } = tumblebone;
const { ModelInstance, ModelPhysicsScene, VoxelTerrain, World2D, autoProfile } = tumblebone;

const WHEELS = [0, 1, 2, 3];
const chassisAt = (y) => Body.box([0.9, 0.4, 2], 1300).at(0, y, 0);

describeEngines('gameplay together', ({ engine, makeWorld, testWith }) => {
  function onBlocks(options) {
    const [world, blocks] = [makeWorld(), level(options)];
    world.setCollisionEnvironment(blocks.terrain);
    return { world, ...blocks };
  }

  function playElsewhere(snapshot, ticks) {
    const folder = mkdtempSync(join(tmpdir(), 'village-'));
    try {
      writeFileSync(join(folder, 'snapshot'), snapshot);
      return runChild('resume-village.js', join(folder, 'snapshot'), engine, ticks);
    } finally {
      rmSync(folder, { recursive: true });
    }
  }

  testWith('exactRestore')(
    'a world with every part and a ragdoll replays in place and in a fresh process',
    async () => {
      const scene = new ModelPhysicsScene(undefined, undefined, { engine });
      const world = buildVillage(scene.world());
      const model = await loadMannequin();
      const instance = new ModelInstance(model);
      instance.place([3, 0.5, -2]);
      scene.attach(instance, autoProfile(model));
      play(world, 70);
      const [snapshot, restored] = [world.snapshot(), world.stateHash()];
      const played = play(world, 90);
      expect(played).not.toBe(restored);
      world.restore(snapshot);
      expect([world.stateHash(), play(world, 90)]).toEqual([restored, played]);
      expect(playElsewhere(snapshot, 90)).toEqual({ restored, played });
      scene.close();
    },
  );

  test('a restore closes the objects that it lacks, and a later one opens the same objects', () => {
    const world = makeWorld();
    const empty = world.snapshot();
    const list = () => [Vehicle.all, CharacterController.all, Cloth.all].flatMap((all) => all(world));
    const hash = play(buildVillage(world), 10);
    const [parts, full] = [[...list(), ...Water.of(world).volumes()], world.snapshot()];
    world.restore(empty);
    expect(parts.map((part) => part.closed())).toEqual([true, true, true, true, true]);
    world.restore(full);
    expect(parts.filter((part) => part.closed())).toEqual([]);
    expect(list().map((part) => parts.indexOf(part))).toEqual([0, 1, 2, 3]);
    expect(world.stateHash()).toBe(hash);
    expect(play(world, 1)).not.toBe(hash);
  });

  test('stepAll and stepAsync give what step gives', async () => {
    const [alone, first, second, waited] = Array.from({ length: 4 }, () => buildVillage(makeWorld()));
    const expected = play(alone, 60);
    for (let tick = 0; tick < 60; tick++) {
      RigidBodyWorld.stepAll([first, second], STEP, GAME);
      await waited.stepAsync(STEP, GAME);
    }
    expect([first, second, waited].map((world) => world.stateHash())).toEqual([expected, expected, expected]);
  });

  test("a throw in another world of a batch does not move this one's characters", () => {
    const [world, broken] = [makeWorld(), makeWorld([Body.sphere(0.5, 1)])];
    world.addGroundPlane();
    const walker = new CharacterController(world).move([4, 0, 0]);
    run(world, 0.5);
    const before = walker.position();
    broken.setCollisionEnvironment(
      new VoxelTerrain(() => {
        throw new Error('no chunk');
      }),
    );
    expect(() => RigidBodyWorld.stepAll([world, broken], STEP)).toThrow('no chunk');
    expect(walker.position()).toEqual(before);
  });

  test('a car floats as deep as its density says, with its wheels off the bed', () => {
    const { world } = onBlocks();
    const water = Water.of(world);
    water.addVolume([-20, 0, -20], [20, 4, 20]);
    const car = new Vehicle(world, chassisAt(4.5));
    run(world, 6);
    expect(water.submergedFraction(car.chassis())).toBeCloseTo(1300 / (1000 * 1.8 * 0.8 * 4), 2);
    expect(WHEELS.filter((wheel) => car.wheelContact(wheel))).toEqual([]);
  });

  test('a flood lifts a car that sleeps', () => {
    const { world } = onBlocks();
    const pond = Water.of(world).addVolume([-20, 0, -20], [20, 0, 20]);
    const chassis = new Vehicle(world, chassisAt(0.9)).drive(0, 0, 1).chassis();
    run(world, 3);
    expect(world.awake(chassis)).toBe(false);
    pond.setSurface(2);
    run(world, 3);
    expect(chassis.position().y).toBeGreaterThan(2);
  });

  test('a character rides on the roof of a car that drives over blocks', () => {
    const { world } = onBlocks();
    const car = new Vehicle(world, chassisAt(0.9));
    const rider = new CharacterController(world, { position: [0, 1.4, 0] });
    run(world, 1);
    car.drive(0.2, 0.2);
    run(world, 3);
    expect(car.speed()).toBeGreaterThan(2);
    expect(Vehicle.of(rider.ground())).toBe(car);
    expect(rider.position().sub(car.chassis().position()).length()).toBeLessThan(0.7);
  });

  test.each([8, 20, 30, 38])('a car at %d m/s shoves a character along, and keeps its speed', (speed) => {
    const { world } = onBlocks();
    const car = new Vehicle(world, chassisAt(0.85).setLinearVelocity([0, 0, -speed]));
    const unhindered = new Vehicle(world, chassisAt(0.85).at(5, 0.85, 0).setLinearVelocity([0, 0, -speed]));
    const walker = new CharacterController(world, { position: [0, 0, -5] });
    run(world, 0.75);
    expect(car.speed()).toBeGreaterThan(0.99 * unhindered.speed());
    expect(walker.position().z).toBeLessThan(car.chassis().position().z - 2);
  });

  test('a car does not press a character into a wall', () => {
    const { world, set } = onBlocks();
    for (const x of [-2, -1, 0, 1]) for (const y of [0, 1, 2]) set(x, y, -7, CUBE);
    const car = new Vehicle(world, chassisAt(0.85)).drive(1);
    const walker = new CharacterController(world, { position: [0, 0, -4] });
    run(world, 3);
    expect(walker.position().z).toBeCloseTo(-5.7, 1);
    expect(car.chassis().position().z - 2).toBeGreaterThan(-5.5);
  });

  test.each([
    ['stands on it', [0, 1.4, 0], Vec3.ZERO],
    ['pushes it', [-1.5, 0, 0], Vec3.X],
  ])('a parked car keeps still while a character %s', (_, position, wish) => {
    const { world } = onBlocks();
    const chassis = new Vehicle(world, chassisAt(0.85)).drive(0, 0, 1).chassis();
    new CharacterController(world, { position }).move(wish);
    run(world, 3);
    run(world, 1.5, () => expect(Math.abs(chassis.linearVelocity().y)).toBeLessThan(0.005));
  });

  test("a truck's wheels find blocks far below its chassis", () => {
    const { world } = onBlocks();
    const wheels = { wheelHeight: -1, wheelRadius: 1, suspensionTravel: 0.6, wheelbase: 3.4, track: 3 };
    const truck = new Vehicle(world, chassisAt(2.3), wheels).drive(0.3);
    run(world, 2, () => expect(WHEELS.every((wheel) => truck.wheelContact(wheel))).toBe(true));
    expect(truck.chassis().position().y).toBeCloseTo(2.3, 1);
    expect(truck.speed()).toBeGreaterThan(1);
  });

  test('a character who can step a whole block walks up and down one without leaving the ground', () => {
    const { world, set } = onBlocks();
    for (const x of [2, 3]) set(x, 0, 0, CUBE);
    const walker = new CharacterController(world, { position: [0.5, 0, 0.5], stepHeight: 1.05 }).move([3, 0, 0]);
    let highest = 0;
    run(world, 2, () => {
      expect(walker.onGround()).toBe(true);
      highest = Math.max(highest, walker.position().y);
    });
    expect(highest).toBeCloseTo(1, 1);
    expect(walker.position().x).toBeGreaterThan(5);
  });

  test('knockback does not throw a character through a wall of blocks that was not yet held', () => {
    const { world, set } = onBlocks();
    world.setSimulationHertz(20);
    for (const y of [0, 1, 2]) set(3, y, 0, CUBE);
    const walker = new CharacterController(world, { position: [0.5, 0, 0.5] });
    run(world, 0.1);
    walker.setVelocity([90, 0, 0]);
    run(world, 0.1);
    expect(walker.position().x).toBeCloseTo(2.7, 1);
  });

  test('a tarp lands on blocks with no body near, and they go when it does', () => {
    const { world, terrain } = onBlocks();
    const rotation = Quat.fromAxisAngle(Vec3.X, -Math.PI / 2);
    const tarp = new Cloth(world, { width: 1, height: 1, pin: 'none' }, { position: [0, 2, 0], rotation });
    run(world, 3);
    expect(Math.abs(tarp.point(0.5, 0.5).y)).toBeLessThan(0.1);
    const copy = makeWorld();
    copy.restore(world.snapshot());
    expect(terrain.heldBlockCount(copy)).toBe(terrain.heldBlockCount(world));
    tarp.close();
    world.stepTicks();
    expect(terrain.heldBlockCount(world)).toBe(0);
  });

  test('a character pushes a curtain aside, and is not slowed by it', () => {
    const walk = (hasCurtain) => {
      const { world } = onBlocks();
      const walker = new CharacterController(world, { position: [0, 0, 1] }).move([0, 0, -1.5]);
      const curtain = hasCurtain ? new Cloth(world, { width: 1.2, height: 1.8 }, { position: [0, 2.2, 0] }) : null;
      run(world, 0.9);
      return { feet: walker.position(), middle: curtain?.point(0.5, 0.7) };
    };
    const { feet, middle } = walk(true);
    expect(feet).toEqual(walk(false).feet);
    expect(middle.z).toBeLessThan(feet.z - 0.25);
  });

  test('every part is listed, closed and misspelt in the same way', () => {
    const world = makeWorld();
    const parts = [
      [(options) => new Vehicle(world, chassisAt(1), options), () => Vehicle.all(world), 'grip'],
      [(options) => new CharacterController(world, options), () => CharacterController.all(world), 'height'],
      [
        (options) => new Cloth(world, { width: 1, height: 1, ...options }, { position: Vec3.ZERO }),
        () => Cloth.all(world),
        'bend',
      ],
      [(options) => Water.of(world).addVolume([0, 0, 0], [1, 1, 1], options), () => Water.of(world).volumes(), 'flow'],
    ];
    for (const [make, all, key] of parts) {
      expect(() => make({ [`${key}t`]: 1 })).toThrow(`did you mean "${key}"`);
      const part = make({});
      expect([all().length, all()[0] === part, part.closed()]).toEqual([1, true, false]);
      part[Symbol.dispose]();
      part.close();
      expect([all(), part.closed()]).toEqual([[], true]);
    }
    expect(() => new World2D({ hertzt: 1 })).toThrow('did you mean "hertz"');
  });
});
