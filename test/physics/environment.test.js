const { GenericRigidBody: Body } = require('tumblebone');
const { STEP, describeEngines, run } = require('../support/engines');

const BLOCK = [[0, 0, 0, 1, 1, 1]];
const UPPER_SLAB = [[0, 0.5, 0, 1, 1, 1]];
const HALVES = [
  [0, 0, 0, 0.5, 1, 1],
  [0.5, 0.25, 0, 1, 1, 1],
];
const LID = { vertices: [0, 1, 0, 0, 1, 1, 1, 1, 1, 1, 1, 0], indices: [0, 1, 2, 0, 2, 3] };

/** A floor at y = 0. */
function pave(mesh, length, contentsAt = () => BLOCK) {
  for (let x = -1; x < length; x++) for (const z of [-1, 0]) mesh.putCell([x, -1, z], contentsAt(x + 1, z));
  return mesh;
}

const heightAt = (world, x, z) => world.raycast([x, 9, z], [0, -1, 0], 20)?.point.y ?? null;

describeEngines('environment meshes', ({ makeWorld }) => {
  const floors = {
    blocks: () => BLOCK,
    'blocks, slabs and halves': (x, z) => [BLOCK, UPPER_SLAB, HALVES][(x - z) % 3],
    triangles: () => LID,
  };
  const movers = {
    sphere: () => Body.sphere(0.25, 1),
    box: () => Body.box([0.25, 0.25, 0.25], 1),
    capsule: () => Body.capsule(0.25, 0, 1),
  };
  const crossings = Object.keys(floors).flatMap((floor) => Object.keys(movers).map((mover) => [mover, floor]));

  test.each(crossings)('a %s crosses cells of %s without a kick', (mover, floor) => {
    for (const speed of [1, 5, 20]) {
      const body = movers[mover]().at(0.3, 0.25, 0.1);
      const world = makeWorld([body]);
      pave(world.addEnvironmentMesh(0, 0), 44, floors[floor]);
      run(world, 0.2);
      body.setLinearVelocity([speed, 0, 0]);
      let kick = 0;
      run(world, 2, () => {
        kick = Math.max(kick, body.linearVelocity().sub({ x: speed, y: 0, z: 0 }).length());
      });
      expect(kick).toBeLessThan(0.01);
    }
  });

  test('rays see a cell as soon as it is put, changed or removed', () => {
    const world = makeWorld();
    const mesh = world.addEnvironmentMesh();
    expect(mesh.putCell([3, 2, -5], BLOCK)).toBe(true);
    expect(heightAt(world, 3.5, -4.5)).toBeCloseTo(3, 5);
    expect(mesh.putCell([3, 2, -5], [[0, 0, 0, 1, 0.5, 1]])).toBe(true);
    expect([heightAt(world, 3.5, -4.5), mesh.cellCount()]).toEqual([expect.closeTo(2.5, 5), 1]);
    expect([mesh.removeCell([3, 2, -5]), mesh.removeCell([3, 2, -5])]).toEqual([true, false]);
    expect([heightAt(world, 3.5, -4.5), mesh.hasCell([3, 2, -5])]).toEqual([null, false]);
  });

  test('every side of a block stops a ball', () => {
    for (const direction of [0, 1, 2].flatMap((axis) => [1, -1].map((sign) => [0, 0, 0].with(axis, sign)))) {
      const ball = Body.sphere(0.2, 1).at(...direction.map((d) => 0.5 + 2 * d));
      const world = makeWorld([ball.setLinearVelocity(direction.map((d) => -3 * d))]);
      world.setGravity([0, 0, 0]);
      world.addEnvironmentMesh().putCell([0, 0, 0], BLOCK);
      run(world, 1);
      expect(ball.position().sub({ x: 0.5, y: 0.5, z: 0.5 }).length()).toBeCloseTo(0.7, 1);
    }
  });

  test('a sleeper stays asleep when its cell is put again, and falls when it is removed', () => {
    const crate = Body.box([0.2, 0.2, 0.2], 1).at(0.5, 0.2, 0.5);
    const world = makeWorld([crate]);
    const mesh = pave(world.addEnvironmentMesh(), 3);
    run(world, 2);
    expect([mesh.putCell([0, -1, 0], BLOCK), world.sleeping()]).toEqual([false, true]);
    expect(mesh.putCell([0, -1, 0], [])).toBe(true);
    run(world, 1);
    expect(crate.position().y).toBeLessThan(-3);
  });

  test('a source lays ground under a body before each fixed step, until it is replaced', () => {
    const ball = Body.sphere(0.25, 1).at(0.5, 0.25, 0.5).setLinearVelocity([10, 0, 0]);
    const world = makeWorld([ball]);
    const mesh = world.addEnvironmentMesh(0, 0);
    const source = {
      update: jest.fn(() => {
        const x = Math.floor(ball.position().x);
        for (const near of [x - 1, x, x + 1]) mesh.putCell([near, -1, 0], BLOCK);
        mesh.removeCell([x - 2, -1, 0]);
      }),
      detach: jest.fn(),
    };
    world.setCollisionEnvironment(source);
    for (let i = 0; i < 120; i++) world.step(2 * STEP);
    expect(ball.position().toArray()).toEqual([
      expect.closeTo(20.5, 1),
      expect.closeTo(0.25, 2),
      expect.closeTo(0.5, 2),
    ]);
    expect([source.update.mock.calls.length, mesh.cellCount()]).toEqual([240, 3]);
    world.setCollisionEnvironment(null);
    world.step(STEP);
    expect([source.update.mock.calls.length, source.detach.mock.calls.length]).toEqual([240, 1]);
  });

  test('a restore takes the cells back, and opens a mesh that was closed', () => {
    const world = makeWorld();
    const mesh = pave(world.addEnvironmentMesh(), 2);
    const [bytes, hash] = [world.snapshot(), world.stateHash()];
    mesh.close();
    const later = world.addEnvironmentMesh();
    later.putCell([9, 0, 0], BLOCK);
    expect(() => mesh.putCell([0, 0, 0], BLOCK)).toThrow(/closed/);

    world.restore(bytes);
    expect([world.stateHash(), mesh.cellCount(), later.closed()]).toEqual([hash, 6, true]);
    expect(world.environmentMeshes()[0]).toBe(mesh);
    expect([heightAt(world, 0.5, 0.5), heightAt(world, 9.5, 0.5)]).toEqual([expect.closeTo(0, 5), null]);
  });

  test('cells restored in a fresh world on the embedded engine can still be changed', () => {
    const world = makeWorld();
    pave(world.addEnvironmentMesh(), 2);
    const fresh = makeWorld([], { engine: 'embedded' });
    fresh.restore(world.snapshot());
    fresh.environmentMeshes()[0].removeCell([0, -1, 0]);
    expect([heightAt(fresh, 0.5, 0.5), heightAt(fresh, 1.5, 0.5)]).toEqual([null, expect.closeTo(0, 5)]);
  });

  test.each([
    ['a position that is not finite', [NaN, 0, 0], BLOCK],
    ['a box of five numbers', [0, -1, 0], [[0, 0, 0, 1, 1]]],
    ['a box inside out', [0, -1, 0], [[1, 1, 1, 0, 0, 0]]],
    ['text in a box', [0, -1, 0], [[0, 0, 0, '1', 1, 1]]],
    ['a box past the limit', [99_999.5, 0, 0], BLOCK],
    ['vertices without indices', [0, -1, 0], { vertices: LID.vertices }],
    ['triangles with no area', [0, -1, 0], { ...LID, indices: [0, 0, 1] }],
    ['a misspelt key', [0, -1, 0], { boxs: BLOCK }],
    ['nothing', [0, -1, 0], null],
  ])('%s is refused, and changes nothing', (_, position, contents) => {
    const world = makeWorld();
    const mesh = pave(world.addEnvironmentMesh(), 1);
    const hash = world.stateHash();
    expect(() => mesh.putCell(position, contents)).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENT' }));
    expect(world.stateHash()).toBe(hash);
  });
});
