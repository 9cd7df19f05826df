const { ModelInstance, encodeVmd, encodeVpd, loadModel, loadMotion } = require('tumblebone');
const { player, turn, vmdMotion } = require('../../support/mmd');
const { EVERYTHING, legBones } = require('../../support/files/mmd-models');
const { pmdSections } = require('../../support/files/pmd-file');
const { pmxFile } = require('../../support/files/pmx-file');

const PMX = pmxFile(EVERYTHING);
const PMD = pmdSections();
const keys = [
  { move: [0, 3, 0], curve: [9, 40, 80, 90] },
  { frame: 9, turn: turn([1, 0, 0], 1) },
];
const VMD = encodeVmd(
  vmdMotion({ ik: keys, hip: keys }, { morphs: { both: { 0: 0, 9: 1 } }, ik: { 7: { ik: false } } }),
);
const VPD = encodeVpd({
  modelName: 'a',
  bones: [{ name: 'ik', translation: [0, 3, 0], rotation: [0, 0, 0, 1] }],
  morphs: [],
});

let doll;
beforeAll(async () => {
  doll = await loadModel(PMX);
});

const outcome = (work) =>
  work.then(
    () => null,
    (error) => error,
  );
const PLACED = /in its [\w ]+, at byte \d+, /;

async function useModel(bytes) {
  const instance = new ModelInstance(await loadModel(bytes));
  for (const morph of instance.getModel().getMorphs()) instance.getSkeleton().setMorphWeight(morph, 0.5);
  instance.tick(0);
  for (const mesh of instance.getModel().getMeshes()) instance.skinMesh(mesh);
  return instance.getSkeleton().local;
}

async function useMotion(bytes) {
  await loadMotion(doll, bytes);
  return player(doll, 'motion')(5).local;
}

const FILES = [
  // What is left of each is its signature, and the lengths at which it may end.
  ['PMX', PMX, useModel, 3, [pmxFile({ ...EVERYTHING, softBodies: [] }).length - 4]],
  ['PMD', Buffer.concat(PMD), useModel, 3, [1, 2, 3, 4].map((count) => Buffer.concat(PMD.slice(0, count)).length)],
  ['VMD', VMD, useMotion, 20, [498, 548, 552, 556, 560]],
  ['VPD', VPD.subarray(0, VPD.lastIndexOf('}') + 1), useMotion, 18, []],
];

test.each(FILES)('a %s that is cut off is refused with the section and byte', async (_, bytes, use, first, ends) => {
  const accepted = [];
  for (let length = first; length < bytes.length; length++) {
    // Every third length cuts each number of four bytes.
    if (length % 3 !== 0 && !ends.some((end) => Math.abs(end - length) < 2)) continue;
    const error = await outcome(use(bytes.subarray(0, length)));
    if (error === null) accepted.push(length);
    else if (error.code !== 'INVALID_FILE' || !PLACED.test(error.message)) throw error;
  }
  expect(accepted).toEqual(ends);
});

test('a count is not believed if the file could not hold it', async () => {
  const bytes = Buffer.from(VMD);
  bytes.writeUInt32LE(2 ** 32 - 1, 50);
  await expect(loadMotion(doll, bytes)).rejects.toThrow(
    /in its bone keys, at byte 50, .*a count of 4294967295 cannot fit/,
  );
});

test.each([
  [{ vertices: [{ at: [0, 0, 0] }], faces: [0, 0, 1] }, /faces, at byte \d+, a face uses vertex 1, of only 1/],
  [{ vertices: [{ at: [0, 0, 0], bones: [7] }] }, /vertices, at byte 92, bone 7 is used, of only 1/],
  [{ vertices: [{ at: [0, Number.NaN, 0] }] }, /vertices, at byte 63, a number is NaN/],
  [
    { vertices: [{ at: [0, 0, 0] }], faces: [0, 0, 0], materials: [{ count: 6 }] },
    /materials, .*takes 6 corners, of 3 left/,
  ],
  [{ bones: [{ parent: 1 }, { parent: 0 }] }, /bones, at byte \d+, bone 0 is its own ancestor/],
  [{ version: 3 }, /header, at byte 4, the version is 3.0/],
  [{ bones: Array(1025).fill({ ik: { effector: 0, links: [] } }) }, /limit of 1024 IK chains/],
])('fault %# is refused with its place', async (description, pattern) => {
  await expect(loadModel(pmxFile(description))).rejects.toThrow(pattern);
});

test('what MMD shrugs off is mended', async () => {
  const bones = [
    ...legBones({ links: ['hipD', 'hip', 'ankle', 'knee', 99] }),
    { name: 'stray', append: { source: 99 }, fixedAxis: [0, 0, 0] },
  ];
  const vertices = [
    { at: [0, 0, 0], normal: [Number.NaN, 0, 0], deform: 'BDEF4', bones: [1, -1, -1, -1], weights: [0, 0, 0, 0] },
  ];
  const model = await loadModel(pmxFile({ bones, vertices, faces: [0, 0, 0] }));
  expect(
    model
      .getSkeleton()
      .getDynamics()
      .ikChains[0].links.map(({ bone }) => bone),
  ).toEqual(['hip', 'knee']);
  expect(model.getData().warnings).toEqual([expect.stringMatching(/IK links .* left out of these chains: "ik"/)]);
  const [{ skinning, attributes }] = model.getMeshes();
  expect([...skinning.weights, ...attributes.get('NORMAL').values]).toEqual([1, 0, 0, 0, 0, 1, 0]);
});
