/** Habits of real exporters and editors, in generated files. */
const { zipSync } = require('fflate');
const { encodeGlb, loadModel, ModelInstance } = require('tumblebone');
const { scratchFolder } = require('../support/environment');
const { loadJson, projectFile } = require('../support/files/blockbench');
const { readGlb } = require('../support/files/glb');
const { GltfFile, refusal, TRIANGLE } = require('../support/files/gltf-file');
const { dracoSquare, meshoptTriangle } = require('../support/files/gltf-samples');
const { pmxFile } = require('../support/files/pmx-file');
const { writeFile } = require('../support/scenarios');

const folder = scratchFolder();

describe("primitives that share one vertex buffer, as VRoid's hair does", () => {
  const VERTICES = 30_000;

  /** Vertex v lies at x = v, follows joint v % 2, and has a morph that lifts it by v. */
  function hair(strands, cornersOf) {
    const file = new GltfFile();
    const each = (make) => Array.from({ length: VERTICES }, (_, v) => make(v)).flat();
    const attributes = {
      POSITION: file.accessor(
        'VEC3',
        each((v) => [v, 0, 0]),
      ),
      TEXCOORD_0: file.accessor(
        'VEC2',
        each((v) => [v, -v - 1]),
      ),
      JOINTS_0: file.accessor('VEC4', Uint8Array.from(each((v) => [v % 2, 0, 0, 0]))),
      WEIGHTS_0: file.accessor(
        'VEC4',
        each(() => [1, 0, 0, 0]),
      ),
    };
    const targets = [
      {
        POSITION: file.accessor(
          'VEC3',
          each((v) => [0, v, 0]),
        ),
      },
    ];
    const corners = file.view(Uint16Array.from(Array.from({ length: strands }, (_, i) => cornersOf(i)).flat()));
    const primitives = Array.from({ length: strands }, (_, i) => {
      const indices = { bufferView: corners, byteOffset: 6 * i, componentType: 5123, type: 'SCALAR', count: 3 };
      return { attributes, targets, indices: file.json.accessors.push(indices) - 1 };
    });
    file.json.meshes.push({ primitives, extras: { targetNames: ['lift'] } });
    file.json.skins = [{ joints: [file.node(), file.node({ translation: [0, 0, 5] })] }];
    file.node({ mesh: 0, skin: 0 });
    return file.load();
  }

  test('each keeps the vertices that it draws, with their attributes, weights and morphs', async () => {
    const model = await hair(400, (i) => [3 * i + 1000, 3 * i, 3 * i + 1]);
    expect(model.getMeshes().map(({ positions }) => positions.length)).toEqual(Array(400).fill(9));
    const mesh = model.getMeshes()[2];
    expect([...mesh.triangles]).toEqual([2, 0, 1]);
    expect([...mesh.attributes.get('TEXCOORD_0').values]).toEqual([6, -7, 7, -8, 1006, -1007]);
    const instance = new ModelInstance(model);
    instance.getSkeleton().setMorphWeight('lift', 0.5);
    expect(instance.skinMesh(mesh)).toBeNear([6, 3, 0, 7, 3.5, 5, 1006, 503, 0], 1e-6);
  });

  test('an index past the shared vertices is refused', async () => {
    await expect(hair(2, () => [0, 1, VERTICES])).rejects.toMatchObject(
      refusal('INVALID_FILE', /index past its 30000/),
    );
  });
});

test("gltfpack's fallback file may be missing, and a GLB then requires the decoder", async () => {
  const json = JSON.parse(meshoptTriangle());
  const extensions = { EXT_meshopt_compression: { fallback: true } };
  json.bufferViews[0].buffer = json.buffers.push({ uri: 'a.fallback.bin', byteLength: 36, extensions }) - 1;
  json.extensionsUsed = ['EXT_meshopt_compression'];
  const model = await loadModel(writeFile(folder, 'packed.gltf', json));
  expect([...model.getMeshes()[0].positions]).toEqual(TRIANGLE);

  const glb = await encodeGlb(model, []);
  expect(readGlb(glb).json.buffers[1]).toEqual({ byteLength: 36, extensions });
  expect(readGlb(glb).json.extensionsRequired).toEqual(json.extensionsUsed);
  expect([...(await loadModel(glb)).getMeshes()[0].positions]).toEqual(TRIANGLE);
});

test.each([
  ['free', 64],
  ['figura', 64],
  ['bedrock', 16],
  ['geckolib_model', 16],
])('a Blockbench project of the format %s counts UVs in %d pixels', async (format, width) => {
  const unpainted = Object.fromEntries(
    ['east', 'south', 'west', 'up', 'down'].map((side) => [side, { texture: null }]),
  );
  const model = await loadJson(
    projectFile('4.10', {
      meta: { format_version: '4.10', model_format: format },
      resolution: { width: 16, height: 16 },
      textures: [{ uv_width: 64, uv_height: 64 }],
      elements: [{ from: [0, 0, 0], to: [1, 1, 1], faces: { ...unpainted, north: { texture: 0, uv: [0, 0, 8, 8] } } }],
    }),
  );
  expect(Math.max(...model.getMeshes()[0].attributes.get('TEXCOORD_0').values)).toBe(8 / width);
});

test("an archive's names may be UTF-8 with only Latin letters", async () => {
  const surface = { vertices: [{ at: [0, 0, 0] }], faces: [0, 0, 0], materials: [{ texture: 0 }] };
  const archive = zipSync({
    'poupée/a.pmx': pmxFile({ ...surface, textures: ['tête.png'] }),
    'poupée/tête.png': Uint8Array.of(1, 2, 3),
  });
  const model = await loadModel(archive);
  expect(model.getData().warnings).toEqual([]);
  expect([...(await model.getMeshes()[0].material.baseColorTexture.image.read()).bytes]).toEqual([1, 2, 3]);
});

test('a texture that a PMX lists twice is one image', async () => {
  const texture = writeFile(folder, 'tex/a.png', 'pixels');
  const materials = [{ texture: 0 }, { texture: 1 }].map((material) => ({ ...material, count: 3 }));
  const surface = { vertices: [{ at: [0, 0, 0] }], faces: Array(6).fill(0), materials };
  const path = writeFile(folder, 'twice.pmx', pmxFile({ ...surface, textures: ['tex/a.png', '.\\tex\\a.png'] }));
  const model = await loadModel(path);
  const [first, second] = model.getMeshes().map(({ material }) => material.baseColorTexture.image);
  expect(second).toBe(first);
  expect(model.getData().files).toEqual([path, texture]);
});

test('a Draco primitive that calls itself a strip has the triangles that the decoder gives', async () => {
  const json = JSON.parse(await dracoSquare());
  const trianglesIn = async (mode) => {
    json.meshes[0].primitives[0].mode = mode;
    return [...(await loadJson(json)).getMeshes()[0].triangles];
  };
  expect(await trianglesIn(4)).toHaveLength(6);
  expect(await trianglesIn(5)).toEqual(await trianglesIn(4));
});
