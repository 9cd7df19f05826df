const { join } = require('node:path');
const { autoProfile, loadModel, SkeletonPose, saveProfile } = require('tumblebone');
const { characterScenario } = require('../../dist/src/check/character-scenario');
const { ROOT, scratchFolder } = require('../support/environment');
const { mannequinBytes } = require('../support/mannequins');
const { tumblebone } = require('../support/programs');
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

test("the world's joint gap can be read before a ragdoll falls, and after it settles", async () => {
  const actions = [{ at: 0.1, on: 'man', start: true }];
  const result = await run(
    { ragdoll: { alive: true, settleAfter: 0.05 } },
    { always: 'world.jointGap', below: 0.01 },
    { actions },
  );
  expect(result).toMatchObject({ error: null, failures: [] });
});

test('a ragdoll that has settled is as deep and as high as it was, and no sensor can say that it has gone', async () => {
  const more = {
    terrain: { ground: { ground: 0.3 } },
    bodies: { zone: { sphere: { radius: 5 }, sensor: true } },
    actions: [
      { at: 0, on: 'man', start: true },
      { at: 1 / 60, on: 'man', settle: true },
    ],
  };
  const claims = [
    { at: 'end', that: 'man.penetration', below: 0.01 },
    { at: 'end', that: 'man.potentialEnergy', below: 100 },
    { at: 'end', that: 'zone.contains(man)', is: false },
    { at: 'end', that: 'ground.touching(man)', is: false },
  ];
  const { failures } = await run({ ragdoll: { alive: true } }, claims, more);
  expect(failures.map(({ isInconclusive }) => isInconclusive)).toEqual([false, false, true, true]);
});

describe('an action takes effect', () => {
  const PASSED = { error: null, failures: [] };
  const acting = (...actions) => ({ actions: actions.map(([at, action]) => ({ at, on: 'man', ...action })) });

  test('morphs', async () => {
    const edit = (document) => {
      const [mesh] = document.getRoot().listMeshes();
      for (const primitive of mesh.listPrimitives())
        primitive.addTarget(
          document.createPrimitiveTarget('swell').setAttribute('POSITION', primitive.getAttribute('POSITION')),
        );
    };
    writeFile(folder, 'morphing.glb', Buffer.from(await mannequinBytes({ edit })));
    const claims = [0, 0.5].map((near, i) => ({ at: 0.1 * (i + 1), that: 'man.morph(swell)', near, within: 1e-6 }));
    const swelling = (morphs) => run({ file: 'morphing.glb' }, claims, acting([0.1, { morphs }]));
    expect(await swelling({ swell: 0.5 })).toMatchObject(PASSED);
    expect((await swelling({ swel: 0.5 })).error.message).toMatch(/did you mean "swell"/);
  });

  test('goTo', async () => {
    const stateMachine = { ...MACHINE, guards: { 'demo:moving': 'world.time < 0' } };
    const claim = { by: 0.12, that: 'man.layer(legs)', is: 'walk' };
    const going = (state) => run({ stateMachine }, claim, acting([0.1, { goTo: { layer: 'legs', state } }]));
    expect(await going('walk')).toMatchObject(PASSED);
    expect((await going('wakl')).status).toBe('broken');
  });

  test.each([{ recover: { part: 'upper_arm.L' } }, { reset: true }])(
    '%j, but not on what is not limp',
    async (action) => {
      const [model, claim] = [
        { ragdoll: { alive: true } },
        { inOrder: ['man.part(hand.L).limp', 'not man.part(hand.L).limp'] },
      ];
      const loosening = [0, { loosen: { part: 'upper_arm.L' } }];
      expect(await run(model, claim, acting(loosening, [0.1, action]))).toMatchObject(PASSED);
      expect((await run(model, claim, acting([0.1, action]))).failures).toMatchObject([{ actual: 'it had no effect' }]);
    },
  );
});

describe('the pose layer', () => {
  const bend = (bone, near, at = 0.25) => ({ at, that: `man.bone(${bone}).bend.angle`, near, within: '0.5 deg' });
  const sway = { sway: { bone: 'neck', amplitude: ['40 deg', 0, 0], period: 1 } };
  const follow = { followRotation: { source: 'neck', target: 'head', factor: 0.5 } };
  const reach = (more) => ({ ik: { arm: { bones: ARM.arm.bones, target: [0.25, 1.3, 0.15], ...more } } });
  const STILL = { correction: { min: [0, 0, 0], max: [0, 0, 0] } };
  const elbowAhead = (is) => ({ at: 0.1, that: 'man.bone(forearm.L).position.z > 10 cm', is });
  const tail = { bones: ['upper_arm.L', 'forearm.L'], gravity: 50, stiffness: 0 };

  test.each([
    ['sway', { modifiers: { sway } }, bend('neck', '40 deg')],
    [
      'weight',
      { modifiers: { sway: { ...sway, weight: 0.5 } } },
      [bend('neck', '20 deg'), { always: 'man.weight(sway)', below: 0.6 }],
    ],
    ['mask', { modifiers: { sway: { ...sway, mask: ['head'] } } }, bend('neck', 0)],
    ['followRotation', { modifiers: { sway, follow } }, bend('head', '20 deg')],
    ['priority', { modifiers: { sway, follow: { ...follow, priority: -1 } } }, bend('head', 0)],
    [
      'constraints',
      { modifiers: { sway, hold: { constraints: { neck: { x: [0, '10 deg'] } } } } },
      bend('neck', '10 deg'),
    ],
    [
      'spring',
      { modifiers: { sway, lag: { spring: { bone: 'neck' } } } },
      { at: 0.1, that: 'man.bone(neck).bend.angle', below: '20 deg' },
    ],
    [
      'springBone',
      { modifiers: { tail: { springBone: tail } } },
      { by: 'end', that: 'man.bone(upper_arm.L).bend.angle', above: '10 deg' },
    ],
    [
      'a free chain',
      reach({ solver: 'fabrik', iterations: 64, tolerance: '1 mm' }),
      { always: 'man.ik(arm).satisfied' },
    ],
    ['a limit', reach({ solver: 'ccd', limits: { 'forearm.L': STILL } }), bend('forearm.L', 0)],
    ['a constraint on a chain', reach({ solver: 'ccd', constraints: { 'forearm.L': {} } }), bend('forearm.L', 0)],
    ['a pole ahead', reach({ pole: [0, 1.4, 5] }), elbowAhead(true)],
    ['a pole behind', reach({ pole: [0, 1.4, -5] }), elbowAhead(false)],
  ])('has %s', async (_, model, claims) => {
    expect(await run(model, claims)).toMatchObject({ error: null, failures: [] });
  });

  test.each([
    [{ modifiers: { a: { spring: { bone: 'nekc' } } } }, /did you mean "neck"/],
    [{ modifiers: { a: { ...sway, ...follow } } }, /cannot have both/],
    [reach({ limits: { head: STILL } }), /no bone of the chain called "head"/],
    [reach({ iterations: 3 }), /"iterations" does not go with the solver twoBone/],
  ])('refuses %j', async (model, message) => {
    expect((await run(model, bend('head', 0))).error.message).toMatch(message);
  });
});

describe('clusters', () => {
  const inClusters = (claim, more) => run({ ragdoll: true }, claim, { clusters: {}, ...more });
  const FALLING = { at: 'end', that: 'man.part(pelvis).velocity.y', near: -0.25, within: 0.05 };

  test("have the world's settings", async () => {
    expect(await inClusters(FALLING, { world: { gravity: [0, -1, 0] } })).toMatchObject({ status: 'passed' });
  });

  test.each([
    ["the world's bodies", { always: 'world.speed', below: 1 }, {}, /no quantity of world called "speed"/],
    ['contacts', { always: 'man.penetration', below: 1 }, {}, /no quantity of man/],
    ['a ray', { never: 'beam.hit' }, { rays: { beam: { from: [0, 9, 0], direction: [0, -1, 0] } } }, /only models/],
    ['the state hash', FALLING, { baseline: { exact: true, track: { 'man.speed': 1 } } }, /not the scenes of clusters/],
  ])('refuse %s, which would see an empty world', async (_, claim, more, message) => {
    expect((await inClusters(claim, more)).error.message).toMatch(message);
  });
});

test('feet stand on terrain, heads turn, and a model can be a shape', async () => {
  const leg = { bones: ['thigh.L', 'shin.L', 'foot.L'], ground: { up: 0.5, down: 0.5 } };
  const { y } = new SkeletonPose(await loadModel(file)).worldPosition('foot.L');
  const result = await run(
    { ik: { leg }, modifiers: { stare: { lookAt: { bones: ['head'], target: [100, 1.6, 100] } } } },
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
    const byFlag = tumblebone('check', bouncy, '--engine', 'embedded', '--profile', join(folder, 'ice.json'));
    expect(byFlag).toMatchObject({ status: 1, stdout: expect.stringContaining('"It comes to rest" fails') });
    writeFile(folder, 'bouncy.gltf.json', { ragdoll: 'ice.json' });
    const { status, failures } = await checkFile(bouncy, { engine: 'embedded' });
    expect([status, failures[0].name]).toEqual(['failed', 'It comes to rest']);
  });

  test('is as tall as it is said to be, which a scenario cannot be told', async () => {
    const { tree } = await characterScenario(file, { height: 4 });
    expect([tree.models.character.ragdoll.height, tree.expect[1].below]).toEqual([4, expect.closeTo(0.12, 3)]);
    const scenario = join(ROOT, 'examples/scenarios/bodies.scenario.yaml');
    expect(tumblebone('check', scenario, '--height', '4')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('are for a model'),
    });
  });

  test('is refused if it does not load', async () => {
    const cut = writeFile(folder, 'cut.glb', Buffer.from(await mannequinBytes()).subarray(0, 999));
    expect(await checkFile(cut, {})).toMatchObject({ status: 'broken', error: { code: 'INVALID_FILE' } });
  });
});
