// Slips in the first calls that the guides teach.
const { bakeFalls, loadModel, RigidBodyWorld } = require('tumblebone');
const { loadMannequin, mannequinBytes } = require('../support/mannequins');

test.each([
  ['hertz', async () => RigidBodyWorld.create({ herz: 60 })],
  ['historyLength', async () => new RigidBodyWorld({ historyLenght: 30 })],
  ['animations', async () => loadModel(await mannequinBytes(), { animation: false })],
  ['count', async () => bakeFalls(await loadMannequin(), { cuont: 2 })],
])('a misspelt %s is refused, and named', async (meant, call) => {
  await expect(call()).rejects.toThrow(`did you mean "${meant}"?`);
});

test('a snapshot that went through JSON is refused in a short message', () => {
  const world = RigidBodyWorld.create();
  expect(() => world.restore(JSON.parse(JSON.stringify(world.snapshot())))).toThrow(/^bytes must be .{0,240}$/);
});
