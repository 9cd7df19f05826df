const { describeEngines, GRAVITY } = require('../support/engines');
const { check, drop } = require('../support/scenarios');

const MORE = {
  bodies: {
    gate: { box: { size: [1, 0.1, 1] }, sensor: true, position: [0, 0.6, 0] },
    pit: { box: { size: [1, 1, 1] }, sensor: true, position: [9, 1, 0] },
    wheel: {
      cylinder: { radius: 0.5, height: 0.1 },
      mass: 4,
      position: [3, 1, 0],
      angularVelocity: [0, '60 deg/s', 0],
    },
    buried: { sphere: { radius: 0.5 }, position: [6, 0.3, 0] },
  },
  joints: { axle: { type: 'revolute', between: ['world', 'wheel'], axis: [0, 1, 0] } },
  rays: { beam: { from: [-1, 0.1, 0], direction: [1, 0, 0], length: 2 } },
};

/** The ball's energy above the ground. */
const ENERGY = 2 * GRAVITY * 1.1;

describeEngines('assertions', ({ engine }) => {
  // Each is a claim that is so, the change that makes it false, and the tick at which that shows.
  const CASES = [
    ['position', { at: 1, that: 'ball.position', near: [0, 0.1, 0], within: '2 mm' }, { near: [0, 0.11, 0] }, 120],
    ['a coordinate', { at: '250 ms', that: 'ball.position.y', near: 0.79, within: 0.01 }, { near: 0.7 }, 30],
    ['speed', { always: 'ball.speed', below: '17 km/h' }, { below: GRAVITY * 0.254 }, 31],
    ['an angle', { at: 1, that: 'axle.angle', near: '60 deg', within: '0.1 deg' }, { near: '1 rad' }, 120],
    [
      'a rotation',
      { at: 1, that: 'wheel.rotation', near: [0, '60 deg', 0], within: '1 deg' },
      { near: ['60 deg', 0, 0] },
      120,
    ],
    ['rest', { by: 1.2, that: 'ball.resting' }, { by: 0.8 }, 96],
    ['contact', { by: 0.5, that: 'ball.touching(ground)' }, { by: 0.4 }, 48],
    ['contact while asleep', { always: 'ground.touching(ball)', from: 0.6 }, { from: 0.25 }, 30],
    ['weight', { at: 0.75, that: 'ball.contactForce(ground)', near: 2 * GRAVITY, within: 0.2 }, { near: 10 }, 90],
    ['sensor entry', { never: 'pit.contains(ball)' }, { never: 'gate.contains(ball)' }, 32],
    ['a joint gap', { always: 'axle.gap', below: '1 mm' }, { below: 1e-9 }, 1],
    ['penetration', { always: 'ball.penetration', below: '4 cm' }, { always: 'buried.penetration' }, 1],
    ['energy', { always: 'ball.energy', near: ENERGY, within: 0.2, until: 0.4 }, { near: 20 }, 1],
    [
      'energy of turning',
      { at: 1, that: 'wheel.kineticEnergy', near: 0.25 * (Math.PI / 3) ** 2, within: 0.004 },
      { near: 0 },
      120,
    ],
    ["a ray's hit", { by: 0.5, that: 'beam.hits(ball)' }, { that: 'beam.hits(wheel)' }, 60],
    ["a ray's distance", { at: 1, that: 'beam.distance', near: 0.9, within: '1 mm' }, { at: 0.1 }, 12],
    ['a count', { at: 1, that: 'gate.count', is: 0 }, { at: 0.3 }, 36],
    [
      'an expression',
      { always: 'ball.speed^2 <= 2 * 9.81 m/s^2 * (1.1 - ball.position.y) + 0.01' },
      { always: 'ball.speed < 0.5' },
      7,
    ],
    [
      'a chain',
      { always: '-1 cm < ball.position.x < 1 cm and not pit.contains(ball)' },
      { always: '0 < ball.position.x < 1' },
      1,
    ],
    [
      'vectors',
      { at: 1, that: 'distance(ball.position, wheel.position)', near: Math.hypot(3, 0.9), within: '5 mm' },
      { near: 3 },
      120,
    ],
    [
      'an order',
      { inOrder: ['gate.contains(ball)', 'ball.touching(ground)'] },
      { inOrder: ['ball.touching(ground)', 'gate.contains(ball)'] },
      180,
    ],
    [
      'an order anew',
      { inOrder: ['ball.speed > 1', 'ball.speed > 2'] },
      { inOrder: ['ball.speed > 2', 'ball.speed > 1'] },
      180,
    ],
  ];

  let passing;
  let failing;
  beforeAll(async () => {
    passing = await check(drop({ ...MORE, expect: CASES.map(([, claim]) => claim) }), { engine });
    failing = await check(drop({ ...MORE, expect: CASES.map(([, claim, change]) => ({ ...claim, ...change })) }), {
      engine,
    });
  });

  test.each(CASES.map(([name, , , tick], i) => [name, `expect[${i}]`, tick]))(
    '%s passes, and fails',
    (_, path, tick) => {
      expect([passing.error, failing.error]).toEqual([null, null]);
      expect(passing.failures.filter((failure) => failure.path === path)).toEqual([]);
      expect(failing.failures.filter((failure) => failure.path === path)).toMatchObject([{ tick }]);
    },
  );

  test('a failure names the body, and sets expected against actual', () => {
    expect(failing.status).toBe('failed');
    expect(failing.failures.find(({ path }) => path === 'expect[2]')).toMatchObject({
      seconds: 0.2583,
      subjects: ['ball'],
      expected: 'always: ball.speed is below 2.4909 m/s',
      actual: 'ball.speed is 2.5334 m/s',
    });
  });

  test('a restore puts back who is in a sensor, and a joint that broke', async () => {
    const result = await check(
      drop({
        ...MORE,
        actions: [
          { at: 0.3, on: 'world', save: 'inside' },
          { at: 0.5, on: 'axle', set: { breakForce: 1 } },
          { at: 1, on: 'world', restore: 'inside' },
        ],
        expect: [
          { at: 1, that: 'axle.broken and not gate.contains(ball)' },
          { at: 1.01, that: 'gate.contains(ball) and not axle.broken' },
        ],
      }),
      { engine },
    );
    expect(result).toMatchObject({ status: 'passed', failures: [], error: null });
  });

  test('filters, locks, shapes and springs reach the world, far from zero', async () => {
    const X = 3e7;
    const ball = (x, more) => ({ sphere: { radius: 0.1 }, mass: 1, position: [X + x, 0.5, 0], ...more });
    const hung = (body, more) => ({ between: ['world', body], ...more });
    const result = await check(
      {
        duration: 2,
        world: { origin: [X, 0, 0], hertz: 60, layers: [{ between: [5, 'static'], collide: false }] },
        terrain: { floor: { plane: { normal: [0, 2, 0] } } },
        bodies: {
          ghost: ball(0, { layer: 5 }),
          भूत: ball(1, { ignoresLayers: ['static'] }),
          locked: ball(2, { lockPosition: ['y'] }),
          faller: ball(2, { position: [X + 2, 1, 0], passesThrough: ['locked'] }),
          table: {
            compound: [{ box: { size: [1, 0.1, 1] } }, { box: { size: [0.5, 0.2, 0.5], center: [0, -0.1, 0] } }],
            position: [X + 4, 0.3, 0],
          },
          sprung: ball(6),
          rodded: ball(7),
        },
        joints: {
          spring: hung('sprung', { type: 'sixAxis', linearY: { spring: { stiffness: 100, damping: 20 } } }),
          rod: hung('rodded', {
            type: 'distance',
            anchors: [
              [X + 7, 1, 0],
              [X + 7, 0.5, 0],
            ],
            length: 0.3,
          }),
        },
        expect: [
          { at: 'end', that: 'ghost.position.y < -1 and भूत.position.y < -1' },
          { always: 'locked.position', near: [X + 2, 0.5, 0], within: '1 mm' },
          { at: 'end', that: 'faller.position.y', near: 0.1, within: '5 mm' },
          { at: 'end', that: 'table.position.y', near: 0.2, within: '5 mm' },
          { at: 'end', that: 'spring.translation.y', near: -GRAVITY / 100, within: '5 mm' },
          { at: 'end', that: 'rod.length', near: 0.3, within: '5 mm' },
          { at: 'end', that: 'not faller.awake and abs(faller.contactForce(floor) - 9.81 N) < 0.2 N' },
        ],
      },
      { engine },
    );
    expect(result).toMatchObject({ failures: [], error: null });
  });

  test('a force lasts until its time, and a drag lets go', async () => {
    const result = await check(
      {
        duration: 3,
        world: { gravity: [0, 0, 0] },
        bodies: { a: { sphere: { radius: 0.1 }, mass: 2 }, b: { sphere: { radius: 0.1 }, position: [0, 5, 0] } },
        actions: [
          { at: 0.25, until: 0.75, on: 'a', force: [8, 0, 0] },
          { at: 0, on: 'b', drag: { to: [0, 6, 0], over: 0.5 } },
          { at: 2, on: 'b', release: true },
          { at: 2, on: 'b', set: { velocity: [1, 0, 0] } },
        ],
        expect: [
          { at: 'end', that: 'a.momentum', near: [4, 0, 0], within: 1e-3 },
          { at: 'end', that: 'b.position', near: [1, 6, 0], within: 0.01 },
        ],
      },
      { engine },
    );
    expect(result).toMatchObject({ status: 'passed', failures: [], error: null });
  });
});

describe('a sweep', () => {
  test('runs every combination, and reports the values that fail', async () => {
    const { runs, failedRuns, failures } = await check({
      duration: 0.5,
      sweep: { height: { from: '50 cm', to: '200 cm', steps: 4 }, mass: [1, '2 lb'] },
      bodies: { ball: { sphere: { radius: 0.1 }, mass: '$mass', position: [0, '$height', 0] } },
      expect: [{ always: 'ball.position.y', above: 0 }],
    });
    expect([runs, failedRuns]).toEqual([8, 4]);
    expect(failures.map(({ parameters }) => Object.values(parameters).join())).toEqual([
      '50 cm,1',
      '50 cm,2 lb',
      '100 cm,1',
      '100 cm,2 lb',
    ]);
  });

  test('draws the same values for a seed however many there are', async () => {
    const drawn = async (seeds) => {
      const sweep = { seeds, x: { from: 1, to: 2, random: true } };
      const bodies = { ball: { sphere: { radius: 0.1 }, position: ['$x', 0, 0] } };
      const { failures } = await check({
        duration: 0.1,
        sweep,
        bodies,
        expect: [{ at: 0.1, that: 'ball.position.x < $x - 1 mm' }],
      });
      return failures.map(({ parameters }) => parameters.x);
    };
    const [few, many] = [await drawn(2), await drawn(5)];
    expect(many.slice(0, 2)).toEqual(few);
    expect(new Set(many.filter((x) => x >= 1 && x <= 2)).size).toBe(5);
  });
});
