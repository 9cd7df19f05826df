/** The hooks by which the rooms above physics take part in a world. */
// The bundle keeps these hooks to itself.
jest.mock('../../dist/lib', () => require('../../dist/src'));

const { GenericRigidBody: Body } = require('tumblebone');
const { addSnapshotSection } = require('../../dist/src/physics/snapshot/sections');
const { STEP, describeEngines } = require('../support/engines');

/** By world, a body that its owner has picked. */
const favourites = new WeakMap();

addSnapshotSection({
  name: 'favourite',
  isHashed: true,
  write: ({ world }, out) => favourites.has(world) && out.id(favourites.get(world).id()),
  read({ world }, input, bodyById) {
    const body = input.left() > 0 ? bodyById(input.id()) : null;
    return () => (body === null ? favourites.delete(world) : favourites.set(world, body));
  },
});

describeEngines('participants', ({ makeWorld }) => {
  test('a section of their own is hashed, restored in a fresh world, and cleared by a snapshot without it', () => {
    const world = makeWorld([Body.sphere(1, 1).tag(1), Body.sphere(1, 1).tag(2)]);
    const [without, hash] = [world.snapshot(), world.stateHash()];
    favourites.set(world, world.bodies()[1]);
    expect(world.stateHash()).not.toBe(hash);
    const fresh = makeWorld();
    fresh.restore(world.snapshot());
    expect(favourites.get(fresh)).toBe(fresh.bodiesByTag(2)[0]);
    fresh.restore(without);
    expect(favourites.has(fresh)).toBe(false);
  });

  test('they catch up before each query, step, snapshot and hash, and can make queries meanwhile', () => {
    const world = makeWorld();
    const log = [];
    world.core.participants.add({
      synchronize: () => {
        if (world.raycast([0, 1, 0], [0, -1, 0], 2) === null) world.addGroundPlane();
        log.push('synchronize');
      },
      beforeFixedStep: () => log.push('step'),
      afterRestore: () => log.push('restored'),
    });
    expect(world.overlapSphere([0, 0, 0], 1).length).toBe(1);
    world.step(STEP, { beginStep: () => log.push('driver') });
    world.stateHash();
    world.restore(world.snapshot());
    expect(log.join(' ')).toBe('synchronize driver synchronize step synchronize synchronize restored');
  });
});
