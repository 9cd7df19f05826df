const {
  autoProfile,
  BodyShape,
  CharacterController,
  GenericRigidBody: Body,
  IkChain,
  IkTargets,
  ModelInstance,
  ModelPhysicsClusterManager,
  Vec3,
  VoxelTerrain,
} = require('tumblebone');
const { GRAVITY, STEP, describeEngines, run } = require('../support/engines');
const { instanceOf, positionOf, seeded, skeletonOf } = require('../support/figures/ik');
const { loadMannequin } = require('../support/mannequins');
const { BORDER, CUBE, FENCE, SLAB, STAIRS, level } = require('../support/gameplay/voxels');

/** Box3D rests a box 5 mm above a mesh. */
const REST = 0.006;

describeEngines('voxel terrain', ({ engine, makeWorld }) => {
  function on(terrain, bodies, options) {
    const world = makeWorld(bodies, options);
    world.setCollisionEnvironment(terrain);
    return world;
  }

  const crate = (...position) => Body.box([0.1, 0.1, 0.1], 1).friction(1).at(position);

  test('bodies rest on the boxes of slabs, stairs and fences, and fall through their gaps', () => {
    const { terrain, set } = level();
    set(0, 0, 0, SLAB);
    set(2, 0, 0, { shapes: STAIRS });
    set(4, 0, 0, FENCE);
    const bodies = [0.5, 2.25, 2.75, 4.5, 4.15].map((x) => crate(x, 2, 0.5));
    run(on(terrain, bodies), 1.2);
    expect(bodies.map((body) => body.position().y - 0.1)).toBeNear([0.5, 0.5, 1, 1.5, 0], REST);
  });

  test('a trim that is added to a body between two stays in a world gets terrain too', () => {
    const body = crate(0.5, 0.1, 0.5);
    const { terrain } = level();
    const world = on(terrain, [body]);
    terrain.update(world);
    world.remove(body);
    world.add(body.trim(new BodyShape.Sphere([4, 0, 0], 0.1), 4, []));
    terrain.update(world);
    expect(world.raycast([4.5, 1, 0.9], [0, -1, 0], 2)?.point.y).toBeNear(0, 1e-6);
  });

  test.each([
    ['sphere', () => Body.sphere(0.25, 1), 0.25],
    ['small box', () => Body.box([0.25, 0.25, 0.25], 1), 0.25],
    ['whole block', () => Body.box([0.5, 0.5, 0.5], 500), 0.5],
  ])('a %s gets no kick from the seams of blocks and chunks, here or at the border', (_, make, height) => {
    for (const [origin, z, velocity] of [
      [Vec3.ZERO, 0.5, new Vec3(4, 0, 0)],
      [Vec3.ZERO, 0, new Vec3(20, 0, 0)],
      [BORDER, 0.3, new Vec3(6, 0, 2)],
    ]) {
      const body = make().at(origin.add(new Vec3(13.5, height, z)));
      const world = on(level().terrain, [body], { origin });
      run(world, 0.2);
      body.setLinearVelocity(velocity);
      let worst = 0;
      run(world, 1, () => {
        worst = Math.max(worst, body.linearVelocity().distanceTo(velocity));
      });
      expect(worst).toBeLessThan(GRAVITY * STEP);
      expect(body.position().x - origin.x).toBeGreaterThan(17);
    }
  });

  test('a tumble at the world border has the bits that it has at zero', () => {
    const [near, far] = [Vec3.ZERO, BORDER].map((origin) => {
      const body = crate(origin.x + 0.5, 2, origin.z).setLinearVelocity([3, 0, 1]);
      const world = on(level().terrain, [body], { origin });
      run(world, 1.5);
      return world.readTransforms();
    });
    expect(far).toEqual(near);
    expect(near[1]).toBeNear(0.1, REST);
  });

  test('a character walks over a step at the border, and never leaves the ground', () => {
    const { terrain, set } = level();
    set(BORDER.x + 3, 0, BORDER.z, [[0, 0, 0, 1, 0.375, 1]]);
    const world = makeWorld([], { origin: BORDER });
    const hero = new CharacterController(world, { position: BORDER.add(new Vec3(0, 0, 0.5)) });
    world.setCollisionEnvironment(terrain);
    hero.move([6, 0, 0]);
    const heights = [];
    run(world, 1.2, () => heights.push(hero.onGround() ? hero.position().y : Number.NaN));
    expect([Math.max(...heights), heights.at(-1)]).toBeNear([0.375, 0], 1e-3);
  });

  test('a body at 100 m/s is stopped by one layer of blocks', () => {
    const ball = Body.sphere(0.2, 1).at(0.5, 20, 0.5).setLinearVelocity([0, -100, 0]);
    run(on(new VoxelTerrain((_, y) => (y === -1 ? CUBE : null)), [ball]), 0.5);
    expect(ball.position().y).toBeNear(0.2, REST);
  });

  test('only the blocks around a body are held, and one at rest reads none', () => {
    const source = jest.fn((_, y) => (y < 0 ? CUBE : null));
    const terrain = new VoxelTerrain(source, { refreshIntervalTicks: 0 });
    const ball = Body.sphere(0.25, 1).at(0, 0.25, 0).setLinearVelocity([30, 0, 0]);
    const world = on(terrain, [ball]);
    run(world, 1);
    expect(terrain.heldBlockCount(world)).toBeLessThan(50);
    ball.setLinearVelocity(Vec3.ZERO);
    source.mockClear();
    run(world, 0.2);
    expect(source).not.toHaveBeenCalled();
    terrain.blockChanged(30, -1, 0);
    terrain.blockChanged(0, -1, 0);
    expect(source.mock.calls).toEqual([[30, -1, 0]]);
    world.remove(ball);
    world.step(STEP);
    expect([terrain.heldBlockCount(world), world.colliders()]).toEqual([0, []]);
  });

  test.each([
    ['blockChanged', 0, (terrain) => terrain.blockChanged(0, -1, 0), -0.9],
    ['refresh', 0, (terrain) => terrain.refresh(), -0.9],
    ['the interval', 1, () => {}, -0.9],
    ['nothing', 0, () => {}, 0.1],
  ])('when %s tells of a mined block, a sleeper on it ends where it should', (_, refreshIntervalTicks, tell, y) => {
    const { terrain, edit } = level({ refreshIntervalTicks });
    const body = crate(0.5, 0.1, 0.5);
    const world = on(terrain, [body]);
    run(world, 1);
    expect(world.sleeping()).toBe(true);
    edit(0, -1, 0, []);
    tell(terrain);
    run(world, 1);
    expect(body.position().y).toBeNear(y, REST);
  });

  test('a block that is placed on a sleeper wakes it, and rays see it at once', () => {
    const { terrain, set } = level();
    const body = crate(0.5, 0.1, 0.5);
    const world = on(terrain, [body]);
    run(world, 1);
    set(0, 0, 0, [[0, 0, 0, 1, 0.0625, 1]]);
    expect(world.raycast([0.9, 1, 0.9], [0, -1, 0], 2).point.y).toBeNear(0.0625, 1e-6);
    run(world, 0.5);
    expect(body.position().y).toBeNear(0.1625, REST);
  });

  test('bodies that meet and part stay on the ground, and leave a distant sleeper asleep', () => {
    const { terrain } = level();
    const sleeper = crate(0.5, 0.1, 40.5);
    const sliders = [-1, 1].map((side) => Body.box([0.5, 0.5, 0.5], 1).at(8 * side, 0.5, side));
    const world = on(terrain, [sleeper, ...sliders]);
    run(world, 1);
    for (const slider of sliders) slider.setLinearVelocity([-slider.position().x, 0, 0]);
    run(world, 2, () => {
      expect(sliders.map((slider) => slider.position().y)).toBeNear([0.5, 0.5], REST);
      expect(world.awake(sleeper)).toBe(false);
    });
    expect(sliders.map((slider) => slider.position().x)).toBeNear([8, -8], 0.01);
    world.setCollisionEnvironment(null);
    expect([world.colliders(), world.environmentMeshes()]).toEqual([[], []]);
  });

  test('a change during an asynchronous step is seen in the next', async () => {
    const { terrain, set } = level({ refreshIntervalTicks: 0 });
    const body = crate(0.5, 0.1, 0.5);
    const world = on(terrain, [body]);
    const stepping = world.stepAsync(STEP);
    set(0, -1, 0, []);
    await stepping;
    const ground = () => world.raycast([0.9, 1, 0.9], [0, -1, 0], 1.5);
    expect(ground()).not.toBeNull();
    world.step(STEP);
    expect(ground()).toBeNull();
  });

  test('a source that throws takes no step, and the world goes on as if it never had', () => {
    const [steady, fitful] = [Infinity, 13].map((period) => {
      let [calls, failures] = [0, 0];
      const terrain = new VoxelTerrain(
        (x, y) => {
          if (++calls % period === 0 && failures++ < 6) throw new Error('chunk not loaded');
          return y < x % 2 ? CUBE : null;
        },
        { refreshIntervalTicks: 0 },
      );
      const world = on(terrain, [crate(0.5, 2, 0.5).setLinearVelocity([5, 0, 0]), crate(0.5, 3, 4)]);
      while (world.tick() < 120) {
        try {
          world.stepTicks(1);
        } catch (error) {
          expect(error.message).toBe('chunk not loaded');
          expect(world.stateHash()).toHaveLength(16);
        }
      }
      return { hash: world.stateHash(), failures };
    });
    expect(fitful.failures).toBeGreaterThan(3);
    expect(fitful.hash).toBe(steady.hash);
  });

  test.each([
    [7],
    [[[0, 0, 0, 1, 1]]],
    [[[0, 0, 0, 1, Number.NaN, 1]]],
    [[[0, 0, 0, 16, 16, 16]]],
    [Promise.resolve()],
  ])('a source that gives %p is refused by its place, until it is mended', (wrong) => {
    const { terrain, edit } = level();
    const body = crate(0.5, 0.1, 0.5);
    const world = on(terrain, [body]);
    edit(0, -1, 0, wrong);
    expect(() => world.step(STEP)).toFailWith('INVALID_ARGUMENT', /block at \[0, -1, 0\]/);
    edit(0, -1, 0, CUBE);
    run(world, 0.3);
    expect(body.position().y).toBeNear(0.1, REST);
  });

  test.each([
    ['removes the body', (world) => world.bodies().map((body) => world.remove(body))],
    ['takes the terrain away', (world) => world.setCollisionEnvironment(null)],
  ])('a source that %s leaves no blocks behind', (_, meddle) => {
    const source = () => {
      meddle(world);
      return CUBE;
    };
    const world = on(new VoxelTerrain(source), [crate(0, 0, 0)]);
    world.stepTicks(2);
    expect(world.colliders()).toEqual([]);
  });

  test('a body that needs too many blocks is warned of once', () => {
    const onWarning = jest.fn();
    const world = on(level({ onWarning }).terrain, [Body.box([500, 500, 500], 1)]);
    world.stepTicks(3);
    expect(onWarning.mock.calls).toEqual([[expect.stringMatching(/maxScannedBlocks is 4096/)]]);
  });

  test("its own rays agree with the world's", () => {
    const random = seeded(5);
    const shapes = [CUBE, SLAB, STAIRS, FENCE, null, null, null];
    const terrain = new VoxelTerrain((x, y, z) => (y < 0 ? shapes[(7 + ((x * 3 + y * 5 + z * z) % 7)) % 7] : null), {
      padding: 5,
    });
    const world = on(terrain, [Body.sphere(0.1, 1).at(0, 3, 0)]);
    terrain.update(world);
    let hitCount = 0;
    for (let i = 0; i < 100; i++) {
      const ray = [[random.between(-1, 1), 1, random.between(-1, 1)], random.direction().add(new Vec3(0, -1, 0)), 3];
      const [own, theirs] = [terrain.raycast(...ray), world.raycast(...ray)];
      expect(own === null).toBe(theirs === null);
      if (own === null) continue;
      hitCount++;
      expect([own.distance, ...own.normal.toArray()]).toBeNear([theirs.distance, ...theirs.normal.toArray()], 1e-4);
    }
    expect(hitCount).toBeGreaterThan(50);
  });

  test("ragdolls 30,000 km apart land on one terrain, with their profile's settings", async () => {
    const model = await loadMannequin();
    const profile = autoProfile(model);
    const terrain = new VoxelTerrain((_, y) => (y < 64 ? CUBE : null), profile.settings?.environment);
    const manager = new ModelPhysicsClusterManager({ engine, environment: () => terrain });
    const ragdolls = [0, BORDER.x].map((x) => {
      const instance = new ModelInstance(model);
      instance.place([x, 64.5, 0]);
      return manager.attach(instance, profile);
    });
    for (let frame = 0; frame < 120; frame++) manager.step(1 / 60);
    for (const body of ragdolls.flatMap((ragdoll) => ragdoll.bodies())) expect(body.position().y).toBeNear(64.35, 0.35);
    manager.close();
  });
});

test('ground IK stands a foot on a slab at the border, with no world', () => {
  const { terrain, set } = level();
  set(BORDER.x, 0, 0, SLAB);
  const leg = skeletonOf(
    ['thigh', null, [0.5, 1, 0.5]],
    ['shin', 'thigh', [0, -0.5, 0.1]],
    ['foot', 'shin', [0, -0.5, -0.1]],
  );
  const instance = instanceOf(leg);
  const layer = instance.getPoseLayer();
  layer.setEntity({ position: [BORDER.x, 0, 0] });
  layer.setGround(terrain);
  layer.add('leg', IkChain.builder('thigh', 'shin', 'foot').target(IkTargets.ground(0.6, 0.6)).build());
  instance.tick(1 / 60);
  expect(positionOf(instance, 'foot')).toBeNear([0.5, 0.5, 0.5], 1e-4);
});

test.each([
  [/source/, () => new VoxelTerrain(null)],
  [/padding/, () => level({ padding: -1 })],
  [/each key/, () => level({ pading: 1 })],
  [/^y/, () => level().terrain.blockChanged(0, 0.5, 0)],
  [/maximumDistance/, () => level().terrain.raycast([0, 0, 0], [0, 1, 0], 1e9)],
  [/world/, () => level().terrain.update({})],
])('misuse is refused with %p', (message, misuse) => {
  expect(misuse).toFailWith('INVALID_ARGUMENT', message);
});
