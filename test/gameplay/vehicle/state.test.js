/** Snapshots, lifetimes, bad input and scenarios. */
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { GenericRigidBody: Body, RigidBodyWorld, Vehicle } = require('tumblebone');
const { requireAddon } = require('../../../dist/binding/load');
const { MASS, RIDE_HEIGHT, SHAPE, WHEELS, describeCars } = require('../../support/gameplay/cars');
const { check } = require('../../support/scenarios');

const readingsOf = (car) => [
  car.settings(),
  car.gear(),
  car.rpm(),
  WHEELS.map((i) => [car.wheelSlip(i), car.wheelLoad(i), car.wheelSpin(i), car.wheelCompression(i)]),
];

describeCars('a vehicle', [120], ({ makeCar, makeWorld, testWith }) => {
  testWith('exactRestore')('goes on bit for bit in a fresh world, from any part of a drive', () => {
    const { world, car } = makeCar({ drivenWheels: 'rear', gearRatios: [9, 5, 3] });
    world.add(Body.box([3, 0.05, 1], 200).at(0, 0.05, -4).friction(0.5));
    // It sleeps, pulls away over the board, changes gear, skids, reverses and parks.
    const script = [[0], [0], [1], [1], [1, 0.5], [1, -1], [0, 1, 0, 1], [-1], [-1], [0, 0, 1], [0, 0, 1], [0, 0, 1]];
    const gears = new Set();
    for (const controls of script) {
      car.drive(...controls);
      const fresh = makeWorld();
      expect(fresh.restore(world.snapshot()).exact).toBe(true);
      expect(Vehicle.all(fresh).map(readingsOf)).toEqual([readingsOf(car)]);
      for (const each of [world, fresh]) each.stepTicks(77);
      expect(fresh.stateHash()).toBe(world.stateHash());
      gears.add(car.gear());
    }
    expect([...gears]).toEqual(expect.arrayContaining([-1, 1, 2]));
  });

  test('is in the hash, and a rollback brings back the same object and undoes a later one', () => {
    const { world, body, car, run } = makeCar({}, { speed: 10 });
    run(0.2);
    const [bytes, hash, readings] = [world.snapshot(), world.stateHash(), readingsOf(car)];
    car.drive(0.5);
    expect(world.stateHash()).not.toBe(hash);
    car.configure({ grip: 0.2 });
    const later = new Vehicle(world, Body.box([1, 0.4, 2], 900).at(9, 1, 0));
    run(0.2);
    world.remove(body);
    expect([car.closed(), Vehicle.all(world).length]).toEqual([true, 1]);
    world.restore(bytes);
    expect(Vehicle.all(world).map((each) => each === car)).toEqual([true]);
    expect([later.closed(), readingsOf(car)]).toEqual([true, readings]);
  });

  test('the stored snapshot opens, and its car drives on', () => {
    const world = makeWorld();
    world.restore(readFileSync(join(__dirname, '../../fixtures/vehicles-1.bin')));
    const [car] = Vehicle.all(world);
    expect(car.settings()).toMatchObject({ ...SHAPE, drivenWheels: 'rear', grip: 0.8, gearRatios: [4, 2, 1] });
    expect([car.gear(), car.wheelContact(0)]).toEqual([2, true]);
    const speed = car.speed();
    world.stepTicks(60);
    expect(car.speed()).toBeGreaterThan(speed + 1);
  });

  test('a damaged section is refused with nothing changed, or gives a car that stays finite', () => {
    const { world, body, car, run } = makeCar({}, { speed: 10 });
    car.drive(1, 0.3);
    run(0.2);
    const bytes = Buffer.from(world.snapshot());
    const start = bytes.indexOf('vehicles') + 'vehicles'.length + 4;
    let refused = 0;
    for (let at = start; at < start + bytes.readUInt32LE(start - 4); at += 3) {
      const forged = Buffer.from(bytes);
      forged[at] = [0xff, 0x7f, 0x45, 0][at % 4];
      forged.writeBigUInt64LE(requireAddon().hash(forged.subarray(20)), 12);
      const hash = world.stateHash();
      try {
        world.restore(forged);
      } catch (error) {
        expect([error.code, world.stateHash()]).toEqual(['INVALID_SNAPSHOT', hash]);
        refused++;
        continue;
      }
      world.stepTicks(3);
      expect(body.position().length() + car.rpm()).toBeLessThan(Infinity);
    }
    expect(refused).toBeGreaterThan(10);
  });

  test('a step that another world of its batch breaks off pushes it only once', () => {
    const [plain, broken] = [makeCar(), makeCar()];
    const other = makeWorld();
    const beginStep = (world) => {
      if (world === other) throw new Error('stop');
    };
    expect(() => RigidBodyWorld.stepAll([broken.world, other], 1 / 120, { beginStep })).toThrow('stop');
    for (const { world } of [plain, broken]) world.stepTicks();
    expect(broken.body.linearVelocity()).toEqual(plain.body.linearVelocity());
  });

  test('drives the same far from zero', () => {
    const [near, far] = [0, 3e7].map((x) => {
      const world = makeWorld([], { origin: [x, 0, x] });
      world.addGroundPlane();
      const car = new Vehicle(world, Body.box([0.9, 0.4, 2], MASS).at(x, RIDE_HEIGHT, x), SHAPE).drive(1, 0.3);
      world.stepTicks(200);
      return [car.speed(), ...car.wheelTransform(0).position.sub(world.origin()).toArray()];
    });
    expect(near[0]).toBeGreaterThan(5);
    expect(far).toBeNear(near, 1e-7);
  });

  test('bad input is named, and changes nothing', () => {
    const { world, body, car } = makeCar();
    const spare = Body.box([1, 1, 2], 100);
    const hash = world.stateHash();
    const badOptions = Object.keys(car.settings()).flatMap((key) =>
      [Number.NaN, Infinity, 'x', null, -1e3].map((value) => [{ grip: 0.5, [key]: value }, key]),
    );
    badOptions.push([{ gearRatios: [1, 2] }, 'gearRatios'], [{ torqueCurve: [1] }, 'torqueCurve']);
    badOptions.push([{ steeringLock: 32 }, 'steeringLock'], [{ wheelBase: 2 }, 'wheelbase'], [null, 'options']);
    const calls = [
      ...badOptions.map(([options, name]) => [() => car.configure(options), name]),
      ...badOptions.map(([options, name]) => [() => new Vehicle(world, spare, options), name]),
      [() => new Vehicle({}, spare), 'world'],
      [() => new Vehicle(world, Body.box([1, 1, 1], 0)), 'chassis'],
      [() => car.drive(2), 'throttle'],
      [() => car.drive(1, Number.NaN), 'steer'],
      [() => car.drive(1, 1, true), 'brake'],
      [() => car.drive(1, 1, 1, -1), 'handbrake'],
      [() => car.wheelTransform(4), 'index'],
      [() => car.wheelTransform(0, {}), 'out'],
    ];
    for (const [call, name] of calls) expect(call).toFailWith('INVALID_ARGUMENT', new RegExp(name));
    expect(() => new Vehicle(world, body)).toFailWith('INVALID_STATE', /already/);
    expect(world.stateHash()).toBe(hash);
  });

  test.each([
    ['it is closed', ({ car }) => car.close(), 'INVALID_STATE'],
    [
      'its chassis is removed, and added again',
      ({ world, body }) => world.remove(body) && world.add(body),
      'INVALID_STATE',
    ],
    ['another takes its place', ({ world, body, car }) => [car.close(), new Vehicle(world, body)], 'INVALID_STATE'],
    ['its world is closed', ({ world }) => world.close(), 'WORLD_CLOSED'],
  ])('every call throws once %s', (_, end, code) => {
    const scene = makeCar();
    const { car } = scene;
    end(scene);
    expect(car.closed()).toBe(true);
    const harmless = ['constructor', 'close', 'closed', 'chassis'];
    for (const name of Object.getOwnPropertyNames(Vehicle.prototype).filter((each) => !harmless.includes(each)))
      expect(() => car[name](name === 'configure' ? {} : 0)).toFailWith(code);
    car.close();
  });

  test('closing a sleeping one drops its chassis', () => {
    const { body, car, run } = makeCar();
    run(1);
    car.close();
    run(1);
    expect(body.position().y).toBeNear(0.4, 0.01);
  });
});

test('a scenario can fail on a car, and refuses a wheel that it lacks', async () => {
  const statusOf = async (that) => {
    const { status } = await check({
      duration: '0.5 s',
      terrain: { road: { ground: 0 } },
      bodies: { shell: { box: { size: [1.8, 0.8, 4] }, mass: MASS, position: [0, RIDE_HEIGHT, 0] } },
      vehicles: { car: { chassis: 'shell' } },
      actions: [{ at: 0, on: 'car', drive: { throttle: -1 } }],
      expect: [{ at: 'end', that }],
    });
    return status;
  };
  expect(await statusOf('car.speed < -1 m/s and car.wheel(3).on(road)')).toBe('passed');
  expect(await statusOf('car.gear == 1')).toBe('failed');
  expect(await statusOf('car.wheel(4).contact')).toBe('broken');
});
