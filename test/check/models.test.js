const { join } = require('node:path');
const { autoProfile, loadModel, SkeletonPose, saveProfile } = require('tumblebone');
const { ROOT, scratchFolder } = require('../support/environment');
const { mannequinBytes } = require('../support/mannequins');
const { check, checkFile, writeFile } = require('../support/scenarios');

const folder = scratchFolder();
const file = join(folder, 'mannequin.glb');
const MACHINE = {
  files: [join(ROOT, 'examples/scenarios/guard.machine.json')],
  guards: { 'demo:moving': 'world.time > 0.1' },
};
const ARM = { arm: { bones: ['upper_arm.L', 'forearm.L', 'hand.L'], target: [0, 9, 0] } };

const run = (model, claims, more) =>
  check(
    { duration: 0.25, models: { man: { file: '.\\mannequin.glb', ...model } }, expect: [claims].flat(), ...more },
    { folder },
  );

beforeAll(async () => writeFile(folder, 'mannequin.glb', Buffer.from(await mannequinBytes())));

test("a bone's pose is in the world and in metres, and a wrong one fails", async () => {
  const { x, y, z } = new SkeletonPose(await loadModel(file)).worldPosition('hand.L');
  const { failures } = await run({ position: [5, 0, 0], rotation: [0, '90 deg', 0], scale: 2 }, [
    { at: 0.1, that: 'man.bone(hand.L).position', near: [5 + 2 * z, 2 * y, -2 * x], within: 1e-6 },
    { at: 0.1, that: 'man.bone("hand.L").position', near: [x, y, z], within: 0.1 },
    { at: 0.1, that: 'man.bone(hand.L).bend.angle', above: '1 deg' },
  ]);
  expect(failures.map(({ path }) => path)).toEqual(['expect[1]', 'expect[2]']);
});

test.each([
  ['a target out of reach', { ik: ARM }, { always: 'man.ik(arm).residual', below: 0.01 }, /residual is [67]\.\d+ m/],
  [
    'a chain that did not run',
    { ik: { arm: { bones: ARM.arm.bones } } },
    { always: 'man.ik(arm).residual', below: 1 },
    /did not run/,
  ],
  ['the wrong state', { stateMachine: MACHINE }, { always: 'man.layer(legs) == "idle"' }, /is "walk"/],
  ['a ragdoll that is still falling', { ragdoll: true }, { at: 'end', that: 'man.resting' }, /is false/],
])('%s fails', async (_, model, claim, actual) => {
  expect((await run(model, claim)).failures).toMatchObject([
    { subjects: ['man'], actual: expect.stringMatching(actual) },
  ]);
});

test('a ragdoll that was frozen in the air is not at rest', async () => {
  const more = { duration: 1, actions: [{ at: 0, on: 'man', start: true }] };
  const claims = [
    { by: 0.3, that: 'man.state', is: 'settled' },
    { at: 'end', that: 'man.resting' },
  ];
  expect((await run({ ragdoll: { alive: true, settleAfter: 0.2 } }, claims, more)).failures).toMatchObject([
    { path: 'expect[1]' },
  ]);
});

test('feet stand on terrain, heads turn, and a model can be a shape', async () => {
  const leg = { bones: ['thigh.L', 'shin.L', 'foot.L'], ground: { up: 0.5, down: 0.5 } };
  const { y } = new SkeletonPose(await loadModel(file)).worldPosition('foot.L');
  const result = await run(
    { ik: { leg }, lookAt: { bones: ['head'], target: [100, 1.6, 100] } },
    [
      { at: 0.1, that: 'man.bone(foot.L).position.y', near: y + 0.2, within: '2 mm' },
      { at: 0.1, that: 'man.bone(head).bend.angle', near: '45 deg', within: '1 deg' },
      { at: 0.1, that: 'onMesh.point.y', near: 2 * 1.78, within: 0.05 },
      { at: 0.1, that: 'onHull.point.y', near: 1.78, within: 0.05 },
    ],
    {
      terrain: {
        step: { box: { size: [1, 0.4, 1] } },
        statue: { mesh: { file: 'mannequin.glb', scale: 2 }, position: [5, 0, 0] },
        block: { hull: { file: 'mannequin.glb' }, position: [9, 0, 0] },
      },
      rays: { onMesh: { from: [5, 9, 0], direction: [0, -1, 0] }, onHull: { from: [9, 9, 0], direction: [0, -1, 0] } },
    },
  );
  expect(result).toMatchObject({ failures: [], error: null });
});

const FINE = { never: 'man.bone(head).position.y', above: 9 };

test.each([
  ['a bone', {}, { never: 'man.bone(haed).position.y', above: 9 }, /did you mean "head"/],
  ['a clip', { clip: 'wakl' }, FINE, /did you mean "walk"/],
  ['a clip in an action', {}, FINE, /did you mean "walk"/, { actions: [{ at: 0.1, on: 'man', play: 'wakl' }] }],
  ['a bone of a chain', { ik: { arm: { bones: ['forarm.L', 'hand.L'] } } }, FINE, /did you mean "forearm.L"/],
  ['a state', { stateMachine: MACHINE }, { never: 'man.layer(legs)', is: 'wakl' }, /did you mean "walk"/],
  ['a state in an expression', { ragdoll: true }, { never: 'man.state == "setled"' }, /did you mean "settled"/],
  ['a part', { ragdoll: true }, { never: 'man.part(pelvs).resting' }, /did you mean "pelvis"/],
  ['a guard', { stateMachine: { files: MACHINE.files } }, FINE, /demo:moving/],
  ['a file', { file: 'manequin.glb' }, FINE, /models.man: Cannot read/],
])('a misspelling of %s is refused', async (_, model, claim, message, more = {}) => {
  expect((await run(model, claim, more)).error).toMatchObject({ message: expect.stringMatching(message) });
});

describe('a model with no scenario', () => {
  test('passes if it loads, rigs, falls and rests', async () => {
    expect(await checkFile(file, { engine: 'embedded' })).toMatchObject({ status: 'passed', runs: 4, assertions: 5 });
  });

  test('fails if its ragdoll never rests', async () => {
    const bouncy = writeFile(folder, 'bouncy.glb', Buffer.from(await mannequinBytes()));
    const profile = autoProfile(await loadModel(bouncy));
    const bodies = profile.bodies
      .slice(0, 2)
      .map((body) => ({ ...body, friction: 0, rollingResistance: 0, restitution: 1, linearDamping: 0 }));
    await saveProfile(join(folder, 'ice.json'), { ...profile, bodies });
    writeFile(folder, 'bouncy.gltf.json', { ragdoll: 'ice.json' });
    const { status, failures } = await checkFile(bouncy, { engine: 'embedded' });
    expect([status, failures[0].name]).toEqual(['failed', 'It comes to rest']);
  });

  test('is refused if it does not load', async () => {
    const cut = writeFile(folder, 'cut.glb', Buffer.from(await mannequinBytes()).subarray(0, 999));
    expect(await checkFile(cut, {})).toMatchObject({ status: 'broken', error: { code: 'INVALID_FILE' } });
  });
});
