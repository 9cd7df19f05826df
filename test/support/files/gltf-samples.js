/** glTF, VRM and VRMA files that use most of what is read. */
const { execFileSync } = require('node:child_process');
const { NodeIO } = require('@gltf-transform/core');
const { KHRDracoMeshCompression } = require('@gltf-transform/extensions');
const draco = require('draco3dgltf');
const { editGlb } = require('./glb');
const { GltfFile, TRIANGLE } = require('./gltf-file');
const { Figure } = require('./vrm-file');

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const TURNS = [0, 0, 0, 1, 0, 0.6, 0, 0.8];
const thrice = (...values) => [...values, ...values, ...values];

function everyFeature() {
  const file = new GltfFile();
  const sparse = {
    count: 1,
    indices: { bufferView: file.view(Uint8Array.of(2)), componentType: 5121 },
    values: { bufferView: file.view(Float32Array.of(7, 8, 9)) },
  };
  const attributes = {
    NORMAL: file.accessor('VEC3', thrice(0, 0, 1)),
    TANGENT: file.accessor('VEC4', thrice(1, 0, 0, 1)),
    TEXCOORD_0: file.accessor('VEC2', Uint8Array.from(thrice(0, 255)), { normalized: true }),
    JOINTS_0: file.accessor('VEC4', Uint8Array.from(thrice(0, 1, 0, 0))),
    WEIGHTS_0: file.accessor('VEC4', thrice(0.5, 0.5, 0, 0)),
  };
  const targets = [{ POSITION: file.accessor('VEC3', TRIANGLE, { sparse }), NORMAL: attributes.NORMAL }];
  const indices = file.accessor('SCALAR', Uint16Array.of(0, 1, 2));
  const mesh = file.mesh(
    { attributes, targets, indices, mode: 4, material: 0 },
    { weights: [0.5], extras: { targetNames: ['smile'] } },
  );
  file.node({ name: 'root', children: [1, 2], translation: [0, 1, 0], rotation: [0, 0, 0, 1], scale: [1, 2, 1] });
  file.node({ name: 'limb', matrix: IDENTITY });
  file.node({ mesh, skin: 0, weights: [1] });
  file.node({ mesh: file.mesh({ mode: 6 }) });
  file.json.bufferViews[file.json.accessors[attributes.NORMAL].bufferView].byteStride = 12;
  const texture = { index: 0, texCoord: 0, extensions: { KHR_texture_transform: { scale: [1, 2], rotation: 1 } } };
  Object.assign(file.json, {
    scene: 0,
    scenes: [{ nodes: [0, 3] }],
    skins: [{ joints: [0, 1], inverseBindMatrices: file.accessor('MAT4', [...IDENTITY, ...IDENTITY]) }],
    materials: [
      { alphaMode: 'MASK', pbrMetallicRoughness: { baseColorFactor: [1, 1, 1, 1], baseColorTexture: texture } },
    ],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{ wrapS: 33071, magFilter: 9728 }],
    images: [{ bufferView: 0, mimeType: 'image/png' }, { uri: 'data:image/png;base64,iVBORw0KGgo=' }],
    extensionsRequired: ['KHR_mesh_quantization'],
  });
  file.clip(
    'move',
    { node: 0, path: 'rotation', times: [0, 1], values: TURNS },
    { node: 1, path: 'translation', times: [0, 1], values: [...TRIANGLE, ...TRIANGLE], interpolation: 'CUBICSPLINE' },
    { node: 1, path: 'scale', times: [0], values: [1, 2, 3] },
    { node: 2, path: 'weights', times: [0, 1], values: [0, 1], interpolation: 'STEP' },
  );
  return file;
}

function dracoTriangle() {
  const file = new GltfFile();
  const attributes = { NORMAL: file.accessor('VEC3', thrice(0, 0, 1)) };
  file.node({ mesh: file.mesh({ attributes, indices: file.accessor('SCALAR', Uint16Array.of(0, 1, 2)) }) });
  return withDraco(file);
}

function dracoSquare() {
  const file = new GltfFile();
  const attributes = { POSITION: file.accessor('VEC3', [...TRIANGLE, 1, 1, 0]) };
  file.node({ mesh: file.mesh({ attributes, indices: file.accessor('SCALAR', Uint16Array.of(0, 1, 2, 2, 1, 3)) }) });
  return withDraco(file);
}

async function withDraco(file) {
  const io = new NodeIO().registerExtensions([KHRDracoMeshCompression]);
  io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
  const document = await io.readJSON({ json: JSON.parse(file.bytes()), resources: {} });
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  const { json, resources } = await io.writeJSON(document);
  json.buffers[0].uri = `data:;base64,${Buffer.from(resources[json.buffers[0].uri]).toString('base64')}`;
  return Buffer.from(JSON.stringify(json));
}

/** The encoder is an ES module, which jest cannot load. */
const ENCODE_MESHOPT = `
  import { MeshoptEncoder } from 'meshoptimizer/encoder';
  await MeshoptEncoder.ready;
  const positions = new Uint8Array(Float32Array.of(${TRIANGLE}).buffer);
  process.stdout.write(MeshoptEncoder.encodeGltfBuffer(positions, 3, 12, 'ATTRIBUTES'));`;

function meshoptTriangle() {
  const file = new GltfFile();
  file.node({ mesh: file.mesh() });
  const packed = execFileSync(process.execPath, ['--input-type=module', '-e', ENCODE_MESHOPT], { cwd: __dirname });
  const range = file.json.bufferViews[file.view(packed)];
  const layout = { count: 3, byteStride: 12, mode: 'ATTRIBUTES', filter: 'NONE' };
  file.json.bufferViews[0].extensions = { EXT_meshopt_compression: { ...range, ...layout } };
  return file.bytes();
}

/** Takes a glTF whose first buffer is embedded. */
function asGlb(bytes) {
  const json = JSON.parse(bytes);
  const binary = Buffer.from(json.buffers[0].uri.split(',')[1], 'base64');
  delete json.buffers[0].uri;
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const blank = Buffer.concat([words(0, 0, 0, 4, 0), Buffer.from('{}  '), words(0, 0), binary]);
  return editGlb(blank, (empty) => Object.assign(empty, json));
}

function withHair(kind) {
  const figure = new Figure(kind);
  const hair = ['head', 'hair0', 'hair1'].map((parent, i) =>
    figure.add(`hair${i}`, parent, { translation: [0, -0.1, -0.1] }),
  );
  figure.clip('nod', { node: figure.nodeOf.head, path: 'rotation', times: [0, 1], values: TURNS });
  return { figure, hair, face: figure.addFace() };
}

function avatar() {
  const { figure, hair, face } = withHair('VRMC_vrm');
  const happy = { isBinary: true, overrideBlink: 'blend', morphTargetBinds: [{ node: face, index: 0, weight: 1 }] };
  figure.vrm.expressions = { preset: { happy, blink: {}, lookUp: {} }, custom: { sly: happy } };
  figure.vrm.lookAt = { type: 'bone', rangeMapVerticalUp: { inputMaxValue: 20, outputScale: 8 } };
  const size = { offset: [0, 0, 0], radius: 0.1 };
  const plane = { VRMC_springBone_extended_collider: { shape: { plane: { normal: [0, 1, 0] } } } };
  const settings = { stiffness: 1, gravityPower: 0.5, gravityDir: [0, -1, 0], dragForce: 0.4, hitRadius: 0.02 };
  figure.json.extensions.VRMC_springBone = {
    colliders: [
      { node: 3, shape: { sphere: size } },
      { node: 2, shape: { capsule: { ...size, tail: [0, 1, 0], inside: true } } },
      { node: 0, extensions: plane },
    ],
    colliderGroups: [{ colliders: [0, 1, 2] }],
    springs: [{ name: 'hair', center: 0, colliderGroups: [0], joints: hair.map((node) => ({ node, ...settings })) }],
  };
  return figure;
}

function oldAvatar() {
  const { figure, hair } = withHair('VRM');
  const down = { x: 0, y: -1, z: 0 };
  Object.assign(figure.vrm, {
    blendShapeMaster: {
      blendShapeGroups: [{ name: 'a', presetName: 'joy', binds: [{ mesh: 0, index: 1, weight: 50 }] }],
    },
    firstPerson: { lookAtTypeName: 'BlendShape', lookAtHorizontalOuter: { xRange: 90, yRange: 1 } },
    secondaryAnimation: {
      colliderGroups: [{ node: 3, colliders: [{ offset: down, radius: 0.1 }] }],
      boneGroups: [
        { bones: [hair[0]], stiffiness: 1, gravityPower: 1, gravityDir: down, center: -1, colliderGroups: [0] },
      ],
    },
  });
  return figure;
}

function gesture() {
  const figure = new Figure('VRMC_vrm_animation');
  const [smile, gaze] = [figure.add('smile', null), figure.add('gaze', null)];
  Object.assign(figure.vrm, { expressions: { preset: { happy: { node: smile } } }, lookAt: { node: gaze } });
  figure.clip(
    'wave',
    ...[0, smile].map((node) => ({ node, path: 'translation', times: [0, 1], values: [0, 1, 0, 1, 1, 0] })),
    ...[5, gaze].map((node) => ({ node, path: 'rotation', times: [0, 1], values: TURNS })),
  );
  return figure;
}

module.exports = { asGlb, avatar, dracoSquare, dracoTriangle, everyFeature, gesture, meshoptTriangle, oldAvatar };
