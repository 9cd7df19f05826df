const { GenericRigidBody, RigidBodyWorld } = require('tumblebone');

test('the constructor takes the options of create', () => {
  const options = { engine: 'embedded', hertz: 50, substepCount: 7, origin: [5, 0, 0] };
  const hashOf = (world) => world.stateHash();
  expect(hashOf(new RigidBodyWorld(options))).toBe(hashOf(RigidBodyWorld.create(options)));
  expect(hashOf(new RigidBodyWorld(options))).not.toBe(hashOf(new RigidBodyWorld({ ...options, substepCount: 4 })));
});

test('a lone body is not taken for options', () => {
  expect(() => new RigidBodyWorld(GenericRigidBody.sphere(1))).toThrow(/bodies must be an array/);
});

test('a misspelt option is refused after lists of bodies and joints too', () => {
  expect(() => new RigidBodyWorld([], [], 4, { herz: 50 })).toThrow(/did you mean "hertz"/);
});
