/** Writes PMX files from short descriptions, in MMD's own units and axes. */

const ZERO = [0, 0, 0];
const MORPH_KINDS = ['group', 'vertex', 'bone', 'uv', 'uv1', 'uv2', 'uv3', 'uv4', 'material', 'flip', 'impulse'];
const DEFORMS = ['BDEF1', 'BDEF2', 'BDEF4', 'SDEF', 'QDEF'];

const bytes = (...values) => Buffer.from(values);
const floats = (...values) => Buffer.from(Float32Array.from(values.flat()).buffer);
const integer = (value, size = 4) => Buffer.from(Int32Array.of(value).buffer, 0, size);
const list = (items, write) => [integer(items.length), items.map(write)];
const when = (condition, write) => (condition ? write() : []);

function pmxFile({
  version = 2,
  encoding = 'utf16le',
  indexSize = 2,
  extraUvs = 0,
  vertices = [],
  faces = [],
  textures = [],
  materials = faces.length > 0 ? [{}] : [],
  bones = [{ name: 'root' }],
  morphs = [],
  bodies = [],
  joints = [],
  softBodies = [],
} = {}) {
  const text = (value) => [integer(Buffer.byteLength(value, encoding)), Buffer.from(value, encoding)];
  const names = (name = '') => [text(name), text('')];
  const index = (value = -1) => integer(value, indexSize);
  const bone = (name) => index(typeof name === 'string' ? bones.findIndex((each) => each.name === name) : name);

  const vertex = ({
    at,
    normal = [0, 0, -1],
    uv = [0, 0],
    deform = 'BDEF1',
    bones: used = [0],
    weights = [],
    sdef = [],
  }) => [
    floats(at, normal, uv, Array(4 * extraUvs).fill(0.25)),
    bytes(DEFORMS.indexOf(deform)),
    used.map(bone),
    floats(weights, ...sdef, 1),
  ];

  const material = ({
    name,
    diffuse = [1, 1, 1, 1],
    ambient = [0.5, 0.5, 0.5],
    flags = 0,
    texture,
    count = faces.length,
  }) => [
    names(name),
    floats(diffuse, ZERO, 5, ambient),
    bytes(flags),
    floats(ZERO, 1, 1),
    [index(texture), index(), bytes(0, 1, 0), text('memo'), integer(count)],
  ];

  const link = (given) => {
    const { bone: name, lower, upper } = typeof given === 'object' ? given : { bone: given };
    return [bone(name), lower ? [bytes(1), floats(lower, upper)] : bytes(0)];
  };

  const boneRecord = ({ name, at = ZERO, parent, layer = 0, afterPhysics, append, fixedAxis, ik }) => {
    const { source, ratio = 1, rotation = true, translation = false, local = false } = append ?? { rotation: false };
    const flags = [
      [ik, 0x20],
      [local, 0x80],
      [rotation, 0x100],
      [translation, 0x200],
      [fixedAxis, 0x400],
      [afterPhysics, 0x1000],
    ];
    return [
      [names(name), floats(at), bone(parent), integer(layer)],
      integer(
        flags.reduce((all, [isSet, bit]) => (isSet ? all | bit : all), 0x1f),
        2,
      ),
      index(),
      when(append, () => [bone(source), floats(ratio)]),
      when(fixedAxis, () => floats(fixedAxis)),
      when(ik, () => [bone(ik.effector), integer(ik.iterations ?? 40), floats(ik.step ?? 2), list(ik.links, link)]),
    ];
  };

  const offset = (kind, [target, ...values]) => {
    if (kind === 'material' || kind === 'impulse') return [index(target), bytes(values[0]), floats(...values.slice(1))];
    return [kind === 'bone' ? bone(target) : index(target), floats(...values)];
  };

  const morph = ({ name, kind, offsets }) => [
    names(name),
    bytes(4, MORPH_KINDS.indexOf(kind)),
    list(offsets, (each) => offset(kind, each)),
  ];

  const body = ({
    name,
    bone: on,
    group = 0,
    mask = 0xffff,
    shape = 0,
    size = [1, 1, 1],
    at = ZERO,
    rotation = ZERO,
    mode = 0,
  }) => [
    [names(name), bone(on), bytes(group), integer(mask, 2), bytes(shape)],
    [floats(size, at, rotation, 1, 0.5, 0.25, 0, 0.5), bytes(mode)],
  ];

  const joint = ({
    name,
    kind = 0,
    a = 0,
    b = 1,
    at = ZERO,
    rotation = ZERO,
    linear = [ZERO, ZERO],
    angular = [ZERO, ZERO],
    springs = [ZERO, ZERO],
  }) => [[names(name), bytes(kind), index(a), index(b)], floats(at, rotation, ...linear, ...angular, ...springs)];

  const softBody = ({ name, anchors = [], pins = [] }) => [
    [names(name), bytes(0), index(0), Buffer.alloc(12), floats(2), Buffer.alloc(108)],
    list(anchors, ([on, at]) => [index(on), index(at), bytes(1)]),
    list(pins, (pin) => index(pin)),
  ];

  const parts = [
    [
      Buffer.from('PMX '),
      floats(version),
      bytes(8, Number(encoding === 'utf8'), extraUvs, ...Array(6).fill(indexSize)),
    ],
    [names('人形'), names('A comment')],
    [list(vertices, vertex), list(faces, (corner) => index(corner)), list(textures, text), list(materials, material)],
    [list(bones, boneRecord), list(morphs, morph)],
    list(['Root'], (name) => [names(name), bytes(1), integer(1), bytes(0), index(0)]),
    [list(bodies, body), list(joints, joint), when(version > 2, () => list(softBodies, softBody))],
  ];
  return Buffer.concat(parts.flat(Infinity));
}

module.exports = { pmxFile };
