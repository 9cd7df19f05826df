const fc = require('fast-check');
const { BodyShape, GenericRigidBody: Body, NativeBox3D, Quat, Vec3 } = require('tumblebone');
const { STEP, describeEngines } = require('../support/engines');

const ALONG_X = [1, 0, 0];

function stepTimes(world, count, afterEach = () => {}) {
  for (let step = 0; step < count; step++) {
    world.step(STEP);
    afterEach();
  }
}

/** Where on the x axis a ray finds the centre of a ball of radius 1, or null. */
function ballAt(world, options, z = 0) {
  const hit = world.raycast([-10, 0, z], ALONG_X, 1000, options);
  return hit && hit.point.x + 1;
}

describeEngines('queries of past ticks', ({ makeWorld }) => {
  /** Its x is a tenth of the tick. */
  const makeRunner = () =>
    Body.sphere(1, 1)
      .gravityScale(0)
      .setLinearVelocity([0.1 / STEP, 0, 0]);
  const expectAt = (world, tick, x) => expect(ballAt(world, { tick })).toBeNear(x, 1e-4);

  test('every kind of query finds a body where it stood', () => {
    const ball = makeRunner();
    const world = makeWorld([ball], { historyLength: 30 });
    stepTimes(world, 50);
    for (const ticksAgo of [30, 0, 7, 8, 1, 30]) expect(ballAt(world, { ticksAgo })).toBeNear(5 - ticksAgo / 10, 1e-4);
    expect(world.sphereCast([-10, 0, 0], 1, ALONG_X, 100, { tick: 20 }).distance).toBeNear(10, 1e-4);
    expect(world.overlapSphere([1.5, 0, 0], 0.1, { tick: 20 })).toEqual([{ body: ball, collider: null }]);
    expect(world.overlapSphere([1.5, 0, 0], 0.1)).toEqual([]);
    const hits = new Float32Array(7);
    world.raycastBatch(Float32Array.of(-10, 0, 0, 1, 0, 0, 100), hits, null, { tick: 25 });
    expect(hits[0]).toBeNear(11.5, 1e-4);
  });

  test('a body has the rotation that it had', () => {
    const paddle = Body.kinematic([new BodyShape.Box([2, 0.1, 0.1])]);
    const world = makeWorld([paddle], { historyLength: 5 });
    stepTimes(world, 1);
    paddle.teleport(Vec3.ZERO, Quat.fromAxisAngle(Vec3.Y, Math.PI / 2));
    stepTimes(world, 1);
    expect([1, 2].map((tick) => world.raycast([-10, 0, 0], ALONG_X, 20, { tick }).distance)).toBeNear([8, 9.9], 1e-5);
  });

  test('a tick shows its step, and not the teleports that followed', () => {
    const ball = Body.sphere(1, 0);
    const world = makeWorld([ball], { historyLength: 5 });
    stepTimes(world, 2);
    ball.at(7, 0, 0);
    expect([2, 1].map((tick) => ballAt(world, { tick }))).toEqual([7, 0]);
    stepTimes(world, 1);
    expect([3, 2, 1].map((tick) => ballAt(world, { tick }))).toEqual([7, 0, 0]);
  });

  test('bodies added or removed since are not seen, even in the same slot', () => {
    const [first, second] = [Body.sphere(1, 0), Body.sphere(1, 0).at(3, 0, 0)];
    const world = makeWorld([first], { historyLength: 9 });
    stepTimes(world, 3);
    expect(ballAt(world, { tick: 2 })).toBe(0);
    world.remove(first);
    world.add(second);
    expect(ballAt(world, { tick: 2 })).toBeNull();
    stepTimes(world, 2);
    expect([2, 3, 4].map((tick) => ballAt(world, { tick }))).toEqual([null, null, 3]);
  });

  test('the depth grows to the length, which can change at any time', () => {
    const world = makeWorld([makeRunner()]);
    const depthAfter = (length, steps) => {
      world.setHistoryLength(length);
      stepTimes(world, steps);
      const depth = world.historyDepth();
      expectAt(world, world.tick() - depth, (world.tick() - depth) / 10);
      expect(() => ballAt(world, { ticksAgo: depth + 1 })).toFailWith('INVALID_ARGUMENT', /ticksAgo/);
      return depth;
    };
    const changes = [
      [0, 3],
      [10, 0],
      [10, 4],
      [10, 20],
      [3, 0],
      [3, 1],
      [8, 2],
      [0, 1],
      [8, 2],
    ];
    expect(changes.map((change) => depthAfter(...change))).toEqual([0, 0, 4, 10, 3, 3, 5, 0, 2]);
  });

  test.each(['before', 'among', 'after'])("a rollback to a snapshot taken %s a tick's edits keeps its past", (when) => {
    const [ball, pawn] = [makeRunner(), Body.sphere(1, 0).at(0, 0, 9)];
    const world = makeWorld([ball, pawn], { historyLength: 30 });
    stepTimes(world, 10);
    let saved;
    for (const moment of ['before', 'among', 'after']) {
      if (moment === when) saved = world.snapshot();
      if (moment !== 'after') pawn.at(pawn.position().x + 1, 0, 9);
    }
    stepTimes(world, 10);
    world.remove(pawn);
    expectAt(world, 12, 1.2);

    world.restore(saved);
    expect(world.historyDepth()).toBe(10);
    ball.setLinearVelocity([0, 0, 0]);
    stepTimes(world, 5);
    expectAt(world, 12, 1);
    expectAt(world, 4, 0.4);
    expect(ballAt(world, { tick: 10 }, 9)).toBe(0);
  });

  test('a restore of any other timeline forgets the past', () => {
    const ball = makeRunner();
    const world = makeWorld([ball], { historyLength: 30 });
    stepTimes(world, 5);
    const fork = world.snapshot();
    stepTimes(world, 5);
    const abandoned = world.snapshot();
    for (const steps of [2, 9]) {
      world.restore(fork);
      ball.setLinearVelocity([0, 0, 0]);
      stepTimes(world, steps);
      world.restore(abandoned);
      expect(world.historyDepth()).toBe(0);
    }
    stepTimes(world, 2);
    expectAt(world, 10, 1);
  });

  test('recording takes memory for what moves, and no more once the history is full', () => {
    const bytesFor = (historyLength) => {
      const scenery = Array.from({ length: 200 }, (_, i) => Body.sphere(1, 0).at(3 * i, 9, 0));
      const world = makeWorld([makeRunner(), ...scenery], { historyLength });
      stepTimes(world, 1);
      const before = NativeBox3D.allocatedBytes();
      stepTimes(world, 60);
      const full = NativeBox3D.allocatedBytes();
      stepTimes(world, 60);
      expect(NativeBox3D.allocatedBytes()).toBe(full);
      return full - before;
    };
    // Each tick's log of all 201 poses would take 7 KB.
    expect((bytesFor(50) - bytesFor(0)) / 50).toBeLessThan(700);
  });

  test('any run of edits, steps and rollbacks shows each tick as it was', () => {
    const LANES = 6;
    const actions = fc.tuple(fc.constantFrom('toggle', 'move', 'step', 'step', 'save', 'restore', 'look'), fc.nat(99));
    let lookCount = 0;
    const property = fc.property(fc.array(actions, { minLength: 80, maxLength: 80 }), (script) => {
      const world = makeWorld([], { historyLength: 8 });
      const inLane = (lane) => world.bodiesByTag(lane)[0];
      const survey = () => Array.from({ length: LANES }, (_, lane) => [inLane(lane), ballAt(world, {}, 3 * lane)]);
      const surveys = [];
      let saved = null;
      const perform = {
        toggle(lane, number) {
          const body = number % 4 === 0 ? Body.sphere(1, 0) : makeRunner();
          if (inLane(lane)) world.remove(inLane(lane));
          else world.add(body.at(0, 0, 3 * lane).tag(lane));
        },
        move: (lane, number) => inLane(lane)?.at(number, 0, 3 * lane),
        step() {
          if (world.historyDepth() === 0) surveys[world.tick()] ??= survey();
          world.step(STEP);
          surveys[world.tick()] = survey();
        },
        save() {
          saved = world.snapshot();
        },
        restore() {
          if (saved === null) return;
          const oldest = world.tick() - world.historyDepth();
          world.restore(saved);
          expect(world.historyDepth()).toBe(Math.max(0, world.tick() - oldest));
          if (world.tick() < oldest) surveys.length = 0;
        },
        look(_, number) {
          if (world.historyDepth() === 0) return;
          const tick = world.tick() - 1 - (number % world.historyDepth());
          const expected = surveys[tick].map(([body, x], lane) => (body === inLane(lane) ? x : null));
          expect(expected.map((_, lane) => ballAt(world, { tick }, 3 * lane))).toEqual(expected);
          lookCount++;
        },
      };
      perform.step();
      for (const [action, number] of script) perform[action](number % LANES, number);
      world.close();
    });
    fc.assert(property, { seed: 3, numRuns: 40, unbiased: true });
    expect(lookCount).toBeGreaterThan(200);
  });
});
