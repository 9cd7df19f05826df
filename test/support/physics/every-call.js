/** A sound call of every public method of a world and of what is in it, for tests of calls at the wrong moment. */
const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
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
const { ROOT } = require('../environment');

const DECLARATIONS = join(ROOT, 'dist/src/physics');
const CLASSES = readdirSync(DECLARATIONS, { recursive: true })
  .filter((file) => file.endsWith('.d.ts'))
  .flatMap((file) => [
    ...readFileSync(join(DECLARATIONS, file), 'utf8').matchAll(/declare (?:abstract )?class (\w+)(.*?)\n}/gs),
  ]);

/** From the type declarations, so that a new method cannot be forgotten. */
function publicMethodsOf(object) {
  const type = Object.getPrototypeOf(object);
  if (type === null) return [];
  const members = CLASSES.find(([, name]) => name === type.constructor.name)?.[2] ?? '';
  const names = [...members.matchAll(/^ {4}(\w+)\(/gm)].map(([, name]) => name);
  return [...new Set([...names, ...publicMethodsOf(type)])].filter((name) => name !== 'constructor');
}

const UP = [0, 1, 0];
const PLACE = { position: [1, 2, 3] };

const same = (args, names) => Object.fromEntries(names.split(' ').map((name) => [name, args]));

function argumentsFor(world, body, other) {
  const ball = new BodyShape.Sphere(UP, 1);
  return {
    ...same(
      [1],
      'mass density friction restitution rollingResistance tag layer bodyById colliderById jointById bodiesByTag addGroundPlane step stepAsync stepTicks',
    ),
    ...same(
      [20],
      'setSimulationHertz setSubstepCount setMaxFixedStepsPerUpdate setSolverIterations setRestitutionThreshold setHitSpeed setHistoryLength',
    ),
    ...same([2], 'setThreads setBreakForce setBreakTorque setFriction setLength'),
    ...same(
      [1, 1],
      'damping filter setConstraintTuning setSpeedLimits setSleepingThresholds layersCollide setSwingLimit setLinearSpring setAngularSpring',
    ),
    ...same(
      [true],
      'continuous sensor setSleepingEnabled setContinuousCollisionEnabled setCollisionsEnabled setSelfCollisionsEnabled setContactEventsEnabled',
    ),
    ...same([true, true, true], 'lockPosition lockRotation'),
    ...same((target) => [target instanceof SixAxisJoint ? 'linearX' : true, 1, 2], 'setLimits setMotor setSpring'),
    setFree: ['angularX'],
    ...same([UP], 'at setLinearVelocity setAngularVelocity setGravity toWorldPoint toLocalPoint'),
    ...same([UP, 1], 'addPlaneCollider overlapSphere updateDragTarget updateTarget'),
    ...same([body], 'add remove awake contacts'),
    ...same([body, UP], 'applyImpulse applyAngularImpulse applyForce applyTorque beginDrag createDrag'),
    gravityScale: (target) => (target === world ? [body] : [1]),
    teleport: [UP, [0, 0, 0, 1]],
    moveTo: [UP, [0, 0, 0, 1], 1],
    trim: [ball, 1, 1],
    setGravityScale: [body, 1],
    setAwake: [body, true],
    excludePair: [body, other],
    setLayersCollide: [1, 2, false],
    setDragSettings: [{ biasRate: 1 }],
    setCollisionEnvironment: [{ update() {} }],
    addEnvironmentMesh: [1, 1],
    addStaticBoxCollider: [UP, [1, 2, 1], 1, 1],
    addMeshCollider: [[0, 0, 0, 0, 0, 1, 1, 0, 0], [0, 1, 2], 1, 1],
    addStaticCollider: [ball, 1, 1],
    readMovedTransforms: [new Float32Array(700), new Float64Array(100)],
    raycast: [UP, UP, 1, { mask: 1, ticksAgo: 0 }],
    raycastBatch: [Float32Array.of(0, 0, 0, 0, 1, 0, 1), new Float32Array(7)],
    sphereCast: [UP, 1, UP, 1],
    shapeCast: [ball, PLACE, UP, 1],
    overlapShape: [ball, PLACE],
    restore: [world.snapshot()],
  };
}

/** Fills the world. Each call is { owner, method, target, args }. */
function everyCall(world) {
  const [body, other] = [Body.sphere(0.5, 1).at(0, 1, 0).friction(0.5), Body.box([0.5, 0.5, 0.5], 1).at(0.2, 3, 0)];
  const platform = Body.kinematic([new BodyShape.Box([1, 0.1, 1])]).at(9, 1, 0);
  const joints = [BallJoint, RevoluteJoint, PrismaticJoint, DistanceJoint, WeldJoint, SixAxisJoint].map((type) =>
    type.between(body, other).build(),
  );
  for (const item of [body, other, platform, ...joints]) world.add(item);
  const [collider, drag] = [world.addGroundPlane(), world.createDrag(body, UP)];
  world.setContactEventsEnabled(true);
  world.beginDrag(other, other.position());
  const table = argumentsFor(world, body, other);
  const targets = [
    ['world', world],
    ['body', body],
    ['collider', collider],
    ['drag', drag],
    ...joints.map((joint) => ['joint', joint]),
  ];
  const calls = targets.flatMap(([owner, target]) =>
    publicMethodsOf(target).map((method) => {
      const args = table[method] ?? [];
      return {
        owner,
        method,
        target: method === 'moveTo' ? platform : target,
        args: Array.isArray(args) ? args : args(target),
      };
    }),
  );
  return { calls, body, other, platform, collider };
}

/** The code of the TumbleboneError that it throws or rejects with, or else 'returned'. Other errors go on up. */
async function outcomeOf({ target, method, args }) {
  try {
    const result = target[method](...args);
    if (method === 'stepAsync') await result;
    return 'returned';
  } catch (error) {
    if (error.name === 'TumbleboneError') return error.code;
    throw error;
  }
}

/** The calls with each outcome, as sorted names. Each is made before any is awaited. */
async function outcomesOf(calls) {
  const outcomes = await Promise.all(calls.map(outcomeOf));
  const names = (outcome) =>
    calls.filter((_, i) => outcomes[i] === outcome).map(({ owner, method }) => `${owner}.${method}`);
  return Object.fromEntries([...new Set(outcomes)].map((outcome) => [outcome, [...new Set(names(outcome))].sort()]));
}

module.exports = { everyCall, outcomeOf, outcomesOf };
