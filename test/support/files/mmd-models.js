/** Descriptions for `pmxFile`. */
const { turn } = require('../mmd');

const KNEE = { lower: [-Math.PI, 0, 0], upper: [-0.008, 0, 0] };

/** A leg with IK, and the D bones that copy it. `hip` and `knee` are limits. */
function legBones({ hip = {}, knee = KNEE, ...ik } = {}) {
  const links = [
    { bone: 'knee', ...knee },
    { bone: 'hip', ...hip },
  ];
  return [
    { name: 'root', at: [0, 11, 0] },
    { name: 'hip', parent: 'root', at: [1, 10, 0] },
    { name: 'knee', parent: 'hip', at: [1, 5.5, -0.2] },
    { name: 'ankle', parent: 'knee', at: [1, 1, 0] },
    { name: 'ik', at: [1, 1, 0], ik: { effector: 'ankle', links, ...ik } },
    { name: 'hipD', parent: 'root', at: [1, 10, 0], layer: 1, append: { source: 'hip' } },
    { name: 'kneeD', parent: 'hipD', at: [1, 5.5, -0.2], layer: 1, append: { source: 'knee' } },
    { name: 'ankleD', parent: 'kneeD', at: [1, 1, 0], layer: 1, append: { source: 'ankle' } },
  ];
}

const TINT = [1, 1, 1, 1];

/** PMX 2.1, with one of everything. */
const EVERYTHING = {
  version: 2.1,
  extraUvs: 2,
  vertices: [
    { at: [0, 0, 0] },
    { at: [0, 12, 0], deform: 'BDEF2', bones: [1, 2], weights: [0.25] },
    { at: [12, 0, 0], deform: 'BDEF4', bones: [0, 1, 2, -1], weights: [0.5, 0.25, 0.25, 0] },
    {
      at: [12, 12, 6],
      deform: 'SDEF',
      bones: [1, 2],
      weights: [0.5],
      sdef: [
        [1, 5, 0],
        [1, 6, 0],
        [1, 4, 0],
      ],
    },
    { at: [6, 6, 6], deform: 'QDEF', bones: [0, 1, 2, 3], weights: [0.25, 0.25, 0.25, 0.25] },
  ],
  faces: [0, 1, 2, 2, 3, 4],
  textures: ['tex\\肌.png'],
  materials: [
    { name: '肌', count: 3, texture: 0 },
    { count: 3, flags: 1, diffuse: [1, 0, 0, 0.5] },
  ],
  bones: [...legBones(), { name: '捩', parent: 'hip', fixedAxis: [0, 1, 0], afterPhysics: true }],
  morphs: [
    { name: 'あ', kind: 'vertex', offsets: [[2, [0, 0, 12]]] },
    { name: 'slide', kind: 'uv', offsets: [[0, [0.5, 0.25, 0, 0]]] },
    { name: 'extra', kind: 'uv2', offsets: [[0, [1, 2, 3, 4]]] },
    { name: 'lean', kind: 'bone', offsets: [['root', [0, 0, 12], turn([1, 0, 0], 0.5)]] },
    {
      name: 'both',
      kind: 'group',
      offsets: [
        [0, 0.5],
        [3, 0.5],
      ],
    },
    {
      name: 'pick',
      kind: 'flip',
      offsets: [
        [0, 0.25],
        [1, 1],
      ],
    },
    {
      name: 'fade',
      kind: 'material',
      offsets: [[-1, 0, [1, 1, 1, 0], [1, 1, 1], 1, [1, 1, 1], TINT, 1, TINT, TINT, TINT]],
    },
    { name: 'kick', kind: 'impulse', offsets: [[1, 1, [0, 1, 0], [0, 0, 1]]] },
  ],
  bodies: [
    { name: 'fixed', bone: 'root' },
    { name: 'loose', shape: 2, mode: 1 },
  ],
  joints: [0, 1, 2, 3, 4, 5].map((kind) => ({
    kind,
    linear: [
      [-12, -12, -12],
      [24, 24, 24],
    ],
    angular: [
      [0.25, 0.5, 0.75],
      [1, 1.25, 1.5],
    ],
    springs: [
      [1, 2, 3],
      [4, 5, 6],
    ],
  })),
  softBodies: [{ name: 'cape', anchors: [[0, 4]], pins: [1, 2] }],
};

const SWING = [
  [-2, -2, -2],
  [2, 2, 2],
];

/** A head at that height, with a strand of two links that hangs from it, and IK on the strand's first link. */
function tasselled({ height = 12, lower = '髪2', bones = [] } = {}) {
  const at = (drop) => [0, height - drop, 0];
  const link = (bone, drop, mode) => ({ bone, at: at(drop), size: [0.4, 0, 0], mode, mask: 0xfffe });
  return {
    vertices: [0, 1, 2].map((bone) => ({ at: [bone % 2, height - 2 * bone, 0], bones: [bone] })),
    faces: [0, 1, 2],
    bones: [
      { name: '頭', at: at(0) },
      { name: '髪1', parent: '頭', at: at(1) },
      { name: lower, parent: '髪1', at: at(3) },
      { name: '髪先', parent: lower, at: at(5) },
      { name: '髪ＩＫ', parent: '頭', at: at(3), ik: { effector: lower, links: ['髪1'] } },
      ...bones,
    ],
    morphs: [{ name: 'あ', kind: 'vertex', offsets: [[0, [0, 0, 1]]] }],
    bodies: [link('頭', 0, 0), link('髪1', 2, 1), link(lower, 4, 2)],
    joints: [0, 1].map((a) => ({ a, b: a + 1, at: at(1 + 2 * a), angular: SWING })),
  };
}

module.exports = { legBones, EVERYTHING, tasselled };
