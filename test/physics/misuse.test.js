const { Worker } = require('node:worker_threads');
const fc = require('fast-check');
const {
  BallJoint,
  BodyShape,
  GenericRigidBody: Body,
  NativeBox3D,
  RevoluteJoint,
  RigidBodyWorld,
} = require('tumblebone');
const { requireAddon } = require('../../dist/binding/load');
const { DEFAULT_SETTINGS } = require('../../dist/src/physics/settings');
const { bodyRecord, settingsRecord } = require('../../dist/src/physics/records');
const { STEP, describeEngines, run } = require('../support/engines');

describeEngines('misuse', ({ engine, makeWorld, testWith }) => {
  const scene = () => {
    const [a, b] = [Body.sphere(0.5, 1).at(0, 1, 0).friction(0.5), Body.box([0.5, 0.5, 0.5], 1).at(0.2, 3, 0)];
    const world = makeWorld([a, b]);
    world.addGroundPlane();
    return { world, a, b };
  };

  test.each([Number.NaN, Infinity, 1e300, '1', null, {}])(
    '%p is refused by every setter, and changes nothing',
    (bad) => {
      const { world, a, b } = scene();
      const calls = [
        () => a.at(0, bad, 0),
        () => a.teleport([0, 0, 0], [bad, 0, 0, 1]),
        () => a.setLinearVelocity({ x: bad, y: 0, z: 0 }),
        () => a.setAngularVelocity(bad),
        () => a.damping(1, bad),
        () => a.filter(1, bad),
        ...['friction', 'restitution', 'rollingResistance'].map((name) => () => a[name](bad)),
        ...[
          'setGravity',
          'setSimulationHertz',
          'setSubstepCount',
          'setSolverIterations',
          'setMaxFixedStepsPerUpdate',
          'setRestitutionThreshold',
          'setSleepingEnabled',
          'setCollisionsEnabled',
          'addGroundPlane',
          'add',
          'remove',
          'readTransforms',
        ].map((name) => () => world[name](bad)),
        ...['setConstraintTuning', 'setSpeedLimits', 'setSleepingThresholds'].map((name) => () => world[name](1, bad)),
        () => world.addStaticBoxCollider([0, 0, 0], [1, 1, bad]),
        () => Body.sphere(bad, 1),
        () => Body.sphere(1, bad),
        () => BallJoint.between(a, bad),
        () => BallJoint.between(a, b).swingLimit(bad),
        () => RevoluteJoint.between(a, b).limits(true, 0, bad),
      ];
      for (const call of calls) expect(call).toFailWith('INVALID_ARGUMENT');
      const untouched = scene().world;
      for (const each of [world, untouched]) run(each, 1);
      expect(world.readTransforms()).toEqual(untouched.readTransforms());
    },
  );

  test('pushes return false for a foreign body, one that is not dynamic, or a number that is not finite', () => {
    const { world, a } = scene();
    const wall = Body.sphere(1, 0);
    world.add(wall);
    for (const push of ['applyImpulse', 'applyAngularImpulse', 'applyForce', 'applyTorque']) {
      const results = [
        [a, 1],
        [scene().a, 1],
        [wall, 1],
        [a, Number.NaN],
      ].map(([body, x]) => world[push](body, [x, 0, 0]));
      expect(results).toEqual([true, false, false, false]);
    }
    expect([world.applyImpulse(a, [1, 0, 0], [Infinity, 0, 0]), world.setGravityScale(a, Number.NaN)]).toEqual([
      false,
      false,
    ]);
  });

  test('membership: adding twice, removing twice, and bodies of other worlds', () => {
    const [{ world, a, b }, other] = [scene(), scene()];
    expect([world.add(a), world.remove(other.a), world.remove(a), world.remove(a)]).toEqual([
      false,
      false,
      true,
      false,
    ]);
    expect(() => world.add(other.a)).toFailWith('INVALID_STATE', /another world/);
    expect(() => world.add(BallJoint.between(b, other.a).build())).toFailWith('INVALID_ARGUMENT', /bodyB/);
    expect(() => RigidBodyWorld.stepAll([world, world], STEP)).toFailWith('INVALID_STATE', /twice/);
    expect(() => new BodyShape.Box([1, 0, 1])).toFailWith('INVALID_ARGUMENT', /halfExtents/);
  });

  test('a removed body keeps its state, and cannot reach the body that takes its slot', () => {
    const { world, a } = scene();
    run(world, 0.1);
    const [position, velocity] = [a.position(), a.linearVelocity()];
    world.remove(a);
    const heir = Body.sphere(1, 1).at(9, 9, 9);
    world.add(heir);
    expect([a.position(), a.linearVelocity()]).toEqual([position, velocity]);
    a.at(1, 2, 3).friction(1);
    expect(world.applyImpulse(a, [1, 0, 0])).toBe(false);
    expect([...heir.position().toArray(), ...heir.linearVelocity().toArray()]).toEqual([9, 9, 9, 0, 0, 0]);
  });

  test('a closed world refuses work, and its bodies can join another', () => {
    const { world, a } = scene();
    world[Symbol.dispose]();
    world.close();
    for (const call of [
      () => world.step(STEP),
      () => world.add(a),
      () => world.applyForce(a, [0, 0, 0]),
      () => world.setGravity([0, 0, 0]),
      () => world.addGroundPlane(),
    ]) {
      expect(call).toFailWith('WORLD_CLOSED');
    }
    run(makeWorld([a]), 0.5);
    expect(a.position().y).toBeLessThan(0);
  });

  test('a thousand worlds either fit, or the first that does not is refused clearly', () => {
    const makeMany = () => Array.from({ length: 1000 }, () => makeWorld()).length;
    const isUnlimited = NativeBox3D.engines()
      .find(({ name }) => name === engine)
      .capabilities.includes('unlimitedWorlds');
    if (isUnlimited) expect(makeMany()).toBe(1000);
    else expect(makeMany).toFailWith('LIMIT_EXCEEDED', /no room/);
  });

  testWith('selectableSimd')('an unknown SIMD level is refused with the known ones', () => {
    expect(() => makeWorld([], { simd: 'mmx' })).toFailWith(
      'INVALID_ARGUMENT',
      new RegExp(NativeBox3D.simdLevels()[0]),
    );
  });

  test('the addon itself throws on junk, and goes on working', () => {
    const addon = requireAddon();
    const native = new addon.World(
      NativeBox3D.engines().findIndex(({ name }) => name === engine),
      0,
      settingsRecord(DEFAULT_SETTINGS),
    );
    const states = new Float32Array(13 * 1000);
    native.useStates(states);
    const record = bodyRecord(
      Body.sphere(1, 1).definition,
      [0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0],
      DEFAULT_SETTINGS,
    ).slice(0, 40);
    const ids = [native.createBody(0, record), native.createBody(0, record)];
    const junk = fc.oneof(
      fc.constantFrom(...ids, undefined, null, 'x', {}, [], native, new Uint8Array(400)),
      fc.double(),
      fc.float64Array({ maxLength: 40 }),
    );
    const methods = Object.getOwnPropertyNames(addon.World.prototype).filter(
      (name) => !['constructor', 'close', 'destroyBody'].includes(name),
    );
    let refusals = 0;
    fc.assert(
      fc.property(fc.constantFrom(...methods), fc.array(junk, { maxLength: 3 }), (method, args) => {
        try {
          native[method](...args);
        } catch {
          refusals++;
        }
      }),
      { seed: 1, numRuns: 3000 },
    );
    expect(refusals).toBeGreaterThan(2000);
    expect(() => addon.stepWorlds([native, {}], 2)).toThrow(/expected a world/);
    expect(() => addon.stepWorlds([native, native], 2)).toThrow(/twice/);
    addon.stepWorlds([native], 1);
    expect(states.every(Number.isFinite)).toBe(true);

    native.useStates(states.subarray(0, 13));
    expect(() => addon.stepWorlds([native], 1)).toThrow(/too short/);
    native.close();
    expect(() => native.isAwake(ids[0])).toThrow(/closed/);
  });

  test('workers simulate side by side, to the same bits', async () => {
    const program = `
      const { parentPort } = require('node:worker_threads');
      const { GenericRigidBody, RigidBodyWorld } = require(${JSON.stringify(require.resolve('tumblebone'))});
      let world, box;
      for (let i = 0; i < 200; i++) {
        world?.close();
        box = GenericRigidBody.box([0.1, 0.2, 0.3], 1).at(0, 1, 0).setAngularVelocity([1, 2, 3]);
        world = new RigidBodyWorld([box], [], 4, { engine: '${engine}' });
        world.addGroundPlane();
        for (let step = 0; step < 10; step++) world.step(0.1);
      }
      parentPort.postMessage(box.position().toArray());`;
    const results = await Promise.all(
      [1, 2, 3, 4].map(
        () =>
          new Promise((resolve, reject) =>
            new Worker(program, { eval: true }).on('message', resolve).on('error', reject),
          ),
      ),
    );
    expect(results[0][1]).toBeLessThan(0.5);
    expect(new Set(results.map(String)).size).toBe(1);
  });
});
