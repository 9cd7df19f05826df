const { GRAVITY, describeFlat, xy } = require('../../support/gameplay/flat');

const SLIDERS = [
  ['box', (world, x) => world.addBox([x, -16], 32, 32)],
  ['circle', (world, x) => world.addCircle([x, -16], 16)],
  ['capsule', (world, x) => world.addCapsule([x, -28], 56, 14).fixedRotation(true)],
  ['polygon', (world, x) => world.addPolygon([x, 0], [-20, 0, 20, 0, 0, -20])],
];

const line = (count, place) => Array.from({ length: count }, (_, i) => place(i));

describeFlat('2D chains', ({ engine, makeWorld }) => {
  describe.each([
    ['left to right', line(120, (i) => [10 * i - 100, 0])],
    ['right to left', line(12, (i) => [1000 - 100 * i, 0])],
  ])('drawn %s', (_, points) => {
    test.each(SLIDERS)('a %s slides over the joins without a bump', (_, make) => {
      const world = makeWorld();
      world.addChain(points).friction(0);
      const body = make(world, 0);
      world.stepTicks(25);
      body.setVelocity([260, 0]);
      for (let tick = 0; tick < 180; tick++) {
        world.stepTicks();
        expect([...xy(body.velocity()), 16 * body.angularVelocity()]).toBeNear([260, 0, 0], 0.5);
        expect(body.onGround()).toBe(true);
      }
    });
  });

  test('a loop holds from inside and from outside', () => {
    const world = makeWorld();
    world.addChain([-100, -100, 100, -100, 100, 100, -100, 100], true);
    const [inside, outside] = [world.addCircle([0, 0], 10), world.addBox([0, -200], 20, 20)];
    inside.setVelocity([-3000, 0]);
    world.stepTicks(120);
    expect([inside.position().y, outside.position().y]).toBeNear([90, -110], 0.5);
    expect(inside.position().x).toBeNear(0, 90);
  });

  test('a ball keeps its energy in a bowl', () => {
    const world = makeWorld();
    world
      .addChain(line(201, (i) => [300 * Math.cos((i * Math.PI) / 200), 300 * Math.sin((i * Math.PI) / 200)]))
      .friction(0);
    const ball = world.addCircle([-290 * Math.sin(0.8), 290 * Math.cos(0.8)], 10);
    const top = ball.position().y;
    while (ball.position().x < 0 && world.tick() < 200) world.stepTicks();
    expect(ball.velocity().x / Math.sqrt(2 * GRAVITY * (290 - top))).toBeNear(1, 0.02);
  });

  test.each([20, 60, 200])('a plank that overhangs a peak rests on it, with a drop of %d beyond', (drop) => {
    const world = makeWorld();
    world.addChain([-400, 0, -200, 0, 0, 0, 100, drop]);
    const plank = world.addBox([-40, -6], 200, 8);
    world.stepTicks(90);
    expect([...xy(plank.position()), 100 * plank.angle()]).toBeNear([-40, -4, 0], 0.3);
  });

  test('rays hit both sides, and overlaps find it', () => {
    const world = makeWorld();
    const chain = world.addChain(new Float32Array([0, 0, 100, 0, 100, 0, 200, 100, 300, 100]));
    const [above, below] = [world.raycast([50, -10], [50, 30]), world.raycast([150, 100], [150, 0])];
    expect([above.fraction, ...xy(above.normal)]).toBeNear([0.25, 0, -1], 1e-5);
    // On Box3D a chain is 4 cm thick, all of it below the line.
    const thickness = engine === 'box3d' ? 0.04 * 32 : 0;
    expect([...xy(below.point), ...xy(below.normal)]).toBeNear(
      [150, 50 + thickness * Math.SQRT2, -Math.SQRT1_2, Math.SQRT1_2],
      1e-3,
    );
    expect([world.overlapBox([250, 96], 10, 10), world.overlapBox([250, 94], 10, 10)]).toEqual([[chain], []]);
  });
});
