/** Blockbench and Bedrock files that use most of their formats' keys. */
const { animationFile, geometryFile, projectFile } = require('./blockbench');

const MOLANG = [
  '1.5f + 2 * 3 ^ 2 - 8 / -2 % 3 + (1 < 2 == 2 >= 3) + (!0 || 1 && 0)',
  "v.a = q.anim_time ?? 4; t.b = v.a > 0 ? this : 'a' != 'b'; return t.b;",
  'loop(5, { t.n = t.n + 1; t.n == 2 ? continue; t.n == 4 ? break; }); t.n',
  'math.lerprotate(350, math.sin(query.life_time), math.clamp(math.random(0, 1), 0, math.pi))',
  'math.die_roll(3, 2, 2) + math.ease_in_quad(1, 2, 0.5) * math.pow(2, math.ln(9)) + mod.unknown(1)',
];

const TRIPLE = [1, 2, 3];
const point = (x) => ({ x, y: '2', z: MOLANG[3] });
const keyframe = (channel, time, interpolation) => ({
  channel,
  time,
  interpolation,
  data_points: [point(1), point(time)],
  bezier_left_time: [-0.1, -0.1, -0.1],
  bezier_left_value: TRIPLE,
  bezier_right_time: [0.1, 0.1, 0.1],
  bezier_right_value: TRIPLE,
});

const CUBE = { uuid: 'c', name: 'cube', from: [0, 0, 0], to: [4, 8, 4], origin: TRIPLE, rotation: [0, 45, 0] };
const PROJECT = {
  resolution: { width: 16, height: 16 },
  textures: [{ name: 'skin', uuid: 't', uv_width: 32, uv_height: 32, source: 'data:image/png;base64,iVBORw0KGgo=' }],
  elements: [
    { ...CUBE, inflate: 0.5, uv_offset: [1, 1], faces: { north: { uv: [0, 0, 4, 8], texture: 0, rotation: 90 } } },
    { uuid: 'l', name: 'grip', type: 'locator', position: TRIPLE, ik_target: 'arm' },
    {
      uuid: 'm',
      type: 'mesh',
      scale: TRIPLE,
      vertices: { a: [0, 0, 0], b: [1, 0, 0], c: [0, 1, 0], d: [1, 1, 0] },
      faces: { f: { vertices: ['a', 'b', 'c', 'd'], uv: { a: [1, 1] }, texture: 't' } },
    },
  ],
  groups: [{ uuid: 'b', name: 'body', origin: TRIPLE, export: true }],
  outliner: [
    {
      uuid: 'b',
      children: [
        'c',
        { uuid: 'a', name: 'arm', type: 'armature_bone', vertex_weights: { 'm:a': 1 }, children: ['l', 'm'] },
      ],
    },
  ],
  variable_placeholders: 'v.a = 2\nq.b = v.a',
  animations: [
    {
      name: 'wave',
      loop: 'loop',
      length: 1,
      blend_weight: '0.5',
      anim_time_update: 'q.anim_time + q.delta_time',
      animators: {
        a: {
          name: 'arm',
          rotation_global: true,
          quaternion_interpolation: true,
          keyframes: [keyframe('rotation', 0, 'catmullrom'), keyframe('rotation', 1, 'linear')],
        },
        b: { keyframes: [keyframe('position', 0, 'bezier'), keyframe('position', 0.5, 'step'), keyframe('scale', 0)] },
        effects: { keyframes: [{ channel: 'timeline', time: 0, data_points: [{ script: 'v.a = 1;' }] }] },
      },
    },
  ],
};

const BONES = [
  { name: 'body', pivot: TRIPLE, mirror: true, cubes: [{ origin: TRIPLE, size: [4, 8, 4], uv: [0, 0], inflate: 1 }] },
  {
    name: 'arm',
    parent: 'body',
    rotation: TRIPLE,
    bind_pose_rotation: TRIPLE,
    locators: { grip: TRIPLE, tip: { offset: TRIPLE, rotation: TRIPLE } },
    cubes: [{ size: TRIPLE, pivot: TRIPLE, uv: { up: { uv: [0, 0], uv_size: [1, 1], uv_rotation: 90 } } }],
    poly_mesh: {
      normalized_uvs: true,
      positions: [TRIPLE, [0, 0, 0], [1, 0, 0]],
      normals: [TRIPLE],
      uvs: [[0, 1]],
      polys: [[0, 1, 2].map((corner) => [corner, 0, 0])],
    },
  },
];

const CLIP = {
  loop: 'hold_on_last_frame',
  animation_length: 1,
  timeline: { 0.1: ['v.a = 1;'] },
  bones: {
    body: {
      position: { 0: TRIPLE, 0.5: { pre: TRIPLE, post: [0, MOLANG[3], 0], lerp_mode: 'catmullrom' }, 1: 2 },
      scale: 2,
    },
    arm: {
      relative_to: { rotation: 'entity' },
      rotation: {
        0: { vector: TRIPLE, easing: 'step', easingArgs: [3] },
        1: { vector: [90, 0, 0], easing: 'easeInBack', easingArgs: [2] },
      },
    },
  },
};

const PROJECTS = ['3.0', '5.0'].map((version) => projectFile(version, PROJECT));
const BEDROCK_FILES = [
  { ...geometryFile(BONES), ...animationFile({ clip: CLIP }) },
  {
    'geometry.a:geometry.b': { bones: [{ name: 'arm', reset: true }] },
    'geometry.b': { texturewidth: 8, bones: BONES },
  },
];

module.exports = { BEDROCK_FILES, MOLANG, PROJECTS };
