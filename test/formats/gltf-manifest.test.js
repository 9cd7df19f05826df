const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { autoProfile, bakeFalls, encodeGlb, loadModel, ModelInstance } = require('tumblebone');
const { scratchFolder } = require('../support/environment');
const { instanceAt, refusal } = require('../support/files/gltf-file');
const { mannequinBytes } = require('../support/mannequins');

/** Profiles give heights to a tenth of a millimetre, so that their files can be read. Of a height near 1.8 m: */
const PROFILE_ROUNDING = 5e-5;

const folder = scratchFolder();
let bytes;
beforeAll(async () => {
  bytes = await mannequinBytes();
});

function loadWith(manifest, name = 'hero.glb') {
  writeFileSync(join(folder, name), bytes);
  writeFileSync(join(folder, name.replace(/\.\w+$/, '.gltf.json')), manifest);
  return loadModel(join(folder, name));
}

const verticesOf = (instance) => instance.skinMesh(instance.getModel().getMeshes()[0]);

test.each(['hero.glb', 'hero.v2.gltf'])('model_scale scales the vertices, bones and clips of %s', async (name) => {
  const [plain, scaled] = [await loadModel(bytes), await loadWith('{ "model_scale": 1.3 }', name)];
  const [small, large] = [plain, scaled].map((model) => instanceAt(model, 'walk', 0.3));
  expect(verticesOf(large)).toBeNear(
    verticesOf(small).map((value) => 1.3 * value),
    1e-5,
  );
  expect(large.getSkeleton().worldPosition('head')).toBeNear(
    small.getSkeleton().worldPosition('head').scale(1.3),
    1e-9,
  );
  expect(autoProfile(scaled).height / autoProfile(plain).height).toBeNear(1.3, 1.3 * PROFILE_ROUNDING);
});

test('a giant gets the ragdoll of a giant', async () => {
  const [plain, giant] = [await loadModel(bytes), await loadWith('{ "model_scale": 20 }')];
  expect(autoProfile(giant).height / autoProfile(plain).height).toBeNear(20, 20 * PROFILE_ROUNDING);
});

test('a scale may differ by axis', async () => {
  const [plain, scaled] = [await loadModel(bytes), await loadWith('{ "model_scale": [1, 2, 3] }')];
  const expected = verticesOf(new ModelInstance(plain)).map((value, i) => value * (1 + (i % 3)));
  expect(verticesOf(new ModelInstance(scaled))).toBeNear(expected, 1e-5);
});

test("a scaled model's falls are written in the file's own units", async () => {
  const model = await loadWith('{ "model_scale": 1.3 }');
  const [take] = bakeFalls(model, { count: 1, seed: 1 });
  const written = await loadModel(await encodeGlb(model, [take]));
  const heights = verticesOf(instanceAt(written, take.name, take.duration)).filter((_, i) => i % 3 === 1);
  expect(Math.min(...heights)).toBeNear(0, 0.05);
  expect(Math.max(...heights)).toBeLessThan(0.6);
});

test('it is read as people type it, and a misspelt key is pointed out', async () => {
  const typed = '\ufeff{ // big\r\n "model_scale": "2", "ragdoll": "example:ragdolls/character.json", "ragdol": 1, }';
  const data = (await loadWith(typed)).getData();
  expect(data.getAsset().manifest).toMatchObject({
    modelScale: { x: 2, y: 2, z: 2 },
    ragdoll: 'example:ragdolls/character.json',
  });
  expect(data.warnings).toEqual([expect.stringMatching(/hero\.gltf\.json.*"ragdol".*did you mean "ragdoll"/)]);
});

test('an empty manifest adds no bone', async () => {
  expect((await loadWith('{}')).getSkeleton().bones).toHaveLength((await loadModel(bytes)).getSkeleton().bones.length);
});

test.each([
  ['{ "model_scale": 0 }', /model_scale must be .* not 0/],
  ['{ "model_scale": NaN }', /model_scale must be .* not NaN/],
  ['{ "model_scale": "1,3" }', /model_scale must be .* not '1,3'/],
  ['{ "model_scale": [1, 2] }', /model_scale must be one number or three/],
  ['{ "ragdoll": 4 }', /ragdoll must be a path/],
  ['[]', /must be a JSON object/],
  ['{\n "model_scale" 2 }', /not valid JSON at line 2/],
])('%j is refused, by the name of the manifest', async (manifest, pattern) => {
  await expect(loadWith(manifest)).rejects.toMatchObject(
    refusal('INVALID_FILE', new RegExp(`hero\\.gltf\\.json.*${pattern.source}`)),
  );
});
