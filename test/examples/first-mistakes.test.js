// Slips in the first calls that the guides teach.
const {
  autoProfile,
  bakeFalls,
  loadModel,
  loadModelProfile,
  loadMotion,
  parseProfile,
  parseStateMachines,
  RigidBodyWorld,
  retargetClip,
  State,
  StateMachineDefinition,
  TakeMaker,
} = require('tumblebone');
const { CREATURES, makeCreature } = require('../support/figures/creatures');
const { loadMannequin, mannequinBytes } = require('../support/mannequins');

const LAYER = { id: 'legs', states: [new State('idle')] };

test.each([
  ['hertz', async () => RigidBodyWorld.create({ herz: 60 })],
  ['historyLength', async () => new RigidBodyWorld({ historyLenght: 30 })],
  ['animations', async () => loadModel(await mannequinBytes(), { animation: false })],
  ['count', async () => bakeFalls(await loadMannequin(), { cuont: 2 })],
  ['meshes', async () => new RigidBodyWorld().snapshot({ meshs: false })],
  ['maxBytes', async () => new RigidBodyWorld().restore(new RigidBodyWorld().snapshot(), { maxByte: 1 })],
  ['bounds', async () => new RigidBodyWorld().debugLines({ bound: true })],
  ['height', async () => autoProfile(await loadMannequin(), { hieght: 2 })],
  ['height', async () => parseProfile({}, await loadMannequin(), { hieght: 2 })],
  ['resourceFolder', async () => loadModelProfile(await loadMannequin(), { resourcesFolder: 'assets' })],
  ['clip', async () => retargetClip(await loadMannequin(), await loadMannequin(), 'copy', { clips: 'walk' })],
  ['guards', async () => parseStateMachines({ state_machines: [] }, { gaurds: {} })],
  ['name', async () => loadMotion(await loadMannequin(), 'dance.vmd', { nmae: 'dance' })],
  ['variables', async () => new StateMachineDefinition({ layers: [LAYER], variable: [] })],
  ['weight', async () => new StateMachineDefinition({ layers: [{ ...LAYER, wieght: 1 }] })],
  [
    'whenComplete',
    async () =>
      new StateMachineDefinition({
        layers: [{ ...LAYER, transitions: [{ from: 'idle', to: 'idle', whenCompleted: true }] }],
      }),
  ],
])('a misspelt %s is refused, and named', async (meant, call) => {
  await expect(call()).rejects.toThrow(`did you mean "${meant}"?`);
});

test('a snapshot that went through JSON is refused in a short message', () => {
  const world = RigidBodyWorld.create();
  expect(() => world.restore(JSON.parse(JSON.stringify(world.snapshot())))).toThrow(/^bytes must be .{0,240}$/);
});

test('a blow to a part that the figure lacks lists the parts that it has', () => {
  const { model } = makeCreature(CREATURES['pair of legs']);
  expect(() => new TakeMaker(model, { blow: { parts: ['chest'] } })).toThrow(
    /its parts are pelvis, l_thigh, l_shin, r_thigh, r_shin$/,
  );
});
