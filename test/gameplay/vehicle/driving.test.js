/** A whole car with its defaults, on all kinds of ground. */
const {
  BodyShape,
  DistanceJoint,
  GenericRigidBody: Body,
  Layer,
  Quat,
  Vec3,
  Vehicle,
  VoxelTerrain,
} = require('tumblebone');
const { LOSSLESS, MASS, RIDE_HEIGHT, WHEELS, describeCars, tiltOf } = require('../../support/gameplay/cars');
const { GRAVITY } = require('../../support/engines');
const { DEGREE } = require('../../support/numbers');

const slab = (halfExtents) => [new BodyShape.Box([0, -halfExtents[1], 0], halfExtents)];
const added = (body) => (world) => world.add(body) && body;

/** Runs, and gives the greatest value of each measure. */
function mostOf(run, seconds, ...measures) {
  const most = measures.map(() => -Infinity);
  run(seconds, () => {
    for (const [i, measure] of measures.entries()) most[i] = Math.max(most[i], measure());
  });
  return most;
}

describeCars('at rest', [60, 120], ({ makeCar }) => {
  test.each([
    ['up', [1, 0, 0], 30, [1, 0]],
    ['across', [0, 0, 1], 30, [1, 0]],
    ['down, on the handbrake,', [-1, 0, 0], 18, [0, 1]],
  ])('facing %s a slope it neither creeps nor jitters', (_, axis, degrees, brakes) => {
    const { world, body, car, run } = makeCar(
      {},
      { rotation: Quat.fromAxisAngle(new Vec3(...axis), degrees * DEGREE) },
    );
    world.setSleepingEnabled(false);
    car.drive(0, 0, ...brakes);
    run(3);
    const start = body.position();
    const [speed] = mostOf(run, 3, () => body.linearVelocity().length() + body.angularVelocity().length());
    expect(speed).toBeLessThan(1e-3);
    expect(body.position().distanceTo(start)).toBeLessThan(1e-4);
  });

  test('a steady pull below its grip does not move it', () => {
    const { world, body, car, run } = makeCar();
    world.setSleepingEnabled(false);
    car.drive(0, 0, 1);
    const pull = () => void world.applyForce(body, [3000, 0, 4000]);
    run(3, pull);
    const start = body.position();
    run(3, pull);
    expect(body.position().distanceTo(start)).toBeLessThan(1e-4);
  });

  test.each([
    ['the throttle', ({ car }) => car.drive(0.5, 0, 1)],
    ['the steering', ({ car }) => car.drive(0, 1, 1)],
    ['letting go of the brake', ({ car }) => car.drive(0)],
    ['tuning', ({ car }) => car.configure({ suspensionTravel: 0.2 })],
    ['the ground going', ({ world, ground }) => world.remove(ground)],
    ['new ground', ({ world, body }) => world.addPlaneCollider(body.rotation().rotate(Vec3.Y), 0.1)],
  ])('it sleeps on a slope until %s wakes it', (_, disturb) => {
    const scene = makeCar({}, { rotation: Quat.fromAxisAngle(Vec3.X, 15 * DEGREE) });
    const { world, car, run } = scene;
    const hold = () => void car.drive(0, 0, 1);
    hold();
    run(2, hold);
    expect(mostOf(run, 0.5, () => Number(!world.sleeping()))).toEqual([0]);
    disturb(scene);
    run(0.1);
    expect(world.sleeping()).toBe(false);
  });

  test('it does not put a ball that rolls on its roof to sleep', () => {
    const { world, run } = makeCar();
    const ball = Body.sphere(0.1, 1)
      .at(0, RIDE_HEIGHT + 0.5, 1)
      .setLinearVelocity([0, 0, -0.5]);
    world.add(ball);
    run(3);
    expect(ball.position().z).toBeNear(-0.5, 0.05);
  });
});

describeCars('under way', [60, 120], ({ makeCar, makeWorld, hertz }) => {
  test.each(['front', 'rear', 'all'])('driven by %s wheels, it neither flips nor spins in a swerve', (drivenWheels) => {
    for (const [throttle, steer, brake] of [
      [1, 1, 0],
      [0, 0.4, 0],
      [0, 0.4, 1],
    ]) {
      const { body, car, run } = makeCar({ drivenWheels }, { speed: 35 });
      const drift = () =>
        body
          .rotation()
          .unrotate(body.linearVelocity())
          .angleTo(new Vec3(0, 0, -1));
      for (const side of [1, -1]) {
        car.drive(throttle, side * steer, brake);
        const [tilt, angle] = mostOf(run, 1.25, () => tiltOf(body), drift);
        expect(tilt).toBeLessThan(5 * DEGREE);
        expect(angle).toBeLessThan(10 * DEGREE);
        expect(body.angularVelocity().y * side).toBeLessThan(-0.05);
      }
    }
  });

  test('it reverses round a corner without spinning', () => {
    const { car, run } = makeCar({}, { speed: -10 });
    car.drive(-0.5, 1);
    expect(mostOf(run, 3, () => car.speed())[0]).toBeLessThan(-4);
  });

  test('the handbrake swings its tail out', () => {
    const { body, car, run } = makeCar({}, { speed: 15 });
    car.drive(0, 1, 0, 1);
    expect(mostOf(run, 1.5, () => car.wheelSlip(2).angle)[0]).toBeGreaterThan(45 * DEGREE);
    expect(tiltOf(body)).toBeLessThan(5 * DEGREE);
  });

  test.each([
    ['a toy', [0.09, 0.04, 0.2], 2],
    ['a van', [1, 1, 2.5], 2500],
    ['a truck', [1.25, 1.5, 4.5], 18000],
  ])('one call makes %s that rests, drives and turns', (_, halfExtents, mass) => {
    const world = makeWorld([], { hertz });
    world.addGroundPlane();
    const body = Body.box(halfExtents, mass).at(0, 3 * halfExtents[1], 0);
    const car = new Vehicle(world, body);
    world.stepTicks(4 * hertz);
    expect(world.sleeping()).toBe(true);
    expect(car.wheelCompression(0)).toBeNear(0.5, 0.03);
    car.drive(1);
    world.stepTicks(2 * hertz);
    expect(car.speed()).toBeGreaterThan(4);
    car.drive(1, 1);
    world.stepTicks(2 * hertz);
    expect(body.angularVelocity().y).toBeLessThan(-0.2);
    expect(WHEELS.map((i) => car.wheelContact(i))).toEqual([true, true, true, true]);
  });

  test.each([2, 10, 30])('at %d m/s it mounts a kerb without being thrown', (speed) => {
    const { world, body, car, run } = makeCar({}, { speed });
    const kerb = world.addStaticBoxCollider([-9, -1, -200], [9, 0.2, -3]);
    car.drive(0.3);
    const [height, tilt] = mostOf(
      run,
      3,
      () => body.position().y,
      () => tiltOf(body),
    );
    expect(height).toBeLessThan(RIDE_HEIGHT + 0.3);
    expect(tilt).toBeLessThan(8 * DEGREE);
    expect(body.position().y).toBeNear(RIDE_HEIGHT + 0.2, 0.02);
    expect(car.wheelGround(3)).toEqual({ body: null, collider: kerb });
  });

  test('a wheel that sticks out into a wall does not climb it', () => {
    const { world, body, car, run } = makeCar({ track: 2.2 });
    world.addStaticBoxCollider([1.15, 0, -100], [2, 3, -3]);
    car.drive(0.5);
    expect(mostOf(run, 3, () => tiltOf(body))[0]).toBeLessThan(2 * DEGREE);
    expect(body.position().z).toBeLessThan(-8);
  });

  test('it coasts up a mesh ramp to v²/2g', () => {
    const { world, body, car, run } = makeCar({ ...LOSSLESS, maxTorque: 0 }, { speed: 10 });
    world.addMeshCollider([-5, 0, -3, 5, 0, -3, 5, 10, -103, -5, 10, -103], [0, 1, 2, 0, 2, 3]);
    run(15, () => car.speed() < 0);
    expect((body.position().y - RIDE_HEIGHT) / ((1.03 * 100) / (2 * GRAVITY))).toBeNear(1, 0.02);
  });

  test('it feels no seams in a flat height field, and follows a hilly one', () => {
    const fieldOf = (heightAt) => {
      const heights = Float32Array.from({ length: 11 * 81 }, (_, i) => heightAt(Math.floor(i / 11) - 75));
      return added(Body.heightField(heights, 11, 81, 1, [-5.1, 0, -75]));
    };
    const flat = makeCar({ ...LOSSLESS, maxTorque: 0 }, { speed: 20, terrain: fieldOf(() => 0) });
    expect(mostOf(flat.run, 2, () => Math.abs(flat.body.linearVelocity().y))[0]).toBeLessThan(1e-3);
    expect(flat.car.speed()).toBeNear(20, 0.01);

    const hill = (z) => 0.5 - 0.5 * Math.cos(z / 4);
    const { body, car, run } = makeCar({}, { speed: 5, terrain: fieldOf(hill) });
    car.drive(0.2);
    const gap = (i) => {
      const { y, z } = car.wheelTransform(i).position;
      return Math.abs(y - 0.38 - hill(z));
    };
    run(0.1);
    expect(mostOf(run, 5, () => Math.max(...WHEELS.map(gap)))[0]).toBeLessThan(0.02);
    expect(body.position().z).toBeLessThan(-30);
  });

  test('it drives on voxel blocks', () => {
    const source = (_, y) => (y < 0 ? [[0, 0, 0, 1, 1, 1]] : null);
    const terrain = (world) => world.setCollisionEnvironment(new VoxelTerrain(source, { refreshIntervalTicks: 0 }));
    const { body, car, run } = makeCar({}, { speed: 8, terrain });
    car.drive(0.2, 0.2);
    expect(mostOf(run, 0.5, () => Math.abs(body.position().y - RIDE_HEIGHT))[0]).toBeLessThan(0.005);
    expect(car.speed()).toBeGreaterThan(8);
  });

  test('wheels pass through what the chassis does', () => {
    const { world, body, car, run } = makeCar({}, { speed: 8 });
    const bump = (z) => Body.box([3, 0.1, 0.5], 0).at(0, 0.1, z);
    const bumps = [bump(-3).sensor(true), bump(-5).filter(5, [Layer.DYNAMIC]), bump(-7).layer(6), bump(-9)];
    for (const each of bumps) world.add(each);
    body.filter(Layer.DYNAMIC, [6]);
    world.excludePair(body, bumps[3]);
    expect(mostOf(run, 2, () => car.wheelCompression(0))[0]).toBeLessThan(0.6);
    expect(body.position().z).toBeLessThan(-11);
  });
});

describeCars('on moving bodies', [60, 120], ({ makeCar }) => {
  test('parked, it wakes and rides a platform that sets off, rises and turns', () => {
    const { world, ground, body, car, run } = makeCar(
      {},
      { terrain: added(Body.kinematic(slab([10, 0.2, 10])).at(3, 0, 0)) },
    );
    car.drive(0, 0, 1);
    run(1.5);
    expect(world.awake(body)).toBe(false);
    ground.setLinearVelocity([0.5, 0.3, -2]).setAngularVelocity([0, 0.3, 0]);
    run(2);
    const place = ground.toLocalPoint(body.position());
    run(3);
    expect(ground.toLocalPoint(body.position())).toBeNear(place, 0.02);
    expect(place.y).toBeNear(RIDE_HEIGHT, 0.01);
    expect(car.speed()).toBeNear(0, 0.02);
  });

  test.each([400, 4000])('it drives a raft of %d kg backward, and momentum is kept', (mass) => {
    const terrain = (world) => world.addGroundPlane(-0.4, 0) && added(Body.compound(slab([3, 0.2, 15]), mass))(world);
    const { ground, body, car, run } = makeCar(LOSSLESS, { terrain });
    car.drive(0.3);
    run(1.5);
    const [own, other] = [body.linearVelocity().z, ground.linearVelocity().z];
    expect(own).toBeLessThan(-1);
    expect((other * mass) / (own * MASS)).toBeNear(-1, 0.01);
    expect(car.speed()).toBeNear(other - own, 0.15);
    expect(body.position().y).toBeNear(RIDE_HEIGHT, 0.01);
  });

  test('it weighs on a plank, and the two sleep together', () => {
    const terrain = (world) =>
      world.addGroundPlane(-0.4) && added(Body.compound(slab([2, 0.2, 3]), 300).friction(0.6))(world);
    const { world, ground, run } = makeCar({}, { terrain });
    run(0.45);
    const impulse = world.contacts(ground).reduce((sum, contact) => sum + contact.normalImpulse, 0);
    expect((impulse * world.simulationHertz() * world.substepCount()) / ((MASS + 300) * GRAVITY)).toBeNear(1, 0.03);
    run(2);
    expect(mostOf(run, 0.5, () => Number(!world.sleeping()))).toEqual([0]);
  });

  test('it runs over a light board without firing it away', () => {
    const { world, body, car, run } = makeCar({}, { speed: 5 });
    const board = Body.box([0.2, 0.03, 0.2], 1).at(0.8, 0.03, -4).friction(0.6);
    world.add(board);
    car.drive(0.5);
    const [speed, compression] = mostOf(
      run,
      2,
      () => board.linearVelocity().length(),
      () => car.wheelCompression(1),
    );
    expect(speed).toBeLessThan(5);
    expect(compression).toBeGreaterThan(0.5);
    expect(body.position().z).toBeLessThan(-10);
  });

  test('it tows another car', () => {
    const { world, body, car, run } = makeCar({ ...LOSSLESS, maxTorque: 100, torqueCurve: [1, 1], gearRatios: [3] });
    const towed = new Vehicle(world, Body.box([0.9, 0.4, 2], MASS).at(0, RIDE_HEIGHT, 6), {
      ...car.settings(),
      maxTorque: 0,
    });
    world.add(DistanceJoint.between(body, towed.chassis()).build());
    run(1);
    expect(world.sleeping()).toBe(true);
    car.drive(1);
    run(3);
    expect(towed.speed() / ((3 * 100 * 12) / 0.38 / (2 * 1.03 * MASS))).toBeNear(1, 0.02);
  });
});
