const { GRAVITY, addFloor, describeFlat, xy } = require('../../support/gameplay/flat');

/** Mass, centre and inertia at a density of 1, by counting points of a grid. Each shape is a test of a point. */
function integrate(shapes, cell = 0.25) {
  let [area, x0, y0, moment] = [0, 0, 0, 0];
  for (let x = -70 + cell / 2; x < 70; x += cell) {
    for (let y = -70 + cell / 2; y < 70; y += cell) {
      for (const holds of shapes) {
        if (!holds(x, y)) continue;
        area += cell * cell;
        x0 += cell * cell * x;
        y0 += cell * cell * y;
        moment += cell * cell * (x * x + y * y);
      }
    }
  }
  return { mass: area / 1024, center: [x0 / area, y0 / area], inertia: (moment - (x0 * x0 + y0 * y0) / area) / 1024 };
}

const { abs, max } = Math;
const disc = (cx, cy, r) => (x, y) => (x - cx) ** 2 + (y - cy) ** 2 < r * r;
const stadium = (x, y) => x * x + max(0, abs(y) - 14) ** 2 < 14 * 14;
const FIGURES = [
  ['box', (world) => world.addBox([0, 0], 64, 20), [(x, y) => abs(x) < 32 && abs(y) < 10]],
  ['circle', (world) => world.addCircle([0, 0], 25), [disc(0, 0, 25)]],
  ['capsule', (world) => world.addCapsule([0, 0], 56, 14), [stadium]],
  ['polygon', (world) => world.addPolygon([0, 0], [60, 0, 0, 0, 0, 30]), [(x, y) => x > 0 && y > 0 && x + 2 * y < 60]],
  [
    'compound',
    (world) =>
      world
        .addCapsule([0, 0], 56, 14)
        .addCircle([40, 10], 22)
        .addCircle([-30, 0], 6)
        .addBox([0, -50], 10, 60, Math.PI / 2),
    [stadium, disc(40, 10, 22), disc(-30, 0, 6), (x, y) => abs(x) < 30 && abs(y + 50) < 5],
  ],
].map(([name, make, shapes]) => [name, make, integrate(shapes)]);

describeFlat('2D bodies', ({ makeWorld, makeSpace }) => {
  test("have the manual's defaults, and fall towards +y", () => {
    const world = makeWorld();
    const box = world.addBox([10, 20], 32, 32);
    expect([box.mass(), box.density(), box.friction(), box.restitution()]).toEqual([1, 1, 0.6, 0]);
    world.step(0.1);
    expect(world.tick()).toBe(6);
    world.stepTicks(54);
    expect(xy(box.velocity())).toBeNear([0, GRAVITY], 0.01);
    // Semi-implicit Euler, in 240 substeps.
    expect(xy(box.position())).toBeNear([10, 20 + (GRAVITY / 2) * (1 + 1 / 240)], 0.01);
  });

  test('the scale and the defaults apply to new bodies', () => {
    const world = makeWorld({ pixelsPerMeter: 100 });
    world.setDefaults({ density: 4, restitution: 0.5 });
    const box = world.addBox([0, 0], 50, 200);
    expect([box.mass(), box.friction(), box.restitution()]).toEqual([4, 0.6, 0.5]);
    expect(xy(world.gravity())).toBeNear([0, 980], 1e-9);
  });

  test.each(FIGURES)('a %s has the mass, centre and inertia of the flat shape', (_, make, flat) => {
    const body = make(makeSpace()).density(3);
    expect(body.mass() / (3 * flat.mass)).toBeNear(1, 0.002);
    expect(body.inertia() / (3 * flat.inertia)).toBeNear(1, 0.002);
    body.applyImpulse([30, 40], flat.center);
    expect(xy(body.velocity())).toBeNear([30 / body.mass(), 40 / body.mass()], 1e-4);
    // That of a push 0.05 px off the centre.
    expect(body.angularVelocity()).toBeNear(0, (50 * 0.05) / body.inertia());
    const before = body.angularVelocity();
    body.applyImpulse([0, 10], [50, 0]);
    body.applyImpulse([0, -10], [-50, 0]);
    expect(((body.angularVelocity() - before) * body.inertia()) / 1000).toBeNear(1, 0.001);
  });

  test('forces and torques last a step, and angles are clockwise', () => {
    const world = makeSpace();
    const bar = world.addBox([0, 0], 128, 16);
    bar.applyForce([120, -60]);
    bar.applyTorque(60 * bar.inertia());
    world.stepTicks(30);
    expect([...xy(bar.velocity()), bar.angularVelocity()]).toBeNear([1, -0.5, 1], 1e-3);
    expect(bar.angle()).toBeNear(0.5, 0.01);
    bar.setPosition([0, 0]).setAngle(Math.PI / 4);
    expect(world.overlapCircle([40, 40], 1)).toEqual([bar]);
    expect(world.overlapCircle([40, -40], 1)).toEqual([]);
    expect(bar.setAngle(4).angle()).toBeNear(4 - 2 * Math.PI, 1e-6);
  });

  test('on a slope a disc rolls at 2/3 g sin θ, and a box slides at g (sin θ - μ cos θ)', () => {
    // The rate at which docs/engines.md says that the engines agree with such formulas.
    const world = makeWorld({ hertz: 120 });
    const [sine, cosine] = [Math.sin(0.7), Math.cos(0.7)];
    world.setGravity([GRAVITY * sine, GRAVITY * cosine]);
    addFloor(world);
    const [wheel, box] = [world.addCircle([0, -16], 16), world.addBox([-500, -8], 64, 16)];
    world.stepTicks(120);
    expect(wheel.velocity().x / ((2 / 3) * GRAVITY * sine)).toBeNear(1, 0.01);
    expect(wheel.angularVelocity() * 16).toBeNear(wheel.velocity().x, 1);
    expect(box.velocity().x / (GRAVITY * (sine - 0.6 * cosine))).toBeNear(1, 0.01);
  });

  test('restitution, damping and the gravity scale follow their formulas', () => {
    const world = makeWorld();
    addFloor(world);
    const ball = world.addCircle([0, -50], 10).gravityScale(0).restitution(0.5).setVelocity([0, 200]);
    const puck = world.addCircle([100, -500], 10).gravityScale(0).damping(1, 2).setVelocity([100, 0]);
    puck.setAngularVelocity(3);
    world.stepTicks(60);
    expect(ball.velocity().y).toBeNear(-100, 1);
    expect([puck.velocity().x, puck.angularVelocity()]).toBeNear(
      [100 / (1 + 1 / 240) ** 240, 3 / (1 + 2 / 240) ** 240],
      0.01,
    );
  });

  test('a bullet does not pass through a thin plank', () => {
    const world = makeSpace();
    const plank = world.addBox([500, 0], 2, 100).density(1000);
    const bullet = world.addCircle([0, 0], 2).continuous(true).setVelocity([9000, 0]);
    world.stepTicks(10);
    expect(bullet.position().x).toBeLessThan(plank.position().x);
  });

  test('a kinematic platform carries a crate', () => {
    const world = makeWorld();
    const platform = world.addBox([0, 10], 200, 20, 'kinematic').setVelocity([30, -20]);
    const crate = world.addBox([0, -16], 32, 32);
    world.stepTicks(60);
    expect(xy(platform.position())).toBeNear([30, -10], 0.01);
    expect(xy(crate.velocity())).toBeNear([30, -20], 0.1);
    expect([crate.onGround(), platform.applyImpulse([1, 0])]).toEqual([true, false]);
  });

  test.each([
    [44, true],
    [47, false],
  ])('on a slope of %d°, onGround is %s', (degrees, expected) => {
    const world = makeWorld();
    world
      .addBox([0, 0], 600, 20, 'static')
      .setAngle((degrees * Math.PI) / 180)
      .friction(10);
    const hero = world.addCapsule([0, -55], 56, 14).fixedRotation(true);
    expect(hero.onGround()).toBe(false);
    world.stepTicks(60);
    expect([...xy(hero.velocity()), hero.angle()]).toBeNear([0, 0, 0], 0.5);
    expect(hero.onGround()).toBe(expected);
  });

  test('onGround holds in sleep and after a restore, and ends with the first step of a jump', () => {
    const world = makeWorld();
    addFloor(world);
    const hero = world.addCapsule([0, -28], 56, 14).fixedRotation(true);
    world.stepTicks(90);
    expect([hero.awake(), hero.onGround()]).toEqual([false, true]);
    const fresh = makeWorld();
    fresh.restore(world.snapshot());
    expect(fresh.bodyById(hero.id()).onGround()).toBe(true);
    hero.setVelocity([0, -420]);
    world.stepTicks();
    expect(hero.onGround()).toBe(false);
  });

  test('onGround looks through any number of contacts', () => {
    const world = makeWorld();
    const plank = world.addBox([0, -5], 400, 10);
    for (let i = 0; i < 20; i++) world.addBox([20 * i - 190, -15], 10, 10);
    addFloor(world);
    world.stepTicks(5);
    expect(plank.onGround()).toBe(true);
  });

  test('a shape added in motion keeps the id, the joints, the properties and the motion', () => {
    const world = makeSpace();
    const body = world.addBox([100, 0], 32, 32).friction(0.2).tag(7).filter(3, 5).setAngularVelocity(2);
    const joint = world.addMouseJoint(body, [100, 0]);
    const ids = [body.id(), joint.id()];
    body.addBox([64, 0], 32, 32);
    expect([body.id(), joint.id(), body.friction(), body.tag(), body.mass()]).toEqual([...ids, 0.2, 7, 2]);
    expect([...xy(body.position()), ...xy(body.velocity()), body.angularVelocity()]).toBeNear([100, 0, 0, 64, 2], 1e-4);
    expect(world.overlapCircle([164, 0], 1, { mask: 2 })).toEqual([body]);
  });

  test('a shape added at rest ends no contact', () => {
    const world = makeWorld();
    addFloor(world);
    const crate = world.addBox([0, -16], 32, 32);
    world.stepTicks(5);
    crate.addCircle([0, -20], 8);
    world.stepTicks(5);
    expect(world.contactEvents()).toEqual([]);
  });

  test('in a heap, none leaves the plane or stays inside another', () => {
    const world = makeWorld();
    world.addChain([-150, -900, -150, 0, 0, 20, 150, 0, 150, -900]);
    const bodies = Array.from({ length: 40 }, (_, i) =>
      FIGURES[i % 4]
        [1](world)
        .setPosition([((i * 37) % 140) - 70, -70 - 15 * i])
        .setAngle(i)
        .setAngularVelocity(5),
    );
    let worst = 0;
    for (let tick = 0; tick < 420; tick++) {
      world.stepTicks();
      for (const { rigid } of bodies)
        worst = max(worst, abs(rigid.position().z), abs(rigid.rotation().x), abs(rigid.rotation().y));
    }
    expect(worst).toBe(0);
    expect(max(...bodies.map((body) => body.position().y))).toBeLessThan(20);
    const overlaps = bodies
      .flatMap(({ rigid }) => world.rigid.contacts(rigid))
      .map(({ separation }) => -32 * separation);
    expect(max(...overlaps)).toBeLessThan(1);
  });

  test('a far origin gives the same motion', () => {
    const drop = (x) => {
      const world = makeWorld({ origin: [x, -x] });
      world.addChain([-100, 0, 0, 10, 100, 40, 400, 40].map((each, i) => each + (i % 2 ? -x : x)));
      const ball = world.addCircle([x - 50, -x - 30], 10);
      world.stepTicks(90);
      return [ball.position().x - x, ball.position().y + x, world.raycast([x, -x - 9], [x, -x + 90]).point.y + x];
    };
    expect(drop(2 ** 30)).toBeNear(drop(0), 1e-5);
  });
});
