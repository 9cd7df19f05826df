const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { RigidBodyWorld } = require('tumblebone');
const { describeFlat, fillPlayground, xy } = require('../../support/gameplay/flat');
const { seal, sectionsOf } = require('../../support/physics/forgery');

const definitionsOf = (world) => ({
  settings: [world.pixelsPerMeter(), world.defaults(), world.gravity()],
  bodies: world
    .bodies()
    .map((body) => [body.id(), body.type(), body.tag(), body.density(), body.filter(), body.shapes()]),
  joints: world.joints().map((joint) => [joint.id(), joint.type, joint.bodyA?.id(), joint.bodyB?.id()]),
});
const placesOf = (world) => world.bodies().flatMap((body) => [...xy(body.position()), body.angle()]);

describeFlat('2D snapshots', ({ makeWorld, testWith }) => {
  test('a fresh world gets the scale, the bodies and the joints, and they work', () => {
    const world = fillPlayground(makeWorld({ pixelsPerMeter: 50 }));
    world.stepTicks(40);
    const fresh = makeWorld();
    fresh.restore(world.snapshot());
    expect(definitionsOf(fresh)).toEqual(definitionsOf(world));
    expect(fresh.joints().map(({ type }) => type)).toEqual(['revolute', 'prismatic', 'distance', 'weld', 'mouse']);
    expect(placesOf(fresh)).toBeNear(placesOf(world), 1e-4);
    fresh.jointById(world.joints()[4].id()).setTarget([-60, -250]);
    fresh.stepTicks(60);
    expect(xy(fresh.bodiesByTag(6)[0].position())).toBeNear([-60, -250], 1);
  });

  testWith('exactRestore')('it goes on bit for bit, with the events of a body that had just been removed', () => {
    const world = fillPlayground(makeWorld());
    world.stepTicks(90);
    world.bodiesByTag(3)[0].addBox([0, -20], 8, 8);
    world.remove(world.bodiesByTag(4)[0]);
    const fresh = makeWorld({ threads: 2 });
    expect(fresh.restore(world.snapshot())).toEqual({ exact: true });
    const [first, second] = [world, fresh].map((each) => {
      each.bodiesByTag(5)[0].filter(12, 7);
      each.stepTicks(200);
      return [each.stateHash(), each.contactEvents().map(({ type, bodyA, bodyB }) => [type, bodyA.tag(), bodyB.tag()])];
    });
    expect(second).toEqual(first);
    expect(first[1].some(([type, ...tags]) => type === 'end' && tags.includes(4))).toBe(true);
  });

  test.each([
    ['the array', (bytes) => bytes],
    ['a copy', (bytes) => bytes.slice()],
  ])('a rollback from %s keeps the objects, and undoes removals, additions and added shapes', (_, pass) => {
    const world = fillPlayground(makeWorld());
    const [bodies, joints, before, bytes] = [world.bodies(), world.joints(), definitionsOf(world), world.snapshot()];
    world.remove(bodies[4]);
    bodies[2].addCircle([0, 30], 20).density(9).filter(9, 1);
    const extra = world.addCircle([0, -500], 5);
    world.stepTicks(10);
    const [later, laterBytes] = [definitionsOf(world), world.snapshot()];
    for (let round = 0; round < 2; round++) {
      world.restore(pass(bytes));
      expect(definitionsOf(world)).toEqual(before);
      expect(world.bodies().filter((body, i) => body !== bodies[i])).toEqual([]);
      expect(world.joints().filter((joint, i) => joint !== joints[i])).toEqual([]);
      expect(extra.valid()).toBe(false);
      world.restore(pass(laterBytes));
      expect(definitionsOf(world)).toEqual(later);
      expect([bodies[2].shapes().length, extra.valid(), bodies[4].valid()]).toEqual([3, true, false]);
    }
  });

  test('the hash covers what only the 2D world knows', () => {
    const world = makeWorld();
    const wall = world.addBox([0, 0], 10, 10, 'static');
    const hashes = [() => {}, () => wall.density(2), () => world.setDefaults({ friction: 1 })].map((change) => {
      change();
      return world.stateHash();
    });
    expect(new Set(hashes).size).toBe(3);
  });

  test('the stored snapshot opens', () => {
    const [stored, built] = [makeWorld(), fillPlayground(makeWorld())];
    stored.restore(readFileSync(join(__dirname, '../../fixtures/snapshot-2d.bin')));
    expect(definitionsOf(stored)).toEqual(definitionsOf(built));
    expect(stored.tick()).toBe(30);
  });

  test('a damaged section is refused and changes nothing, or else makes a world that works', () => {
    const bytes = Buffer.from(fillPlayground(makeWorld()).snapshot());
    const [start, end] = sectionsOf(bytes)['2d'];
    const world = makeWorld();
    let refusals = 0;
    for (let at = start; at < end; at += 3) {
      const [forged, hash] = [Buffer.from(bytes).fill(0xff, at, at + 1), world.stateHash()];
      try {
        world.restore(seal(forged));
      } catch (error) {
        expect([error.code, world.stateHash()]).toEqual(['INVALID_SNAPSHOT', hash]);
        refusals++;
        continue;
      }
      world.stepTicks();
      expect(placesOf(world).filter(Number.isFinite).length).toBe(27);
    }
    expect(refusals).toBeGreaterThan(30);
  });

  test('a snapshot of a 3D world is refused', () => {
    const [world, solid] = [fillPlayground(makeWorld()), RigidBodyWorld.create()];
    const hash = world.stateHash();
    expect(() => world.restore(solid.snapshot())).toFailWith('INVALID_SNAPSHOT', /not of a 2D world/);
    expect(world.stateHash()).toBe(hash);
    solid.close();
  });
});
