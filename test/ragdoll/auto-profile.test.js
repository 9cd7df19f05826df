const { autoProfile, loadModel, Quat, SkeletonPose, Vec3 } = require('tumblebone');
const { Random } = require('../../dist/src/base/random');
const { editGlb } = require('../support/files/glb');
const {
  SIDES,
  TRUTH,
  appendage,
  combine,
  dropClips,
  loadMannequin,
  mannequinBytes,
  positionOf,
  wrap,
} = require('../support/mannequins');

const labelOf = ({ side, role }) => (side ? `${side} ${role}` : role);
const forSides = (make) => SIDES.flatMap((side) => make(side, side === 'L' ? 1 : -1));
const parentsForSides = (make) => Object.fromEntries(forSides((side) => Object.entries(make(side))));

function dropMesh(_, nodes) {
  nodes.mannequin.dispose();
}

/** Rigs the file under other names, and reports the bones under their true ones. */
async function rigRenamed(bytes, rename) {
  const trueNames = [];
  const model = await loadModel(
    editGlb(bytes, ({ nodes }) => {
      trueNames.push(...nodes.map(({ name }) => name));
      for (const [i, node] of nodes.entries()) node.name = rename(node.name, i, trueNames);
    }),
  );
  const profile = autoProfile(model);
  const trueName = (bone) => trueNames[model.getSkeleton().bone(bone).sourceIndex];
  return { profile, bones: Object.fromEntries(profile.bodies.map((body) => [labelOf(body), trueName(body.bone)])) };
}

const inTwo = (from, to, name) => ({ name, parent: from, position: positionOf(from).lerp(positionOf(to), 0.5) });

const STRUCTURES = {
  'a plain hierarchy': {},
  'twist bones inside the limbs, as in Rigify': {
    extra: forSides((s) =>
      [
        ['thigh', 'shin'],
        ['shin', 'foot'],
        ['upper_arm', 'forearm'],
        ['forearm', 'hand'],
      ].map(([a, b]) => inTwo(`${a}.${s}`, `${b}.${s}`, `${a}.${s}.001`)),
    ),
    parents: parentsForSides((s) => ({
      [`shin.${s}`]: `thigh.${s}.001`,
      [`foot.${s}`]: `shin.${s}.001`,
      [`forearm.${s}`]: `upper_arm.${s}.001`,
      [`hand.${s}`]: `forearm.${s}.001`,
    })),
  },
  'all the weight on twist bones beside the limbs, as in Character Creator': {
    extra: forSides((s) =>
      ['thigh', 'shin', 'upper_arm', 'forearm'].map((bone) => ({
        name: `${bone}Twist01.${s}`,
        parent: `${bone}.${s}`,
        position: positionOf(`${bone}.${s}`),
      })),
    ),
    weights: Object.fromEntries(
      forSides((s) => ['thigh', 'shin', 'upper_arm', 'forearm'].map((bone) => [`${bone}.${s}`, `${bone}Twist01.${s}`])),
    ),
  },
  'feet parented to the root': { parents: parentsForSides((s) => ({ [`foot.${s}`]: 'root' })) },
  'hands parented to the root': { parents: parentsForSides((s) => ({ [`hand.${s}`]: 'root' })) },
  'weightless decoy legs and IK targets': {
    extra: forSides((s) => [
      ...['thigh', 'shin', 'foot'].map((bone, i, all) => ({
        name: `${bone}IK.${s}`,
        parent: i ? `${all[i - 1]}IK.${s}` : 'hips',
        position: positionOf(`${bone}.${s}`),
      })),
      { name: `kneeTarget.${s}`, parent: 'root', position: new Vec3(0, 0.5, 0.6) },
    ]),
  },
  'pigtails, wings, a skirt and a tail': combine(
    ...forSides((s, x) => [
      appendage(
        `hair.${s}`,
        'head',
        [
          [0.1 * x, 1.72, 0],
          [0.22 * x, 1.5, -0.1],
          [0.26 * x, 1.25, -0.1],
          [0.26 * x, 1.0, -0.1],
          [0.26 * x, 0.85, -0.1],
        ],
        0.04,
      ),
      appendage(
        `wing.${s}`,
        'chest',
        [
          [0.06 * x, 1.36, -0.12],
          [0.45 * x, 1.6, -0.35],
          [0.95 * x, 1.6, -0.5],
          [1.4 * x, 1.3, -0.6],
        ],
        0.05,
      ),
      appendage(
        `skirt.${s}`,
        'hips',
        [
          [0.17 * x, 0.97, 0],
          [0.22 * x, 0.75, 0],
          [0.26 * x, 0.55, 0],
          [0.28 * x, 0.42, 0],
        ],
        0.04,
      ),
    ]),
    appendage(
      'tail',
      'hips',
      [
        [0, 0.92, -0.1],
        [0, 0.8, -0.4],
        [0, 0.7, -0.7],
        [0, 0.7, -1],
      ],
      0.04,
    ),
  ),
  'a long spear in one hand': appendage(
    'weapon',
    'hand.R',
    [
      [-0.8, 1.43, 0],
      [-0.8, 1.43, 1.5],
    ],
    0.02,
  ),
  'no mesh': { edit: dropMesh },
  'no mesh, and feet parented to the root': {
    edit: dropMesh,
    parents: parentsForSides((s) => ({ [`foot.${s}`]: 'root' })),
  },
  'no mesh and no skin': {
    edit(document, nodes) {
      dropMesh(document, nodes);
      document.getRoot().listSkins()[0].dispose();
    },
  },
  'a figure turned to face -z, with no clips': {
    edit(document, nodes) {
      dropClips(document);
      wrap(document, nodes).setRotation([0, 1, 0, 0]);
    },
  },
  'a figure exported with z up': {
    edit: (document, nodes) => wrap(document, nodes).setRotation([Math.SQRT1_2, 0, 0, Math.SQRT1_2]),
  },
  'a default pose that sits with its arms folded': {
    edit(_, nodes) {
      for (const [s, x] of [
        ['L', 1],
        ['R', -1],
      ]) {
        nodes[`thigh.${s}`].setRotation(Quat.fromAxisAngle(Vec3.X, -1.6).toArray());
        nodes[`shin.${s}`].setRotation(Quat.fromAxisAngle(Vec3.X, 1.9).toArray());
        nodes[`upper_arm.${s}`].setRotation(Quat.fromAxisAngle(Vec3.Y, -1.3 * x).toArray());
        nodes[`forearm.${s}`].setRotation(Quat.fromAxisAngle(Vec3.Y, -1.7 * x).toArray());
      }
    },
  },
};

function shuffled(names, seed) {
  const random = new Random(seed);
  return names
    .map((name) => [random.between(0, 1), name])
    .sort(([a], [b]) => a - b)
    .map(([, name]) => name);
}

const swapWords = (pairs) => (name) =>
  name.replace(/\w+/g, (word) => pairs.find((pair) => pair.includes(word))?.find((other) => other !== word) ?? word);

const NAMINGS = {
  'its own names': (name) => name,
  'numbered bones': (_, index) => `Bone.${index}`,
  'no names': () => undefined,
  'left and right swapped': swapWords([['L', 'R']]),
  'arms and legs swapped': swapWords([
    ['upper_arm', 'thigh'],
    ['forearm', 'shin'],
    ['hand', 'foot'],
  ]),
  'names shuffled': (_, index, names) => shuffled(names, 1)[index],
};

describe.each(Object.keys(STRUCTURES))('rigging %s', (structure) => {
  test.each(Object.keys(NAMINGS))('finds every body with %s', async (naming) => {
    const { bones } = await rigRenamed(await mannequinBytes(STRUCTURES[structure]), NAMINGS[naming]);
    const { tail, 'left wing': left, 'right wing': right, ...person } = bones;
    expect(person).toEqual(TRUTH);
    if (naming === 'names shuffled') return;
    expect([tail, left, right]).toEqual(
      structure.includes('wings') ? ['tail2', 'wing.L2', 'wing.R2'] : [undefined, undefined, undefined],
    );
  });
});

test("legs on the spine and clavicles on the neck, as in Biped, leave the neck out of the arms' way", async () => {
  const parents = parentsForSides((s) => ({ [`thigh.${s}`]: 'spine', [`clavicle.${s}`]: 'neck' }));
  const { bones } = await rigRenamed(await mannequinBytes({ parents }), (name) => `Bip01 ${name}`);
  const { neck, spine, ...rest } = TRUTH;
  expect(bones).toEqual(rest);
});

test('a flat list of bones is joined into one tree by its skin', async () => {
  const flat = [
    'spine',
    'chest',
    'neck',
    'head',
    ...forSides((s) =>
      ['clavicle', 'upper_arm', 'forearm', 'hand', 'thigh', 'shin', 'foot', 'toe'].map((bone) => `${bone}.${s}`),
    ),
  ];
  const { bones, profile } = await rigRenamed(
    await mannequinBytes({ parents: Object.fromEntries(flat.map((bone) => [bone, 'root'])), edit: dropClips }),
    (name) => name,
  );
  // Only the root carries both the hips and the thighs.
  expect(bones).toEqual({ ...TRUTH, pelvis: 'root' });
  expect(profile.bodies.find(({ bone }) => bone === 'foot.L')).toMatchObject({
    followers: ['toe.L'],
    joint: { parent: 'shin.L' },
  });
});

test('an uneven scale, which no turn of a bone can undo, gets a warning', async () => {
  const squashed = await loadMannequin({ edit: (document, nodes) => wrap(document, nodes).setScale([1, 0.8, 1]) });
  expect(autoProfile(squashed).warnings).toEqual([expect.stringMatching(/"Armature" is scaled unevenly/)]);
});

test('a second character in the file is left standing', async () => {
  const twin = appendage(
    'other',
    null,
    [
      [3, 0, 0],
      [3, 0.6, 0],
      [3, 1.2, 0],
      [3, 1.8, 0],
    ],
    0.1,
  );
  const { bodies } = autoProfile(await loadMannequin(twin));
  expect(bodies.flatMap(({ followers }) => followers)).toEqual([]);
});

describe('the profile', () => {
  let model;
  let profile;
  const bodyOf = (label) => profile.bodies.find((body) => labelOf(body) === label);
  beforeAll(async () => {
    model = await loadMannequin();
    profile = autoProfile(model);
  });

  test('has the height and the masses of a person', () => {
    const total = profile.bodies.reduce((sum, { mass }) => sum + mass, 0);
    expect(profile).toMatchObject({ metresPerUnit: 1, warnings: [] });
    expect(profile.height).toBeNear(1.78, 0.03);
    expect(total).toBeNear(72, 3);
    expect(
      ['left upper_leg', 'right lower_leg', 'left upper_arm', 'left hand'].map((label) => bodyOf(label).mass / total),
    ).toBeNear([0.1, 0.0465, 0.028, 0.006], 1e-3);
  });

  test('has limbs as thick as the skin', () => {
    expect(
      ['left upper_leg', 'left lower_leg', 'left upper_arm'].map((label) => bodyOf(label).shapes[0].radius),
    ).toBeNear([0.074, 0.048, 0.047], 0.008);
  });

  test('bends knees back and elbows forward', () => {
    const pose = new SkeletonPose(model.getSkeleton());
    for (const [label, toward] of [
      ['left lower_leg', -1],
      ['right lower_leg', -1],
      ['left lower_arm', 1],
      ['right lower_arm', 1],
    ]) {
      const { bone, joint } = bodyOf(label);
      expect(joint.type).toBe('hinge');
      expect(joint.minTwist).toBeGreaterThanOrEqual(0);
      // Turning about z takes the limb, which lies along x, toward y.
      expect(pose.worldRotation(bone).multiply(joint.frame).rotate(Vec3.Y)).toBeNear([0, 0, toward], 1e-6);
    }
  });

  test.each([
    [0.01, 100],
    [100, 0.01],
    [1000, 0.001],
    [40, 1.75 / (40 * 1.78)],
  ])('of a figure scaled by %f has %f metres per unit', async (scale, expected) => {
    const scaled = autoProfile(
      await loadMannequin({ edit: (document, nodes) => wrap(document, nodes).setScale([scale, scale, scale]) }),
    );
    expect(scaled.metresPerUnit / expected).toBeNear(1, 0.02);
  });

  test('takes a stated height, and refuses an absurd one', () => {
    expect(autoProfile(model, { height: 0.89 }).metresPerUnit).toBeNear(0.5, 0.01);
    expect(() => autoProfile(model, { height: 0 })).toFailWith('INVALID_ARGUMENT', /height/);
  });
});
