// abuse-addon.js ENGINE SEED ROUNDS. Calls the addon directly, spoiling about half of the calls, and prints how often
// each entry point accepted and refused. The records are laid out as in src/physics/records.ts.
const { requireAddon } = require('../../../dist/binding/load');
const { Random } = require('../../../dist/src/base/random');

const addon = requireAddon();

let random;
const between = (low, high) => random.between(low, high);
const below = (count) => Math.floor(between(0, count));
const pick = (list) => list[below(list.length)];
const several = (count, make) => Array.from({ length: count }, make);
const record = (...parts) => Float64Array.from(parts.flat(Infinity));

const flag = () => below(2);
const vector = (size = 2) => several(3, () => between(-size, size));
const rotation = () =>
  pick([
    [0, 0, 0, 1],
    [1, 0, 0, 0],
    [0.5, -0.5, 0.5, 0.5],
    [0, 0.6, 0, 0.8],
  ]);
const transform = () => [vector(), rotation()];
const filter = () => [below(3), 2 ** 32 - 1 - flag(), 2 ** 32 - 1, 0];
const spring = () => [flag(), between(0, 9), between(0, 1)];
const properties = () => [between(1, 9), 0.5, between(0, 1), 0.1, 0, 0, 1, 0, flag(), Number(below(6) === 0)];
const settings = () => record([0, -10, 0], 60, 4, 60, 2, 100, 100, 1, 0.05, 0, 1, 1, 1, 1, 3, 1 + flag());
const queryFilter = () => [2 ** 32 - 1, 2 ** 32 - 1, flag(), flag(), 0];
const points = (count) => Float32Array.from(several(count, () => vector(1)).flat());
const triangles = () => Uint32Array.from(several(12, () => below(6)));

/** The first four are convex. */
const shape = (kinds) =>
  [
    () => ({ numbers: [0, vector(0.5), 0.5], geometries: [] }),
    () => ({ numbers: [1, vector(0.5), vector(0.5), 0.3], geometries: [] }),
    () => ({ numbers: [2, transform(), 0.3, 0.4, 0.5], geometries: [] }),
    () => ({ numbers: [4], geometries: [new addon.Geometry(points(1 + below(20)))] }),
    () => ({ numbers: [3, [0, 1, 0], -2], geometries: [] }),
    () => ({ numbers: [5], geometries: [new addon.Geometry(points(6), triangles())] }),
  ][below(kinds)]();

function bodyArguments() {
  const type = pick([0, 1, 2, 2, 2]);
  const shapes = several(below(3) + Number(type === 2), () => shape(type === 0 ? 6 : 4));
  const parts = shapes.map(({ numbers }) => [numbers, filter(), 0]);
  const body = record(type, transform(), vector(type), vector(type), properties(), shapes.length, parts);
  return [0, body, ...shapes.flatMap(({ geometries }) => geometries)];
}

const coordinateTuning = () => [flag(), 0, 1, flag(), 1, 9, spring(), 0.5, rotation(), spring(), flag(), 1, 2, 0];
const axisTuning = () => [pick([-3, 0, 1]), pick([0, 2]), pick([0, 50, 1e12]), pick([0, 1]), 0.5];

function jointRecord() {
  const type = below(7);
  const tuning = type === 6 ? several(6, axisTuning) : coordinateTuning();
  return record(type, transform(), transform(), flag(), tuning, pick([0, 99]), 0);
}

function queryArguments(...rest) {
  const { numbers, geometries } = shape(4);
  return [record(queryFilter(), numbers, transform(), rest), ...geometries];
}

const clothRecord = () =>
  record(below(4), 5, 4, 1, 2, 0.3, 0.5, 0.1, 1, 0.6, 0.02, pick([-1, 0]), 0, pick([-1, 1]), transform());
const clothVectors = () => new Float32Array(3 * 5 * 4);
const CLOTH_STATE_SIZE = 4 * (353 + 6 * 5 * 4);

/** As in src/gameplay/character/fields.ts. */
function characterRecord(bodies) {
  const build = [0.3, 1.8, 0.4, 0.9, 70, 500, 60, 10, 1];
  const ground = [below(3), pick([0, ...bodies]), vector(), [0, 1, 0]];
  return record(
    pick(bodies),
    build,
    vector(9).slice(1),
    flag(),
    several(4, () => vector()),
    ground,
  );
}

const doubles = () => new Float64Array(pick([0, 7, 500]));
const floats = () => new Float32Array(pick([7, 500]));

/** Arguments that are sound, or nearly always so. The lists of ids keep those that have been destroyed. */
const soundArguments = ({ engine, world, bodies, joints, saved, savedCloth }) => ({
  World: () => [engine, 0, settings()],
  Geometry: () => pick([[points(9)], [points(6), triangles()]]),
  hash: () => [saved],
  stepWorlds: () => [[world], 1],
  stepWorldsAsync: () => [[world], 1],
  useStates: () => [new Float32Array(13 * 256)],
  setSettings: () => [settings()],
  createBody: bodyArguments,
  destroyBody: () => [pick(bodies)],
  isAwake: () => [pick(bodies)],
  setAwake: () => [pick(bodies), flag() === 1],
  setProperties: () => [pick(bodies), record(properties())],
  setFilters: () => [pick(bodies), record(several(3, filter))],
  setTransform: () => [pick(bodies), record(transform())],
  setVelocity: () => [pick(bodies), record(vector(), vector())],
  moveTo: () => [pick(bodies), record(transform(), 0.1)],
  applyImpulse: () => [pick(bodies), record(vector(), flag(), vector())],
  applyLoad: () => [pick(bodies), record(vector(), vector())],
  applyForce: () => [pick(bodies), record(vector(), flag(), vector())],
  applyAngularImpulse: () => [pick(bodies), record(vector())],
  applyTorque: () => [pick(bodies), record(vector())],
  takeMovedBodies: () => [new Int32Array(256)],
  moveBodies: () => [record(0.1, 1, pick(bodies), transform())],
  createJoint: () => [0, pick(bodies), pick(bodies), jointRecord()],
  destroyJoint: () => [pick(joints)],
  tuneJoint: () => [pick(joints), jointRecord()],
  readMassData: () => [pick(bodies), doubles()],
  setArmature: () => [pick(bodies), pick([0, 0.5, 1e12])],
  readJointLoad: () => [pick(joints), doubles()],
  readContacts: () => [pick(bodies), doubles()],
  readEvents: () => [doubles()],
  castRays: () => [
    Float32Array.from([...vector(), ...vector(), 9]),
    floats(),
    pick([null, doubles()]),
    record(queryFilter()),
  ],
  castRay: () => [record(queryFilter(), vector(), vector(), 9)],
  castShape: () => queryArguments([0, -1, 0], 9),
  overlap: () => [doubles(), ...queryArguments()],
  draw: () => [below(16), floats()],
  moveCharacters: () => [characterRecord(bodies), 1],
  hasHeadroom: () => [characterRecord(bodies), between(0, 5)],
  saveState: () => [below(9), new Uint8Array(below(9))],
  restoreState: () => [saved],
  Cloth: () => [below(addon.simdLevels().length), clothRecord()],
  'cloth.setPin': () => [record(transform(), pick([-1, 4]))],
  'cloth.setCapsule': () => [record(below(24), vector(), vector(), 0.3)],
  'cloth.push': () => [record(vector(), 2, vector())],
  'cloth.step': () => [world, record(queryFilter()), record(60, 1, [0, -10, 0], vector(), 0.5, 1)],
  'cloth.readPositions': () => [clothVectors()],
  'cloth.readNormals': () => [clothVectors()],
  'cloth.saveState': () => [new Uint8Array(CLOTH_STATE_SIZE)],
  'cloth.acceptsState': () => [savedCloth],
  'cloth.restoreState': () => [savedCloth],
});

// The ends of every range, and what lies just past them.
const EDGES = [0, -0, 1, -1, 2, 0.5, 1e-7, 1e-4, 1e-3, Math.PI, 50, 63, 1000, 1025, 1e5, -1e5, 1e6, -1e6, 1e12, -1e12];
const WILD = [2 ** 20, 2 ** 31, 2 ** 32, 2 ** 53, 5e-324, 1e38, 1e300, Infinity, -Infinity, Number.NaN];
const number = () => pick(pick([EDGES, EDGES, WILD]));

function detach(array) {
  structuredClone(array.buffer, { transfer: [array.buffer] });
  return array;
}

const throwing = () => {
  throw new Error('from a getter');
};

const junk = ({ world, bodies }) =>
  pick([
    number,
    number,
    () => pick([undefined, null, true, '1', 1n, Symbol.iterator, {}, [], throwing, { valueOf: throwing }]),
    () => pick(bodies) + pick([1, 2 ** 20]),
    () =>
      pick([world, [world, world], [world, null], Object.create(world), new Proxy(world, {}), addon.World.prototype]),
    () => Object.defineProperty([null], 0, { get: pick([throwing, () => (below(9) === 0 && world.close()) || world]) }),
    () => new (pick([Float64Array, Float32Array, Int32Array, Uint32Array, Uint8Array]))(below(40)).fill(number()),
    () => new (pick([Float64Array, Float32Array, Uint8Array]))(new SharedArrayBuffer(256)),
    () => detach(new (pick([Float64Array, Float32Array, Uint8Array]))(64)),
    () => pick([new DataView(new ArrayBuffer(64)), new ArrayBuffer(64)]),
    () => new addon.Geometry(points(6), pick([undefined, triangles(), new Uint32Array(3)])),
  ])();

function spoilArray(array) {
  if (below(8) === 0) return array.slice(0, below(array.length));
  const copy = Uint8Array.prototype.slice.call(array);
  // Saved state is made of words, which are floats or whole numbers.
  const view =
    array instanceof Uint8Array ? new (pick([Float32Array, Int32Array]))(copy.buffer, 0, copy.length >> 2) : copy;
  for (let count = 1 + below(3); count > 0; count--) view[below(view.length)] = number();
  return copy;
}

function spoil(args, stage) {
  const at = below(args.length);
  if (below(10) === 0) return args.slice(0, at);
  return args.with(at, ArrayBuffer.isView(args[at]) && below(5) > 0 ? spoilArray(args[at]) : junk(stage));
}

const methodsOf = (type) => Object.getOwnPropertyNames(type.prototype).filter((name) => name !== 'constructor');
const ENTRY_POINTS = [
  ...Object.getOwnPropertyNames(addon),
  ...methodsOf(addon.World),
  ...methodsOf(addon.Geometry),
  ...methodsOf(addon.Cloth).map((name) => `cloth.${name}`),
];
const OFTEN = ['createBody', 'createJoint', 'stepWorlds', 'stepWorlds', 'saveState', 'restoreState', 'restoreState'];
const tally = Object.fromEntries(ENTRY_POINTS.map((name) => [name, { accepted: 0, refused: 0 }]));

function invoke(name, args, stage) {
  if (name === 'World') return new addon.World(...args).close();
  if (name === 'Geometry') return new addon.Geometry(...args);
  if (name === 'Cloth') return new addon.Cloth(...args).close();
  if (name.startsWith('cloth.')) {
    return stage.cloth[name.slice('cloth.'.length)].apply(below(20) === 0 ? junk(stage) : stage.cloth, args);
  }
  if (Object.hasOwn(addon, name)) return addon[name](...args);
  const receiver = name in stage.world ? stage.world : new addon.Geometry(points(4));
  return receiver[name].apply(below(20) === 0 ? junk(stage) : receiver, args);
}

function callOnce(stage) {
  const name = pick(pick([OFTEN, ENTRY_POINTS]));
  // A closed world refuses nearly everything, so it must not be closed early too often. One that is stepping stays open.
  const staysOpen = name === 'close' && stage.steps.length > 0;
  if (name.endsWith('close') && !staysOpen && below(10) > 0) return;
  const sound = soundArguments(stage)[name]?.() ?? [];
  const args = flag() === 1 ? spoil(sound.length > 0 ? sound : [0], stage) : sound;
  try {
    const result = invoke(name, args, stage);
    tally[name][typeof result === 'string' ? 'refused' : 'accepted']++;
    if (name === 'createBody') stage.bodies.push(result);
    if (name === 'createJoint') stage.joints.push(result);
    if (name === 'saveState') stage.saved = result.subarray(args[0]);
    if (name === 'cloth.saveState') stage.savedCloth = args[0];
    if (name === 'stepWorldsAsync') stage.steps.push(result);
    if (name === 'useStates') stage.states = args[0];
  } catch {
    tally[name].refused++;
  }
}

/** `source.between` makes every choice. The round ends early if `source.isSpent`, as a fuzzer's bytes may be. */
async function playRound(engine, source) {
  random = source;
  const world = new addon.World(engine, below(addon.simdLevels().length), settings());
  const stage = {
    engine,
    world,
    bodies: [],
    joints: [],
    saved: new Uint8Array(8),
    cloth: new addon.Cloth(below(addon.simdLevels().length), clothRecord()),
    savedCloth: new Uint8Array(CLOTH_STATE_SIZE),
    steps: [],
    states: new Float32Array(13 * 256),
  };
  world.useStates(stage.states);
  for (let count = 0; count < 300 && !source.isSpent; count++) {
    callOnce(stage);
    if (stage.steps.length === 0) continue;
    // While another thread steps, meddle with the world and sometimes take its array away.
    callOnce(stage);
    if (below(20) === 0 && stage.states.length > 0 && stage.states.buffer instanceof ArrayBuffer) detach(stage.states);
    await Promise.allSettled(stage.steps.splice(0));
  }
  world.close();
}

async function main(engineName, seed, rounds) {
  const engine = addon.engines().findIndex(({ name }) => name === engineName);
  for (let round = 0; round < Number(rounds); round++) await playRound(engine, new Random(Number(seed), round));
  console.log(JSON.stringify(tally));
}

if (require.main === module) main(...process.argv.slice(2));

module.exports = { playRound };
