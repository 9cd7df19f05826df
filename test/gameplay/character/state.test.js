const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { BodyShape, CharacterController, GenericRigidBody: Body, DistanceJoint, Quat, Vec3 } = require('tumblebone');
const { requireAddon } = require('../../../dist/binding/load');
const { Random } = require('../../../dist/src/base/random');
const { describeEngines, run } = require('../../support/engines');
const { check } = require('../../support/scenarios');
const { heightField } = require('../../support/physics/terrain');
const { range } = require('../../support/numbers');

const describeCharacter = (each) => ({
  position: each.position().toArray(),
  velocity: each.velocity().toArray(),
  height: each.height(),
  onGround: each.onGround(),
  settings: each.settings(),
});
const describeAll = (world) => CharacterController.all(world).map(describeCharacter);

/** Rough ground in a pen, with tumbled blocks, a paddle, crates and characters. */
function fillPlayground(world, seed) {
  const random = new Random(seed);
  const origin = world.origin();
  const spot = (y) => origin.add(new Vec3(random.between(-4, 4), y, random.between(-4, 4)));
  const ground = heightField([-6, -6], [12, 12], 1, () => random.between(0, 1));
  world.addStaticCollider(ground, 0.8, 0, origin);
  for (const side of [Vec3.X, Vec3.Z, Vec3.X.scale(-1), Vec3.Z.scale(-1)])
    world.addPlaneCollider(side, side.dot(origin) - 5.5);
  for (const _ of range(8)) {
    const turn = Quat.fromAxisAngle(spot(2).sub(origin).normalize(), random.between(0, 3));
    world.addStaticCollider(new BodyShape.Box([0, 0, 0], turn, [0.8, 0.2, 0.5]), 0.8, 0, spot(0.8));
  }
  world.add(
    Body.kinematic([new BodyShape.Box([2, 0.1, 0.5])])
      .at(spot(1.2))
      .setAngularVelocity([0, 1, 0]),
  );
  for (const mass of [1, 20, 200]) world.add(Body.box([0.3, 0.3, 0.3], mass).friction(0.5).at(spot(3)));
  for (const _ of range(6)) new CharacterController(world, { position: spot(2.5) });
  return world;
}

function romp(world, seed, seconds, watch = () => {}) {
  const random = new Random(seed);
  const characters = CharacterController.all(world);
  run(world, seconds, () => {
    for (const each of characters) {
      const whim = random.between(0, 100);
      if (whim < 3) each.move([random.between(-7, 7), 0, random.between(-7, 7)]);
      if (whim > 99) each.jump(5);
      if (whim > 50 && whim < 50.5) each.setHeight(random.between(0.6, 2));
      watch(each);
    }
  });
}

describeEngines("characters' state", ({ engine, makeWorld, testWith }) => {
  test.each([1, 2, 3])('in a romp, none ever sinks into the terrain (seed %d)', (seed) => {
    const world = fillPlayground(makeWorld(), seed);
    let [sunken, grounded, looks] = [0, 0, 0];
    romp(world, seed, 5, (each) => {
      const core = new BodyShape.Capsule([0, 0.3, 0], [0, each.height() - 0.3, 0], 0.295);
      sunken += world.overlapShape(core, { position: each.position() }, { mask: [63] }).length;
      grounded += Number(each.onGround());
      looks++;
    });
    expect(sunken).toBe(0);
    expect(grounded / looks).toBeGreaterThan(0.3);
  });

  testWith('exactRestore')('a restore, here or in a fresh world, goes on bit for bit', () => {
    const world = fillPlayground(makeWorld(), 4);
    romp(world, 1, 1.5);
    const characters = CharacterController.all(world);
    characters[0].jump(3);
    const bytes = world.snapshot();
    romp(world, 2, 2);
    const [hash, after] = [world.stateHash(), describeAll(world)];
    for (const target of [world, makeWorld()]) {
      target.restore(bytes);
      romp(target, 2, 2);
      expect([target.stateHash(), describeAll(target)]).toEqual([hash, after]);
    }
    expect(CharacterController.all(world).every((each, i) => each === characters[i])).toBe(true);
  });

  test('they move as at zero in a world with a far origin', () => {
    const [near, far] = [0, 3e7].map((x) => {
      const world = makeWorld([], { origin: [x, 0, 0] });
      world.addGroundPlane();
      world.addStaticBoxCollider([x + 1, 0, -1], [x + 5, 0.25, 1]);
      const hero = new CharacterController(world).move([2, 0, 0.1]);
      run(world, 1);
      return [hero.position(), hero.ground().point, hero.body().position()].flatMap((p) => [p.x - x, p.y, p.z]);
    });
    expect(near[1]).toBeNear(0.25, 1e-4);
    expect(far).toBeNear(near, 1e-8);
  });

  test('a restore closes those made since, and brings back those closed or crouched since', () => {
    const world = makeWorld();
    const [closed, crouched] = [0, 2].map((x) => new CharacterController(world, { position: [x, 0, 0] }));
    const [bytes, hash] = [world.snapshot(), world.stateHash()];
    closed.close();
    crouched.setHeight(1);
    const late = new CharacterController(world);
    world.stepTicks();
    world.restore(bytes);
    expect([closed.closed(), crouched.height(), late.closed()]).toEqual([false, 1.8, true]);
    expect(CharacterController.of(world.raycast([2, 1.5, 5], [0, 0, -1], 9))).toBe(crouched);
    expect(world.stateHash()).toBe(hash);
    closed.move([1, 0, 0]);
    expect(world.stateHash()).not.toBe(hash);
    world.restore(makeWorld().snapshot());
    expect([closed.closed(), CharacterController.all(world)]).toEqual([true, []]);
  });

  test('a stored snapshot opens', () => {
    const fixture = (ending) => readFileSync(join(__dirname, `../../fixtures/snapshot-characters-1.${ending}`));
    const world = makeWorld();
    world.restore(fixture('bin'));
    expect(describeAll(world)).toEqual(JSON.parse(fixture('json')));
  });

  test('a damaged section is refused, with nothing changed', () => {
    const world = makeWorld([Body.sphere(1, 1).at(9, 0, 0)]);
    const [first] = [0, 2].map((x) => new CharacterController(world, { position: [x, 0, 0] }));
    const [sound, hash] = [Buffer.from(world.snapshot()), world.stateHash()];
    const start = sound.indexOf('characters') + 'characters'.length + 4;
    const recordSize = 16 + 32 * 8;
    const spoilers = [
      ...range(32).flatMap((i) =>
        [Number.NaN, 1e300].map((n) => (bytes) => bytes.writeDoubleLE(n, start + 16 + 8 * i)),
      ),
      (bytes) => bytes.writeBigUInt64LE(BigInt(world.bodies()[0].id()), start + 8),
      (bytes) => bytes.writeBigUInt64LE(BigInt(first.body().id()), start + recordSize + 8),
      (bytes) => bytes.writeBigUInt64LE(2n ** 40n, start + 8),
    ];
    for (const spoil of spoilers) {
      const bytes = Buffer.from(sound);
      spoil(bytes);
      bytes.writeBigUInt64LE(requireAddon().hash(bytes.subarray(20)), 12);
      expect(() => world.restore(bytes)).toFailWith('INVALID_SNAPSHOT', /^(?!.*checksum)/);
    }
    expect(world.stateHash()).toBe(hash);
  });

  test('bad input is refused by name, with nothing changed', () => {
    const world = makeWorld();
    const hero = new CharacterController(world);
    const hash = world.stateHash();
    const make = (options) => () => new CharacterController(world, options);
    for (const [name, call] of [
      ['world', () => new CharacterController({})],
      ['options', make(null)],
      ['radius', make({ radius: 0 })],
      ['height', make({ height: 0.5 })],
      ['position', make({ position: [1e6, 0, 0] })],
      ['maxSlope, in radians', make({ maxSlope: 50 })],
      ['stepheight', make({ stepheight: 1 })],
      ['mass', () => hero.configure({ stepHeight: 1, mass: -1 })],
      ['velocity', () => hero.move([Number.NaN, 0, 0])],
      ['velocity', () => hero.move([1, 0])],
      ['velocity', () => hero.move({ x: '1', y: 0, z: 0 })],
      ['velocity', () => hero.setVelocity(3)],
      ['speed', () => hero.jump(-1)],
      ['position', () => hero.teleport([0, Infinity, 0])],
      ['height', () => hero.setHeight(0.59)],
    ]) {
      expect(call).toFailWith('INVALID_ARGUMENT', new RegExp(name));
    }
    expect(world.stateHash()).toBe(hash);
  });

  test('one that is closed, or whose body is removed, throws and leaves the rest as they were', async () => {
    const world = makeWorld();
    const [a, b, c] = [0, 2, 4].map((x) => new CharacterController(world, { position: [x, 0, 0], gravityScale: 0 }));
    const body = b.body();
    a.close();
    a.close();
    world.remove(body);
    world.add(body);
    const stepping = world.stepAsync(1 / 60);
    expect(() => c.position()).toFailWith('INVALID_STATE', /stepping/);
    await stepping;
    for (const each of [a, b]) expect(() => each.move([1, 0, 0])).toFailWith('INVALID_STATE', /closed/);
    expect([CharacterController.of(body), c.position().x, world.bodyCount()]).toEqual([null, 4, 2]);
    world.close();
    expect(() => c.position()).toFailWith('WORLD_CLOSED');
    expect(c.closed()).toBe(true);
  });

  test('a teleport takes its body along at once, and a crouch keeps its joints', () => {
    const lantern = Body.sphere(0.1, 1).at(1, 0, 0);
    const world = makeWorld([lantern]);
    const hero = new CharacterController(world);
    const rope = DistanceJoint.between(hero.body(), lantern).build();
    world.add(rope);
    hero.teleport([0, 0, 0.7]).setHeight(1);
    expect(CharacterController.of(world.raycast([0, 5, 0.7], [0, -1, 0], 9))).toBe(hero);
    expect(world.physicsJoints()).toEqual([rope]);
  });

  test('one that falls for ever stops at the edge of the world, which can still be saved', () => {
    const world = makeWorld();
    const hero = new CharacterController(world, { position: [0, -99990, 0] }).setVelocity([0, -100, 0]);
    run(world, 0.5);
    world.restore(world.snapshot());
    expect(hero.position().y).toBe(-1e5);
  });

  test('a scenario fails when a character does not do as it expects', async () => {
    const scenario = (height) => ({
      duration: '1 s',
      terrain: { ground: { ground: 0 }, ledge: { box: { size: [4, height, 4] }, position: [3, height / 2, 0] } },
      characters: { hero: { maxSlope: '45 deg' } },
      actions: [{ at: '0 s', on: 'hero', move: [2, 0, 0] }],
      expect: [{ by: 'end', that: 'hero.standingOn(ledge)' }],
    });
    const results = [await check(scenario(0.4), { engine }), await check(scenario(0.5), { engine })];
    expect(results.map(({ status }) => status)).toEqual(['passed', 'failed']);
  });
});
