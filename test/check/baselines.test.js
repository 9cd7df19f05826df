const { existsSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { scratchFolder } = require('../support/environment');
const { check, drop } = require('../support/scenarios');

const folder = scratchFolder();
const file = join(folder, 'test.baseline.json');
const TRACKED = drop({ baseline: { track: { 'ball.position': '1 cm', 'ball.touching(ground)': 'exact' } } });
const EXACT = drop({ baseline: { exact: true } });
const run = (scenario, options) => check(scenario, { folder, ...options });
const moved = (scenario, x) => ({ ...scenario, bodies: { ball: { ...scenario.bodies.ball, velocity: [x, 0, 0] } } });
const failing = (actual, more) => ({
  status: 'failed',
  failures: [{ actual: expect.stringMatching(actual), ...more }],
});

function edit(change) {
  const baseline = JSON.parse(readFileSync(file, 'utf8'));
  change(baseline);
  writeFileSync(file, JSON.stringify(baseline));
}

beforeEach(() => rmSync(file, { force: true }));

test('a missing baseline fails, and only --update writes one', async () => {
  expect(await run(TRACKED)).toMatchObject(failing(/there is no .*test.baseline.json.*--update/));
  expect(existsSync(file)).toBe(false);
  expect(await run(TRACKED, { update: true })).toMatchObject({ status: 'passed', written: [file] });
  expect(await run(TRACKED)).toMatchObject({ status: 'passed', written: [] });
});

test('a trajectory may stray by its tolerance and no more', async () => {
  await run(TRACKED, { update: true });
  const stored = readFileSync(file, 'utf8');
  expect(await run(moved(TRACKED, 0.006))).toMatchObject({ status: 'passed' });
  expect(await run(moved(TRACKED, 0.03))).toMatchObject(
    failing(/which is 0.015\d* m away/, { tick: 60, subjects: ['ball'] }),
  );
  expect(readFileSync(file, 'utf8')).toBe(stored);
});

test('a flag must be as it was', async () => {
  await run(TRACKED, { update: true });
  edit(({ runs }) => runs[0].tracks['ball.touching(ground)'].fill(false));
  expect(await run(TRACKED)).toMatchObject(failing(/is true/, { tick: 60 }));
});

test('a hash sees the least change, and says whether the engine is to blame', async () => {
  await run(EXACT, { update: true });
  expect(await run(EXACT)).toMatchObject({ status: 'passed' });
  expect(await run(moved(EXACT, 1e-7))).toMatchObject(failing(/the engine is the same/, { tick: 30 }));
  edit((baseline) => Object.assign(baseline, { engine: 'embedded 0.0.1' }));
  expect(await run(moved(EXACT, 1e-7))).toMatchObject(failing(/the engine changed from embedded 0.0.1 to embedded/));
});

test.each([
  ['a longer duration', { duration: 2 }],
  ['another rate', { world: { hertz: 60 } }],
  ['a new track', { baseline: { track: { ...TRACKED.baseline.track, 'ball.speed': 1 } } }],
  ['one track fewer', { baseline: { track: { 'ball.position': '1 cm' } } }],
  ['hashes', { baseline: { ...TRACKED.baseline, exact: true } }],
  ['a sweep', { sweep: { time: [1.5] }, duration: '$time' }],
  ['a longer sweep', { sweep: { time: [1.5, 1.5] }, duration: '$time' }],
])('it is stale for %s', async (_, change) => {
  await run(TRACKED, { update: true });
  expect(await run({ ...TRACKED, ...change })).toMatchObject(failing(/stale/));
});

test.each([
  ['no runs', (baseline) => baseline.runs.pop()],
  ['samples missing', ({ runs }) => runs[0].tracks['ball.position'].pop()],
  ['empty samples', ({ runs }) => runs[0].tracks['ball.position'].fill([])],
  ['null samples', ({ runs }) => runs[0].tracks['ball.position'].fill([null, null, null])],
  ['a later version', (baseline) => baseline.version++],
])('one with %s does not pass', async (_, change) => {
  await run(TRACKED, { update: true });
  edit(change);
  const { failures, error } = await run(TRACKED);
  expect(error?.message ?? failures[0].actual).toMatch(/again with --update/);
});

test('--update keeps the old baseline when the scenario fails', async () => {
  await run(TRACKED, { update: true });
  const stored = readFileSync(file, 'utf8');
  const wrong = { ...moved(TRACKED, 1), expect: [{ never: 'ball.touching(ground)' }] };
  const removed = { ...TRACKED, actions: [{ at: 1, on: 'ball', remove: true }] };
  for (const scenario of [wrong, removed])
    expect(await run(scenario, { update: true })).toMatchObject({ status: 'failed', written: [] });
  expect(readFileSync(file, 'utf8')).toBe(stored);
});
