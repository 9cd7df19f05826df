const { BallJoint, GenericRigidBody: Body, RigidBodyWorld } = require('tumblebone');
const { describeEvents, fillBusyScene } = require('../support/physics/busy-scene');
const { STEP, describeEngines } = require('../support/engines');

/** A jointed heap large enough for threads to share its solver, and loose bodies that they divide among them. */
function fillLargeWorld(world) {
  fillBusyScene(world, 12).addStaticBoxCollider([10, -1, -5], [40, 0, 5]);
  const heap = Array.from({ length: 320 }, (_, i) => {
    const body = i % 3 ? Body.box([0.2, 0.2, 0.2], 1) : Body.sphere(0.2, 1).restitution(0.4).rollingResistance(0.1);
    return body.at(12 + 0.395 * (i % 8), 0.25 + 0.41 * (i >> 6), 0.395 * ((i >> 3) % 8)).friction(0.5);
  });
  for (const body of heap) world.add(body);
  for (let i = 0; i < 160; i += 2)
    world.add(
      BallJoint.between(heap[i], heap[i + 1])
        .swingLimit(0.5)
        .build(),
    );
  for (let i = 0; i < 60; i++) world.add(Body.capsule(0.1, 0.2, 1).at(20 + (i % 15), 0.3, Math.floor(i / 15)));
  // A falling ball wakes the heap in the middle of a step.
  world.add(Body.sphere(0.3, 5).at(13, 2.7, 1).setLinearVelocity([0, -3, 0]));
  world.step(STEP);
  world.setAwake(heap[0], false);
  return world;
}

async function record(worlds, step) {
  const log = [];
  for (let i = 0; i < 20; i++) {
    await step(worlds, 2 * STEP);
    log.push(worlds.map((world) => [world.stateHash(), describeEvents(world).length]));
  }
  return log;
}

describeEngines('threads', ({ makeWorld }) => {
  test('one large world gives the same bits and events on any number, on the main thread or off it', async () => {
    const run = (threads, step) => record([fillLargeWorld(makeWorld([], { threads }))], step);
    const alone = await run(1, RigidBodyWorld.stepAll);
    expect(new Set(alone.map(String)).size).toBe(alone.length);
    expect(await run(5, RigidBodyWorld.stepAll)).toEqual(alone);
    expect(await run(2, RigidBodyWorld.stepAll)).toEqual(alone);
    expect(await run(3, RigidBodyWorld.stepAllAsync)).toEqual(alone);
  });

  test('so do small worlds that are stepped with a large one', async () => {
    const run = (threads) => {
      const small = [4, 5, 6, 7, 8, 9, 10].map((count) => fillBusyScene(makeWorld([], { threads }), count));
      return record([...small, fillLargeWorld(makeWorld([], { threads }))], RigidBodyWorld.stepAll);
    };
    expect(await run(3)).toEqual(await run(1));
  });
});
