// An input is a subject's number, a section's number, and the bytes to put there under a right length and checksum.
const { join } = require('node:path');

/** @typedef {{ bytes: Uint8Array, hash: string, world: import('../../dist/src').RigidBodyWorld, owner: { close(): void } }} Subject */

/** Tests carry no types. */
const SUPPORT = join(__dirname, '../../test/support/physics');
/** @type {{ sectionsOf(bytes: Uint8Array): Record<string, [number, number]>, withSection(bytes: Uint8Array, name: string, content: Uint8Array): Uint8Array }} */
const { sectionsOf, withSection } = require(join(SUPPORT, 'forgery'));
/** @type {{ makeSubjects(): Promise<Subject[]>, trySnapshot(subject: Subject, bytes: Uint8Array, inFreshWorld: boolean): void }} */
const { makeSubjects, trySnapshot } = require(join(SUPPORT, 'snapshot-trial'));

const IN_FRESH_WORLD = 128;

/** @type {() => Promise<import('./host').NativeTarget>} */
module.exports = async function prepare() {
  let subjects = await makeSubjects();
  const seeds = subjects
    .flatMap(({ bytes }, subject) =>
      Object.values(sectionsOf(bytes)).flatMap((range, section) =>
        [0, IN_FRESH_WORLD].map((mode) =>
          Buffer.concat([Buffer.of(subject + mode, section), bytes.subarray(...range)]),
        ),
      ),
    )
    .filter((seed) => seed.length > 2);

  /** @param {Buffer} input */
  async function run(input) {
    if (input.length < 2) return;
    const subject = subjects[(input[0] % IN_FRESH_WORLD) % subjects.length];
    const names = Object.keys(sectionsOf(subject.bytes));
    const forged = withSection(subject.bytes, names[input[1] % names.length], input.subarray(2));
    try {
      trySnapshot(subject, forged, input[0] >= IN_FRESH_WORLD);
    } catch (error) {
      // A world that a fault has spoilt would fail every later input.
      if (subject.world.stateHash() === subject.hash) throw error;
      for (const { owner } of subjects) owner.close();
      subjects = await makeSubjects();
      throw error;
    }
  }
  return { seeds, run };
};
