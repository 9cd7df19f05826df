const { BodyShape, CharacterController, GenericRigidBody: Body, Layer, RevoluteJoint } = require('tumblebone');
const { highest, stepsInAir, track } = require('../../support/gameplay/characters');
const { GRAVITY, STEP, describeEngines, run } = require('../../support/engines');
const { range } = require('../../support/numbers');

const platform = (half = [3, 0.1, 3]) => Body.kinematic([new BodyShape.Box([0, -half[1], 0], half)]);

describeEngines('a character', ({ makeWorld }) => {
  function onFloor(items = [], options = {}, worldOptions = {}) {
    const world = makeWorld(items, worldOptions);
    world.addGroundPlane();
    return { world, hero: new CharacterController(world, options) };
  }

  describe('in the air', () => {
    test.each([30, 120, 1000])('jumps v²/2g high at %d Hz, from its first step on', (hertz) => {
      const { world, hero } = onFloor([], {}, { hertz });
      const steps = track(world, hero.jump(5).jump(0), 1.2);
      expect(highest(steps)).toBeNear(25 / (2 * GRAVITY), 2e-3);
      expect(steps.at(-1)).toMatchObject({ y: expect.closeTo(0, 3), onGround: true });
    });

    test('cannot jump again, nor save a jump for its landing', () => {
      const { world, hero } = onFloor([], { position: [0, 1, 0] });
      const steps = track(world, hero.jump(5), 1);
      expect(steps.every(({ velocity }) => velocity.y <= 0)).toBe(true);
    });

    test('steers at its airAcceleration, and keeps its momentum when told nothing', () => {
      const { world, hero } = onFloor([], { position: [0, 50, 0], airAcceleration: 4, gravityScale: 0.5 });
      run(world, 0.5, () => hero.move([9, 0, 0]));
      run(world, STEP);
      hero.move([0, 0, 0]);
      run(world, 0.5 - STEP);
      expect(hero.velocity()).toBeNear([2, -GRAVITY / 2, 0], 1e-4);
    });

    test('is stopped by a ceiling', () => {
      const { world, hero } = onFloor();
      world.addStaticBoxCollider([-1, 2, -1], [1, 3, 1]);
      const steps = track(world, hero.jump(8), 0.5);
      expect(highest(steps)).toBeNear(0.2, 1e-3);
      expect(stepsInAir(steps) * STEP).toBeLessThan(0.25);
    });

    test('is knocked back along the ground, or through the air', () => {
      const { world, hero } = onFloor([], { acceleration: 20 });
      run(world, 0.1);
      expect(stepsInAir(track(world, hero.setVelocity([10, 0, 0]), 1))).toBe(0);
      expect(hero.position().x).toBeNear(100 / (2 * 20), 0.05);
      run(world, 2 * (4 / GRAVITY) - STEP, (time) => time === STEP && hero.setVelocity([0, 4, 3]));
      expect(hero.position().z).toBeNear(3 * 2 * (4 / GRAVITY), 0.08);
    });
  });

  test('crouches under a beam, where it cannot stand', () => {
    const { world, hero } = onFloor();
    world.addStaticBoxCollider([1, 1.2, -1], [3, 2, 1]);
    const body = hero.body().tag(7);
    const shotAt = (y) => CharacterController.of(world.raycast([hero.position().x, y, 5], [0, 0, -1], 9));
    run(world, 1, () => hero.move([2, 0, 0]));
    expect(hero.position().x).toBeNear(0.7, 1e-3);
    expect([shotAt(1.5), hero.setHeight(1.1), shotAt(1.5), shotAt(0.5)]).toEqual([hero, true, null, hero]);
    run(world, 0.5);
    expect([hero.setHeight(1.8), hero.height(), hero.setHeight(1.2)]).toEqual([false, 1.1, true]);
    run(world, 1);
    expect([hero.setHeight(1.8), hero.height(), hero.onGround()]).toEqual([true, 1.8, true]);
    expect(hero.body()).toBe(body);
    expect([body.tag(), body.layer()]).toEqual([7, Layer.CHARACTER]);
  });

  describe('on a platform', () => {
    test.each([
      ['rises', () => 3],
      ['sinks faster than it would fall', () => -20],
      ['turns back abruptly', (tick) => (tick % 200 < 100 ? 8 : -8)],
    ])('stays grounded for 1,000 ticks with a steady gap, on a lift that %s', (_, speedAt) => {
      const lift = platform();
      const world = makeWorld([lift]);
      const hero = new CharacterController(world);
      world.stepTicks();
      const driver = { kinematicTarget: (body) => (body === lift ? { position: [0, height, 0] } : null) };
      let [height, widestGap, ticksInAir] = [0, 0, 0];
      for (const tick of range(1000)) {
        height += speedAt(tick) * STEP;
        hero.move([tick % 120 < 60 ? 1 : -1, 0, 0]);
        world.stepTicks(1, driver);
        widestGap = Math.max(widestGap, Math.abs(hero.position().y - lift.position().y));
        ticksInAir += hero.onGround() ? 0 : 1;
      }
      expect(ticksInAir).toBe(0);
      expect(widestGap).toBeLessThan(1e-3);
      expect(hero.ground().body).toBe(lift);
      expect(hero.body().position()).toBeNear(hero.position(), 1e-3);
    });

    test('goes round with a turntable, and keeps its place on it', () => {
      const table = platform();
      const world = makeWorld([table]);
      const hero = new CharacterController(world, { position: [2, 0, 0] });
      world.stepTicks();
      table.setAngularVelocity([0, 1.5, 0]);
      run(world, 10);
      expect(table.toLocalPoint(hero.position())).toBeNear([2, 0, 0], 2e-3);
      expect(hero.velocity().length()).toBeNear(3, 1e-3);
    });

    test('lands where it jumped from on a train, and its neighbour stays put', () => {
      const train = platform();
      const world = makeWorld([train]);
      const [hero, other] = [0, 0.6].map((x) => new CharacterController(world, { position: [x, 0, 0] }));
      world.stepTicks();
      train.setLinearVelocity([60, 1, 0]);
      run(world, 0.2);
      expect(stepsInAir(track(world, hero.jump(4), 1)) * STEP).toBeNear(8 / GRAVITY, 2 * STEP);
      expect(train.toLocalPoint(hero.position())).toBeNear([0, 0, 0], 5e-3);
      expect(train.toLocalPoint(other.position())).toBeNear([0.6, 0, 0], 5e-3);
    });

    test('is scraped off by a wall', () => {
      const belt = platform([20, 0.1, 1]).setLinearVelocity([3, 0, 0]);
      const world = makeWorld([belt]);
      world.addStaticBoxCollider([2, 0.5, -1], [2.01, 3, 1]);
      const hero = new CharacterController(world);
      run(world, 2);
      expect(hero.position()).toBeNear([1.7, 0, 0], 1e-3);
    });

    test('is pushed by a piston, but not through a wall or the floor', () => {
      const piston = platform([0.5, 1, 1]).at(-1, 2, 0).setLinearVelocity([2, 0, 0]);
      const press = platform([1, 1, 1]).at(0, 4, 5).setLinearVelocity([0, -1, 0]);
      const { world, hero } = onFloor([piston, press]);
      const crushed = new CharacterController(world, { position: [0, 0, 5] });
      world.addStaticBoxCollider([2, 0, -1], [2.01, 3, 1]);
      run(world, 0.5);
      expect(hero.position().x).toBeNear(0.8, 1e-3);
      expect(Math.max(...track(world, hero, 1.5).map(({ x }) => x))).toBeNear(1.7, 1e-3);
      expect(crushed.position()).toBeNear([0, 0, 5], 1e-3);
    });
  });

  describe('among bodies', () => {
    const crate = (mass) => Body.box([0.5, 0.5, 0.5], mass).at(1, 0.5, 0).friction(0.8);

    test('pushes a crate whose friction is under its pushForce, and not one whose friction is over', () => {
      const pushed = (mass, options) => {
        const { world, hero } = onFloor([crate(mass)], options);
        const steps = track(world, hero.move([1.5, 0, 0]), 3);
        expect([highest(steps), stepsInAir(steps)]).toBeNear([0, 0], 1e-3);
        return world.bodies()[0].position().x - 1;
      };
      expect(pushed(20)).toBeGreaterThan(3.8);
      expect(pushed(80)).toBeLessThan(0.01);
      expect(pushed(80, { pushForce: 2000 })).toBeGreaterThan(3.8);
    });

    test('sends a light ball on at its own speed', () => {
      const ball = Body.sphere(0.3, 0.2).at(1, 0.3, 0);
      const { world, hero } = onFloor([ball]);
      run(world, 1, () => hero.move([3, 0, 0]));
      expect(ball.linearVelocity().x).toBeNear(3, 0.1);
      expect(hero.position().x).toBeGreaterThan(2.8);
    });

    test('is shoved by a heavy body, and a light one bounces off', () => {
      const [truck, ball] = [Body.box([1, 1, 1], 2000).at(-2, 1, 0), Body.sphere(0.2, 1).at(-2, 1, 5).restitution(0.5)];
      const { world, hero } = onFloor([
        truck.setLinearVelocity([5, 0, 0]),
        ball.gravityScale(0).setLinearVelocity([5, 0, 0]),
      ]);
      const target = new CharacterController(world, { position: [0, 0, 5] });
      run(world, 1);
      expect(hero.position().x).toBeNear(truck.position().x + 1.3, 0.01);
      expect(truck.linearVelocity().x).toBeGreaterThan(4.9);
      expect(target.position()).toBeNear([0, 0, 5], 1e-6);
      expect(ball.linearVelocity().x).toBeNear(-2.5, 0.2);
    });

    test.each([5, 500])('stands still on a crate of %d kg', (mass) => {
      const { world, hero } = onFloor([crate(mass)], { position: [1.2, 1.5, 0.1] });
      run(world, 0.5);
      expect(stepsInAir(track(world, hero, 3))).toBe(0);
      expect(hero.position()).toBeNear([1.2, 1, 0.1], 0.02);
    });

    test('runs off the corner of a crate without kicking it', () => {
      const box = crate(50);
      const { world, hero } = onFloor([box], { position: [1, 1, 0] });
      run(world, 0.5);
      run(world, 1, () => hero.move([3, 0, 2]));
      expect(hero.velocity()).toBeNear([3, 0, 2], 1e-3);
      expect(hero.position().z / (hero.position().x - 1)).toBeNear(2 / 3, 0.01);
      expect(box.position()).toBeNear([1, 0.5, 0], 1e-3);
    });

    test('weighs on a seesaw', () => {
      const plank = Body.box([2, 0.05, 0.5], 30).at(0, 0.5, 0);
      const { world, hero } = onFloor([plank, RevoluteJoint.between(null, plank).anchor([0, 0.5, 0]).build()], {
        position: [1.5, 0.55, 0],
      });
      run(world, 2);
      expect(plank.toWorldPoint([2, -0.05, 0]).y).toBeNear(0, 0.02);
      expect(hero.ground().body).toBe(plank);
    });

    test('passes through debris, sensors and what its filter ignores, and sensors see it', () => {
      const wall = (x) => Body.box([0.1, 2, 2], 0).at(x, 0, 0);
      const [trigger, debris] = [wall(1).sensor(true), crate(500).at(4, 0.5, 0).layer(Layer.DEBRIS)];
      const { world, hero } = onFloor([trigger, wall(2).layer(9), debris, wall(6)]);
      hero.move([4, 0, 0]).body().filter(Layer.CHARACTER, [9]);
      const seen = [];
      run(world, 2, () => seen.push(...world.sensorEvents().filter(({ body }) => body === hero.body())));
      expect(hero.position().x).toBeNear(5.6, 1e-3);
      expect(seen.map(({ type }) => type)).toEqual(['enter', 'leave']);
    });
  });

  describe('among others', () => {
    test('is stopped by one head on, and goes round one that it meets off centre', () => {
      const { world, hero } = onFloor();
      const [ahead, passer, passed] = [
        [3, 0],
        [0, 5],
        [3, 5.2],
      ].map(([x, z]) => new CharacterController(world, { position: [x, 0, z] }));
      for (const each of [hero, passer]) each.move([3, 0, 0]);
      ahead.move([-3, 0, 0]);
      run(world, 2);
      expect(ahead.position().sub(hero.position())).toBeNear([0.6, 0, 0], 1e-3);
      expect(passer.position().x).toBeGreaterThan(4);
      expect(passed.position()).toBeNear([3, 0, 5.2], 2e-3);
    });

    test('a crowd that is made on one spot and presses towards it spreads out on the floor', () => {
      const { world } = onFloor();
      const crowd = range(12).map(() => new CharacterController(world));
      run(world, 2, () => {
        for (const [i, each] of crowd.entries())
          each.move(
            each
              .position()
              .scale(-1)
              .add({ x: 0, y: 0, z: i / 50 }),
          );
      });
      const gaps = crowd.flatMap((a, i) => crowd.slice(0, i).map((b) => a.position().distanceTo(b.position())));
      expect(Math.min(...gaps)).toBeGreaterThan(0.595);
      expect(highest(crowd.map((each) => each.position()))).toBeLessThan(1e-3);
    });
  });
});
