const { BodyShape, DistanceJoint, GenericRigidBody: Body, RigidBodyWorld, WeldJoint } = require('tumblebone');
const { GRAVITY, STEP, describeEngines, run } = require('../support/engines');

const crate = (y) => Body.box([0.2, 0.2, 0.2], 1).at(0, y, 0).friction(1);
const typesOf = (events) => events.map(({ type }) => type);

function gather(world, seconds, list) {
  const events = [];
  run(world, seconds, () => events.push(...world[list]()));
  return events;
}

describeEngines('contact events', ({ makeWorld }) => {
  const onGround = (...bodies) => {
    const world = makeWorld([], { contactEvents: true });
    const ground = world.addGroundPlane();
    for (const body of bodies) world.add(body);
    return { world, ground };
  };

  test('reading them while they are off throws, and they can be turned on', () => {
    const world = makeWorld([crate(0.3)]);
    world.addGroundPlane();
    expect(() => world.contactEvents()).toFailWith('INVALID_STATE', /setContactEventsEnabled/);
    world.setContactEventsEnabled(true);
    expect(typesOf(gather(world, 0.3, 'contactEvents'))).toContain('begin');
  });

  test('a landing begins and hits once, at the time, the place and the speed of a free fall', () => {
    const ball = Body.sphere(0.5, 1).at(2, 1.5, 3);
    const { world, ground } = onGround(ball);
    const events = gather(world, 2, 'contactEvents');
    expect(typesOf(events)).toEqual(['begin', 'hit']);
    for (const { tick, bodyA, bodyB, collider, point, normal, speed } of events) {
      expect([bodyA === ball, bodyB, collider === ground]).toEqual([true, null, true]);
      expect(tick * STEP).toBeNear(Math.sqrt(2 / GRAVITY), 1.5 * STEP);
      expect(speed).toBeNear(Math.sqrt(2 * GRAVITY), 1.5 * GRAVITY * STEP);
      expect(point).toBeNear([2, 0, 3], speed * STEP);
      expect(normal).toBeNear([0, -1, 0], 1e-5);
    }
    expect(world.sleeping()).toBe(true);
  });

  test('an impact below the hit speed only begins', () => {
    const { world } = onGround(Body.sphere(0.5, 1).at(0, 1.5, 0));
    world.setHitSpeed(5);
    expect(typesOf(gather(world, 1, 'contactEvents'))).toEqual(['begin']);
  });

  test('one call reports every fixed step in it, and the next call only its own', () => {
    const [a, b] = [-1, 1].map((side) =>
      Body.sphere(0.5, 1)
        .at(side * 0.6, 0, 0)
        .setLinearVelocity([-3 * side, 0, 0])
        .restitution(1),
    );
    const world = makeWorld([a, b], { contactEvents: true });
    world.step(12 * STEP);
    const events = world.contactEvents();
    expect(typesOf(events)).toEqual(['begin', 'hit', 'end']);
    expect([events[0].bodyA === a, events[0].bodyB === b, events[0].collider]).toEqual([true, true, null]);
    expect([...events[0].normal.toArray(), events[0].speed]).toBeNear([1, 0, 0, 6], 1e-3);
    expect(events[0].tick).toBeLessThan(events[2].tick);
    world.step(0);
    expect([world.contactEvents().length, events.length]).toEqual([0, 3]);
  });

  test('bodies of many shapes begin once', () => {
    const feet = [-1, 0, 1].map((x) => new BodyShape.Sphere([x, 0, 0], 0.2));
    const { world } = onGround(Body.compound(feet, 1).at(0, 0.21, 0));
    expect(typesOf(gather(world, 1, 'contactEvents'))).toEqual(['begin']);
  });

  test('an end names a removed body or collider, even when a newcomer has its place', () => {
    const [lower, upper] = [crate(0.2), crate(0.6)];
    const { world, ground } = onGround(lower, upper);
    run(world, 1);
    world.remove(upper);
    world.add(crate(9));
    world.step(0);
    world.step(STEP);
    const [parting, ...others] = world.contactEvents();
    expect([parting.type, parting.bodyA === lower, parting.bodyB === upper, others]).toEqual(['end', true, true, []]);
    world.remove(ground);
    world.step(STEP);
    expect(world.contactEvents().map((event) => [event.type, event.collider === ground])).toEqual([['end', true]]);
  });

  test('worlds that step together keep their events apart', () => {
    const worlds = [
      onGround(crate(0.21)).world,
      onGround(crate(9)).world,
      onGround(crate(0.21), crate(0.21).at(5, 0.21, 0)).world,
    ];
    worlds[0].setSimulationHertz(30);
    RigidBodyWorld.stepAll(worlds, 0.1);
    expect(worlds.map((world) => world.contactEvents().length)).toEqual([1, 0, 2]);
  });
});

describeEngines('sensors', ({ makeWorld }) => {
  const zone = () => Body.box([1, 1, 1], 0).sensor(true);

  test('a body falls through undisturbed, and enters and leaves when it should', () => {
    const [sensor, ball] = [zone(), Body.sphere(0.5, 1).at(0, 3.5, 0)];
    const events = gather(makeWorld([sensor, ball]), 1.5, 'sensorEvents');
    expect(events.map((event) => [event.type, event.sensor === sensor, event.body === ball, event.collider])).toEqual([
      ['enter', true, true, null],
      ['leave', true, true, null],
    ]);
    expect(events.map(({ tick }) => tick * STEP)).toBeNear(
      [2, 5].map((drop) => Math.sqrt((2 * drop) / GRAVITY)),
      1.5 * STEP,
    );
    expect(ball.linearVelocity().y).toBeNear(-1.5 * GRAVITY, 1e-3);
  });

  test('a body that falls asleep inside stays inside', () => {
    const world = makeWorld([zone(), crate(0.2)]);
    world.addGroundPlane();
    expect(typesOf(gather(world, 2, 'sensorEvents'))).toEqual(['enter']);
    expect(world.sleeping()).toBe(true);
  });

  test.each([
    ['the visitor is removed', (world, _, visitor) => world.remove(visitor)],
    ['the sensor is removed', (world, sensor) => world.remove(sensor)],
    ['the visitor is teleported', (_, __, visitor) => visitor.at(9, 0, 0)],
    ['it stops being a sensor', (_, sensor) => sensor.sensor(false)],
    ['the visitor starts to ignore it', (_, __, visitor) => visitor.filter(0, [63])],
  ])('it is left when %s', (_, change) => {
    const [sensor, visitor] = [zone(), crate(0).gravityScale(0)];
    const world = makeWorld([sensor, visitor]);
    run(world, 1);
    change(world, sensor, visitor);
    const events = gather(world, 0.1, 'sensorEvents');
    expect(events.map((event) => [event.type, event.sensor === sensor, event.body === visitor])).toEqual([
      ['leave', true, true],
    ]);
  });

  test('a solid body that becomes a sensor lets its load fall in', () => {
    const [table, load] = [Body.box([1, 1, 1], 0), crate(1.2)];
    const world = makeWorld([table, load]);
    run(world, 1);
    table.sensor(true);
    expect(typesOf(gather(world, 1, 'sensorEvents'))).toEqual(['enter', 'leave']);
  });

  test('a moving sensor names the terrain that it meets, and a mesh cannot be a sensor', () => {
    const world = makeWorld([Body.sphere(0.5, 1).at(0, 1, 0).sensor(true)]);
    const ground = world.addGroundPlane();
    const [{ body, collider }] = gather(world, 0.5, 'sensorEvents');
    expect([body, collider === ground]).toEqual([null, true]);
    expect(() => Body.heightField([0, 0, 0, 0], 2, 2, 1).sensor(true)).toFailWith('INVALID_STATE', /no inside/);
  });
});

describeEngines('joint break events', ({ makeWorld }) => {
  test('a broken joint has left the world before the next driver call, and can be added again', () => {
    const [light, heavy] = [Body.sphere(0.1, 1), Body.sphere(0.1, 10).at(5, 0, 0)];
    const strength = 3 * GRAVITY;
    const holds = DistanceJoint.between(null, light).anchors([0, 1, 0], [0, 0, 0]).breakForce(strength).build();
    const snaps = WeldJoint.atCurrentPose(null, heavy).breakForce(strength).build();
    const world = makeWorld([light, heavy, holds, snaps]);
    const counts = [];
    world.step(3 * STEP, { beginStep: () => counts.push(world.physicsJoints().length) });
    expect(counts).toEqual([2, 1, 1]);
    expect(world.jointBreakEvents().map(({ tick, joint }) => [tick, joint === snaps])).toEqual([[1, true]]);
    expect([snaps.id(), world.remove(snaps), world.add(snaps)]).toEqual([null, false, true]);
    snaps.setBreakForce(0);
    expect(gather(world, 1, 'jointBreakEvents')).toEqual([]);
    expect(heavy.position()).toBeNear([5, 0, 0], 5e-3);
  });
});
