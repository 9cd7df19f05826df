const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { BlockPhysics, Water } = require('tumblebone');
const { describeEngines } = require('../support/engines');
const { CUBE, damaged, fillPlayground, level } = require('../support/gameplay/voxels');

describeEngines('snapshots of voxels, blocks and water', ({ makeWorld, testWith }) => {
  function goOn(world, { set }) {
    const physics = BlockPhysics.of(world);
    set(2, -1, 0, []);
    world.stepTicks(50);
    world.remove(physics.blocks()[2]);
    physics.spawn(CUBE, [4, 3, 0]);
    physics.movePlayer('Zoë', { position: [1.2, 0, 0.5], velocity: [4, 0, 0] });
    world.stepTicks(250);
    set(2, -1, 0, CUBE);
    return world.stateHash();
  }

  testWith('exactRestore').each([0, 1])(
    'a restored world goes on bit for bit, with an interval of %p',
    (refreshIntervalTicks) => {
      const land = level({ refreshIntervalTicks });
      const [world, fresh] = [makeWorld(), makeWorld()];
      fillPlayground(world, land.terrain);
      const snapshot = world.snapshot();
      const unbroken = goOn(world, land);
      world.restore(snapshot);
      expect(goOn(world, land)).toBe(unbroken);
      fresh.restore(snapshot);
      fresh.setCollisionEnvironment(land.terrain);
      expect(goOn(fresh, land)).toBe(unbroken);
    },
  );

  test('the stored sample gives its objects back, and an empty snapshot takes them away', () => {
    const world = makeWorld();
    const empty = world.snapshot();
    world.restore(readFileSync(join(__dirname, '../fixtures/snapshot-voxels-1.bin')));
    world.setCollisionEnvironment(level().terrain);
    world.stepTicks(120);
    const [physics, water] = [BlockPhysics.of(world), Water.of(world)];
    expect(physics.status()).toMatchObject({ blocks: 4, cap: 9, players: 1 });
    expect(physics.blocks().map((block) => [block.tag(), block.position().y > 0])).toEqual(
      [0, 1, 2, 3].map((tag) => [tag, true]),
    );
    expect([physics.proxyOf('Zoë').layer(), water.volumes()[0].fluid().density]).toEqual([15, 1025]);
    expect(world.environmentMeshes()).toHaveLength(1);
    world.restore(empty);
    expect([physics.status(), water.volumes()]).toMatchObject([
      { blocks: 0, cap: 256, players: 0, terrainBlocks: 0 },
      [],
    ]);
  });

  test('terrain that was mined after a snapshot is mined again after its restore', () => {
    const { terrain, set } = level({ refreshIntervalTicks: 0 });
    const world = makeWorld();
    world.setCollisionEnvironment(terrain);
    BlockPhysics.of(world).spawn(CUBE, [0.5, 0.5, 0.5]);
    world.stepTicks(1);
    const [snapshot, count] = [world.snapshot(), terrain.heldBlockCount(world)];
    set(1, -1, 0, []);
    world.restore(snapshot);
    world.stepTicks(1);
    expect(terrain.heldBlockCount(world)).toBe(count - 1);
  });

  test.each([
    ['voxels', 'a range that is inside out', (bytes) => bytes.writeUInt32LE(0, 24)],
    ['voxels', 'a vast range', (bytes) => bytes.fill(0, 12, 24)],
    ['blocks', 'a floor that is no number', (bytes) => bytes.writeDoubleLE(Number.NaN, 14)],
    ['blocks', 'one block twice', (bytes) => bytes.copy(bytes, 34, 26, 34)],
    ['blocks', 'too many blocks', (bytes) => bytes.writeUInt32LE(1e9, 22)],
    ['water', 'a volume that was never made', (bytes) => bytes.writeUInt32LE(0, 0)],
    ['water', 'a negative density', (bytes) => bytes.writeDoubleLE(-1, 56)],
  ])('a section of %s with %s is refused', (section, _, edit) => {
    const world = makeWorld();
    fillPlayground(world, level().terrain);
    const [snapshot, hash] = [world.snapshot(), world.stateHash()];
    expect(() => world.restore(damaged(snapshot, section, edit))).toFailWith('INVALID_SNAPSHOT');
    expect(world.stateHash()).toBe(hash);
  });
});
