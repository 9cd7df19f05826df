// Valid calls whose cost would grow as the square of their number, until the process ran out of memory.
const { BallJoint, BodyShape, GenericRigidBody: Body, NativeBox3D } = require('tumblebone');
const { STEP, describeEngines, run } = require('../support/engines');
const { Random } = require('../../dist/src/base/random');
const { runChild } = require('../support/programs');

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

describeEngines('heavy use', ({ engine, makeWorld }) => {
  const embeddedTest = engine === 'embedded' ? test : test.skip;

  embeddedTest('rooms that step asynchronously share the memory of as many jobs as run at once', () => {
    const { oneJob, allJobs, poolSize } = runChild('step-many-rooms.js');
    expect(oneJob).toBeGreaterThan(0);
    expect(allJobs).toBeLessThanOrEqual(poolSize * oneJob);
  });

  embeddedTest('sensors report their first 2²⁰ overlaps, and the rest once there is room', () => {
    const visitors = times(1024, () => Body.kinematic([new BodyShape.Sphere([0, 0, 0], 1)]));
    const sensors = times(1026, () => Body.sphere(1, 0).sensor(true));
    const world = makeWorld([...visitors, ...sensors]);
    const stepAndTell = () => {
      world.step(STEP);
      const events = world.sensorEvents();
      return [events.length, events.at(-1).type, sensors.indexOf(events.at(-1).sensor)];
    };
    expect(stepAndTell()).toEqual([2 ** 20, 'enter', 1023]);
    world.remove(sensors[0]);
    expect(stepAndTell()).toEqual([2 * 1024, 'enter', 1024]);
  });

  embeddedTest('marbles made in one spot have a bounded number of contacts each, and spread out', () => {
    const [random, count, radius] = [new Random(1), 400, 0.008];
    const near = () => random.between(-0.001, 0.001);
    const marbles = times(count, () => Body.sphere(radius, 0.01).at(near(), 1 + near(), near()));
    const [world, copy] = [makeWorld(marbles), makeWorld()];
    world.stepTicks(1);
    expect(world.contacts(marbles.at(-1))).toHaveLength(8 + 64);
    copy.restore(world.snapshot());
    for (const each of [world, copy]) run(each, 0.5);
    expect(copy.stateHash()).toBe(world.stateHash());
    expect(marbles.filter((each) => world.overlapSphere(each.position(), 0.5 * radius).length > 1)).toEqual([]);
  });

  embeddedTest('a grain among hundreds looks ahead to only so many, yet feels one that it touches', () => {
    const grainAt = (x, y, z) => Body.sphere(0.0004, 0.001).at(x, y, z);
    const grains = times(512, (i) => grainAt(0.001 * (i % 8), 0.001 * ((i >> 3) % 8), 0.001 * (i >> 6)));
    const last = grainAt(0.007, 0.007, 0.00775);
    const world = makeWorld([...grains, last]);
    world.stepTicks(1);
    const others = world.contacts(last).map(({ other }) => grains.indexOf(other));
    expect(others).toEqual([...times(8 + 256, (i) => i), 511]);
  });

  embeddedTest('a heap with too many pairs does not let a distant ball through the floor', () => {
    const ball = Body.sphere(0.1, 1).at(20, 0.15, 0).setLinearVelocity([0, -5, 0]);
    const world = makeWorld([...times(3200, () => Body.sphere(0.5, 1).at(0, 50, 0)), ball], { threads: 2 });
    world.addGroundPlane();
    world.stepTicks(3);
    expect(ball.position().y).toBeNear(0.1, 1e-3);
  });

  embeddedTest('the solver takes no more memory for a body once it has 16,384 contacts', () => {
    const world = makeWorld([
      Body.compound(
        times(1024, () => new BodyShape.Sphere([0, 0, 0], 1)),
        1,
      ),
    ]);
    const bytesAfter = (floorCount) => {
      for (let i = 0; i < floorCount; i++) world.addStaticBoxCollider([-3, -3, -3], [3, -1, 3]);
      world.stepTicks(1);
      return NativeBox3D.allocatedBytes();
    };
    const atLimit = bytesAfter(16);
    expect((bytesAfter(32) - atLimit) / (32 * 1024)).toBeLessThan(2048);
    expect(world.bodies()[0].position().y).toBeNear(0, 1e-3);
  });

  test("a body's joints can be removed in any order, and the rest still keep it from colliding", () => {
    const hub = Body.box([9, 1, 1], 0);
    const balls = times(8, (i) => Body.sphere(0.2, 1).at(2 * i - 7, 1, 0));
    // A pair is checked through the body with fewer joints.
    const ballast = balls.flatMap((ball) => times(8, () => BallJoint.between(null, ball).build()));
    const joints = balls.map((ball) => BallJoint.between(hub, ball).build());
    const world = makeWorld([hub, ...balls, ...ballast, ...joints]);
    const freed = [];
    for (const index of [3, 0, 7, 4, 2, 6, 1, 5]) {
      world.remove(joints[index]);
      freed.push(index);
      for (const ball of balls) ball.at(ball.position());
      world.stepTicks(1);
      expect(balls.map((ball) => world.contacts(ball).length > 0)).toEqual(times(8, (i) => freed.includes(i)));
    }
  });
});
