const { readFileSync } = require('node:fs');
const { autoProfile, loadModel, Quat, SkeletonPose, Vec3 } = require('tumblebone');
const { loadJson, geometryFile } = require('../support/files/blockbench');
const { CREATURES, chain, makeCreature, pair } = require('../support/figures/creatures');
const { describeWithShared, sharedFile } = require('../support/environment');
const { editGlb } = require('../support/files/glb');

const labelOf = ({ side, role }) => (side ? `${side} ${role}` : role);

/** For each label, the bones at which such bodies start: of a tail or a wing, only the first. */
function landmarks({ bodies }, trueName = (name) => name) {
  const found = {};
  for (const body of bodies) {
    const above = bodies.find(({ bone }) => bone === body.joint?.parent);
    if (['head', 'tail', 'wing', 'upper_leg', 'upper_arm'].includes(body.role) && above?.role !== body.role)
      found[labelOf(body)] = [...(found[labelOf(body)] ?? []), trueName(body.bone)].sort();
  }
  return found;
}

const sided = (role, names, [left, right] = ['L', 'R']) => ({
  [`left ${role}`]: names.map((name) => name.replace('*', left)),
  [`right ${role}`]: names.map((name) => name.replace('*', right)),
});

const HEAD = { head: ['head0'] };
const TAIL = { tail: ['tail0'] };
const FOUR_LEGS = sided('upper_leg', ['front_leg.*0', 'hind_leg.*0']);
const [ARMS, LEGS] = [sided('upper_arm', ['arm.*0']), sided('upper_leg', ['leg.*0'])];

const TRUTHS = {
  dog: { ...HEAD, ...TAIL, ...FOUR_LEGS },
  'tailless dog': { ...HEAD, ...FOUR_LEGS },
  dragon: { ...HEAD, ...TAIL, ...FOUR_LEGS, ...sided('wing', ['wing.*0']) },
  lizard: { ...HEAD, ...TAIL, ...FOUR_LEGS },
  tyrannosaur: { ...HEAD, ...TAIL, ...ARMS, ...LEGS },
  centaur: { ...HEAD, ...TAIL, ...ARMS, ...FOUR_LEGS },
  beetle: { ...HEAD, tail: ['abdomen0'], ...sided('upper_leg', ['lega.*0', 'legb.*0', 'legc.*0']) },
  fish: { ...HEAD, tail: ['spine3'], ...sided('wing', ['fin.*0']) },
  'pair of legs': LEGS,
  worm: { head: ['spine0'], tail: ['spine10'] },
  bust: { ...HEAD, ...ARMS },
  'pair of arms': ARMS,
  'one-armed person': { ...HEAD, ...LEGS, 'right upper_arm': ['arm.R0'] },
  'four-armed person': { ...HEAD, ...LEGS, ...sided('upper_arm', ['arm.*0', 'low_arm.*0']) },
  'doll with one-piece limbs': { ...HEAD, ...ARMS, ...LEGS },
};

/** Nothing in the shapes of these says which way they face. */
const FACELESS = ['worm', 'bust', 'pair of arms', 'doll with one-piece limbs'];

const unnamed = () => '';
const Z_UP = Quat.fromAxisAngle(Vec3.X, Math.PI / 2);

describe.each(Object.keys(TRUTHS))('a generated %s', (name) => {
  const variants = {
    'as it is': {},
    'in rigid parts with no names': { mesh: 'rigid', rename: unnamed },
    'in centimetres and turned, with weightless targets': {
      scale: 100,
      decoys: true,
      turn: Quat.fromAxisAngle(Vec3.Y, FACELESS.includes(name) ? 1 : 2.4),
      rename: (_, index) => `Bone.${index}`,
    },
  };
  test.each(Object.keys(variants))('has its parts found %s', (variant) => {
    const { model, trueName } = makeCreature(CREATURES[name], variants[variant]);
    const profile = autoProfile(model);
    expect(landmarks(profile, trueName)).toEqual(TRUTHS[name]);
    expect(profile.bodies.length).toBeLessThanOrEqual(30);
    expect(profile.bodies.filter(({ reason }) => !reason)).toEqual([]);
  });
});

test.each([
  ['named like a person', { rename: (name) => name.replace('front_leg', 'Arm').replace('spine0', 'Hips') }],
  ['exported on its nose', { turn: Z_UP, rename: unnamed }],
  ['with no mesh', { mesh: 'none' }],
])('a dog %s is still a quadruped', (_, options) => {
  const { model, trueName } = makeCreature(CREATURES.dog, options);
  expect(landmarks(autoProfile(model), trueName)).toEqual(TRUTHS.dog);
});

describe.each(['centaur', 'beetle', 'tyrannosaur', 'lizard', 'dragon', 'one-armed person'])('a nameless %s', (name) => {
  test.each([
    ['nose', Z_UP],
    ['tail', Z_UP.invert()],
  ])('that was exported on its %s keeps its parts, and gets a warning', (_, turn) => {
    const { model, trueName } = makeCreature(CREATURES[name], { turn, rename: unnamed });
    const profile = autoProfile(model);
    expect(landmarks(profile, trueName)).toEqual(TRUTHS[name]);
    expect(profile.warnings).toContainEqual(expect.stringMatching(/stands on z = 0.*\+y up/));
  });
});

const shifted = (chains, by) =>
  chains.map((each) => ({
    ...each,
    points: each.points.map((point) => point.map((value, i) => value + (by[i] ?? 0))),
  }));

test.each([
  ['pair of legs', 'on y = 0, with its toes on z = 0', [0, 0, -0.22]],
  ['dog', 'in the air, with only its tail on z = 0', [0, 2, 1.15]],
])('a %s %s is not taken to have z up', (name, _, by) => {
  const profile = autoProfile(makeCreature(shifted(CREATURES[name], by)).model);
  expect(landmarks(profile)).toEqual(TRUTHS[name]);
  expect(profile.warnings).not.toContainEqual(expect.stringMatching(/z = 0/));
});

test.each(['dog', 'centaur'])('a %s on its nose, and clear of every floor, keeps its four legs', (name) => {
  const { model, trueName } = makeCreature(shifted(CREATURES[name], [0, -0.5, 0]), { turn: Z_UP, rename: unnamed });
  expect(landmarks(autoProfile(model), trueName)).toEqual(TRUTHS[name]);
});

test('tentacles of thirty bones each bend from their roots, on ball joints', () => {
  const steps = Array.from({ length: 31 }, (_, i) => i / 30);
  const tentacles = [...'abcdefgh'].map((name, i) => {
    const [x, z] = [Math.sin, Math.cos].map((part) => part(((i + 0.5) * Math.PI) / 4));
    const points = steps.map((u) => `${x * (0.15 + u)} ${0.3 - 0.25 * u} ${z * (0.15 + u)} ${0.06 - 0.04 * u}`);
    return chain(name, 'mantle0', points.join());
  });
  const { model } = makeCreature([chain('mantle', null, '0 .3 0 .2, 0 .9 0 .25'), ...tentacles]);
  const [, ...bodies] = autoProfile(model).bodies;
  expect(bodies.map(({ joint }) => joint.type)).toEqual(Array(24).fill('ball'));
  const roots = bodies.filter(({ joint }) => joint.parent === 'mantle0').map(({ bone }) => bone);
  expect(roots).toEqual(Array(8).fill(expect.stringMatching(/^[a-h][0-3]$/)));
});

test('two bones deep in a stout body are two bodies, and one bone is refused', () => {
  const rig = (points) => autoProfile(makeCreature([chain('blob', null, points)]).model);
  expect(rig('0 0 0 .3, 0 .5 0 .3, 0 1 0 .3').bodies.map(({ bone }) => bone)).toEqual(['blob0', 'blob1']);
  expect(() => rig('0 0 0 .3, 0 1 0 .3')).toThrow(/no two parts to join/);
});

test('a second creature in the file is left out, with a warning', () => {
  const worm = chain('worm', null, '2 .1 0 .1, 2 .1 .5 .1, 2 .1 1 .1');
  const profile = autoProfile(makeCreature([...CREATURES.dog, worm]).model);
  expect(landmarks(profile)).toEqual(TRUTHS.dog);
  expect(profile.warnings).toEqual([expect.stringMatching(/^"worm0", with 1 other node, .* stays where it is/)]);
});

test("a dog's stifle folds back, and its hock and elbow forward, as they are modelled", () => {
  const { model } = makeCreature(CREATURES.dog);
  const [{ bodies }, pose] = [autoProfile(model), new SkeletonPose(model.getSkeleton())];
  const hinges = ['hind_leg.L1', 'hind_leg.R2', 'front_leg.L1'].map((name) => {
    const { joint } = bodies.find(({ bone }) => bone === name);
    return { type: joint.type, x: Math.round(pose.worldRotation(name).multiply(joint.frame).rotate(Vec3.Z).x) };
  });
  // A turn about +x takes a hanging shin backward.
  expect(hinges).toEqual([1, -1, -1].map((x) => ({ type: 'hinge', x })));
});

test('a creature weighs what its volume of water does', () => {
  const { model } = makeCreature([chain('spine', null, '0 .1 1 .1, 0 .1 .5 .1, 0 .1 0 .1, 0 .1 -.5 .1, 0 .1 -1 .1')]);
  const mass = autoProfile(model).bodies.reduce((total, body) => total + body.mass, 0);
  expect(mass / (1000 * Math.PI * 0.1 ** 2 * 2)).toBeNear(1, 0.1);
});

test('a guessed knee, and a guessed head, are warned of by name', () => {
  const warningsOf = (chains) => autoProfile(makeCreature(chains).model).warnings;
  expect(warningsOf(CREATURES['pair of legs'])).toEqual(
    ['L', 'R'].map((side) => expect.stringMatching(`^"leg.${side}1" is straight`)),
  );
  const hose = chain('spine', null, [1, 0.5, 0, -0.5, -1].map((x) => `${x} .1 0 .1`).join());
  expect(warningsOf([hose])).toEqual([expect.stringMatching(/^"spine\d" is taken for the head/)]);
});

test('a centipede keeps every leg, at one body each', () => {
  const zs = Array.from({ length: 20 }, (_, i) => 1 - i / 10);
  const spine = chain('spine', null, [...zs, -1].map((z) => `0 .15 ${z} .06`).join());
  const legs = zs.flatMap((z, i) => pair(`leg${i}`, `spine${i}`, `.05 .15 ${z} .012, .2 .2 ${z} .012, .3 0 ${z} .012`));
  const roles = autoProfile(makeCreature([spine, ...legs]).model).bodies.map(({ role }) => role);
  expect(roles.filter((role) => role.endsWith('leg'))).toEqual(Array(40).fill('upper_leg'));
});

test('a Minecraft player, whose parts have no parents, is joined at the torso and keeps hold of its sword', async () => {
  const part = (name, pivot, origin, size, parent) => ({ name, pivot, parent, cubes: [{ origin, size }] });
  const model = await loadJson(
    geometryFile([
      part('a', [2, 12, 0], [0, 0, -2], [4, 12, 4]),
      part('b', [-2, 12, 0], [-4, 0, -2], [4, 12, 4]),
      part('torso', [0, 24, 0], [-4, 12, -2], [8, 12, 4]),
      part('top', [0, 24, 0], [-4, 24, -4], [8, 8, 8]),
      part('hat', [0, 24, 0], [-4.5, 23.5, -4.5], [9, 9, 9], 'top'),
      part('c', [5, 22, 0], [4, 12, -2], [4, 12, 4]),
      part('d', [-5, 22, 0], [-8, 12, -2], [4, 12, 4]),
      part('held', [-6, 13, 0], [-6, 12, -16], [0, 3, 18], 'd'),
    ]),
  );
  const { bodies } = autoProfile(model);
  expect(Object.fromEntries(bodies.map((body) => [body.bone, `${labelOf(body)} on ${body.joint?.parent}`]))).toEqual({
    torso: 'pelvis on undefined',
    top: 'head on torso',
    a: 'left upper_leg on torso',
    b: 'right upper_leg on torso',
    c: 'left upper_arm on torso',
    d: 'right upper_arm on torso',
  });
});

/** Model-labelled, from the files' bones. */
const REAL = {
  Fox: {
    head: ['b_Head_05'],
    tail: ['b_Tail01_012'],
    'left upper_leg': ['b_LeftLeg01_015', 'b_LeftUpperArm_09'],
    'right upper_leg': ['b_RightLeg01_019', 'b_RightUpperArm_06'],
  },
  'mesh2motion-horse': {
    head: ['head'],
    tail: ['tail_1'],
    ...sided('upper_leg', ['back_leg_upper_*', 'front_humerus_*'], 'lr'),
  },
  'mesh2motion-bird': {
    head: ['head'],
    tail: ['tail_1'],
    ...sided('upper_leg', ['LowerLeg_*']),
    ...sided('wing', ['wing_1_*']),
  },
  'mesh2motion-spider': {
    head: ['head'],
    tail: ['tail_1'],
    ...sided(
      'upper_leg',
      [...'abcd'].map((leg) => `leg_${leg}_1_*`),
      'lr',
    ),
  },
  'mesh2motion-snake': { head: ['head'], tail: ['tail13'] },
};

describeWithShared('real creatures', () => {
  test('a tube of two bones bends, although the skin of its second starts far from the joint', async () => {
    const { bodies } = autoProfile(await loadModel(sharedFile('conformance/RiggedSimple.glb')));
    expect(bodies.map(({ bone }) => bone)).toEqual(['Bone', 'Bone.001']);
  });

  test.each(Object.keys(REAL))('%s has the same parts with and without its names and clips', async (name) => {
    const bytes = readFileSync(sharedFile(`gltf/${name}.glb`));
    const model = await loadModel(bytes);
    expect(landmarks(autoProfile(model))).toEqual(REAL[name]);

    const blank = await loadModel(
      editGlb(bytes, (json) => {
        for (const node of json.nodes) node.name = undefined;
        json.animations = undefined;
      }),
    );
    const trueName = (bone) => model.getSkeleton().bones[blank.getSkeleton().bone(bone).index].name;
    expect(landmarks(autoProfile(blank), trueName)).toEqual(REAL[name]);
  });

  test("the fox's thighs, which move hardly any skin, are heavy enough to hold its shins", async () => {
    const { bodies } = autoProfile(await loadModel(sharedFile('gltf/Fox.glb')));
    const [thigh, shin] = ['b_LeftLeg01_015', 'b_LeftLeg02_016'].map((name) =>
      bodies.find(({ bone }) => bone === name),
    );
    expect(thigh.mass / shin.mass).toBeGreaterThan(0.49);
  });

  test('a knee that the default pose folds past the usual limit may fold that far', async () => {
    const model = await loadModel(sharedFile('gltf/gdquest-mannequiny.glb'));
    const pose = new SkeletonPose(model.getSkeleton());
    const [hip, knee, ankle] = ['thigh.r', 'calf.r', 'foot.r'].map((bone) => pose.worldPosition(bone));
    const { joint } = autoProfile(model).bodies.find(({ bone }) => bone === 'calf.r');
    expect(joint.maxTwist).toBeNear(knee.sub(hip).angleTo(ankle.sub(knee)), 0.03);
  });

  test.each([
    ['gene/Gene.pmx', true],
    ['gene/Gene.pmd', true],
    ['three-mmd-loader/yw_test_model.pmx', undefined],
  ])('%s is rigged on the bones that motions pose', async (name, includeSecondaryBodies) => {
    const profile = autoProfile(await loadModel(sharedFile(`mmd/${name}`)));
    const limbs = [...'左右'].flatMap((side) =>
      ['腕', 'ひじ', '手首', '足', 'ひざ', '足首'].map((bone) => side + bone),
    );
    expect(profile.bodies.map(({ bone }) => bone).sort()).toEqual(
      ['グルーブ', '上半身', '上半身2', '首', '頭', ...limbs].sort(),
    );
    expect(profile.includeSecondaryBodies).toBe(includeSecondaryBodies);
  });
});
