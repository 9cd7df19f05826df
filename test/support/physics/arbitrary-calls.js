// Calls on the whole physics API, as plain data. One names its body or joint by a place in the world's lists, so it
// means the same in a restored world.
const fc = require('fast-check');
const {
  BallJoint,
  BodyShape,
  DistanceJoint,
  GenericRigidBody: Body,
  PrismaticJoint,
  RevoluteJoint,
  SixAxisJoint,
  WeldJoint,
} = require('tumblebone');
const { arbitraryValues, evenly, weighted } = require('./arbitrary-values');

const JOINTS = { BallJoint, DistanceJoint, PrismaticJoint, RevoluteJoint, SixAxisJoint, WeldJoint };

/** Gives [name, ...arguments], for one of a table's names. */
const oneOf = (table) => fc.oneof(...Object.entries(table).map(([name, args]) => fc.tuple(fc.constant(name), ...args)));
const few = (each, most) => fc.array(each, { maxLength: most });
const send = (target, [name, ...args]) => target[name](...args);
const makeShape = ([name, ...args]) => new BodyShape[name](...args);

const place = fc.noBias(fc.nat(99));
const pick = (list, index) => list[index % list.length];
const allJoints = (world) => [...world.joints(), ...world.physicsJoints()];
// With no body to name, a call gets a stranger, which the world must refuse.
const bodyAt = (world, index) => pick(world.bodies(), index) ?? Body.sphere(1, 1);

function shapeTables(v) {
  const convex = {
    Sphere: [v.offset, v.size],
    Capsule: [v.offset, v.offset, v.size],
    Box: [v.offset, v.rotation, v.sizes],
    Cylinder: [v.offset, v.rotation, v.size, v.size],
    Hull: [fc.array(v.offset, { minLength: 1, maxLength: 12 })],
  };
  const exactly = (count, each) => fc.array(each, { minLength: count, maxLength: count });
  const terrain = {
    Mesh: [exactly(6, v.vector(3, 1e5)), exactly(12, fc.noBias(fc.nat(5)))],
    HeightField: [exactly(16, v.signed(0.4, 1e5)), fc.constant(4), fc.constant(4), v.amount(3, 3e4), v.position],
  };
  return { convex: oneOf(convex), anyShape: oneOf({ ...convex, ...terrain }), terrain: oneOf(terrain) };
}

const surfaceSetters = (v) => ({
  friction: [v.coefficient],
  restitution: [v.share],
  layer: [v.layer],
  tag: [v.whole(0, 3)],
});

const bodySetters = (v) => ({
  ...surfaceSetters(v),
  mass: [v.mass],
  density: [v.mass],
  rollingResistance: [v.amount(0.1, 1e6)],
  gravityScale: [v.signed(2, 1e6)],
  damping: [v.coefficient, v.coefficient],
  lockPosition: [v.flag, v.flag, v.flag],
  lockRotation: [v.flag, v.flag, v.flag],
  continuous: [v.mostlyOn],
  sensor: [v.flag],
  filter: [v.layer, v.mask],
  at: [v.position],
  teleport: [v.position, v.rotation],
  setLinearVelocity: [v.velocity],
  setAngularVelocity: [v.velocity],
  moveTo: [v.position, v.rotation, v.amount(0.5, 1e6)],
});

const worldSetters = (v) => ({
  setGravity: [v.vector(10, 1e6)],
  setSimulationHertz: [v.whole(10, 240, 1000)],
  setSubstepCount: [v.whole(1, 6, 50)],
  setMaxFixedStepsPerUpdate: [v.whole(1, 30)],
  setSolverIterations: [v.whole(1, 128)],
  setConstraintTuning: [v.amount(120, 1e6), v.amount(3, 1e6)],
  setSpeedLimits: [v.amount(200, 1e6), v.amount(100, 1e6)],
  setRestitutionThreshold: [v.coefficient],
  setSleepingThresholds: [v.coefficient, v.coefficient],
  setSleepingEnabled: [v.mostlyOn],
  setContinuousCollisionEnabled: [v.mostlyOn],
  setCollisionsEnabled: [v.mostlyOn],
  setSelfCollisionsEnabled: [v.mostlyOn],
  setLayersCollide: [v.layer, v.layer, v.flag],
  setContactEventsEnabled: [v.mostlyOn],
  setHitSpeed: [v.coefficient],
  setHistoryLength: [v.whole(0, 8, 1024)],
  setThreads: [v.whole(1, 3)],
  setDragSettings: [fc.record({ biasRate: v.amount(20, 1e6) }, { noNullPrototype: true })],
  wake: [],
});

/** For each kind of joint, what its builder and the joint itself can be told. */
function jointTables(v) {
  const effort = v.amount(100, 1e12);
  const stiffness = [v.amount(10, 1e6), v.coefficient];
  const spring = [v.mostlyOn, ...stiffness];
  const motor = [v.mostlyOn, v.signed(5, 1e6), effort];
  const [swing, angle, distance] = [v.amount(Math.PI, Math.PI), v.signed(3.1, 3.1), v.signed(2, 1e5)];
  const range = (each) => fc.tuple(each, each).map(([a, b]) => (a > b ? [b, a] : [a, b]));
  const along = (coordinate) => ({
    limits: [range(coordinate)],
    motor,
    spring: [...spring, coordinate],
  });
  const axis = fc.constantFrom('linearX', 'linearY', 'linearZ', 'angularX', 'angularY', 'angularZ');
  const tunings = {
    BallJoint: {
      swingLimit: [swing, swing],
      limits: [range(angle)],
      spring: [...spring, v.rotation],
      linearSpring: stiffness,
      friction: [effort],
    },
    RevoluteJoint: { ...along(angle), friction: [effort] },
    PrismaticJoint: along(distance),
    DistanceJoint: { ...along(v.amount(2, 1e5)), length: [v.amount(2, 1e5)] },
    SixAxisJoint: { limits: [axis, angle, angle], free: [axis], spring: [axis, effort, effort, angle] },
    WeldJoint: { spring, linearSpring: stiffness, angularSpring: stiffness },
  };
  const breaking = { breakForce: [v.amount(500, 1e12)], breakTorque: [v.amount(500, 1e12)] };
  const frame = fc.record({ position: v.offset, rotation: v.rotation }, { noNullPrototype: true });
  const framing = { anchor: [v.position], localFrames: [frame, frame], collideConnected: [v.flag] };
  const axes = { BallJoint: 'twistAxis', RevoluteJoint: 'hingeAxis', PrismaticJoint: 'slideAxis' };
  return Object.entries(tunings).map(([kind, tuning]) => ({
    kind,
    build: oneOf({ ...tuning, ...breaking, ...framing, ...(axes[kind] && { [axes[kind]]: [v.direction] }) }),
    tune: oneOf({ ...tuning, ...breaking }),
  }));
}

function tellBuilder(builder, [name, ...args]) {
  if (name !== 'limits' || args.length > 1) return builder[name](...args);
  return builder.twistLimits ? builder.twistLimits(...args[0]) : builder.limits(true, ...args[0]);
}

function tellJoint(joint, [name, ...args]) {
  if (name === 'limits' && args.length === 1) return joint.setLimits(true, ...args[0]);
  return joint[`set${name[0].toUpperCase()}${name.slice(1)}`](...args);
}

function contactEventsOf(world) {
  try {
    return world.contactEvents();
  } catch (error) {
    if (error.code === 'INVALID_STATE') return [];
    throw error;
  }
}

/** Each takes a stage, `{ world, saved }`, and makes one call that may change the world. */
const CHANGES = {
  addBody({ world }, type, shapes, mass, position, setters) {
    const parts = shapes.map(makeShape);
    const body = type === 'kinematic' ? Body.kinematic(parts) : Body.compound(parts, type === 'static' ? 0 : mass);
    for (const setter of setters) send(body, setter);
    return world.add(body.at(position));
  },
  addTerrain: ({ world }, shape) => world.addStaticCollider(makeShape(shape)),
  tellCells: ({ world }, call) => world.environmentMeshes().length > 0 && send(world.environmentMeshes().at(-1), call),
  tellWorld: ({ world }, call) => send(world, call),
  tellBody: ({ world }, index, call) => send(bodyAt(world, index), call),
  tellCollider: ({ world }, index, call) => world.colliders().length > 0 && send(pick(world.colliders(), index), call),
  tellWorldOfBody: ({ world }, index, [name, ...args]) => world[name](bodyAt(world, index), ...args),
  excludePair: ({ world }, a, b) => world.excludePair(bodyAt(world, a), bodyAt(world, b)),
  addJoint({ world }, kind, a, b, calls) {
    const choices = [null, ...world.bodies()];
    const [first] = choices.splice(a % choices.length, 1);
    const ends = [first, pick(choices, b)];
    return world.add(calls.reduce(tellBuilder, JOINTS[kind].between(...ends)).build());
  },
  tuneJoint({ world }, kind, index, call) {
    const joints = allJoints(world).filter((joint) => joint instanceof JOINTS[kind]);
    return joints.length > 0 && tellJoint(pick(joints, index), call);
  },
  remove({ world }, index) {
    return world.remove(
      pick([...world.bodies(), ...world.colliders(), ...allJoints(world)], index) ?? bodyAt(world, 0),
    );
  },
  rejoin({ world }, index) {
    const body = bodyAt(world, index);
    // One that has flown out of range could not come back.
    return body.position().length() < 1e5 && world.remove(body) && world.add(body);
  },
  tellDrag: ({ world }, index, call) => world.drags().length > 0 && send(pick(world.drags(), index), call),
  step({ world }, seconds, target) {
    world.step(seconds, { kinematicTarget: () => target && { position: target } });
    const events = [...contactEventsOf(world), ...world.sensorEvents(), ...world.jointBreakEvents()];
    // A parting can name a body that has left and rejoined, for which a restored world has a stand-in with no id.
    return events.map((event) => (['end', 'leave'].includes(event.type) ? [event.type, event.tick] : event));
  },
  /** Long enough for bodies to fall asleep. */
  wait({ world }) {
    for (let count = 0; count < 6; count++) world.step(Math.min(0.1, 12 / world.simulationHertz()));
  },
  save(stage) {
    stage.saved = stage.world.snapshot();
  },
  rollBack: ({ world, saved }, isCopy) => saved !== undefined && world.restore(isCopy ? saved.slice() : saved),
};

/** These must change nothing. */
const READINGS = {
  query: ({ world }, call, options) => send(world, [...call, options]),
  queryShape: ({ world }, [name, shape, ...rest], options) => world[name](makeShape(shape), ...rest, options),
  queryThePast({ world }, call, share) {
    send(world, [...call, { ticksAgo: Math.round(share * world.historyDepth()) }]);
  },
  castRays({ world }, rays) {
    const hits = new Float32Array(7 * rays.length);
    world.raycastBatch(Float32Array.from(rays.flat()), hits);
    return [...hits];
  },
  contacts: ({ world }, index) => [
    world.contacts(bodyAt(world, index)),
    world.selfContactCount(),
    world.staticContactBodyCount(),
  ],
  loads: ({ world }) => allJoints(world).map((joint) => [joint.gap(), joint.load()]),
  sleep: ({ world }) => [world.sleeping(), world.bodies().map((body) => world.awake(body))],
  draw({ world }) {
    world.debugLines({ shapes: true, bounds: true, joints: true, contacts: true });
  },
  readMoved({ world }) {
    world.readMovedTransforms(new Float32Array(7 * world.bodyCount()), new Float64Array(world.bodyCount()));
  },
};

/** Every call, as [weight, arbitrary of [name, ...arguments], name]. */
function callTable(extremes) {
  const v = arbitraryValues(extremes);
  const { convex, anyShape, terrain } = shapeTables(v);
  const call = (weight, name, ...args) => [weight, fc.tuple(fc.constant(name), ...args), name];
  const shapes = (each) => fc.oneof(fc.tuple(each), fc.tuple(each), fc.array(each, { minLength: 2, maxLength: 3 }));
  const { moveTo, mass, density, lockPosition, lockRotation, setLinearVelocity, setAngularVelocity, ...forAnyBody } =
    bodySetters(v);
  const addBody = (weight, type, shape, setters) =>
    call(weight, 'addBody', fc.constant(type), shapes(shape), v.mass, v.position, few(oneOf(setters), 3));

  const reach = v.amount(10, 1e30);
  const frame = fc.record({ position: v.position, rotation: v.rotation }, { noNullPrototype: true });
  const options = fc.record({ mask: v.mask, sensors: v.flag }, { requiredKeys: [], noNullPrototype: true });
  const query = oneOf({
    raycast: [v.position, v.direction, reach],
    sphereCast: [v.position, v.size, v.direction, reach],
    overlapSphere: [v.position, v.size],
  });
  const cell = fc.tuple(v.whole(-1, 0, 1e5), v.whole(-2, 0), v.whole(-1, 0));
  const slab = fc.tuple(fc.constant(0), fc.constant(0), fc.constant(0), v.size, v.size, v.size);
  const drag = [v.position, v.amount(0.1, 1e6)];

  return [
    addBody(14, 'dynamic', convex, {
      ...forAnyBody,
      lockPosition,
      lockRotation,
      setLinearVelocity,
      setAngularVelocity,
    }),
    addBody(2, 'kinematic', convex, { ...forAnyBody, setLinearVelocity, setAngularVelocity }),
    addBody(1, 'static', anyShape, forAnyBody),
    call(2, 'addTerrain', terrain),
    call(1, 'tellWorld', oneOf({ addEnvironmentMesh: [v.coefficient, v.share] })),
    call(4, 'tellCells', oneOf({ putCell: [cell, few(slab, 2)] })),
    call(1, 'tellCells', oneOf({ removeCell: [cell], clear: [], close: [] })),
    call(
      1,
      'tellWorld',
      oneOf({
        addPlaneCollider: [v.direction, v.signed(3, 1e5), v.coefficient, v.share],
        addStaticBoxCollider: [v.vector(0.1, 1e5), v.sizes],
      }),
    ),
    call(8, 'tellWorld', oneOf(worldSetters(v))),
    call(12, 'tellBody', place, oneOf(bodySetters(v))),
    call(1, 'tellCollider', place, oneOf(surfaceSetters(v))),
    call(
      8,
      'tellWorldOfBody',
      place,
      oneOf({
        applyImpulse: [v.push, v.position],
        applyForce: [v.push, v.position],
        applyAngularImpulse: [v.push],
        applyTorque: [v.push],
        setGravityScale: [v.signed(2, 1e6)],
        setAwake: [v.flag],
        beginDrag: [v.position],
        createDrag: [v.position],
      }),
    ),
    call(1, 'tellWorld', oneOf({ updateDragTarget: drag, endDrag: [] })),
    call(1, 'tellDrag', place, oneOf({ updateTarget: drag, end: [] })),
    call(1, 'excludePair', place, place),
    ...jointTables(v).flatMap(({ kind, build, tune }) => [
      call(2, 'addJoint', fc.constant(kind), place, place, few(build, 4)),
      call(1, 'tuneJoint', fc.constant(kind), place, tune),
    ]),
    call(5, 'remove', place),
    call(1, 'rejoin', place),
    call(
      22,
      'step',
      v.amount(0.1, 1e6),
      weighted([2, fc.constant(null)], [1, fc.tuple(...Array(3).fill(evenly(-1, 1)))]),
    ),
    call(2, 'wait'),
    call(3, 'save'),
    call(2, 'rollBack', fc.boolean()),
    call(3, 'query', query, options),
    call(
      2,
      'queryShape',
      oneOf({ shapeCast: [convex, frame, v.direction, reach], overlapShape: [convex, frame] }),
      options,
    ),
    call(1, 'queryThePast', query, evenly(0, 1)),
    call(1, 'castRays', few(fc.tuple(...Array(6).fill(evenly(-2, 2)), evenly(0, 9)), 5)),
    call(3, 'contacts', place),
    ...['loads', 'sleep', 'draw', 'readMoved'].map((name) => call(1, name)),
  ];
}

/** Calls for `perform`, of which the first set a scene. About `extremes` arguments in a hundred are extreme. */
function arbitrarySequence(extremes) {
  const table = callTable(extremes);
  // A failure shrinks by dropping calls, since shrinking their arguments too would take many minutes.
  const upTo = (maxLength, rows) => fc.array(fc.noShrink(weighted(...rows)), { maxLength, size: 'max' });
  const named = (wanted) => table.filter(([, , name]) => name === wanted);
  const parts = [
    upTo(2, named('addTerrain')),
    upTo(20, named('addBody')),
    upTo(8, named('addJoint')),
    upTo(100, table),
  ];
  return fc.noBias(fc.tuple(...parts)).map((calls) => calls.flat());
}

const isAlwaysSound = ([name]) =>
  ['rejoin', 'wait', 'save', 'rollBack', 'contacts', 'loads', 'sleep', 'draw', 'readMoved'].includes(name);
const isReading = ([name]) => name in READINGS;
const perform = (stage, [name, ...args]) => (CHANGES[name] ?? READINGS[name])(stage, ...args);

module.exports = { arbitrarySequence, isAlwaysSound, isReading, perform };
