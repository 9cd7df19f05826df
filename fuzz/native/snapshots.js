// An input is a subject's number, a section's number, and the bytes to put there under a right length and checksum.
const { sectionsOf, withSection } = require('../../test/support/physics/forgery');
const { makeSubjects, trySnapshot } = require('../../test/support/physics/snapshot-trial');

const IN_FRESH_WORLD = 128;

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
