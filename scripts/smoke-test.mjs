// Tries an installed tumblebone where there is no test runner: copy it into the project, and `node smoke-test.mjs [HASH]`.
// It prints a pile's hash, which must be the same at every SIMD level, on any number of threads and on every platform.
import assert from 'node:assert/strict';
import { GenericRigidBody, NativeBox3D, RigidBodyWorld } from 'tumblebone/physics';

/** @param {string} simd @param {number} threads */
function hashOfPile(simd, threads) {
  const world = RigidBodyWorld.create({ engine: 'embedded', simd, threads });
  assert.ok(world);
  world.addGroundPlane();
  for (let i = 0; i < 200; i++) {
    const body = i % 2 === 0 ? GenericRigidBody.sphere(0.3) : GenericRigidBody.box([0.25, 0.2, 0.25]);
    world.add(body.at((i % 5) * 0.625 + i / 1024, 0.5 + Math.floor(i / 25) * 0.75, (Math.floor(i / 5) % 5) * 0.625));
  }
  world.stepTicks(30);
  world.restore(world.snapshot());
  world.stepTicks(30);
  assert.ok(world.bodies().every((body) => body.position().y > 0.1 && body.position().y < 5.75));
  const hash = world.stateHash();
  world.close();
  return hash;
}

assert.equal(NativeBox3D.unavailableReason(), null);
const levels = NativeBox3D.simdLevels();
const expected = process.argv[2] ?? hashOfPile(levels[0], 1);
for (const simd of levels) {
  for (const threads of [1, 2]) assert.equal(hashOfPile(simd, threads), expected);
}
console.log(expected);
