// Each test has a process to itself, since the count of native bytes is the whole process's.
const { describeEngines } = require('../support/engines');
const { runChild } = require('../support/programs');

describeEngines('native memory', ({ engine }) => {
  function expectAllFreed(scenario) {
    const seen = runChild('churn-worlds.js', scenario, engine);
    expect(seen.during).toBeGreaterThan(seen.before);
    expect(seen.after).toBe(seen.before);
    return seen;
  }

  test('returns to its start after 10,000 worlds with meshes', () => {
    expectAllFreed('closed');
  });

  test('of worlds that are dropped unclosed is freed by the collector', () => {
    expectAllFreed('dropped');
  });

  test('of a world that is dropped during an asynchronous step is freed after it', () => {
    expectAllFreed('droppedWhileStepping');
  });

  test('of eight workers that churn worlds is freed when they are terminated, and all get the same bits', () => {
    const { hashes, expectedHash } = expectAllFreed('workers');
    expect(hashes).toEqual([expectedHash]);
  });
});
