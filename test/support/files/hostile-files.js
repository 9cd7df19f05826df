/** Small files that ask for far too much. Each is [what it is, its name, a maker of its bytes, what the refusal says]. */
const { crc32, deflateSync } = require('node:zlib');
const { zipSync } = require('fflate');
const { geometryFile, projectFile } = require('./blockbench');
const { GltfFile } = require('./gltf-file');
const { dracoTriangle, meshoptTriangle } = require('./gltf-samples');
const { pmxFile } = require('./pmx-file');

const many = (count, item) => Array(count).fill(item);
const listText = (count, item) => `[${`${item},`.repeat(count)}${item}]`;
const DEEP = '['.repeat(500_000);
const word = (value) => Buffer.from(Uint32Array.of(value).buffer);
const GLTF_START = '{"asset":{"version":"2.0"},"extras":';

function gltf(edit) {
  const file = new GltfFile();
  edit(file, (count, type = 'VEC3') => file.json.accessors.push({ count, type, componentType: 5126 }) - 1);
  return file.bytes();
}

async function edited(make, edit) {
  const json = JSON.parse(await make());
  edit(json);
  return json;
}

/** In place of the counts of points and of faces that follow Draco's header. */
function claimHugeDraco({ buffers: [buffer] }) {
  const bytes = Buffer.from(buffer.uri.split(',')[1], 'base64');
  bytes.set([0xff, 0xff, 0xff, 0x1f, 0xff, 0xff, 0xff, 0x1f], 12);
  buffer.uri = `data:;base64,${bytes.toString('base64')}`;
}

function png(sides, { isInterlaced = false, data = Buffer.alloc(5) } = {}) {
  const chunk = (type, body) => {
    const typed = Buffer.concat([Buffer.from(type), body]);
    return [word(body.length).reverse(), typed, word(crc32(typed)).reverse()];
  };
  const header = (side) =>
    chunk('IHDR', Buffer.concat([word(side).reverse(), word(side).reverse(), Buffer.of(8, 6, 0, 0, isInterlaced)]));
  const rest = [chunk('IDAT', deflateSync(data, { level: 1 })), chunk('IEND', Buffer.of())];
  return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), ...sides.flatMap(header), ...rest.flat()]);
}

/** A sound start of a file, and a count of records that are all zeros. */
const counted = (start, count, size) => Buffer.concat([start, word(count), Buffer.alloc(count * size)]);
const PMX_HEADER = pmxFile({ bones: [] }).subarray(0, 55);
const VMD_HEADER = Buffer.concat([Buffer.from('Vocaloid Motion Data 0002')], 50);

function zipClaiming(size) {
  const bytes = Buffer.from(zipSync({ 'a.pmx': pmxFile() }, { level: 0 }));
  bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
  return bytes;
}

const numbered = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const manyKeys = (count, value) => Object.fromEntries(numbered(count, (i) => [`_${i}`, value]));
const LONG_NAME = 'n'.repeat(1e6);

function vrmWithExpressions(expressions) {
  return gltf((file) => {
    file.node({ mesh: file.mesh({ targets: [{}] }) });
    file.json.extensions = { VRMC_vrm: { expressions } };
  });
}

const scenario = (more) => ({ duration: 1, expect: [{ always: '1 > 0' }], ...more });
const laughs = Array.from({ length: 20 }, (_, i) => `l${i + 1}: &l${i + 1} [${many(9, `*l${i}`)}]`);

// biome-ignore format: a table
const HOSTILE_FILES = [
  ['deep JSON', 'a.gltf', () => GLTF_START + DEEP, /nests deeper/],
  ['depth behind a quotation mark', 'a.gltf', () => `${GLTF_START}['"', /* " */ ${DEEP}`, /nests deeper/],
  ['millions of objects', 'a.gltf', () => `${GLTF_START}${listText(5e6, '{}')}}`, /10 million values/],
  ['a long string, cut off', 'a.gltf', () => `${GLTF_START}"${'A'.repeat(2e7)}`, /not strict JSON/],
  ['many nodes', 'a.gltf', () => gltf((file) => Object.assign(file.json, { nodes: many(100_001, {}) })), /100000 nodes/],
  ['a cycle of nodes', 'a.gltf', () => gltf((file) => [1, 0].map((child) => file.node({ children: [child] }))), /ancestor|cycle/],
  ['scales that multiply', 'a.gltf', () => gltf((file) => {
    for (let i = 0; i < 200; i++) file.node({ scale: [99, 99, 99], children: i > 0 ? [i - 1] : [] });
  }), /nodes\[192\] is placed or scaled past/],
  ['a vertex that would overflow', 'a.gltf', () => gltf((file) => {
    file.node({ mesh: file.mesh({ attributes: { POSITION: file.accessor('VEC3', many(9, 2 ** 127)) } }) });
  }), /holds 1.7\d*e\+38/],
  ['a vertex that would overflow', 'a.pmx', () => pmxFile({ vertices: [{ at: [2 ** 127, 0, 0] }] }), /a number is 1.7/],
  ['an accessor with no data', 'a.gltf', () => gltf((_, zeros) => zeros(1e9)), /1 GiB/],
  ['one mesh on many nodes', 'a.gltf', () => gltf((file, zeros) => {
    file.json.nodes = many(100, { mesh: file.mesh({ attributes: { POSITION: zeros(1e6) } }) });
  }), /10 million vertices/],
  ['one accessor in many channels', 'a.gltf', () => gltf((file, zeros) => {
    const channels = many(1000, { sampler: 0, target: { node: file.node(), path: 'scale' } });
    file.json.animations = [{ channels, samplers: [{ input: zeros(1e7, 'SCALAR'), output: zeros(1e7) }] }];
  }), /numbers in its geometry, skins and clips/],
  ['one accessor in many morphs', 'a.gltf', () => gltf((file, zeros) => {
    file.node({ mesh: file.mesh({ targets: many(1000, { POSITION: zeros(1e7) }) }) });
  }), /numbers in its morph targets/],
  ['many joints with no matrices', 'a.gltf', () => gltf((file) => {
    file.json.skins = [{ joints: many(1_000_001, file.node()) }];
  }), /1 million joints/],
  ['many attributes on many nodes', 'a.gltf', () => gltf((file) => {
    file.json.nodes = many(20_000, { mesh: file.mesh({ attributes: manyKeys(20_000, 0) }) });
  }), /2 million attributes/],
  ['many binds under many overrides', 'a.vrm', () => vrmWithExpressions({
    preset: { blink: { morphTargetBinds: many(5000, { node: 0, index: 0 }) } },
    custom: manyKeys(5000, { overrideBlink: 'blend' }),
  }), /1 million binds and overrides/],
  ['many springs down one deep hierarchy', 'a.vrm', () => gltf((file) => {
    file.json.nodes = numbered(5000, (i) => ({ children: i > 0 ? [i - 1] : [] }));
    file.json.extensions = { VRMC_springBone: { springs: many(5000, { joints: [{ node: 4999 }, { node: 0 }] }) } };
  }), /nodes between its springs' joints/],
  ['huge Draco counts', 'a.gltf', () => edited(dracoTriangle, claimHugeDraco), /larger than its accessors/],
  ['a huge meshopt count', 'a.gltf', () => edited(meshoptTriangle, (json) => {
    json.bufferViews[0].extensions.EXT_meshopt_compression.count = 1e9;
  }), /1 GiB/],
  ['a huge image', 'a.png', () => png([60_000]), /70 million pixels/],
  ['a huge second header', 'a.png', () => png([1, 60_000]), /two headers/],
  ['more data than pixels', 'a.png', () => png([1], { isInterlaced: true, data: Buffer.alloc(1e6) }), /larger than 9 bytes/],
  ['a count with no records', 'a.pmx', () => Buffer.concat([PMX_HEADER, word(2 ** 31)]), /cannot fit/],
  ['many textures', 'a.pmx', () => counted(Buffer.concat([PMX_HEADER, word(0), word(0)]), 100_001, 4), /100000 textures/],
  ['one vertex in every material and morph', 'a.pmx', () => pmxFile({
    vertices: [{ at: [0, 0, 0] }],
    faces: many(9000, 0),
    materials: many(3000, { count: 3 }),
    morphs: many(1000, { kind: 'vertex', offsets: [[0, 1, 0, 0]] }),
  }), /250000 morph targets/],
  ['many groups on a morph of many bones', 'a.pmx', () => pmxFile({
    morphs: [
      { kind: 'bone', offsets: many(2000, [0, 1, 0, 0, 0, 0, 0, 1]) },
      { kind: 'group', offsets: many(2000, [0, 1]) },
    ],
  }), /entries of group morphs/],
  ['many textures among many files', 'a.zip', () => {
    const textures = numbered(3200, String);
    const model = pmxFile({ textures, materials: textures.map((_, texture) => ({ texture })) });
    const files = Object.fromEntries(textures.map((name) => [name, Uint8Array.of()]));
    return Buffer.from(zipSync({ 'a.pmx': model, ...files }, { level: 0 }));
  }, /once for each texture/],
  ['a huge entry', 'a.zip', () => zipClaiming(2 ** 31), /1 GiB/],
  ['a size that deflate cannot reach', 'a.zip', () => zipClaiming(2 ** 29), /size of "a.pmx" is wrong/],
  ['many IK keys', 'a.vmd', () => counted(Buffer.concat([VMD_HEADER, Buffer.alloc(20)]), 1_000_001, 9), /1 million IK keys/],
  ['a long gap in a block', 'a.vpd', () => `Vocaloid Pose Data file\n1;\nBone${' '.repeat(1e6)}x`, /a block such as/],
  ['many lines', 'a.vpd', () => `Vocaloid Pose Data file${'\n'.repeat(2 ** 23)}`, /8 MiB/],
  ['many cubes', 'a.geo.json', () => geometryFile([{ cubes: many(50_001, {}) }]), /50000 cubes/],
  ['many bones', 'a.geo.json', () => geometryFile(many(65_537, {})), /65536 bones/],
  ['a cycle of bones', 'a.geo.json', () => geometryFile([{ name: 'a', parent: 'b' }, { name: 'b', parent: 'a' }]), /ancestor|cycle/],
  ['a long line of inheritance', 'a.geo.json', () => Object.fromEntries(many(99).map((_, i) => [`geometry.${i}:geometry.${i + 1}`, {}])), /32 geometries/],
  ['deep groups', 'a.bbmodel', () => `{"outliner":${DEEP}`, /nests deeper/],
  ['many elements', 'a.bbmodel', () => projectFile('5.0', { elements: many(50_001, {}) }), /50000 elements/],
  ['one long name on many groups', 'a.bbmodel', () => projectFile('5.0', {
    groups: [{ uuid: 'g', name: LONG_NAME }],
    outliner: many(10_000, { uuid: 'g' }),
  }), /values in its outliner/],
  ['many clips', 'a.bbmodel', () => projectFile('5.0', { animations: many(10_001, {}) }), /10000 clips/],
  ['one long placeholder in every clip', 'a.bbmodel', () => projectFile('5.0', {
    variable_placeholders: `v.${'a'.repeat(1e5)} = 1`,
    animations: many(1000, {}),
  }), /characters in its formulas/],
  ...['a.profile.json', 'a.job.json', 'a.machine.json', 'a.scenario.json', 'a.gltf.json', 'a.mmd.json'].flatMap((name) => [
    ['deep JSON', name, () => DEEP, /nests deeper than the limit of 32/],
    ['a large file', name, () => Buffer.alloc(2 ** 24 + 1, ' '), /limit of (1|16) MiB/],
  ]),
  ['many unknown keys', 'a.machine.json', () => ({ state_machines: [], ...many(9999, 0) }), /2000 unknown keys/],
  ['deep YAML', 'a.scenario.yaml', () => DEEP, /nests deeper/],
  ['deep YAML in blocks', 'a.scenario.yaml', () => '- '.repeat(500_000), /nests deeper/],
  ['aliases of aliases', 'a.scenario.yaml', () => `l0: &l0 [0]\n${laughs.join('\n')}`, /alias/],
  ['a long expression', 'a.scenario.json', () => scenario({ expect: [{ always: '('.repeat(1e5) }] }), /1000 characters/],
  ['a vast sweep', 'a.scenario.json', () => scenario({ sweep: { a: many(999, 1), b: many(999, 1), c: many(999, 1) } }), /limit is 1000/],
];

/** These are within the limits, and repeat one large thing. Work or memory for each repeat would be the square of their size. */
// biome-ignore format: a table
const REPETITIVE_FILES = [
  ['one long morph name on many nodes', 'a.gltf', () => gltf((file) => {
    file.json.nodes = many(2000, { mesh: file.mesh({ targets: [{}] }, { extras: { targetNames: [LONG_NAME] } }) });
  })],
  ['a texture of many extensions in many materials', 'a.gltf', () => gltf((file) => {
    file.node();
    file.json.textures = [{ extensions: manyKeys(50_000, 0) }];
    file.json.materials = many(20_000, { normalTexture: { index: 0 } });
  })],
  ['a texture in half a million folders', 'a.pmx', () => pmxFile({
    vertices: [{ at: [0, 0, 0] }],
    faces: [0, 0, 0],
    materials: [{ texture: 0 }],
    textures: ['a/'.repeat(500_000)],
  })],
  ['one inherited bone, many times over', 'a.geo.json', () => ({
    'geometry.child:geometry.base': { bones: many(20_000, { name: 'a' }) },
    'geometry.base': { bones: [{ name: 'a', ...manyKeys(50_000, 0) }] },
  })],
  ['many warnings about a clip with a long name', 'a.geo.json', () => ({
    ...geometryFile([{ name: 'a' }]),
    animations: { [LONG_NAME]: { bones: manyKeys(5000, { scale: 1 }) } },
  })],
  ['many unknown states among many states', 'a.machine.json', () => ({
    state_machines: [{ id: 'a', layers: [{
      id: 'base',
      initial_state: '0',
      states: numbered(2000, (i) => ({ id: `${i}`.padEnd(i && 30, 's') })),
      transitions: many(1999, { from: '0', to: 'x'.repeat(64) }),
    }] }],
  })],
];

module.exports = { HOSTILE_FILES, REPETITIVE_FILES };
