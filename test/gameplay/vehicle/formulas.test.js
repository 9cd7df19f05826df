/** Each part of a car against its formula. */
const { BodyShape, GenericRigidBody: Body, Quat, Vec3, Vehicle } = require('tumblebone');
const {
  LOSSLESS,
  MASS,
  RIDE_HEIGHT,
  ROLLING_MASS,
  SHAPE,
  WHEELS,
  describeCars,
  tiltOf,
} = require('../../support/gameplay/cars');
const { GRAVITY } = require('../../support/engines');
const { DEGREE } = require('../../support/numbers');

const { wheelbase, track, wheelRadius } = SHAPE;
const WEIGHT = MASS * GRAVITY;
const RPM = Math.PI / 30;
/** One gear, and the same torque at any speed. */
const PLAIN_DRIVE = { ...LOSSLESS, maxTorque: 200, torqueCurve: [1, 1], gearRatios: [2], finalDriveRatio: 3 };

describeCars('suspension', [60, 120], ({ makeCar, makeWorld, hertz }) => {
  test('it bounces at its frequency, and dies away by its damping ratio', () => {
    const [frequency, ratio] = [1.2, 0.1];
    const { body, run } = makeCar({ suspensionHertz: frequency, suspensionDampingRatio: ratio });
    body.setLinearVelocity([0, 0.5, 0]);
    const heights = [];
    run(2.2, () => void heights.push(body.position().y - RIDE_HEIGHT));
    const peaks = [...heights.keys()].filter((i) => heights[i] > heights[i - 1] && heights[i] >= heights[i + 1]);
    const damped = Math.sqrt(1 - ratio * ratio);
    expect(((peaks[2] - peaks[0]) / 2 / hertz) * frequency * damped).toBeNear(1, 0.02);
    expect(Math.log(heights[peaks[0]] / heights[peaks[1]]) / (2 * Math.PI)).toBeNear(ratio / damped, 0.01);
  });

  test('it stands level at half of its travel, with the loads of the lever rule', () => {
    const world = makeWorld([], { hertz });
    world.addGroundPlane();
    const body = Body.compound([new BodyShape.Box([0, 0, -0.4], [0.9, 0.4, 2])], MASS).at(0, RIDE_HEIGHT, 0);
    const car = new Vehicle(world, body, SHAPE);
    world.stepTicks(hertz);
    const [front, rear] = [0.5 + 0.4 / wheelbase, 0.5 - 0.4 / wheelbase].map((share) => (share * WEIGHT) / 2);
    expect(WHEELS.map((i) => car.wheelLoad(i))).toBeNear([front, front, rear, rear], 2);
    expect(WHEELS.map((i) => car.wheelCompression(i))).toBeNear([0.5, 0.5, 0.5, 0.5], 1e-3);
    expect(car.wheelTransform(1).position).toBeNear([track / 2, wheelRadius, -wheelbase / 2], 1e-3);
  });

  test.each([0, 1, 3])('a torque rolls it against springs and bars of %d', (antiRoll) => {
    const { world, body, run } = makeCar({ antiRoll, suspensionHertz: 1.5, centerOfMassHeight: 0 });
    run(3, () => void world.applyTorque(body, [0, 0, 1500]));
    const stiffness = MASS * (2 * Math.PI * 1.5) ** 2 * (track / 2) ** 2 * (1 + antiRoll);
    expect(tiltOf(body) / (1500 / stiffness)).toBeNear(1, 0.03);
  });

  test.each([0.3, 0.6])('braking moves m·a·h/L to the front, with a centre of mass at %d m', (height) => {
    const { car, run } = makeCar(
      { ...LOSSLESS, grip: 0.5, centerOfMassHeight: height, suspensionHertz: 4 },
      { speed: 20 },
    );
    car.drive(0, 0, 1);
    run(1.5);
    expect((car.wheelLoad(0) + car.wheelLoad(1) - WEIGHT / 2) / ((0.5 * WEIGHT * height) / wheelbase)).toBeNear(
      1,
      0.03,
    );
  });

  test('the bump stops hold five times its weight, and a drop of 2 m leaves the chassis clear', () => {
    const { world, body, car, run } = makeCar();
    body.at(0, RIDE_HEIGHT + 2, 0);
    let lowest = Infinity;
    run(2, () => {
      lowest = Math.min(lowest, body.position().y);
    });
    expect(lowest).toBeGreaterThan(0.45);
    run(2, () => void world.applyForce(body, [0, -4 * WEIGHT, 0]));
    expect(WHEELS.map((i) => car.wheelLoad(i) / WEIGHT)).toBeNear([1.25, 1.25, 1.25, 1.25], 0.1);
    expect(body.position().y).toBeNear(RIDE_HEIGHT - 0.15, 0.04);
  });
});

describeCars('tyres and brakes', [60, 120], ({ makeCar }) => {
  function brakingDistance(options, setting = {}) {
    const { body, car, run } = makeCar(options, { speed: 25, ...setting });
    car.drive(0, 0, 1);
    run(15, () => car.speed() < 0.01);
    return body.position().length();
  }

  test.each([
    [0.4, true],
    [0.8, true],
    [1.2, true],
    [0.8, false],
  ])('with a grip of %d it stops in v²/2μg (anti-lock %s)', (grip, antiLock) => {
    expect(brakingDistance({ grip, antiLock, dragArea: 0 }) / (25 ** 2 / (2 * grip * GRAVITY))).toBeNear(1, 0.02);
  });

  test("the ground's friction counts only when asked", () => {
    const terrain = (world) => world.addGroundPlane(0, 0.5);
    const distances = [false, true].map((usesGroundFriction) =>
      brakingDistance({ usesGroundFriction, dragArea: 0 }, { terrain }),
    );
    expect(distances.map((distance) => (distance * 2 * GRAVITY) / 25 ** 2)).toBeNear([1, 2], 0.03);
  });

  test('a light brake slows it by its torque', () => {
    const { car, run } = makeCar({ ...LOSSLESS, maxTorque: 0, brakeTorque: 1000 }, { speed: 20 });
    car.drive(0, 0, 0.5);
    run(2);
    expect(20 - car.speed()).toBeNear((2 * (3 * 0.5 * 1000)) / wheelRadius / ROLLING_MASS, 0.05);
  });

  test('anti-lock keeps the wheels turning, and the handbrake locks the rear ones alone', () => {
    const slipsOf = (options, ...controls) => {
      const { car, run } = makeCar(options, { speed: 20 });
      car.drive(...controls);
      run(1);
      return WHEELS.map((i) => car.wheelSlip(i).ratio);
    };
    expect(Math.max(...slipsOf({}, 0, 0, 1))).toBeLessThan(0.2);
    expect(slipsOf({ antiLock: false }, 0, 0, 1)).toBeNear([1, 1, 1, 1], 1e-9);
    expect(slipsOf({}, 0, 0, 0, 1)).toBeNear([0, 0, 1, 1], 0.02);
  });

  test('it coasts against rolling resistance and air', () => {
    const { car, run } = makeCar({ maxTorque: 0, rollingResistance: 0.02, dragArea: 0.8 }, { speed: 30 });
    run(1);
    const speed = (30 + car.speed()) / 2;
    expect((30 - car.speed()) / ((0.02 * WEIGHT + 0.5 * 1.225 * 0.8 * speed ** 2) / ROLLING_MASS)).toBeNear(1, 0.02);
  });

  test('on a slope steeper than its grip it slides at g(sin θ - μ cos θ)', () => {
    const { car, run } = makeCar({ grip: 0.4, dragArea: 0 }, { rotation: Quat.fromAxisAngle(Vec3.X, -30 * DEGREE) });
    car.drive(0, 0, 1);
    run(1);
    const before = car.speed();
    run(1);
    expect(car.speed() - before).toBeNear(GRAVITY * (0.5 - 0.4 * Math.cos(30 * DEGREE)), 0.02);
  });

  test.each([1, -0.5])('at a walk, a steer of %d takes the rear axle round L / tan δ with no slip', (steer) => {
    const { body, car, run } = makeCar({ ...LOSSLESS, maxTorque: 0, steeringLock: 30 * DEGREE }, { speed: 1.5 });
    car.drive(0, steer);
    run(2);
    const radius = wheelbase / Math.tan(steer * 30 * DEGREE);
    expect(car.speed() / -body.angularVelocity().y / radius).toBeNear(1, 0.015);
    expect(Math.max(...WHEELS.map((i) => car.wheelSlip(i).angle))).toBeLessThan(0.01);
    const axle = body.rotation().unrotate(car.wheelTransform(1).rotation.rotate(Vec3.X));
    expect(axle.z / axle.x).toBeNear(wheelbase / (radius - track / 2), 1e-5);
  });

  test.each([0.5, 1])('with a grip of %d it corners at up to μg', (grip) => {
    const { body, car, run } = makeCar({ ...LOSSLESS, grip, maxTorque: 0 }, { speed: 25 });
    car.drive(0, 0.3);
    run(2);
    const before = body.linearVelocity();
    run(0.25);
    expect(body.linearVelocity().distanceTo(before) / 0.25 / (grip * GRAVITY)).toBeNear(0.98, 0.04);
  });
});

describeCars('drivetrain', [60, 120], ({ makeCar, hertz }) => {
  test.each(['front', 'rear', 'all'])('%s wheels speed it up by torque x ratio / radius', (drivenWheels) => {
    const { car, run } = makeCar({ ...PLAIN_DRIVE, drivenWheels });
    car.drive(0.75);
    run(2);
    expect(car.speed() / ((2 * 0.75 * 200 * 6) / wheelRadius / ROLLING_MASS)).toBeNear(1, 0.01);
  });

  test('the torque follows its curve, and the rpm the wheels', () => {
    const speed = (0.75 * 6000 * RPM * wheelRadius) / 6;
    const { car, run } = makeCar({ ...PLAIN_DRIVE, redlineRpm: 6000, torqueCurve: [0, 1, 0.2] }, { speed });
    car.drive(1);
    run(0.3);
    const [before, rpm] = [car.speed(), car.rpm()];
    expect(rpm / (((before / wheelRadius) * 6) / RPM)).toBeNear(1.01, 0.01);
    run(0.1);
    const share = 1 - 0.8 * (rpm / 3000 - 1);
    expect((car.speed() - before) / ((0.1 * share * 200 * 6) / wheelRadius / ROLLING_MASS)).toBeNear(1, 0.03);
  });

  test('the redline sets the top speed, on the ground and in the air', () => {
    const { world, ground, car, run } = makeCar({ ...PLAIN_DRIVE, redlineRpm: 1000 });
    car.drive(1);
    run(4);
    expect(car.speed()).toBeNear((1000 * RPM * wheelRadius) / 6, 0.01);
    world.remove(ground);
    run(0.5);
    expect([car.wheelContact(0), car.wheelGround(0)]).toEqual([false, null]);
    expect(car.wheelSpin(0)).toBeNear((1000 * RPM) / 6, 0.01);
  });

  test.each([
    // Each undriven axle adds 1.5% to the mass.
    ['all', () => 1],
    ['front', (lean) => 0.5 / (1.015 + lean)],
    ['rear', (lean) => 0.5 / (1.015 - lean)],
  ])('with too much torque, %s wheels pull as hard as their load allows', (drivenWheels, shareOf) => {
    const options = { ...PLAIN_DRIVE, maxTorque: 2000, grip: 0.6, centerOfMassHeight: 0.5, suspensionHertz: 4 };
    const { car, run } = makeCar({ ...options, drivenWheels });
    car.drive(1);
    run(1);
    const before = car.speed();
    run(1);
    expect((car.speed() - before) / (0.6 * GRAVITY * shareOf((0.6 * 0.5) / wheelbase))).toBeNear(1, 0.03);
    expect(Math.max(...WHEELS.map((i) => car.wheelSlip(i).ratio))).toBeLessThan(0.2);
    car.configure({ tractionControl: false });
    run(0.2);
    expect(Math.max(...WHEELS.map((i) => car.wheelSlip(i).ratio))).toBeGreaterThan(1);
  });

  test.each([0, 0.5])('with one side on ice, a differential lock of %d sends that share more to the other', (lock) => {
    const terrain = (world) => {
      world.addStaticBoxCollider([-50, -1, -50], [0, 0, 50], 0);
      world.addStaticBoxCollider([0, -1, -50], [50, 0, 50], 1);
    };
    const options = { drivenWheels: 'rear', differentialLock: lock, tractionControl: false, usesGroundFriction: true };
    const { car, run } = makeCar({ ...PLAIN_DRIVE, ...options, maxTorque: 20 }, { terrain });
    car.drive(1);
    run(1);
    expect(car.speed() / ((((1 + lock) / 2) * 20 * 6) / wheelRadius / (MASS * 1.0225))).toBeNear(1, 0.03);
    expect(car.wheelSpin(2) / ((((1 - lock) / 2) * 20 * 6) / (0.0075 * MASS * wheelRadius ** 2))).toBeNear(1, 0.03);
  });

  test('it changes up through every gear at 85% of the redline, and down again as it stops', () => {
    const { car, run } = makeCar({ maxTorque: 700 });
    const { gearRatios, finalDriveRatio, redlineRpm } = car.settings();
    const [gears, revs] = [[1], []];
    const watch = () => {
      if (car.gear() === gears.at(-1)) return;
      revs.push(((car.speed() / wheelRadius) * gearRatios[gears.at(-1) - 1] * finalDriveRatio) / RPM / redlineRpm);
      gears.push(car.gear());
    };
    car.drive(1);
    run(12, watch);
    car.drive(0, 0, 1);
    run(8, watch);
    expect(gears).toEqual([1, 2, 3, 4, 5, 4, 3, 2, 1]);
    expect(revs.slice(0, 4)).toBeNear([0.85, 0.85, 0.85, 0.85], 0.01);
    expect(car.rpm()).toBeNear(0.12 * redlineRpm, 1e-6);
  });

  test('braking changes no gear up', () => {
    const { car, run } = makeCar();
    car.drive(1);
    run(4);
    car.drive(0, 0, 1);
    run(0.3);
    expect(car.gear()).toBe(2);
  });

  test('a throttle below zero brakes, and reverses once it has stopped', () => {
    const { car, run } = makeCar({ ...PLAIN_DRIVE, reverseRatio: 3 }, { speed: 10 });
    car.drive(-1);
    expect(run(5, () => car.gear() === -1)).toBeNear((10 - 0.5) / GRAVITY, 4 / hertz);
    run(1);
    const before = car.speed();
    run(1);
    expect(car.speed() - before).toBeNear((-200 * 9) / wheelRadius / ROLLING_MASS, 0.05);
  });

  test('a wheel turns by the distance over its radius, top forward', () => {
    const { body, car, run } = makeCar({ ...LOSSLESS, maxTorque: 0 }, { speed: 1 });
    run(0.5);
    const angle = -body.position().z / wheelRadius;
    expect(car.wheelTransform(2).rotation.rotate(Vec3.Y)).toBeNear([0, Math.cos(angle), -Math.sin(angle)], 1e-3);
  });
});
