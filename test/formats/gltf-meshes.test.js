const { NodeIO } = require('@gltf-transform/core');
const { KHRDracoMeshCompression } = require('@gltf-transform/extensions');
const draco = require('draco3dgltf');
const { loadModel, ModelInstance, SkeletonPose, skinMesh, Vec3 } = require('tumblebone');
const { GltfFile, refusal, TRIANGLE } = require('../support/files/gltf-file');

const HALF = Math.SQRT1_2;
const thrice = (...values) => [...values, ...values, ...values];

/** `describe` gives the primitive, and may add to the file. */
async function loadOne(describe, node = {}) {
  const file = new GltfFile();
  file.node({ mesh: file.mesh(describe(file)), ...node });
  const model = await file.load();
  return { model, mesh: model.getMeshes()[0], instance: new ModelInstance(model) };
}

describe('primitive modes', () => {
  const lists = ({ points, lines, triangles }) => [points, lines, triangles].map((list) => list.join(''));
  const vertices = (file, count) => ({ POSITION: file.accessor('VEC3', Array(3 * count).fill(0)) });

  test.each([
    [0, ['01234', '', '']],
    [1, ['', '0123', '']],
    [2, ['', '0112233440', '']],
    [3, ['', '01122334', '']],
    [4, ['', '', '012']],
    [5, ['', '', '012132234']],
    [6, ['', '', '012023034']],
  ])('mode %i becomes a plain list, with indices and without', async (mode, expected) => {
    const plain = await loadOne((file) => ({ mode, attributes: vertices(file, 5) }));
    expect(lists(plain.mesh)).toEqual(expected);
    const reversed = await loadOne((file) => ({
      mode,
      attributes: vertices(file, 5),
      indices: file.accessor('SCALAR', Uint8Array.of(4, 3, 2, 1, 0)),
    }));
    expect(lists(reversed.mesh)).toEqual(expected.map((list) => list.replace(/\d/g, (digit) => 4 - digit)));
  });

  test.each([1, 2, 3, 4, 5, 6])('one vertex in mode %i makes no shape', async (mode) => {
    expect(lists((await loadOne((file) => ({ mode, attributes: vertices(file, 1) }))).mesh)).toEqual(['', '', '']);
  });
});

describe('accessors', () => {
  test('interleaved, normalised and sparse values are unpacked', async () => {
    const { mesh } = await loadOne((file) => {
      const bufferView = file.view(Uint8Array.from(thrice(255, 0, 51, 9, 128, 127, 0, 9)), { byteStride: 8 });
      const add = (accessor) => file.json.accessors.push({ count: 3, type: 'VEC3', ...accessor }) - 1;
      const sparse = {
        count: 1,
        indices: { bufferView: file.view(Uint8Array.of(2)), componentType: 5121 },
        values: { bufferView: file.view(Float32Array.of(7, 8, 9)) },
      };
      const shared = file.accessor('VEC3', TRIANGLE);
      const attributes = {
        POSITION: shared,
        COLOR_0: add({ bufferView, componentType: 5121, normalized: true }),
        NORMAL: add({ bufferView, byteOffset: 4, componentType: 5120, normalized: true }),
        _OVER_ZEROS: add({ componentType: 5126, sparse }),
        _OVER_POSITIONS: add({ ...file.json.accessors[shared], sparse }),
      };
      return { attributes };
    });
    const read = (name) => mesh.attributes.get(name).values;
    expect(read('COLOR_0')).toBeNear(thrice(1, 0, 0.2), 1e-7);
    expect(read('NORMAL')).toBeNear(thrice(-1, 1, 0), 0);
    expect(read('_OVER_ZEROS')).toBeNear([0, 0, 0, 0, 0, 0, 7, 8, 9], 0);
    expect(read('_OVER_POSITIONS')).toBeNear([0, 0, 0, 1, 0, 0, 7, 8, 9], 0);
    expect(mesh.positions).toBeNear(TRIANGLE, 0);
  });

  test('Draco gives positions and late attributes, and says when it is damaged', async () => {
    const file = new GltfFile();
    const attributes = {
      COLOR_0: file.accessor(
        'VEC3',
        Uint16Array.from(TRIANGLE, (v) => 65535 * v),
        { normalized: true },
      ),
    };
    file.node({ mesh: file.mesh({ attributes, indices: file.accessor('SCALAR', Uint16Array.of(0, 1, 2)) }) });
    const io = new NodeIO().registerExtensions([KHRDracoMeshCompression]);
    io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
    const document = await io.readJSON({ json: JSON.parse(file.bytes()), resources: {} });
    document.createExtension(KHRDracoMeshCompression).setRequired(true);
    const bytes = Buffer.from(await io.writeBinary(document));

    const [mesh] = (await loadModel(bytes)).getMeshes();
    expect([...mesh.triangles].sort()).toEqual([0, 1, 2]);
    expect(mesh.positions.toSorted()).toBeNear(TRIANGLE.toSorted(), 1e-3);
    expect(mesh.attributes.get('COLOR_0').values).toBeNear(mesh.positions, 1e-3);
    bytes.write('WRONG', bytes.indexOf('DRACO'));
    await expect(loadModel(bytes)).rejects.toMatchObject(refusal('INVALID_FILE', /primitives\[0\].*damaged Draco/));
  });

  test.each([
    [(file) => file.accessor('VEC3', thrice(0, Number.NaN, 0)), /holds NaN in element 0/],
    [(file) => file.accessor('VEC3', [0, 1, 0]), /fewer elements than there are vertices/],
    [(file) => file.accessor('VEC2', thrice(0, 1)), /should have 3 numbers/],
  ])('damaged normals %# do not stop a load, and are refused when they are read', async (normals, pattern) => {
    const { mesh, instance } = await loadOne((file) => ({ attributes: { NORMAL: normals(file) } }));
    expect(instance.skinMesh(mesh)).toBeNear(TRIANGLE, 0);
    expect(() => instance.skinMesh(mesh, 'NORMAL')).toFailWith('INVALID_FILE', pattern);
    expect(() => instance.skinMesh(mesh, 'NORMAL')).toFailWith('INVALID_FILE', /^The model: meshes\[0\].*"NORMAL"/);
  });

  test.each([
    [() => ({ mode: 7 }), /primitives\[0\]\.mode is not from 0 to 6/],
    [(file) => ({ mode: 1, indices: file.accessor('SCALAR', Uint8Array.of(0, 3)) }), /index past its 3 vertices/],
    [() => ({ targets: [{ POSITION: 99 }] }), /targets\[0\]'s "POSITION" is 99/],
    [() => ({ targets: {} }), /targets is not a list/],
    [
      (file) => {
        const indices = { bufferView: file.view(Uint8Array.of(3)), componentType: 5121 };
        const sparse = { count: 1, indices, values: { bufferView: file.view(new Float32Array(3)) } };
        return { attributes: { POSITION: file.accessor('VEC3', TRIANGLE, { sparse }) } };
      },
      /sparse index past its end/,
    ],
    [
      (file) => {
        const POSITION = file.accessor('VEC3', TRIANGLE);
        const packed = { buffer: 0, byteLength: 36, count: 3, byteStride: 12, mode: 'ATTRIBUTES' };
        file.json.bufferViews[0].extensions = { EXT_meshopt_compression: packed };
        return { attributes: { POSITION } };
      },
      /bufferViews\[0\] has damaged meshopt data/,
    ],
  ])('fault %# is refused with its place', async (describe, pattern) => {
    await expect(loadOne(describe)).rejects.toMatchObject(refusal('INVALID_FILE', pattern));
  });
});

describe('skinMesh', () => {
  test('blends every set of weights, normalised, and ignores the transform of the skinned node', async () => {
    const file = new GltfFile();
    const joints = Array.from({ length: 8 }, (_, i) => file.node({ translation: [0, 0, 2 ** i] }));
    file.json.skins = [{ joints }];
    const attributes = {
      JOINTS_0: file.accessor('VEC4', Uint8Array.from(thrice(0, 1, 2, 3))),
      JOINTS_1: file.accessor('VEC4', Uint8Array.from(thrice(4, 5, 6, 7))),
      WEIGHTS_0: file.accessor('VEC4', [1, 1, 1, 1, 0, 0, 0, 0, 0, 0.25, 0, 0]),
      WEIGHTS_1: file.accessor('VEC4', [1, 1, 1, 1, 0, 0, 1, 0, 0, 0, 0, 0.75]),
    };
    file.node({ mesh: file.mesh({ attributes }), skin: 0, translation: [50, 0, 0] });
    const model = await file.load();
    const expected = [0, 0, 255 / 8, 1, 0, 64, 0, 1, 0.25 * 2 + 0.75 * 128];
    expect(skinMesh(model.getMeshes()[0], new SkeletonPose(model))).toBeNear(expected, 1e-5);
  });

  const slope = (file) => ({
    attributes: {
      POSITION: file.accessor('VEC3', [0, 0, 0, 1, 0, -1, 0, 1, 0]),
      NORMAL: file.accessor('VEC3', thrice(HALF, 0, HALF)),
      TANGENT: file.accessor('VEC4', thrice(HALF, 0, -HALF, 1)),
    },
  });

  test.each([
    [[3, 1, 0.5], 1],
    [[-2, 1, 1], -1],
  ])('under the scale %j, normals stay square to the surface and tangents along it', async (scale, hand) => {
    const { mesh, instance } = await loadOne(slope, { scale, rotation: [0.5, 0.1, 0.7, 0.5] });
    const [a, b, c] = [0, 3, 6].map((at) => Vec3.fromArray(instance.skinMesh(mesh), at));
    const normal = b.sub(a).cross(c.sub(a)).normalize().scale(hand);
    expect(instance.skinMesh(mesh, 'NORMAL')).toBeNear(thrice(...normal.toArray()), 1e-6);
    expect(instance.skinMesh(mesh, 'TANGENT')).toBeNear(thrice(...b.sub(a).normalize().toArray(), hand), 1e-6);
  });

  test('a zero scale gives no NaN', async () => {
    const { mesh, instance } = await loadOne(slope, { scale: [0, 0, 0] });
    expect(instance.skinMesh(mesh, 'NORMAL')).toBeNear(thrice(0, 0, 0), 0);
    expect(instance.skinMesh(mesh, 'TANGENT')).toBeNear(thrice(0, 0, 0, 1), 0);
  });

  test('each skinned normal turns by its own joints', async () => {
    const file = new GltfFile();
    file.json.skins = [{ joints: [file.node(), file.node({ rotation: [0, HALF, 0, HALF] })] }];
    const attributes = {
      NORMAL: file.accessor('VEC3', thrice(0, 0, 1)),
      JOINTS_0: file.accessor('VEC4', Uint8Array.from(thrice(0, 1, 0, 0))),
      WEIGHTS_0: file.accessor('VEC4', [1, 0, 0, 0, 0, 1, 0, 0, 0.5, 0.5, 0, 0]),
    };
    file.node({ mesh: file.mesh({ attributes }), skin: 0 });
    const model = await file.load();
    const normals = new ModelInstance(model).skinMesh(model.getMeshes()[0], 'NORMAL');
    expect(normals).toBeNear([0, 0, 1, 1, 0, 0, HALF, 0, HALF], 1e-6);
  });

  test("writes the present pose into the caller's array, and no further", async () => {
    const { mesh, instance } = await loadOne(() => ({}), { name: 'part' });
    instance.getSkeleton().setLocal('part', { translation: [0, 0, 2] });
    const out = new Float32Array(10).fill(-1);
    expect(instance.skinMesh(mesh, 'POSITION', out)).toBe(out);
    expect(out).toBeNear([0, 0, 2, 1, 0, 2, 0, 1, 2, -1], 0);
    expect(instance.skinMesh(mesh, 'NORMAL', out)).toBeNull();
  });

  test('misuse names the argument', async () => {
    const { mesh, instance } = await loadOne(() => ({}));
    expect(() => instance.skinMesh(mesh, 'POSITION', new Float32Array(8))).toFailWith('INVALID_ARGUMENT', /^out.* 9/);
    expect(() => instance.skinMesh(mesh, 'POSITION', mesh.positions)).toFailWith('INVALID_ARGUMENT', /^out/);
    expect(() => instance.skinMesh(mesh, 3)).toFailWith('INVALID_ARGUMENT', /^attribute/);
    for (const wrong of [0, null, { ...mesh, bone: 5 }])
      expect(() => instance.skinMesh(wrong)).toFailWith('INVALID_ARGUMENT', /^mesh/);
    expect(() => skinMesh(mesh, instance)).toFailWith('INVALID_ARGUMENT', /^pose/);
  });
});

describe('materials', () => {
  const PNG = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
  const materialOf = async (describe) =>
    (
      await loadOne((file) => {
        Object.assign(file.json, describe(file));
        return { material: 0 };
      })
    ).mesh.material;

  test('factors, textures and the common extensions are read', async () => {
    const extensions = { KHR_materials_unlit: {}, KHR_materials_emissive_strength: { emissiveStrength: 4 } };
    const KHR_texture_transform = { offset: [0.5, 0], rotation: 1, texCoord: 1 };
    const material = await materialOf((file) => ({
      images: [
        { bufferView: file.view(PNG), name: 'skin' },
        { uri: `data:image/png;base64,${PNG.toString('base64')}` },
      ],
      samplers: [{ wrapS: 33071, wrapT: 33648, magFilter: 9728 }],
      textures: [{ source: 0, sampler: 0 }, { extensions: { EXT_texture_webp: { source: 1 } } }],
      materials: [
        {
          pbrMetallicRoughness: {
            baseColorFactor: [0.1, 0.2, 0.3, 0.4],
            baseColorTexture: { index: 0, extensions: { KHR_texture_transform } },
            metallicFactor: 0,
            roughnessFactor: 0.25,
          },
          normalTexture: { index: 1, scale: 2 },
          emissiveFactor: [0.5, 0, 0],
          alphaMode: 'MASK',
          doubleSided: true,
          extensions,
        },
      ],
    }));
    expect(material).toMatchObject({
      name: 'material_0',
      baseColorFactor: [0.1, 0.2, 0.3, 0.4],
      baseColorTexture: { wrap: ['clamp', 'mirror'], filter: 'nearest', scale: [1, 1], ...KHR_texture_transform },
      ...{ metallicFactor: 0, roughnessFactor: 0.25, normalScale: 2, emissiveFactor: [2, 0, 0], emissiveTexture: null },
      ...{ alphaMode: 'MASK', alphaCutoff: 0.5, doubleSided: true, unlit: true, extensions },
    });
    for (const { image } of [material.baseColorTexture, material.normalTexture]) {
      const { mimeType, bytes } = await image.read();
      expect([mimeType, ...bytes]).toEqual(['image/png', ...PNG]);
    }
  });

  test('specular-glossiness gives a base colour', async () => {
    const extensions = { KHR_materials_pbrSpecularGlossiness: { diffuseFactor: [1, 0, 0, 1], glossinessFactor: 0.75 } };
    expect(await materialOf(() => ({ materials: [{ extensions }] }))).toMatchObject({
      baseColorFactor: [1, 0, 0, 1],
      metallicFactor: 0,
      roughnessFactor: 0.25,
    });
  });

  test('a damaged material takes defaults, and a missing image fails only when it is read', async () => {
    const material = await materialOf(() => ({
      images: [{ uri: 'gone.png' }],
      textures: [{ source: 0 }],
      materials: [
        {
          pbrMetallicRoughness: { baseColorFactor: 'red', baseColorTexture: { index: 0 } },
          normalTexture: { index: 9 },
        },
      ],
    }));
    expect(material).toMatchObject({ baseColorFactor: [1, 1, 1, 1], metallicFactor: 1, normalTexture: null });
    await expect(material.baseColorTexture.image.read()).rejects.toMatchObject(refusal('FILE_ACCESS', /gone\.png/));
  });
});
