const { check } = require('../../support/scenarios');

const MACHINES = {
  pixelsPerMeter: 50,
  gravity: [0, 0],
  defaults: { density: 2 },
  bodies: {
    wheel: { circle: 20, boxes: [{ center: [0, 0], size: [60, 4] }] },
    piston: { box: [50, 25], position: [200, 0], filter: { category: 2 } },
    bob: {
      polygon: [
        [-5, 5],
        [5, 5],
        [0, -10],
      ],
      position: [400, 0],
      velocity: [0, 100],
    },
    toy: { box: [20, 20], position: [600, 0] },
    hat: { circle: 5, position: [600, -15] },
  },
  joints: {
    axle: { revolute: { between: ['world', 'wheel'], anchor: [0, 0], motor: { speed: '90 deg/s', maxEffort: 1e6 } } },
    rail: { prismatic: { between: ['world', 'piston'], anchor: [200, 0], axis: [0, 1], limits: [0, 30] } },
    rope: {
      distance: {
        between: ['world', 'bob'],
        anchors: [
          [400, -20],
          [400, 0],
        ],
        limits: [0, 50],
      },
    },
    glue: { weld: { between: ['toy', 'hat'], anchor: [600, -10] } },
    hand: { mouse: { body: 'toy', grip: [600, 0] } },
  },
  rays: { beam: { from: [200, 100], to: [200, 0] } },
  overlaps: { zone: { position: [0, 0], box: [1000, 100], mask: 2 } },
};

const run = (more) => check({ duration: '1 s', world2d: MACHINES, expect: [{ always: 'toy.exists' }], ...more });

test('a scenario builds, drives and measures every kind of 2D thing', async () => {
  const result = await run({
    actions: [
      { at: 0, on: 'rail', set: { motor: { speed: 100, maxEffort: 1e4 } } },
      { at: 0, on: 'hand', target: [650, 0] },
    ],
    expect: [
      { that: 'axle.angle', near: '90 deg', within: '1 deg' },
      { that: 'rail.translation', near: 30, within: 0.1 },
      { that: 'rope.length', near: 50, within: 0.5 },
      { that: 'toy.position', near: [650, 0, 0], within: 1 },
      { that: 'piston.mass', near: 1, within: 1e-9 },
      { that: 'beam.point.y', near: 42.5, within: 0.1 },
      { that: 'beam.hits(piston)' },
      { that: 'zone.contains(piston)' },
      { that: 'zone.count', is: 1 },
    ].map((each) => ({ at: 'end', ...each })),
  });
  expect(result).toMatchObject({ status: 'passed' });
});

test('a jump in the air fails the check', async () => {
  expect((await run({ actions: [{ at: 0.5, on: 'toy', jump: 100 }] })).status).toBe('failed');
});

test.each([
  [{ bodies: { ball: { sphere: { radius: 1 } } } }, /ball.* is in 3D/],
  [{ world: { origin: [1, 0, 0] } }, /world2d.origin/],
  [{ world2d: { bodies: { toy: { circle: 1, box: [1, 1] } } } }, /cannot have both/],
  [{ world2d: { bodies: { toy: { sensor: [1, 1], type: 'dynamic' } } } }, /always static/],
])('%j is refused', async (more, pattern) => {
  const result = await run(more);
  expect(result.status).toBe('broken');
  expect(JSON.stringify(result)).toMatch(pattern);
});
