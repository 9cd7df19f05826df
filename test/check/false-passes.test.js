const { check, drop } = require('../support/scenarios');

const FINE = { at: 1, that: 'ball.speed', below: 1 };
const claiming = (claim, more) => drop({ expect: [claim], ...more });
const acting = (action, more) => claiming(FINE, { actions: [action], ...more });
const sweeping = (sweep) => claiming({ ...FINE, below: '$x' }, { sweep });
const ZONE = { bodies: { zone: { sphere: { radius: 1 }, sensor: true, position: [9, 9, 9] } } };

test('the scenario that these start from passes', async () => {
  expect(await check(claiming(FINE))).toMatchObject({ status: 'passed', assertions: 1, runs: 1 });
});

test.each([
  ['an unknown key', claiming(FINE, { gravty: 1 }), /no key "gravty"/],
  ['a misspelt bound', claiming({ ...FINE, abov: 5 }), /expect\[0\].*"abov"; did you mean "above"/],
  ['a bound made a note', claiming({ ...FINE, _above: 5 }), /"_above"/],
  ['a bound with no value', claiming({ ...FINE, above: null }), /above has no value/],
  ['a misspelt body', claiming({ never: 'bal.touching(ground)' }), /"bal"; did you mean "ball"/],
  ['a misspelt body in brackets', claiming({ never: 'ball.touching(grund)' }), /did you mean "ground"/],
  [
    'a misspelt body that "or" would skip',
    claiming({ always: 'ball.speed < 99 or bal.resting' }),
    /did you mean "ball"/,
  ],
  ['a misspelt quantity', claiming({ never: 'ball.sped', above: 9 }), /did you mean "speed"/],
  ["an object's own member", claiming({ never: 'ball.constructor' }), /no quantity of ball/],
  ['NaN in a body', claiming(FINE, { bodies: { b: { sphere: { radius: Number.NaN } } } }), /bodies.b.sphere.radius/],
  ['NaN as a bound', claiming({ never: 'ball.speed', above: Number.NaN }), /above must be a number/],
  ['an infinite tolerance', claiming({ at: 1, that: 'ball.speed', near: 9, within: Infinity }), /within must be/],
  ['NaN in an expression', claiming({ never: 'ball.speed > NaN' }), /cannot hold NaN/],
  ['NaN from a formula', claiming({ never: 'ball.speed', above: '= sqrt(-1)' }), /sqrt gives NaN/],
  ['no assertion', drop(), /asserts nothing/],
  ['an empty list of them', drop({ expect: [] }), /asserts nothing/],
  ['an empty assertion', claiming({}), /needs one of "at"/],
  ['no bound', claiming({ always: 'ball.speed' }), /is a number, so it needs/],
  ['no tolerance', claiming({ at: 1, that: 'ball.speed', near: 0 }), /needs "near" and "within"/],
  ['a bound on a flag', claiming({ never: 'ball.resting', above: 3 }), /takes only "is"/],
  ['bounds that nothing meets', claiming({ never: 'ball.speed', above: 2, below: 1 }), /no value could meet both/],
  ['two forms at once', claiming({ ...FINE, never: 'ball.resting' }), /both "at" and "never"/],
  ['a key that its form ignores', claiming({ ...FINE, until: 1.2 }), /"until" does not go with "at"/],
  ['a time past the end', claiming({ ...FINE, at: 2 }), /2 s is past the end, at 1.5 s/],
  ['a window past the end', claiming({ never: 'ball.resting', until: 9 }), /past the end/],
  ['an empty window', claiming({ never: 'ball.resting', from: 1, until: 1.001 }), /no step from 1 s to 1 s/],
  ['a backward window', claiming({ never: 'ball.resting', from: 1, until: 0.5 }), /no step/],
  ['an order of one', claiming({ inOrder: ['ball.resting'] }), /2 or more/],
  ['no step at all', { ...claiming({ ...FINE, at: 0 }), duration: '1 ms' }, /shorter than one step/],
  ['the wrong unit', claiming({ ...FINE, below: '1 kg' }), /below must be a number such as/],
  ['an angle with no unit', claiming({ always: 'ball.tilt', below: 45 }), /"45 deg" or "45 rad"/],
  ['one in an expression', claiming({ always: 'ball.tilt < 45' }), /needs deg or rad/],
  ['mixed units', claiming({ always: 'ball.speed < 99 or ball.speed < 5 kg' }), /mixes m\/s with kg/],
  ['an expression that is a number', claiming({ always: 'ball.speed + 1' }), /is a number/],
  ['numbers as truths', claiming({ always: 'ball.mass and ball.mass' }), /need true or false/],
  ['"not" on a number', claiming({ never: 'not ball.speed > 1' }), /bracket it/],
  ['an expression that measures nothing', claiming({ always: '1 < 2' }), /measures nothing/],
  ['an assignment', claiming({ always: 'ball.speed = 1' }), /write "=="/],
  ['two statements', claiming({ always: 'ball.speed < 0; ball.speed < 99' }), /one value/],
  ['a comment', claiming({ always: 'ball.speed < 99 # and ball.resting' }), /cannot hold "#"/],
  ['exact equality', claiming({ never: 'ball.speed == 1' }), /give a tolerance/],
  ['a function of mathjs', claiming({ always: 'evaluate("1") < ball.mass' }), /no function "evaluate"/],
  ['a spare argument', claiming({ always: 'norm(ball.position, 2) < 9' }), /norm takes 1 value/],
  ['touching a sensor', claiming({ never: 'ball.touching(zone)' }, ZONE), /SENSOR.contains/],
  ['what is no sensor', claiming({ never: 'ball.contains(zone)' }, ZONE), /"sensor": true/],
  ['touching itself', claiming({ never: 'ball.touching(ball)' }), /itself/],
  ['a name used twice', claiming(FINE, { bodies: { ground: { sphere: { radius: 1 } } } }), /"ground" is taken/],
  ['a misspelt action', acting({ at: 0, on: 'ball', impuls: [1, 0, 0] }), /did you mean "impulse"/],
  ["another kind's action", acting({ at: 0, on: 'ball', play: 'walk' }), /no action of a body called "play"/],
  ['an action that does nothing', acting({ at: 0, on: 'ball' }), /does just one thing/],
  ['an action past the end', acting({ at: 9, on: 'ball', remove: true }), /past the end/],
  ['an action at the end', acting({ at: 1.5, on: 'ball', remove: true }), /very end/],
  ['an empty sweep', sweeping({}), /sweep is empty/],
  ['a sweep of no values', sweeping({ x: [] }), /1 or more/],
  ['a sweep of no seeds', sweeping({ seeds: 0, x: [1] }), /seeds must be/],
  ['a parameter that nothing uses', sweeping({ x: [1], y: [1, 2] }), /nothing uses \$y/],
  ['one that only a name uses', claiming({ ...FINE, name: 'for $x' }, { sweep: { x: [1, 2] } }), /nothing uses \$x/],
  ['a distance from itself', claiming({ always: 'ball.distanceTo(ball)', below: 1 }), /from itself/],
  ['an unknown parameter', claiming({ ...FINE, below: '$x' }), /no parameter "x"/],
  ['a fault in a later run', sweeping({ x: [1, 'fast'] }), /with x = fast/],
  ['an empty baseline', drop({ baseline: {} }), /something to "track"/],
  ['a hash of nothing', { duration: 1, baseline: { exact: true } }, /no bodies/],
  ['a later version', claiming(FINE, { version: 2, novelty: 1 }), /version is 2, and this release reads 1/],
  ['too long a duration', claiming(FINE, { duration: '1 h' }), /limit of 600 s/],
  ['too many runs', sweeping({ x: [1, 2], seeds: 1000 }), /2000 runs/],
  ['too many steps', { ...sweeping({ x: { from: 1, to: 2, steps: 1000 } }), duration: 600 }, /72000000 steps/],
])('%s is refused', async (_, scenario, message) => {
  expect(await check(scenario)).toMatchObject({ status: 'broken', error: { message: expect.stringMatching(message) } });
});

const REMOVAL = { actions: [{ at: 0.25, on: 'ball', remove: true }] };
const LATE = {
  bodies: { late: { sphere: { radius: 0.1 }, position: [5, 99, 0], later: true } },
  actions: [{ at: 0.25, on: 'late', add: true }],
};
const POST = { bodies: { post: { sphere: { radius: 1 }, type: 'kinematic', position: [5, 0, 0] } } };

test.each([
  ['a bound on a removed body', claiming({ always: 'ball.speed', below: 9 }, REMOVAL), /ball is not in the world/],
  ['"never" on one', claiming({ never: 'ground.touching(ball)' }, REMOVAL), /ball is not in the world/],
  ['waiting for its denial', claiming({ by: 1, that: 'ball.awake', is: false }, REMOVAL), /ball is not in the world/],
  ['NaN on the way', claiming({ never: 'not (sqrt(ball.velocity.y / (1 m/s)) < 9)' }), /sqrt gives NaN/],
  ['NaN while waiting', claiming({ by: 1, that: 'ball.speed / ball.speed > 0' }), /gives NaN/],
  ['waiting for what was always so', claiming({ by: 1, that: 'ball.speed', below: 99 }), /held from the start/],
  ['the stillness before a drop', claiming({ by: 0.4, that: 'ball.speed', below: 0.2 }), /never came to hold/],
  [
    'leaving what it never entered',
    claiming({ by: 1, that: 'zone.contains(ball)', is: false }, ZONE),
    /from the start/,
  ],
  ['leaving what it never touched', claiming({ by: 0.2, that: 'not ball.touching(ground)' }), /from the start/],
  [
    'the stillness before a late drop',
    claiming({ by: 0.6, that: 'late.speed', below: 0.2 }, LATE),
    /never came to hold/,
  ],
  ['that stillness as a step', claiming({ inOrder: ['ball.exists', 'late.speed < 0.2'] }, LATE), /step 2 never came/],
  ['impacts that cannot be', claiming({ always: 'post.impacts(ground)', is: 0 }, POST), /neither it nor ground/],
  ['a hard landing', claiming({ always: 'ground.impactSpeed(ball)', below: 4 }), /is 4\.[34]\d* m\/s/],
  ['contacts before any step', claiming({ at: 0, that: 'ball.penetration', below: 1 }), /before the first step/],
  ['contacts that cannot be', claiming({ never: 'post.touching(ground)' }, POST), /neither it nor ground is dynamic/],
  ['what a sensor cannot see', claiming({ never: 'zone.contains(ground)' }, ZONE), /nothing static/],
  ['the gap of no joint', claiming({ always: 'world.jointGap', below: 1 }), /no ball, revolute or weld joint/],
  ['an action with no effect', acting({ at: 0, on: 'post', impulse: [1, 0, 0] }, POST), /no effect/],
  [
    'an action on a removed body',
    claiming({ ...FINE, at: 0.1 }, { actions: [...REMOVAL.actions, { at: 1, on: 'ball', set: { mass: 1 } }] }),
    /not in the world/,
  ],
  ['a save that was never made', claiming({ never: 'world.matches(start)' }), /nothing has been saved/],
])('%s fails', async (_, scenario, actual) => {
  expect(await check(scenario)).toMatchObject({
    status: 'failed',
    failures: [{ actual: expect.stringMatching(actual) }],
  });
});

test('a removed body can be asked whether it exists', async () => {
  const claims = [{ by: 1, that: 'ball.exists', is: false }, { always: 'not ball.exists or ball.speed < 9' }];
  expect(await check(drop({ ...REMOVAL, expect: claims }))).toMatchObject({ status: 'passed' });
});

test('a ray that missed has been seen not to hold', async () => {
  const rays = { beam: { from: [-1, 0.5, 0], direction: [1, 0, 0] } };
  expect(await check(claiming({ by: 1, that: 'beam.distance', below: 2 }, { rays }))).toMatchObject({
    status: 'passed',
  });
});

test("a meeting is an impact only above the world's hitSpeed", async () => {
  const claims = [
    { at: 'end', that: 'ball.impacts(ground)', is: 0 },
    { at: 'end', that: 'ball.contactsBegun(ground)', is: 1 },
  ];
  const failuresAt = async (hitSpeed) => (await check(drop({ world: { hitSpeed }, expect: claims }))).failures;
  expect([await failuresAt(5), await failuresAt(4)]).toMatchObject([[], [{ path: 'expect[0]' }]]);
});
