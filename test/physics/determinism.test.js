const { createHash } = require('node:crypto');
const { BallJoint, GenericRigidBody: Body, NativeBox3D, RevoluteJoint, RigidBodyWorld } = require('tumblebone');
const { Random } = require('../../dist/src/base/random');
const { STEP, describeEngines } = require('../support/engines');

/** A heap with every kind of shape, joint and contact feature. It uses no function that platforms round differently. */
function fillHeap(world, seed, count = 40) {
  const random = new Random(seed);
  const pick = (low, high) => random.between(low, high);
  world.addGroundPlane(0, 0.7, 0);
  world.addStaticBoxCollider([-0.3, 0, -0.3], [0.3, 0.4, 0.3], 0.5, 0.2);
  let previous = null;
  for (let i = 0; i < count; i++) {
    const mass = pick(0.5, 5);
    const body = [
      () => Body.sphere(0.2, mass),
      () => Body.capsule(0.1, 0.3, mass),
      () => Body.box([0.2, 0.1, 0.15], mass),
    ][i % 3]();
    const frame = { position: [0, 0.25, 0], rotation: [1, 0, 0, 1] };
    body
      .at(i % 4 === 0 ? pick(-0.5, 0.5) : previous.position().x, 1 + 0.5 * i, 0)
      .setAngularVelocity([pick(-3, 3), 0, pick(-3, 3)]);
    world.add(
      body
        .friction(pick(0, 1))
        .restitution(i % 5 === 0 ? 0.5 : 0)
        .rollingResistance(i % 2 ? 0.1 : 0),
    );
    if (i % 4 > 0) {
      const builder =
        i % 2
          ? BallJoint.between(previous, body).swingLimit(0.7).twistLimits(-0.3, 0.5)
          : RevoluteJoint.between(previous, body).limits(true, -0.2, 2);
      world.add(
        builder
          .localFrames(frame, { ...frame, position: [0, -0.25, 0] })
          .friction(i % 3 ? 0 : 0.5)
          .build(),
      );
    }
    previous = body;
  }
  return world;
}

function hashAfterRunning(worlds) {
  for (let step = 0; step < 480; step++) RigidBodyWorld.stepAll(worlds, STEP);
  return worlds.map((world) => {
    const velocities = Float32Array.from(
      world.bodies().flatMap((body) => [...body.linearVelocity().toArray(), ...body.angularVelocity().toArray()]),
    );
    return createHash('sha256').update(world.readTransforms()).update(velocities).digest('hex').slice(0, 16);
  });
}

describeEngines('determinism', ({ makeWorld, testWith }) => {
  test("a world's bits do not depend on what it is stepped with, or in what order", () => {
    const seeds = [1, 2, 3, 4, 5, 6, 7, 8, 9];
    const heap = (seed) => fillHeap(makeWorld([], { substepCount: seed === 5 ? 2 : 4 }), seed, 4 + 4 * seed);
    const alone = seeds.flatMap((seed) => hashAfterRunning([heap(seed)]));
    expect(new Set(alone).size).toBe(seeds.length);
    expect(hashAfterRunning(seeds.map(heap))).toEqual(alone);
    expect(hashAfterRunning(seeds.toReversed().map(heap)).reverse()).toEqual(alone);
  });

  testWith('selectableSimd')('every SIMD level gives the same, pinned, bits', () => {
    for (const simd of NativeBox3D.simdLevels()) {
      // A change to this hash changes users' results; the commit that makes one must say why.
      expect([simd, ...hashAfterRunning([fillHeap(makeWorld([], { simd }), 1, 120)])]).toEqual([
        simd,
        '38a15d24a8f69a72',
      ]);
    }
  });
});
