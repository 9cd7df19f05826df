/** The addon's own guards, for callers that go round the facade. addon-abuse.test.js throws random junk at them. */
const { BallJoint, BodyShape, GenericRigidBody: Body, NativeBox3D, SixAxisJoint, Vec3 } = require('tumblebone');
const { requireAddon } = require('../../dist/binding/load');
const { ALL_GROUPS } = require('../../dist/src/physics/collision-filter');
const records = require('../../dist/src/physics/records');
const { DEFAULT_SETTINGS } = require('../../dist/src/physics/world/settings');
const { describeEngines } = require('../support/engines');

const addon = requireAddon();
const AT_ORIGIN = [0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];
const TRIANGLE = Float32Array.of(0, 0, 0, 0, 0, 1, 1, 0, 0);
const [hull, mesh] = [new addon.Geometry(TRIANGLE), new addon.Geometry(TRIANGLE, Uint32Array.of(0, 1, 2))];

const keep = (record) => record.slice(0, 64);
const recordOf = (body) => keep(records.bodyRecord(body.definition, AT_ORIGIN, DEFAULT_SETTINGS));
const methodsOf = (type) => Object.getOwnPropertyNames(type.prototype).filter((name) => name !== 'constructor');

function detach(array) {
  structuredClone(array, { transfer: [array.buffer] });
  return array;
}

describeEngines('the addon', ({ engine }) => {
  const opened = [];
  afterEach(() => {
    for (const native of opened.splice(0)) native.close();
  });

  const open = () => {
    const engineIndex = NativeBox3D.engines().findIndex(({ name }) => name === engine);
    const native = new addon.World(engineIndex, 0, records.settingsRecord(DEFAULT_SETTINGS));
    const states = new Float32Array(13 * 4000);
    native.useStates(states);
    opened.push(native);
    return { native, states };
  };

  /** A sound call of each method. */
  const soundCalls = (native, states) => {
    const [ball, wall] = [Body.sphere(1, 1), Body.mesh(TRIANGLE, [0, 1, 2])];
    const [a, b] = [native.createBody(0, recordOf(ball)), native.createBody(0, recordOf(wall), mesh)];
    const lift = native.createBody(0, recordOf(Body.kinematic(ball.collisionShapes())));
    const jointRecord = keep(records.jointRecord(BallJoint.between(ball, wall).build().definition));
    const joint = native.createJoint(0, a, b, jointRecord);
    const sixAxes = SixAxisJoint.between(ball, wall).limits('angularX', -1, 1).spring('angularX', 9, 1).build();
    const sixAxisRecord = keep(records.jointRecord(sixAxes.definition));
    const filter = { mask: ALL_GROUPS, seesSensors: true, ticksAgo: 0, ignoredIds: [lift] };
    const [probe, place, out] = [new BodyShape.Hull(TRIANGLE), ball.frame(), new Float64Array(5)];
    const pushes = ['applyImpulse', 'applyAngularImpulse', 'applyForce', 'applyTorque'];
    const character = Float64Array.of(lift, 0.3, 1.8, 0.4, 0.9, 70, 500, 60, 10, 1, 0, 9, ...Array(19).fill(0), 1, 0);
    return [
      ['useStates', states],
      ['setSettings', keep(records.settingsRecord(DEFAULT_SETTINGS))],
      ['createBody', 0, recordOf(Body.hull(TRIANGLE, 1)), hull],
      ['createBody', 0, recordOf(wall), mesh],
      ['setAwake', a, false],
      ['setProperties', a, keep(records.propertiesRecord(ball.properties()))],
      ['setProperties', b, keep(records.propertiesRecord(wall.properties()))],
      ['setFilters', a, keep(records.filtersRecord(ball.definition, DEFAULT_SETTINGS))],
      ['setTransform', b, keep(records.transformRecord(Vec3.Y, place.rotation))],
      ['setVelocity', a, keep(records.velocityRecord(Vec3.X, Vec3.Y))],
      ['moveTo', lift, keep(records.moveRecord(Vec3.Y, place.rotation, 1))],
      ['moveBodies', Float64Array.of(1, 1, lift, 0, 1, 0, 0, 0, 0, 1)],
      ...pushes.map((name) => [name, a, keep(records.pushRecord(Vec3.X, Vec3.Y))]),
      ['applyLoad', a, keep(records.pushRecord(Vec3.X, Vec3.Y))],
      ['moveCharacters', character, 1],
      ['hasHeadroom', character, 2],
      ['takeMovedBodies', new Int32Array(4000)],
      ['createJoint', 0, a, lift, jointRecord],
      ['tuneJoint', joint, jointRecord],
      ['createJoint', 0, a, lift, sixAxisRecord],
      ['tuneJoint', native.createJoint(0, a, b, sixAxisRecord), sixAxisRecord],
      ['readJointLoad', joint, out],
      ['readMassData', a, out],
      ['setArmature', a, 0.5],
      ['readContacts', a, out],
      ['readEvents', out],
      ['castRays', Float32Array.of(0, 9, 0, 0, -1, 0, 20), new Float32Array(7), out, keep(records.raysRecord(filter))],
      ['castRay', keep(records.rayRecord(filter, Vec3.Y, Vec3.X, 5))],
      ['castShape', keep(records.castRecord(filter, probe, place, Vec3.X, 5)), hull],
      ['overlap', out, keep(records.overlapRecord(filter, probe, place)), hull],
      ['draw', 15, new Float32Array(20)],
      ['saveState', 3, new Uint8Array(9999)],
      ['restoreState', native.saveState(0, new Uint8Array(0))],
      ['isAwake', a],
      ['destroyJoint', native.createJoint(0, b, lift, jointRecord)],
      ['destroyBody', native.createBody(0, recordOf(ball))],
      ...[
        'isOpen',
        'awakeDynamicCount',
        'tick',
        'movingPairCount',
        'bodiesOnStaticsCount',
        'historyDepth',
        'hashState',
      ].map((name) => [name]),
    ];
  };

  test('every method refuses a foreign this, a closed world, and one that another thread is stepping', async () => {
    const { native, states } = open();
    const calls = soundCalls(native, states);
    expect(new Set(['close', ...calls.map(([name]) => name)])).toEqual(new Set(methodsOf(addon.World)));
    const step = addon.stepWorldsAsync([native], 1);
    for (const [name, ...args] of [...calls, ['close']]) {
      expect(() => native[name](...args)).toThrow(/being stepped/);
      for (const other of [{}, hull, Object.create(native)]) expect(() => native[name].apply(other, args)).toThrow();
    }
    for (const again of [addon.stepWorlds, addon.stepWorldsAsync])
      expect(() => again([native], 1)).toThrow(/being stepped/);
    expect(await step).toBe(false);
    // A cast answers over its record, which the calls below need again.
    const copy = (arg) => (arg instanceof Float64Array ? arg.slice() : arg);
    for (const [name, ...args] of calls) native[name](...args.map(copy));
    native.close();
    for (const [name, ...args] of calls) if (name !== 'isOpen') expect(() => native[name](...args)).toThrow(/closed/);
  });

  test('a step refuses a list with a stranger, a repeat, or a getter that closes a world', () => {
    const [{ native }, { native: other }] = [open(), open()];
    const trap = () => Object.defineProperty([other, null], 1, { get: () => other.close() ?? native });
    for (const step of [addon.stepWorlds, addon.stepWorldsAsync]) {
      expect(() => step([native, hull], 2)).toThrow(/expected a world/);
      expect(() => step([native, native], 2)).toThrow(/twice/);
      expect(() => step(trap(), 2)).toThrow(/closed/);
    }
    expect(native.tick()).toBe(0);
  });

  test('a state array that is detached, even during a step, is not written', async () => {
    const { native, states } = open();
    native.createBody(0, recordOf(Body.sphere(1, 1)));
    const step = addon.stepWorldsAsync([native], 1);
    detach(states);
    await expect(step).rejects.toThrow(/too short/);
    expect(() => addon.stepWorlds([native], 1)).toThrow(/too short/);
    expect(native.tick()).toBe(1);
  });

  test('geometry must be sound, and of the kind that its body can have', () => {
    const { native } = open();
    const makers = [
      () => new addon.Geometry(new Float32Array(0)),
      () => new addon.Geometry(TRIANGLE.subarray(1)),
      () => new addon.Geometry(TRIANGLE.with(4, Number.NaN)),
      () => new addon.Geometry(TRIANGLE, Uint32Array.of(0, 1, 3)),
      () => new addon.Geometry(TRIANGLE, [0, 1, 2]),
    ];
    for (const make of makers) expect(make).toThrow(/out of range|whole number|must be/);
    const wall = Body.mesh(TRIANGLE, [0, 1, 2]);
    const flat = new addon.Geometry(TRIANGLE, Uint32Array.of(0, 1, 1));
    for (const wrong of [hull, flat])
      expect(() => native.createBody(0, recordOf(wall), wrong)).toThrow(/expected a mesh/);
    const properties = { ...wall.properties(), mass: 1 };
    const dynamic = { definition: { ...wall.definition, type: 'dynamic', properties } };
    expect(() => native.createBody(0, recordOf(dynamic), mesh)).toThrow(/convex/);
  });
});
