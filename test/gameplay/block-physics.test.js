const { BlockCommands, BlockPhysics, GenericRigidBody: Body, Quat, Vec3 } = require('tumblebone');
const { GRAVITY, describeEngines, run } = require('../support/engines');
const { BORDER, CUBE, FENCE, SLAB, STAIRS, level } = require('../support/gameplay/voxels');

const TICK = 1 / 20;
const REST = 0.006;

describeEngines('physics blocks', ({ makeWorld }) => {
  function playground(origin = Vec3.ZERO) {
    const world = makeWorld([], { origin });
    const land = level();
    world.setCollisionEnvironment(land.terrain);
    return { ...land, world, physics: BlockPhysics.of(world) };
  }

  /** Moves as Minecraft does: it falls in every tick, and knows only the terrain. */
  function walk({ world, physics }, from, speed, ticks, rise = 0) {
    const path = [];
    let last = { position: from, velocity: new Vec3(0, rise, 0) };
    for (let tick = 0; tick < ticks; tick++) {
      const velocity = new Vec3(speed, last.velocity.y - 32 * TICK, 0);
      const position = last.position.addScaled(velocity, TICK);
      if (position.y < 0) [position.y, velocity.y] = [0, 0];
      last = physics.movePlayer('alex', { position, velocity });
      path.push(last);
      world.step(TICK);
    }
    return path;
  }

  const heavy = (physics, position, shapes = CUBE) => physics.spawn(shapes, position, { density: 1e5 });

  test('a block is a compound of its boxes, so it keeps its gaps', () => {
    const { world, physics } = playground();
    const stairs = physics.spawn({ shapes: STAIRS, stateId: 2874 }, [0.5, 0.5, 0.5]);
    expect([stairs.mass(), stairs.tag(), stairs.layer()]).toEqual([375, 2874, 1]);
    const ball = Body.sphere(0.2, 1).at(0.25, 2, 0.5);
    world.add(ball);
    run(world, 1);
    expect(ball.position().y).toBeNear(0.7, REST);
  });

  test('an empty shape spawns nothing, and nor does the 257th block', () => {
    const { world, physics } = playground();
    for (const empty of [[], null, { shapes: [] }, [[0, 0, 0, 1, 0, 1]]])
      expect(physics.spawn(empty, Vec3.ZERO)).toBeNull();
    const spawned = Array.from({ length: 257 }, (_, i) => physics.spawn(CUBE, [2 * i, 1, 0]));
    expect([spawned.indexOf(null), world.bodyCount()]).toEqual([256, 256]);
    world.remove(spawned[0]);
    expect(physics.spawn(CUBE, Vec3.ZERO)).not.toBeNull();
    expect([physics.clear(), world.bodyCount()]).toEqual([256, 0]);
  });

  test('a block is released when it falls out of the level, and all are when the level changes', () => {
    const world = makeWorld();
    const physics = BlockPhysics.of(world);
    physics.setLevel('overworld', -3);
    const [low, high] = [0, 50].map((y) => physics.spawn(CUBE, [0, y, 0]));
    physics.movePlayer('alex', { position: [9, 0, 0] });
    run(world, 1);
    physics.setLevel('overworld', -3);
    expect(low.id()).toBeNull();
    expect(physics.blocks().map((block) => block.id())).toEqual([high.id()]);
    physics.setLevel('nether');
    expect(world.bodyCount()).toBe(0);
  });

  test.each([[Vec3.ZERO], [BORDER]])('a player pushes a block along the grid and never enters it, at %p', (origin) => {
    const game = playground(origin);
    const block = game.physics.spawn(CUBE, origin.add(new Vec3(1.5, 0.8, 0.5)));
    run(game.world, 1);
    const { position } = walk(game, origin.add(new Vec3(0, 0, 0.5)), 4.3, 40).at(-1);
    expect(block.position().x - origin.x).toBeGreaterThan(3.5);
    expect(block.position().x - position.x).toBeGreaterThan(0.8 - REST);
    expect(position.y).toBe(0);
  });

  test('a player lands on a tilted block from high up, and stands without sliding', () => {
    const game = playground();
    const block = game.physics.spawn(CUBE, [0, 3, 0], { rotation: Quat.fromAxisAngle(Vec3.Z, 0.4) });
    block.lockPosition(true, true, true).lockRotation(true, true, true);
    const path = walk(game, new Vec3(0.1, 30, 0), 0, 50).slice(-15);
    for (const { position, velocity, onGround, support } of path) {
      expect([position.x, position.z, velocity.y, onGround, support === block]).toEqual([0.1, 0, 0, true, true]);
      expect(position.y).toBeNear(path[0].position.y, 1e-5);
    }
  });

  test('a player walks over a row of blocks at full speed, and moves none of them', () => {
    const game = playground();
    const row = [0, 1, 2, 3].map((x) => game.physics.spawn(CUBE, [x + 0.5, 0.5, 0.5]));
    run(game.world, 0.2);
    const path = walk(game, new Vec3(0.3, 1.01, 0.5), 4.3, 15);
    expect(path.at(-1).position).toBeNear([0.3 + 15 * TICK * 4.3, 1, 0.5], REST);
    expect(path.every(({ onGround }) => onGround)).toBe(true);
    expect(row.map((block) => block.position().x)).toBeNear([0.5, 1.5, 2.5, 3.5], REST);
  });

  test('a player who stands on one block and walks into another is both held up and held back', () => {
    const game = playground();
    heavy(game.physics, [0.5, 0.5, 0.5], SLAB);
    heavy(game.physics, [1.5, 0.5, 0.5], FENCE).lockRotation(true, true, true);
    const last = walk(game, new Vec3(0.5, 0.6, 0.5), 4.3, 3).at(-1);
    expect(last.onGround).toBe(true);
    const blocked = walk(game, last.position, 4.3, 5).at(-1);
    expect(blocked.position).toBeNear([1.375 - 0.3, 0.5, 0.5], 0.01);
    expect(blocked.onGround).toBe(true);
  });

  test('a block overhead stops a jump, and presses no one into the ground', () => {
    const game = playground();
    const block = heavy(game.physics, [0, 2.6, 0]).gravityScale(0);
    const heights = walk(game, Vec3.ZERO, 0, 1)
      .concat(walk(game, Vec3.ZERO, 0, 6, 10))
      .map(({ position }) => position.y);
    expect([Math.max(...heights), heights.at(-1)]).toBeNear([0.3, 0], 0.01);
    block.teleport([0, 2.2, 0]);
    expect(game.physics.movePlayer('alex', { position: Vec3.ZERO }).offset).toBeNear(Vec3.ZERO, 0);
  });

  test('a player weighs on a block, but their proxy meets neither terrain nor ordinary bodies', () => {
    const game = playground();
    const block = game.physics.spawn(CUBE, [0.5, 0.5, 0.5]);
    const ball = Body.sphere(0.1, 1).at(0.5, 2, 0.5).gravityScale(0);
    game.world.add(ball);
    walk(game, new Vec3(0.5, 1.01, 0.5), 0, 10);
    const proxy = game.physics.proxyOf('alex');
    const contacts = game.world.contacts(proxy);
    expect([proxy.layer(), proxy.type(), contacts.every(({ other }) => other === block)]).toEqual([
      15,
      'dynamic',
      true,
    ]);
    const weight = 120 * contacts.reduce((total, { totalNormalImpulse }) => total + totalNormalImpulse, 0);
    expect(weight / (70 * GRAVITY)).toBeNear(1, 0.25);
    expect(ball.position()).toBeNear([0.5, 2, 0.5], 0);
  });

  test('spectators and the dead have no proxy, and a crouch changes its size', () => {
    const { world, physics } = playground();
    physics.spawn(CUBE, [0, 0.5, 0]);
    for (const absence of [{ spectator: true }, { dead: true }]) {
      physics.movePlayer('alex', { position: [3, 0, 0] });
      physics.movePlayer('alex', { position: [3, 0, 0], height: 1.5 });
      expect([physics.proxyOf('alex').shapeSize().y, world.bodyCount()]).toEqual([0.75, 2]);
      expect(physics.movePlayer('alex', { position: Vec3.ZERO, ...absence }).offset).toBeNear(Vec3.ZERO, 0);
      expect([physics.proxyOf('alex'), world.bodyCount()]).toEqual([null, 1]);
    }
  });

  test.each([
    [/block/, (physics) => physics.spawn('stone', Vec3.ZERO)],
    [/position/, (physics) => physics.spawn(CUBE, [0, Number.NaN, 0])],
    [/position/, (physics) => physics.spawn(CUBE, BORDER)],
    [/density/, (physics) => physics.spawn(CUBE, Vec3.ZERO, { density: 0 })],
    [/each key/, (physics) => physics.spawn(CUBE, Vec3.ZERO, { mass: 1 })],
    [/cap/, (physics) => physics.setCap(-1)],
    [/minY/, (physics) => physics.setLevel('end', Infinity)],
    [/name/, (physics) => physics.movePlayer(7, { position: Vec3.ZERO })],
    [/position/, (physics) => physics.movePlayer('alex', {})],
    [/position/, (physics) => physics.movePlayer('alex', { position: BORDER })],
    [/height/, (physics) => physics.movePlayer('alex', { position: Vec3.ZERO, height: 0 })],
  ])('misuse is refused with %p, and changes nothing', (message, misuse) => {
    const { world, physics } = playground();
    physics.setLevel('overworld');
    physics.spawn(CUBE, [5, 1, 0]);
    physics.movePlayer('alex', { position: Vec3.ZERO });
    const hash = world.stateHash();
    expect(() => misuse(physics)).toFailWith('INVALID_ARGUMENT', message);
    expect(world.stateHash()).toBe(hash);
  });

  test('every call on a closed world throws', () => {
    const { world, physics } = playground();
    world.close();
    const calls = { spawn: [CUBE, Vec3.ZERO], setCap: [1], movePlayer: ['alex', { position: Vec3.ZERO }] };
    for (const name of Object.getOwnPropertyNames(BlockPhysics.prototype).slice(1))
      expect(() => physics[name](...(calls[name] ?? ['name']))).toFailWith('WORLD_CLOSED');
  });

  describe('commands', () => {
    const sender = { eyes: [0.5, 1.62, 0.5], look: [1, -1, 0] };

    test('block, status and clear', async () => {
      const { world, physics, terrain, set } = playground();
      set(3, 0, 0, CUBE);
      physics.setCap(40);
      const commands = new BlockCommands(physics, { terrain });
      const say = async (line) => (await commands.run(line, sender)).message;
      expect(await say('block')).toBe('Spawned 1 block');
      expect(await say('  Block  32 ')).toBe('Spawned 32 blocks');
      expect(await say('block 8')).toBe('Spawned 7 blocks; the cap is 40');
      expect(await say('block')).toBe('The cap of 40 blocks is reached');
      world.stepTicks(1);
      const separations = physics.blocks().flatMap((block) => world.contacts(block).map((each) => each.separation));
      expect(Math.min(0, ...separations)).toBeGreaterThan(-REST);
      expect(await say('status')).toMatch(/^Blocks: 40 of 40, 40 awake. Players: 0. Terrain blocks: [1-9]/);
      expect(await say('clear')).toBe('Released 40 blocks');
    });

    test.each([
      ['block 33', /^Usage: block \[1-32\]/],
      ['block 0x10', /^Usage/],
      ['clear all', /^Usage: clear/],
      ['deploy', /^Usage: deploy MODEL/],
      ['deploy knight', /deploys no ragdolls/],
      ['blok', /did you mean "block"/],
      ['constructor', /^Unknown/],
      ['', /^Unknown/],
      ['block', /no collision shape/],
    ])('%p is refused', async (line, message) => {
      const { physics } = playground();
      const result = await new BlockCommands(physics).run(line, { ...sender, held: [] });
      expect(result).toEqual({ ok: false, message: expect.stringMatching(message) });
    });

    test('deploy gives the host the name and a spot on the ground', async () => {
      const { physics, terrain } = playground();
      const deploy = jest.fn(async (model) => (model === 'pack:my knight.glb' ? {} : null));
      const commands = new BlockCommands(physics, { terrain, deploy });
      expect((await commands.run('deploy pack:my knight.glb', sender)).ok).toBe(true);
      expect(deploy.mock.calls[0][1]).toBeNear([0.5 + 1.62, 0, 0.5], 1e-9);
      expect((await commands.run('deploy other', sender)).ok).toBe(false);
    });
  });
});

test('without a world, nothing is spawned and no player is corrected', () => {
  const physics = BlockPhysics.of(null);
  expect(physics.spawn(CUBE, Vec3.ZERO)).toBeNull();
  expect(physics.movePlayer('alex', { position: [1, 2, 3] }).position).toBeNear([1, 2, 3], 0);
  const result = new BlockCommands(physics).block({ eyes: Vec3.ZERO, look: Vec3.X });
  expect(result).toEqual({ ok: false, message: 'Physics is unavailable' });
});
