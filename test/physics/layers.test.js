const { GenericRigidBody: Body, Layer } = require('tumblebone');
const { describeEngines, run } = require('../support/engines');

describeEngines('layers', ({ makeWorld }) => {
  /** A ball just above a table that floats but cannot move. */
  const drop = (ballLayer, tableLayer) => {
    const table = Body.box([1, 0.1, 1], 1)
      .lockPosition(true, true, true)
      .lockRotation(true, true, true)
      .layer(tableLayer);
    const ball = Body.sphere(0.1, 1).at(0, 0.25, 0).layer(ballLayer);
    const world = makeWorld([table, ball]);
    const isHeld = () => {
      run(world, 1);
      return ball.position().y > 0;
    };
    return { world, ball, table, isHeld };
  };

  test("the matrix starts as GANDER's, and decides what collides", () => {
    const layers = { ...Layer, YOURS: 33 };
    const parted = [];
    for (const [nameA, a] of Object.entries(layers)) {
      for (const [nameB, b] of Object.entries(layers)) {
        const { world, isHeld } = drop(a, b);
        expect([nameA, nameB, isHeld()]).toEqual([nameA, nameB, world.layersCollide(b, a)]);
        if (nameA <= nameB && !world.layersCollide(a, b)) parted.push(`${nameA} ${nameB}`);
      }
    }
    expect(parted.sort()).toEqual([
      'CHARACTER DEBRIS',
      'CHARACTER RAGDOLL',
      'DEBRIS DEBRIS',
      'DEBRIS DYNAMIC',
      'DEBRIS RAGDOLL',
      'DEBRIS YOURS',
      'STATIC STATIC',
    ]);
  });

  test('debris lands on a static body, which starts in the static layer', () => {
    const [table, chip] = [Body.box([1, 0.1, 1], 0), Body.sphere(0.1, 1).at(0, 1, 0).layer(Layer.DEBRIS)];
    run(makeWorld([table, chip]), 1);
    expect(table.layer()).toBe(Layer.STATIC);
    expect(chip.position().y).toBeNear(0.2, 5e-3);
  });

  test.each([
    ['the matrix', ({ world }) => world.setLayersCollide(31, 32, false)],
    ['its layer', ({ ball }) => ball.layer(Layer.DEBRIS)],
    ['its mask, as an array', ({ ball }) => ball.filter(32, [7, 31])],
    ["the table's mask, as a bigint", ({ table }) => table.filter(31, 1n << 32n)],
  ])('a sleeping body falls through when %s changes', (_, change) => {
    const scene = drop(32, 31);
    expect([scene.isHeld(), scene.world.sleeping()]).toEqual([true, true]);
    change(scene);
    expect(scene.isHeld()).toBe(false);
  });

  test('excluding a pair again, either way round, changes nothing', () => {
    const [a, b, c] = [0, 1, 2].map((x) => Body.sphere(0.1, 1).at(x, 0, 0));
    const world = makeWorld([a, b, c]);
    world.excludePair(a, b);
    const hash = world.stateHash();
    world.excludePair(a, b);
    world.excludePair(b, a);
    expect(world.stateHash()).toBe(hash);
    expect(() => makeWorld().excludePair(a, b)).toFailWith('INVALID_ARGUMENT', /this world/);
    world.excludePair(a, c);
    expect(world.stateHash()).not.toBe(hash);
  });

  test("one world's matrix is not another's, and a mask outlasts a change of layer", () => {
    const [changed, plain, masked] = [0, 1, 2].map(() => drop(Layer.DEBRIS, 1));
    for (const { world } of [changed, masked]) world.setLayersCollide(1, Layer.DEBRIS, true);
    masked.ball.filter(5, [1]).layer(Layer.DEBRIS);
    expect([changed, plain, masked].map(({ isHeld }) => isHeld())).toEqual([true, false, false]);
  });
});
