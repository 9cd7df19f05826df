// Random sequences of calls. FUZZ_RUNS=100 runs a hundred times as many, and FUZZ_SEED=n runs other ones.
const assert = require('node:assert/strict');
const fc = require('fast-check');
const { NativeBox3D, RigidBodyWorld, TumbleboneError } = require('tumblebone');
const { arbitrarySequence, isAlwaysSound, isReading, perform } = require('../support/physics/arbitrary-calls');
const { fuzzing } = require('../support/physics/arbitrary-values');
const { describeEngines } = require('../support/engines');

const REFUSED = 'refused';
const TIME_LIMIT = 120_000 * Number(process.env.FUZZ_RUNS ?? 1);

/** A result as text, with its bodies and joints left as ids. */
function describeResult(result) {
  return JSON.stringify(result, (key, value) => {
    if (typeof value === 'number') assert.ok(Number.isFinite(value), `${key} is ${value}`);
    if (typeof value?.id === 'function') return value.id();
    return ['Drag', 'StaticEnvironmentMesh'].find((name) => name === value?.constructor?.name) ?? value;
  });
}

function attempt(stage, call) {
  try {
    const result = perform(stage, call);
    return result === false || result === null ? REFUSED : describeResult(result);
  } catch (error) {
    if (error instanceof TumbleboneError && !isAlwaysSound(call)) return REFUSED;
    throw error;
  }
}

function assertFinite(world) {
  for (const body of world.bodies()) {
    const state = [body.position(), body.rotation(), body.linearVelocity(), body.angularVelocity()];
    const numbers = state.flatMap((part) => part.toArray());
    assert.ok(numbers.every(Number.isFinite), `a body's state is ${numbers}`);
  }
}

/** Gives what each call returned, and the hash after it. */
function play(stage, calls) {
  let before = stage.world.stateHash();
  return calls.map((call) => {
    const result = attempt(stage, call);
    const hash = stage.world.stateHash();
    if (result === REFUSED || isReading(call)) assert.equal(hash, before, `${fc.stringify(call)} changed the world`);
    assertFinite(stage.world);
    before = hash;
    return `${call[0]} ${hash} ${result}`;
  });
}

describeEngines('random calls', ({ engine, testWith }) => {
  const weldsCells = testWith('hiddenSeams') === test.skip;

  describe.each([
    ['ordinary', 0],
    ['sometimes extreme', 4],
    ['often extreme', 25],
  ])('with %s values', (_, extremes) => {
    const sequence = arbitrarySequence(extremes);

    /** The worlds of one run are closed before the next, since Box3D has room for few. */
    const holds = (runs, check) => () => {
      const property = fc.property(sequence, fc.noBias(fc.nat(100)), (calls, percent) => {
        const worlds = [];
        const open = (options) => {
          const world = RigidBodyWorld.create({ engine, contactEvents: true, historyLength: 4, ...options });
          worlds.push(world);
          world.addGroundPlane(-1.5);
          world.addEnvironmentMesh();
          return { world };
        };
        try {
          check(open, calls, Math.floor((calls.length * percent) / 100));
        } finally {
          for (const world of worlds) world.close();
        }
      });
      fc.assert(property, fuzzing(runs));
    };

    test(
      'states stay finite, a refusal changes nothing, and nor does watching',
      holds(25, (open, calls) => {
        const [watched, unwatched] = [open(), open()];
        for (const call of calls) {
          play(watched, [call]);
          watched.world.snapshot();
          if (!isReading(call)) attempt(unwatched, call);
          // Cells are welded when the world is next looked at, and the collider takes the next id.
          if (weldsCells && call[0] === 'tellCells') unwatched.world.stateHash();
        }
        assert.equal(watched.world.stateHash(), unwatched.world.stateHash());
      }),
      TIME_LIMIT,
    );

    test(
      'a snapshot from any point can be restored and played on, on every engine',
      holds(10, (open, calls, split) => {
        const first = open();
        play(first, calls.slice(0, split));
        const bytes = first.world.snapshot();
        for (const { name } of NativeBox3D.engines()) {
          const { world } = open({ engine: name });
          world.restore(bytes);
          assert.deepEqual(world.readIds(), first.world.readIds());
          play({ ...first, world }, calls.slice(split));
        }
      }),
      TIME_LIMIT,
    );

    testWith('exactRestore')(
      'a restored world replays the rest bit for bit, in place or afresh',
      holds(25, (open, calls, split) => {
        const original = open();
        play(original, calls.slice(0, split));
        const [{ saved }, bytes, hash] = [original, original.world.snapshot(), original.world.stateHash()];
        const expected = play(original, calls.slice(split));

        const fresh = open({ simd: NativeBox3D.simdLevels().at(-1), threads: 2 });
        for (const { world } of [original, fresh]) {
          assert.equal(world.restore(world === fresh.world ? bytes.slice() : bytes).exact, true);
          assert.equal(world.stateHash(), hash);
          assert.deepEqual(play({ world, saved }, calls.slice(split)), expected);
        }
      }),
      TIME_LIMIT,
    );
  });
});
