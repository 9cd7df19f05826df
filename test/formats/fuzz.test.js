/** A seeded taste of fuzz/, without its guidance. */
const { Mutator } = require('../../fuzz/mutate');
const { makeTargets } = require('../../fuzz/targets');
const { checkFinite, verdictOn } = require('../../fuzz/verdict');
const { loadModel } = require('../../dist/src');
const { blame } = require('../../dist/src/formats/blame');
const { scratchFolder } = require('../support/environment');
const { makeSeeds, writeProps } = require('../support/files/fuzz-seeds');

/** Fewer of those that simulate. */
const RUNS = {
  ...{ pmx: 40, pmd: 40, zip: 20, vmd: 100, vpd: 100, image: 100, glb: 40, gltf: 120, vrm: 30 },
  ...{ bbmodel: 40, bedrock: 40, molang: 150, formula: 60, machine: 60, manifest: 15, profile: 25 },
  ...{ job: 10, receipt: 8, scenario: 50, yaml: 30, baseline: 15 },
};

const folder = scratchFolder();
let seeds;
let targets;
beforeAll(async () => {
  await writeProps(folder);
  [seeds, targets] = [await makeSeeds(), await makeTargets(folder)];
});

test('every target is run', () => {
  expect(Object.keys(RUNS).sort()).toEqual(Object.keys(targets).sort());
});

test.each(Object.entries(RUNS))('a damaged %s gives finite results or a refusal', async (name, runs) => {
  const [{ form, run }, { inputs, words }] = [targets[name], seeds[name]];
  const mutator = new Mutator(11, words);
  const verdicts = new Set();
  for (let i = 0; i < runs; i++) {
    const input = mutator.mutate(form, mutator.pick(inputs), mutator.pick(inputs));
    verdicts.add(await verdictOn(() => run(input)));
  }
  verdicts.delete('refused');
  expect([...verdicts]).toEqual(['worked']);
});

test('a fault is told from a refusal, even one that a reader has caught and renamed', async () => {
  expect(await verdictOn(() => loadModel(Buffer.of()))).toBe('refused');
  expect(await verdictOn(() => Promise.reject(blame(null, new TypeError('slip'))))).toMatch(/^TypeError .*slip/);
  expect(await verdictOn(() => checkFinite([0, Number.NaN], 'it'))).toMatch(/it is not finite/);
});

const UNPRINTABLE = { toString: 0 };
const dracoIn = (json) => json.meshes[0].primitives[0].extensions.KHR_draco_mesh_compression;

test.each([
  ['gltf', 0, (json) => (json.accessors[0].sparse = null), 'refused'],
  ['gltf', 0, (json) => (json.meshes[0].primitives[0] = null), 'refused'],
  ['gltf', 0, (json) => (json.animations[0].samplers[0] = null), 'refused'],
  ['gltf', 0, (json) => (json.nodes[2].weights = [3e38]), 'refused'],
  ['gltf', 0, (json) => (json.bufferViews[0].extensions = null), 'worked'],
  ['gltf', 0, (json) => (json.nodes[0].name = UNPRINTABLE), 'worked'],
  ['gltf', 1, (json) => (dracoIn(json).attributes = null), 'worked'],
  ['vrm', 1, (json) => (json.extensions.VRM.humanoid.humanBones[0].bone = UNPRINTABLE), 'worked'],
  ['bedrock', 1, (json) => (json['geometry.b'].texturewidth = 1e-320), 'worked'],
  ['receipt', 0, (json) => json.files.shift(), 'refused'],
  ['receipt', 0, (json) => json.files.pop(), 'worked'],
  ['receipt', 0, (json) => json.files.push(json.files[0]), 'worked'],
])('a fault that was mended stays so: %s %#', async (name, seed, damage, verdict) => {
  const json = JSON.parse(seeds[name].inputs[seed]);
  damage(json);
  expect(await verdictOn(() => targets[name].run(Buffer.from(JSON.stringify(json))))).toBe(verdict);
});
