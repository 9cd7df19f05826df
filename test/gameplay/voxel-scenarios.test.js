const { check } = require('../support/scenarios');

const pond = { volumes: { pond: { minimum: [-5, -5, -5], maximum: [5, 0, 5] } } };
const land = { land: { fill: [{ from: [-5, -1, -5], to: [5, -1, 5] }] } };
const crate = { crate: { position: [0, 0.5, 0] } };

test.each([
  ['passed', 0.5],
  ['failed', 0.7],
])('a floating block has %s the check that it is %p under', async (status, near) => {
  const assertions = [{ at: 'end', that: 'water.submerged(crate)', near, within: 0.02 }];
  expect((await check({ duration: 6, water: pond, blocks: crate, expect: assertions })).status).toBe(status);
});

test.each([
  [/only one voxel terrain/, { voxels: { ...land, other: land.land } }],
  [/each box of boxes/, { voxels: { land: { fill: [{ from: [0, 0, 0], boxes: [[0, 0, 0, 16, 16, 16]] }] } } }],
  [/no boxes/, { blocks: { crate: { position: [0, 0, 0], boxes: [] } } }],
  [/maximum/, { water: { volumes: { pond: { minimum: [0, 0, 0], maximum: [0, 0, 0] } } } }],
  [/crat/, { water: pond, expect: [{ at: 'end', that: 'water.submerged(crat)', below: 1 }] }],
])('a scenario is refused with %p', async (message, changes) => {
  const sound = { duration: 0.1, blocks: crate, expect: [{ at: 'end', that: 'crate.speed', below: 9 }] };
  const result = await check({ ...sound, ...changes });
  expect(result.status).not.toBe('passed');
  expect(JSON.stringify(result)).toMatch(message);
});
