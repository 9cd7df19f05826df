const { GenericRigidBody: Body } = require('tumblebone');
const { requireAddon } = require('../../dist/binding/load');
const { Random } = require('../../dist/src/base/random');
const { fuzzing } = require('../support/physics/arbitrary-values');
const { fillBusyScene } = require('../support/physics/busy-scene');
const { STEP, describeEngines, run } = require('../support/engines');
const { seal, sectionsOf } = require('../support/physics/forgery');
const { makeSubjects, trySnapshot } = require('../support/physics/snapshot-trial');

describe('the checksum is XXH64', () => {
  const counting = (length) => Uint8Array.from({ length }, (_, i) => i);

  // The first two are published. The rest, which reach each branch, are from libxxhash 0.8.1.
  test.each([
    [0xef46db3751d8e999n, Buffer.from('')],
    [0x44bc2cf5ad770999n, Buffer.from('abc')],
    [0xffced8604453cc1en, counting(4)],
    [0x884a173614b81b8dn, counting(8)],
    [0xc346d2b59b4d8ee1n, counting(31)],
    [0xcbf59c5116ff32b4n, counting(32)],
    [0x666cc5e38345de58n, counting(111)],
  ])('for sample %#', (expected, bytes) => {
    expect(requireAddon().hash(bytes).toString(16)).toBe(expected.toString(16));
  });
});

const EXTREMES = [0, -1, 1e-7, 1e-4, 50, 1e5, -1e5, 1e6, 1e12, 1e30, Infinity, Number.NaN];

/** Fields are not aligned, so a number is known by its ordinary size. */
function numbersIn(bytes, [start, end]) {
  const places = Array.from({ length: end - start - 7 }, (_, i) => start + i);
  const isOrdinary = (value) => Math.abs(value) > 1e-5 && Math.abs(value) < 1e7;
  return ['Double', 'Float'].flatMap((type) =>
    places.filter((at) => isOrdinary(bytes[`read${type}LE`](at))).map((at) => [at, type]),
  );
}

describeEngines('damaged snapshots', ({ engine, makeWorld, testWith }) => {
  /** The world has moved on from its snapshot, so a restore has bodies to add, to remove and to change. */
  const scene = () => {
    const world = fillBusyScene(makeWorld(), 6);
    run(world, 0.8);
    const bytes = Buffer.from(world.snapshot());
    world.remove(world.bodies()[4]);
    world.remove(world.bodiesByTag(1001)[0]);
    world.add(Body.sphere(0.1, 1).at(0, 5, 0));
    world.bodies()[0].friction(3);
    world.setGravity([0, -3, 0]);
    run(world, 0.1);
    return { world, bytes };
  };

  const expectRefused = (world, bytes, pattern) => {
    const [hash, bodies] = [world.stateHash(), world.bodies()];
    expect(() => world.restore(bytes)).toFailWith('INVALID_SNAPSHOT', pattern);
    expect([world.stateHash(), world.bodies().every((body, i) => body === bodies[i])]).toEqual([hash, true]);
  };

  test('a flipped bit anywhere, and a cut anywhere, is refused', () => {
    const { world, bytes } = scene();
    for (let at = 0; at < bytes.length; at += at < 64 ? 1 : 23) {
      expectRefused(world, bytes.subarray(0, at));
      expectRefused(world, bytes.with(at, bytes[at] ^ (1 << (at % 8))));
    }
    expectRefused(world, Buffer.concat([bytes, Buffer.of(0)]));
  });

  test('the message tells a later format, an unknown section and a foreign file apart', () => {
    const { world, bytes } = scene();
    expectRefused(world, bytes.with(8, 2), /version 2/);
    expectRefused(world, seal(Buffer.concat([bytes, Buffer.from('\x05ghost\0\0\0\0')])), /section "ghost"/);
    expectRefused(world, seal(Buffer.concat([bytes, Buffer.from('\x05clock\0\0\0\0')])), /twice/);
    expectRefused(world, Buffer.from('{"bodies": [], "joints": []}'), /not a snapshot/);
    for (const junk of [null, 'bytes', [...bytes], bytes.buffer, new Float32Array(bytes)]) {
      expect(() => world.restore(junk)).toFailWith('INVALID_ARGUMENT');
    }
  });

  test('a forged state is refused after the definitions were changed to suit it, and they change back', () => {
    const { world, bytes } = scene();
    bytes.writeUInt32LE(99, sectionsOf(bytes).state[0]);
    expectRefused(world, seal(bytes), /unknown format/);
  });

  test('forged bytes with a right checksum are refused, or else make a world that works', () => {
    const { world, bytes } = scene();
    const present = world.snapshot();
    const random = new Random(1);
    const pick = (low, high) => Math.floor(random.between(low, high));
    const outcomes = { refused: 0, taken: 0 };
    for (const [start, end] of Object.values(sectionsOf(bytes))) {
      for (let i = 0; i < 60; i++) {
        const forged = Buffer.from(bytes);
        forged[pick(start - 4, end)] = [0, 1, 2, 0x7f, 0xff, pick(0, 256)][i % 6];
        const hash = world.stateHash();
        try {
          world.restore(seal(forged));
        } catch (error) {
          expect([error.code, world.stateHash()]).toEqual(['INVALID_SNAPSHOT', hash]);
          outcomes.refused++;
          continue;
        }
        outcomes.taken++;
        world.step(2 * STEP);
        world.raycast([0, 9, 0], [0, -1, 0], 20);
        world.restore(present);
      }
    }
    expect(Math.min(outcomes.refused, outcomes.taken)).toBeGreaterThan(50);
  });

  // The state ends with the centre, 2 words, a manifold's 3 words and normal, 16 floats and the list's end.
  testWith('exactRestore').each([
    ["a contact's normal", 19, 1, 1e30],
    ['a centre of mass', 27, 0.5, 5e16],
  ])('%s that would spoil the next snapshot is refused', (_, wordsFromEnd, y, forgedY) => {
    const world = makeWorld([Body.sphere(0.5, 1).at(0, 0.5, 0)]);
    world.addGroundPlane(0);
    run(world, 0.1);
    const bytes = Buffer.from(world.snapshot());
    const at = bytes.length - 4 * wordsFromEnd;
    expect(bytes.readFloatLE(at)).toBeCloseTo(y, 2);
    bytes.writeFloatLE(forgedY, at);
    expectRefused(world, seal(bytes), /state is damaged/);
  });

  // FUZZ_RUNS and FUZZ_SEED vary this. fuzz/native searches the same ground with coverage to guide it.
  test('so is an extreme number in any section of a world with ragdolls, gameplay or 2D', async () => {
    const { seed, numRuns } = fuzzing(3);
    const random = new Random(seed);
    const pick = (list) => list[Math.floor(random.between(0, list.length))];
    const outcomes = [];
    for (const subject of await makeSubjects(engine)) {
      for (const range of Object.values(sectionsOf(subject.bytes))) {
        const numbers = numbersIn(subject.bytes, range);
        for (let round = 0; round < numRuns && numbers.length > 0; round++) {
          const [forged, [at, type]] = [Buffer.from(subject.bytes), pick(numbers)];
          forged[`write${type}LE`](pick(EXTREMES), at);
          outcomes.push(trySnapshot(subject, seal(forged), round % 2 === 0));
        }
      }
      subject.owner.close();
    }
    for (const isTaken of [true, false]) expect(outcomes.filter((each) => each === isTaken).length).toBeGreaterThan(15);
  });

  test('bytes in shared memory, or at an odd offset, restore; detached ones are refused', () => {
    const { world, bytes } = scene();
    const shared = new Uint8Array(new SharedArrayBuffer(bytes.length + 1), 1);
    shared.set(bytes);
    for (const form of [shared, Buffer.concat([Buffer.of(0), bytes]).subarray(1)]) {
      const fresh = makeWorld();
      fresh.restore(form);
      expect(fresh.tick()).toBe(96);
    }
    const detached = new Uint8Array(bytes);
    structuredClone(detached, { transfer: [detached.buffer] });
    expectRefused(world, detached, /not a snapshot/);
  });
});
