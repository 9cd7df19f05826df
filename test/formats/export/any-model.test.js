const { readFileSync, symlinkSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { PNG } = require('pngjs');
const tumblebone = require('tumblebone');
const { animationFile, bytesOf, geometryFile, loadAnimated } = require('../../support/files/blockbench');
const { describeWithShared, scratchFolder, sharedFile } = require('../../support/environment');
const { readGlb } = require('../../support/files/glb');
const { refusal } = require('../../support/files/gltf-file');
const { clipOf, gapBetween, poseAt, turn } = require('../../support/figures/keys');
const { playInThree } = require('../../support/programs');
const { validatorComplaints } = require('../../support/oracles/validator');

const { encodeGlb, loadModel, Model, Skeleton, saveClips, skinMesh, Vec3 } = tumblebone;
const folder = scratchFolder();

const attribute = (size, ...values) => ({ size, values: Float32Array.from(values) });
const translation = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
const verticesAt = (model, clip, seconds) =>
  model.getMeshes().flatMap((mesh) => [...skinMesh(mesh, poseAt(model, clip, seconds))]);

function materialWith(image) {
  const texture = { image, texCoord: 0, wrap: ['repeat', 'clamp'], filter: 'linear' };
  return {
    name: 'cloth',
    baseColorFactor: [1.5, 0.5, 0.25, 1],
    baseColorTexture: image && { ...texture, scale: [2, 2], rotation: 0, offset: [0, 0] },
    ...{ metallicFactor: 0, roughnessFactor: 1, emissiveFactor: [0, 0, 0], normalScale: 1, occlusionStrength: 1 },
    ...{ metallicRoughnessTexture: null, emissiveTexture: null, normalTexture: null, occlusionTexture: null },
    ...{ alphaMode: 'BLEND', alphaCutoff: 0.5, doubleSided: true, unlit: true, extensions: {} },
  };
}

/** With what glTF forbids and MMD allows: two roots, a joint named twice, a zero normal, and morphs across meshes. */
function untidyModel(image = null) {
  const skeleton = new Skeleton([
    { name: 'tip', parent: 1, translation: [0, 1, 0] },
    { name: 'base' },
    { name: 'loose', translation: [1, 0, 0] },
  ]);
  const skin = {
    bones: Int32Array.of(0, 1, 2),
    inverseBinds: Float64Array.from([translation(0, 0, 0), translation(0, -1, 0), translation(-1, 0, 0)].flat()),
  };
  const moves = (morph, deltas, addedWeight) => ({ morph, deltas: new Map(Object.entries(deltas)), addedWeight });
  const smile = moves(0, { POSITION: attribute(3, 0, 0, 1, 0, 0, 0, 0, 0, 0) }, (weights) => weights[2] / 2);
  const frown = moves(1, { POSITION: attribute(3, 0, 0, 0, 2, 0, 0, 0, 0, 0) });
  const scroll = moves(1, { TEXCOORD_0: attribute(2, 1, 0, 1, 0, 1, 0) });
  const mesh = (morphTargets) => ({
    bone: 0,
    positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 2, 0),
    triangles: Uint32Array.of(0, 1, 2),
    skinning: {
      skin,
      influences: 2,
      joints: Uint16Array.of(0, 0, 2, 1, 1, 0),
      weights: Float32Array.of(0.5, 0.5, 1, 0, 0.75, 0.25),
    },
    attributes: new Map([
      ['NORMAL', attribute(3, 0, 0, 2, 0, 0, 0, 0, 0, 1)],
      ['TEXCOORD_0', attribute(2, 0, 0, 1, 0, 0, 1)],
      ['EDGE', attribute(1, 1, 1, 1)],
    ]),
    morphTargets,
    material: materialWith(image),
  });
  const morphs = [{ name: 'smile' }, { name: 'frown', defaultWeight: 0.5 }, { name: 'group' }];
  return new Model(skeleton, [mesh([smile, frown]), mesh([scroll]), mesh([])], null, { morphs });
}

describe('a model that did not come from glTF', () => {
  test('is valid, and moves as it did, with group morphs folded in', async () => {
    const model = untidyModel();
    const rising = { interpolation: 'LINEAR', times: Float32Array.of(0, 1), values: Float32Array.of(0, 1) };
    const clip = {
      ...clipOf(model, 'sway', 1, [
        ['tip', 'rotation', (t) => turn([0, 0, 1], t)],
        ['loose', 'translation', (t) => new Vec3(1, t, 0)],
      ]),
      morphChannels: [1, 2].map((firstMorph) => ({ firstMorph, count: 1, ...rising })),
    };
    const bytes = await encodeGlb(model, [clip]);
    expect(await validatorComplaints(bytes)).toEqual([]);
    const written = await loadModel(bytes);
    for (const seconds of [0, 0.4, 1])
      expect(verticesAt(written, 'sway', seconds)).toBeNear(verticesAt(model, clip, seconds), 1e-6);
    expect(poseAt(written, 'sway', 1).morphWeight('smile')).toBe(0.5);
    expect(written.getMeshes()[0].material).toMatchObject({ baseColorFactor: [1, 0.5, 0.25, 1], unlit: true });
  });

  test('a figure keeps its own clips, and three.js plays them', async () => {
    const cubes = [{ origin: [0, 0, 0], size: [2, 8, 2], uv: [0, 0] }];
    const model = await loadAnimated(
      [
        { name: 'body', pivot: [0, 8, 0], rotation: [10, 20, 30], cubes },
        { name: 'leg', parent: 'body', pivot: [2, 4, 0], cubes },
      ],
      { animation_length: 1, bones: { body: { rotation: ['math.sin(q.anim_time * 90) * 40', 0, 0] } } },
    );
    const path = join(folder, 'figure.glb');
    await saveClips(path, model, []);
    expect(await validatorComplaints(readFileSync(path))).toEqual([]);
    expect(verticesAt(await loadModel(path), 'clip', 0.5)).toBeNear(verticesAt(model, 'clip', 0.5), 1e-6);
    const [[[matrices]]] = playInThree([0.5], [path]);
    expect(matrices.flat()).toBeNear(poseAt(model, 'clip', 0.5).world, 1e-6);
    expect(readGlb(await encodeGlb(model, [], { ownClips: false })).json.animations).toBeUndefined();
  });

  test('a clip of hours is left out with a warning', async () => {
    const onWarning = jest.fn();
    const bytes = await encodeGlb(await loadAnimated([{ name: 'a' }], { animation_length: 1e6 }), [], { onWarning });
    expect(readGlb(bytes).json.animations).toBeUndefined();
    expect(onWarning.mock.calls).toEqual([[expect.stringMatching(/"clip" is left out/)]]);
  });

  test('a clip with no channels is valid, and lasts as long as it says', async () => {
    const bytes = await encodeGlb(untidyModel(), [{ name: 'wait', duration: 2, channels: [] }]);
    expect(await validatorComplaints(bytes)).toEqual([]);
    expect((await loadModel(bytes)).getAnimations().get('wait').duration()).toBe(2);
  });

  test('what one file was given is not in the next', async () => {
    const model = untidyModel();
    const clip = clipOf(model, 'rise', 1, [['base', 'translation', (t) => new Vec3(0, t, 0)]]);
    await encodeGlb(model, [{ ...clip, name: 'other' }]);
    expect(await encodeGlb(model, [clip])).toEqual(await encodeGlb(untidyModel(), [clip]));
  });
});

describe('textures', () => {
  const [RED, GREEN, BLUE, WHITE] = [
    [255, 0, 0],
    [0, 255, 0],
    [0, 0, 255],
    [255, 255, 255],
  ];
  const stored = (...colours) => colours.flatMap((colour) => colour.toReversed());
  const opaque = (...colours) => colours.flatMap((colour) => [...colour, 255]);
  const words = (...values) => [...Buffer.from(Int32Array.from(values).buffer)];
  const bmp = (bits, height, palette, rows) => [
    ...[0x42, 0x4d, ...words(0, 0, 54 + palette.length, 40, 2, height, 1 + (bits << 16), 0, 0, 0, 0, 0, 0)],
    ...[...palette, ...rows],
  ];
  const tga = (type, bits, flags, body) => [0, 0, type, ...new Array(9).fill(0), 2, 0, 2, 0, bits, flags, ...body];
  const padded = (...colours) => colours.flatMap((colour) => [...stored(colour), 0]);
  const ALL_FOUR = opaque(RED, GREEN, BLUE, WHITE);

  async function write(mimeType, bytes) {
    const onWarning = jest.fn();
    const image = { name: 'skin', read: async () => ({ mimeType, bytes: Uint8Array.from(bytes) }) };
    const glb = await encodeGlb(untidyModel(image), [], { onWarning });
    expect(await validatorComplaints(glb)).toEqual([]);
    return { texture: (await loadModel(glb)).getMeshes()[0].material.baseColorTexture, onWarning };
  }

  test.each([
    [
      'a 24-bit BMP',
      'image/bmp',
      bmp(24, 2, [], [...stored(BLUE, WHITE), 0, 0, ...stored(RED, GREEN), 0, 0]),
      ALL_FOUR,
    ],
    ['a top-down BMP with no alpha', 'image/bmp', bmp(32, -2, [], padded(RED, GREEN, BLUE, WHITE)), ALL_FOUR],
    ['a BMP with a palette', 'image/bmp', bmp(4, 2, padded(RED, GREEN, BLUE, WHITE), words(0x23, 0x01)), ALL_FOUR],
    ['a TGA that pads its pixels', 'image/x-tga', tga(2, 32, 0x20, padded(RED, GREEN, BLUE, WHITE)), ALL_FOUR],
    ['a plain TGA', 'image/x-tga', tga(2, 24, 0, stored(BLUE, WHITE, RED, GREEN)), ALL_FOUR],
    [
      'a run-length TGA with alpha',
      'image/x-tga',
      tga(10, 32, 0x28, [0x82, ...stored(RED), 255, 0, ...stored(BLUE), 7]),
      [...opaque(RED, RED, RED), ...BLUE, 7],
    ],
  ])('%s becomes a PNG', async (_, mimeType, bytes, pixels) => {
    const { texture } = await write(mimeType, bytes);
    expect(texture).toMatchObject({ wrap: ['repeat', 'clamp'], scale: [2, 2] });
    expect([...PNG.sync.read(Buffer.from((await texture.image.read()).bytes)).data]).toEqual(pixels);
  });

  test.each([
    ['image/bmp', bmp(24, 1e9, [], words(0, 0)), /cut off/],
    ['image/x-tga', tga(10, 24, 0, [0x81, 1, 2, 3]), /cut off/],
    ['image/gif', [71, 73, 70], /not PNG/],
  ])('a bad %s is left out with a warning', async (mimeType, bytes, reason) => {
    const { texture, onWarning } = await write(mimeType, bytes);
    expect(texture).toBeNull();
    expect(onWarning.mock.calls).toEqual([[expect.stringMatching(reason)]]);
  });
});

describe('refusals', () => {
  test('no input is replaced, under any name', async () => {
    const [geometry, companion] = ['cow.geo.json', 'cow.animation.json'].map((name) => join(folder, name));
    const text = bytesOf(animationFile({}));
    writeFileSync(geometry, bytesOf(geometryFile([{ name: 'body' }])));
    writeFileSync(companion, text);
    symlinkSync(geometry, join(folder, 'link.glb'));
    const model = await loadModel(geometry);
    for (const path of [companion, join(folder, 'link.glb')]) {
      await expect(tumblebone.checkOutput(path, model)).rejects.toMatchObject(refusal('INVALID_ARGUMENT', /an input/));
      await expect(saveClips(path, model, [])).rejects.toMatchObject(refusal('INVALID_ARGUMENT', /an input/));
    }
    expect(readFileSync(companion)).toEqual(text);
  });

  test.each([
    ['out.fbx', 1, {}, 'INVALID_ARGUMENT', /\.glb, .* not 'out\.fbx'/],
    ['out.vrm', 1, {}, 'UNSUPPORTED_FILE', /Only a VRM/],
    ['out.vrma', 2, {}, 'UNSUPPORTED_FILE', /one clip, not 2/],
    ['out.vrma', 1, { humanoid: { hips: 'base' }, profile: {} }, 'NO_SKELETON', /spine, head/],
    ['OUT.Animation.JSON', 1, {}, 'UNSUPPORTED_FILE', /only for Blockbench/],
    ['out.glb', 1, { animationsOnly: true }, 'INVALID_ARGUMENT', /animationsOnly/],
  ])('%s for %d clips with %j is refused before there are any', async (path, count, options, code, pattern) => {
    const check = tumblebone.checkOutput(path, untidyModel(), count, options);
    await expect(check).rejects.toMatchObject(refusal(code, pattern));
  });

  test.each([
    [{ bone: 3 }, /the bone of a channel of clip "bad"/],
    [{ path: 'weights' }, /the path/],
    [{ times: Float32Array.of(1, 0) }, /the times/],
    [{ values: Float32Array.of(0, 0, 0, 0, NaN, 0) }, /the values .* 6 finite numbers/],
    [{ interpolation: 'CUBICSPLINE' }, /18 finite numbers/],
  ])('a channel with %p', async (fault, pattern) => {
    const model = untidyModel();
    const clip = clipOf(model, 'bad', 1, [['base', 'translation', () => new Vec3()]], { rate: 1 });
    const bad = { ...clip, channels: [{ ...clip.channels[0], ...fault }] };
    await expect(encodeGlb(model, [bad])).rejects.toMatchObject(refusal('INVALID_ARGUMENT', pattern));
  });
});

describeWithShared('real files', () => {
  test.each(['blockbench/bettermodel/demon_knight.bbmodel', 'blockbench/geckolib/bat.geo.json', 'mmd/gene/Gene.pmx'])(
    '%s is valid as a GLB, and has the same shape and clips',
    async (name) => {
      const model = await loadModel(sharedFile(name));
      const bytes = await encodeGlb(model, [], { onWarning() {} });
      expect(await validatorComplaints(bytes)).toEqual([]);
      const written = await loadModel(bytes);
      const triangles = (one) => one.getMeshes().reduce((sum, mesh) => sum + mesh.triangles.length, 0);
      expect(triangles(written)).toBe(triangles(model));
      for (const clip of model.getAnimations().clips().keys())
        expect(gapBetween(poseAt(model, clip, 0), poseAt(written, clip, 0))).toBeLessThan(1e-5);
    },
  );
});
