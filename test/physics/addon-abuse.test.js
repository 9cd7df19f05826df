// FUZZ_RUNS=100 runs a hundred times as many rounds, and FUZZ_SEED=n runs other ones.
const { fuzzing } = require('../support/physics/arbitrary-values');
const { describeEngines } = require('../support/engines');
const { runChild } = require('../support/programs');

const IGNORE_THEIR_ARGUMENTS = ['allocatedBytes', 'engines', 'simdLevels'];

describeEngines('the addon, called directly', ({ engine }) => {
  test('takes sound calls and refuses junk at every entry point, and never crashes', () => {
    const { seed, numRuns } = fuzzing(150);
    const tally = runChild('abuse-addon.js', engine, seed, numRuns);
    const never = (outcome) => Object.keys(tally).filter((name) => tally[name][outcome] === 0);
    expect(never('accepted')).toEqual([]);
    expect(never('refused').sort()).toEqual(IGNORE_THEIR_ARGUMENTS);
  });
});
