const { Worker } = require('node:worker_threads');
const {
  BallJoint,
  BodyShape,
  GenericRigidBody: Body,
  NativeBox3D,
  RevoluteJoint,
  RigidBodyWorld,
} = require('tumblebone');
const { STEP, describeEngines, run } = require('../support/engines');
const { everyCall, outcomeOf, outcomesOf } = require('../support/physics/every-call');

describeEngines('misuse', ({ engine, makeWorld, testWith }) => {
  const scene = () => {
    const [a, b] = [Body.sphere(0.5, 1).at(0, 1, 0).friction(0.5), Body.box([0.5, 0.5, 0.5], 1).at(0.2, 3, 0)];
    const world = makeWorld([a, b]);
    world.addGroundPlane();
    return { world, a, b };
  };

  /** The arguments, once for each place in them, however deep, with the bad value in that place. */
  const spoil = (value, bad) => {
    const isPlain = Array.isArray(value) || value.constructor === Object;
    const copyWith = (key, inner) => (Array.isArray(value) ? value.with(key, inner) : { ...value, [key]: inner });
    return Object.entries(isPlain ? value : []).flatMap(([key, inner]) =>
      [bad, ...spoil(inner, bad)].map((each) => copyWith(key, each)),
    );
  };

  test.each([Number.NaN, -Infinity, '1', null, Symbol.iterator])(
    '%p in any place of any call is refused, and changes nothing',
    async (bad) => {
      const world = makeWorld();
      const { calls } = everyCall(world);
      const hash = world.stateHash();
      const tolerated = new Set();
      for (const call of calls) {
        for (const args of spoil(call.args, bad)) {
          if (bad === null && call.method === 'moveTo' && args[1] === null) continue;
          if (call.method === 'setCollisionEnvironment' && args[0] === null) continue;
          if ((await outcomeOf({ ...call, args })) !== 'INVALID_ARGUMENT') tolerated.add(call.method);
          expect([call.method, world.stateHash()]).toEqual([call.method, hash]);
        }
      }
      // The manual has these return false, or do nothing.
      const lenient =
        'applyAngularImpulse applyForce applyImpulse applyTorque beginDrag createDrag setGravityScale step stepAsync updateDragTarget updateTarget';
      expect([...tolerated].sort()).toEqual(typeof bad === 'number' ? lenient.split(' ') : []);
    },
  );

  test('joint builders and factories refuse bad numbers', () => {
    const { a, b } = scene();
    for (const bad of [Number.NaN, Infinity, 1e300, '1', null, {}]) {
      const calls = [
        () => Body.sphere(bad, 1),
        () => Body.sphere(1, bad),
        () => Body.cylinder(1, bad),
        () => Body.hull([0, 0, bad]),
        () => Body.mesh([0, 0, 0, 0, 0, 1, 1, 0, 0], [0, 1, bad]),
        () => Body.heightField([0, 0, 0, bad], 2, 2, 1),
        () => BallJoint.between(null, bad),
        () => BallJoint.between(a, b).swingLimit(1, bad),
        () => RevoluteJoint.between(a, b).limits(true, 0, bad),
        () => RevoluteJoint.between(a, b).motor(true, 0, bad),
        () => RevoluteJoint.between(a, b).spring(true, 1, 1, bad),
        () => makeWorld([], { threads: bad }),
      ];
      for (const call of calls) expect(call).toFailWith('INVALID_ARGUMENT');
    }
    expect(() => Body.compound(Body.heightField([0, 0, 0, 0], 2, 2, 1).collisionShapes(), 1)).toFailWith(
      'INVALID_ARGUMENT',
      /static/,
    );
  });

  test('no method of a removed body, joint, collider or drag reaches those that took their places', async () => {
    const world = makeWorld();
    const { calls, body, other, platform, collider } = everyCall(world);
    for (const item of [body, other, platform, collider]) world.remove(item);
    everyCall(world);
    world.step(STEP);
    const hash = world.stateHash();
    const isStale = ({ owner, method, args }) => owner !== 'world' || (args.includes(body) && method !== 'add');
    const { returned, ...refused } = await outcomesOf(calls.filter(isStale));
    expect(world.stateHash()).toBe(hash);
    expect(refused).toEqual({
      INVALID_ARGUMENT: ['world.excludePair'],
      INVALID_STATE: [
        'body.moveTo',
        ...new Set(
          calls
            .filter(({ owner, method }) => owner === 'joint' && method.startsWith('set'))
            .map(({ method }) => `joint.${method}`),
        ),
      ].sort(),
    });
    expect(returned).toEqual(expect.arrayContaining(['body.teleport', 'world.applyImpulse', 'drag.updateTarget']));
  });

  test('a closed world answers only for its settings, its clock and its empty lists', async () => {
    const world = makeWorld();
    const { calls } = everyCall(world);
    world.close();
    const { WORLD_CLOSED, ...others } = await outcomesOf(calls.filter(({ owner }) => owner === 'world'));
    const answered =
      'bodies bodiesByTag bodyById bodyCount close closed colliderById colliders dragSettings droppedSimulationTime engine gravity gravityScale ' +
      'historyLength interpolationAlpha jointById joints lastFixedStepCount layersCollide origin physicsJoints simulationHertz solverIterations substepCount threads tick';
    expect(others).toEqual({ returned: answered.split(' ').map((name) => `world.${name}`) });
    expect(WORLD_CLOSED.length).toBeGreaterThan(50);
    const held = await outcomesOf(calls.filter(({ owner }) => owner !== 'world'));
    expect(Object.keys(held).sort()).toEqual(['INVALID_STATE', 'returned']);
  });

  test('a driver can make every call, but for a step or a restore, and the world goes on', async () => {
    const refused = [];
    for (const index of everyCall(makeWorld()).calls.keys()) {
      const world = makeWorld();
      const call = everyCall(world).calls[index];
      const outcomes = [];
      world.step(STEP, { kinematicTarget: () => (outcomes.push(outcomeOf(call)) ? { position: [9, 1.01, 0] } : null) });
      if ((await outcomes[0]) !== 'returned') refused.push(call.method);
      if (call.method === 'close') continue;
      world.step(0.1);
      expect([call.method, world.readTransforms().every(Number.isFinite)]).toEqual([call.method, true]);
      world.close();
    }
    expect(refused.sort()).toEqual(['restore', 'step', 'stepAsync', 'stepTicks', 'trim']);
  });

  test('an argument whose getter closes the world, or removes the body, does no harm', async () => {
    const outcomes = new Set();
    for (const sabotage of [(world) => world.close(), (world, body) => world.closed() || world.remove(body)]) {
      for (const [index, { args }] of everyCall(makeWorld()).calls.entries()) {
        const place = args.findIndex((each) => Array.isArray(each) && each.length === 3);
        if (place < 0) continue;
        const world = makeWorld();
        const { calls, body } = everyCall(world);
        const get = () => {
          sabotage(world, body);
          return args[place][0];
        };
        const trap = Object.defineProperty([...args[place]], 0, { get });
        outcomes.add(await outcomeOf({ ...calls[index], args: calls[index].args.with(place, trap) }));
        world.close();
      }
    }
    expect([...outcomes].sort()).toEqual(['INVALID_STATE', 'WORLD_CLOSED', 'returned']);
  });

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

  test('the bodies of a closed world can join another', () => {
    const { world, a } = scene();
    world[Symbol.dispose]();
    world.close();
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
