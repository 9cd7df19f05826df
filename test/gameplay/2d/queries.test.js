const { GRAVITY, addFloor, describeFlat, xy } = require('../../support/gameplay/flat');

describeFlat('2D queries, events and filters', ({ makeWorld, makeSpace }) => {
  test('a ray gives the nearest body, point, normal and fraction', () => {
    const world = makeSpace();
    const [ball, wall] = [world.addCircle([100, 0], 25), world.addBox([200, 0], 20, 200, 'static').filter(2, ~0)];
    const coin = world.addSensor([30, 0], 10, 100);
    const cast = (options) => world.raycast([0, -15], { x: 400, y: -15 }, options);
    const { body, point, normal, fraction } = cast();
    expect(body).toBe(ball);
    expect([...xy(point), ...xy(normal), fraction]).toBeNear([80, -15, -0.8, -0.6, 0.2], 1e-4);
    const others = [{ mask: 0 }, { mask: 2 }, { ignore: ball }, { sensors: true }, { mask: 4 }];
    expect(others.map((options) => cast(options)?.body.id())).toEqual(
      [ball, wall, wall, coin, null].map((each) => each?.id()),
    );
    expect([world.raycast([0, 0], [74, 0]), world.raycast([5, 5], [5, 5])]).toEqual([null, null]);
  });

  test("overlaps go by outlines, and a ray that starts in a compound's circle leaves it", () => {
    const world = makeSpace();
    const body = world.addCircle([0, 0], 50).addCircle([200, 0], 10);
    expect([world.overlapBox([45, 45], 20, 20), world.overlapBox([46, 46], 20, 20)]).toEqual([[body], []]);
    expect([world.overlapCircle([60, 80], 51), world.overlapCircle([60, 80], 49)]).toEqual([[body], []]);
    expect(world.raycast([-45, 0], [100, 0])).toBe(null);
  });

  test('contacts begin and end, with a normal from A to B, for the last call alone', () => {
    const world = makeWorld();
    const floor = addFloor(world);
    const ball = world.addCircle([30, -60], 10).tag(5);
    world.stepTicks(60);
    const [{ type, bodyA, bodyB, point, normal, speed }, ...rest] = world.contactEvents();
    expect([type, rest, new Set([bodyA, bodyB, ball, floor]).size]).toEqual(['begin', [], 2]);
    expect(xy(normal)).toBeNear([0, bodyA === ball ? 1 : -1], 1e-5);
    expect(xy(point)).toBeNear([30, 0], 2);
    expect(speed).toBeNear(Math.sqrt(2 * GRAVITY * 50), GRAVITY / 60);
    world.stepTicks();
    expect(world.contactEvents()).toEqual([]);
    world.remove(ball);
    world.stepTicks();
    const ends = world.contactEvents().map((each) => [each.type, each.bodyA.tag() + each.bodyB.tag()]);
    expect(ends).toEqual([['end', 5]]);
  });

  test('a sensor reports what its mask sees, and stops nothing', () => {
    const world = makeSpace();
    const coin = world.addSensor([100, 0], 30, 30).filter(1, 2);
    const hero = world.addCircle([0, 0], 10).filter(2, 1).setVelocity([120, 0]);
    world.addCircle([100, -50], 5).filter(4, 1).setVelocity([0, 100]);
    world.stepTicks(90);
    const events = world
      .sensorEvents()
      .map(({ type, tick, sensor, body }) => [type, tick, sensor === coin, body === hero]);
    expect(events).toEqual([
      ['enter', 38, true, true],
      ['leave', 63, true, true],
    ]);
  });

  test("bodies collide just when each mask shares a bit with the other's category, and queries agree", () => {
    const bits = [0, 1, 2, 3, 6, 1 << 31, ~1];
    const pairs = bits.flatMap((category) => bits.map((mask) => [category, mask]));
    const world = makeSpace();
    const cases = pairs.flatMap((a, i) =>
      [1, 11, 23, 32].map((step, j) => {
        const [b, y] = [pairs[(i * 5 + step) % pairs.length], 200 * i + 50 * j];
        const wall = world
          .addBox([50, y], 20, 20, j % 2 ? 'static' : 'dynamic')
          .density(1000)
          .filter(...b);
        const ball = world
          .addCircle([0, y], 10)
          .filter(...a)
          .setVelocity([200, 0]);
        return { a, b, y, ball, wall };
      }),
    );
    const seen = cases.map(({ a, y }) => world.overlapCircle([50, y], 1, { mask: a[1] }).length > 0);
    expect(seen).toEqual(cases.map(({ a, b }) => ((a[1] || ~0) & b[0]) !== 0));
    world.stepTicks(40);
    const expected = cases.map(({ a, b }) => (a[0] & b[1]) !== 0 && (b[0] & a[1]) !== 0);
    expect(cases.map(({ ball }) => ball.position().x < 60)).toEqual(expected);
    expect(new Set(expected).size).toBe(2);
  });

  test('28 categories of several bits can be in use at once', () => {
    const world = makeSpace();
    const bodies = Array.from({ length: 29 }, (_, i) => world.addCircle([50 * i, 0], 10));
    for (const [i, body] of bodies.slice(0, 28).entries()) body.filter(3 + 4 * i, ~0);
    expect(() => bodies[28].filter(3 << 20, ~0)).toFailWith('LIMIT_EXCEEDED', /28/);
    world.remove(bodies[3]);
    bodies[28].filter(3 << 20, ~0);
    expect(world.overlapBox([700, 0], 2000, 10, { mask: 1 << 21 })).toEqual([bodies[28]]);
  });
});
