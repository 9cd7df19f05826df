const { BallJoint, GenericRigidBody: Body, NativeBox3D, World2D } = require('tumblebone');
const { describeEngines } = require('../support/engines');
const { seal, sectionsOf, withSection } = require('../support/physics/forgery');

describeEngines("a snapshot's limits", ({ engine, makeWorld }) => {
  function chainOf(count) {
    const bodies = Array.from({ length: count }, (_, i) => Body.sphere(0.1, 1).at(i, 0, 0));
    return makeWorld([...bodies, ...bodies.slice(1).map((body, i) => BallJoint.between(bodies[i], body).build())]);
  }

  test('each can be met exactly, and the refusal names the option and what it needs', () => {
    const bytes = chainOf(5).snapshot();
    const needs = { maxBytes: bytes.length, maxBodies: 5, maxJoints: 4 };
    const world = makeWorld();
    for (const [name, need] of Object.entries(needs)) {
      const message = new RegExp(`options.${name} to be ${need} or more`);
      expect(() => world.restore(bytes, { [name]: need - 1 })).toFailWith('INVALID_SNAPSHOT', message);
      expect(() => world.restore(bytes, { [name]: -1 })).toFailWith('INVALID_ARGUMENT', new RegExp(name));
    }
    expect(world.bodyCount()).toBe(0);
    world.restore(bytes, needs);
    expect(world.bodyCount()).toBe(5);
  });

  test.each([
    ['bodies', /maxBodies to be 1048576 or more, not 131072/],
    ['joints', /maxJoints to be 1048576 or more, not 131072/],
  ])('a small one with the highest index in its %s is refused before room is made for it', (section, message) => {
    const [bytes, world] = [Buffer.from(chainOf(2).snapshot()), makeWorld()];
    bytes.writeUInt32LE(2 ** 21 - 1, sectionsOf(bytes)[section][0] + 4);
    const held = NativeBox3D.allocatedBytes();
    expect(() => world.restore(seal(bytes))).toFailWith('INVALID_SNAPSHOT', message);
    expect(NativeBox3D.allocatedBytes()).toBeLessThanOrEqual(held);
  });

  test('one over 256 MiB is refused unread', () => {
    expect(() => makeWorld().restore(new Uint8Array(2 ** 28 + 1))).toFailWith('INVALID_SNAPSHOT', /maxBytes/);
  });

  test('a world always takes back the array that it gave out', () => {
    const world = chainOf(3);
    const bytes = world.snapshot();
    world.remove(world.bodies()[0]);
    world.restore(bytes, { maxBytes: 0, maxBodies: 0, maxJoints: 0 });
    expect(world.bodyCount()).toBe(3);
  });

  test('a 2D world has them too', () => {
    const world = new World2D({ engine });
    expect(() => world.restore(world.snapshot().slice(), { maxBytes: 9 })).toFailWith('INVALID_SNAPSHOT', /maxBytes/);
    world.close();
  });

  test('a cell holds no more boxes than putCell takes', () => {
    const world = makeWorld();
    world.addEnvironmentMesh().putCell([0, 0, 0], [[0, 0, 0, 1, 1, 1]]);
    const bytes = Buffer.from(world.snapshot());
    const section = bytes.subarray(...sectionsOf(bytes).environment);
    const [head, box, noTriangles] = [section.subarray(0, -32), section.subarray(-28, -4), section.subarray(-4)];
    const size = new Uint8Array(Uint32Array.of(1024 * box.length).buffer);
    const forged = withSection(
      bytes,
      'environment',
      Buffer.concat([head, size, ...Array(1024).fill(box), noTriangles]),
    );
    expect(() => world.restore(forged)).toFailWith('INVALID_SNAPSHOT', /at most 1023 boxes/);
  });
});
