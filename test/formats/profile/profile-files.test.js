const { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const {
  autoProfile,
  bakeFalls,
  encodeGlb,
  encodeProfile,
  loadModel,
  loadModelProfile,
  loadProfile,
  ModelInstance,
  parseProfile,
  saveProfile,
} = require('tumblebone');
const { PROFILE_SCHEMA } = require('../../../dist/src/formats/profile/file-format');
const { describeEngines } = require('../../support/engines');
const { describeWithShared, ROOT, scratchFolder, sharedFile } = require('../../support/environment');
const { mannequinBytes } = require('../../support/mannequins');
const { bodyOn, degreesOf, namesAndRoles, totalMass } = require('../../support/figures/profiles');
const { tumblebone } = require('../../support/programs');

const STORED = join(ROOT, 'test', 'fixtures', 'profile-1.json');
const folder = scratchFolder();
let bytes;
let model;
beforeAll(async () => {
  bytes = await mannequinBytes();
  model = await loadModel(bytes);
});

function put(name, contents) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof contents === 'string' || contents === bytes ? contents : JSON.stringify(contents));
  return path;
}

test('a stored profile of version 1 still opens', async () => {
  const profile = await loadProfile(STORED, model);
  expect(profile).toMatchObject({ selfCollision: true, warnings: [], settings: { world: { substeps: 6 } } });
  expect(totalMass(profile)).toBeNear(70, 1e-9);
  expect(bodyOn(profile, 'head')).toMatchObject({
    mass: 5,
    restitution: 0.1,
    angularDamping: 0.5,
    shapes: [{ type: 'sphere', radius: 0.11 }],
    trims: [{ bone: 'neck', shape: { type: 'capsule' } }],
    ignores: ['hips'],
    joint: { parent: 'chest', friction: 0.5, spring: { hertz: 3, dampingRatio: 1 } },
  });
  const limits = ['chest', 'head', 'thigh.L', 'shin.L'].flatMap((bone) => degreesOf(bodyOn(profile, bone)));
  expect(limits).toBeNear([20, -15, 15, 25, -30, 30, 60, -20, 20, 0, 0, 120], 1e-9);
});

test('a saved profile reads back exactly, with its settings', async () => {
  const profile = await loadProfile(STORED, model);
  await saveProfile(join(folder, 'again.json'), profile);
  expect(await loadProfile(join(folder, 'again.json'), model)).toEqual(profile);
});

test('the published schema is the one that the reader follows', () => {
  expect(require('tumblebone/schemas/ragdoll-profile.schema.json')).toEqual(PROFILE_SCHEMA);
});

describeEngines('rig', ({ engine }) => {
  test('baking with its file gives the same bytes as baking without', async () => {
    const output = join(folder, `${engine}.json`);
    expect(tumblebone('rig', put('hero.glb', bytes), '-o', output)).toMatchObject({ status: 0, stderr: '' });
    const bake = async (profile) =>
      Buffer.from(await encodeGlb(model, bakeFalls(model, { profile, engine, count: 2 })));
    expect((await bake(await loadProfile(output, model))).equals(await bake(undefined))).toBe(true);
  });
});

test('rig never overwrites a manifest', () => {
  const manifest = put('kept.gltf.json', '{}');
  const { status, stderr } = tumblebone('rig', put('kept.glb', bytes), '-o', manifest);
  expect([status, readFileSync(manifest, 'utf8')]).toEqual([2, '{}']);
  expect(stderr).toMatch(/is an input/);
});

describeWithShared('real models', () => {
  test('an MMD model with its hair falls the same from a saved profile', async () => {
    const gene = await loadModel(sharedFile('mmd', 'gene', 'Gene.pmx'));
    const automatic = { ...autoProfile(gene), includeSecondaryBodies: true };
    const [before, after] = [automatic, parseProfile(encodeProfile(automatic), gene)].map((profile) => {
      const ragdoll = new ModelInstance(gene).enablePhysics(profile);
      for (let i = 0; i < 10; i++) ragdoll.world().step(1 / 60);
      const positions = ragdoll.bodies().map((body) => body.position().toArray());
      ragdoll.close();
      return positions;
    });
    expect(before.length).toBeGreaterThan(automatic.bodies.length);
    expect(after).toEqual(before);
  });

  test('their automatic profiles read back bit for bit', async () => {
    const names = readdirSync(sharedFile('gltf')).filter((name) => /^(Fox|R|kenney-z|mesh2motion-s)/.test(name));
    expect(names.length).toBeGreaterThan(4);
    for (const name of names) {
      const real = await loadModel(sharedFile('gltf', name));
      const { bodies, metresPerUnit, height } = autoProfile(real);
      expect(parseProfile(encodeProfile(autoProfile(real)), real)).toMatchObject({ bodies, metresPerUnit, height });
    }
  });
});

describe('through a manifest', () => {
  const marked = (mass) => ({ mass, bodies: namesAndRoles() });
  async function profileOf(modelName, manifest, options) {
    put(modelName.replace('.glb', '.gltf.json'), manifest);
    return loadModelProfile(await loadModel(put(modelName, bytes)), options);
  }

  test.each([
    ['pack/assets/demo/models/deep/hero.glb', 'other:ragdolls/a.json', 'pack/assets/other/ragdolls/a.json', undefined],
    ['pack/assets/demo/models/hero.glb', 'a.json', 'pack/assets/minecraft/a.json', undefined],
    ['flat/hero.glb', 'demo:ragdolls/a.json', 'flat/demo/ragdolls/a.json', undefined],
    ['flat/hero.glb', 'rigs\\b.json', 'flat/rigs/b.json', undefined],
    ['flat/hero.glb', 'demo:c.json', 'given/assets/demo/c.json', 'given'],
    ['flat/hero.glb', 'demo:d.json', 'given/demo/d.json', 'given'],
  ])('%s finds %s at %s', async (modelName, ragdoll, place, resources) => {
    put(place, marked(place.length));
    const profile = await profileOf(modelName, { ragdoll }, { resourceFolder: resources && join(folder, resources) });
    expect(totalMass(profile)).toBeNear(place.length, 1e-9);
  });

  test('a manifest that names none gives null, and a missing file says where it belongs', async () => {
    expect(await profileOf('bare/hero.glb', {})).toBeNull();
    await expect(profileOf('bare/hero.glb', { ragdoll: 'demo:x.json' })).rejects.toThrow(
      /hero.gltf.json: ragdoll is "demo:x.json".*assets.demo.x.json/,
    );
  });

  test('nothing outside the resource folder is opened', async () => {
    const secret = put('secret.json', marked(50));
    put('jail/hero.glb', bytes);
    symlinkSync(secret, join(folder, 'jail', 'link.json'));
    for (const ragdoll of ['../secret.json', 'demo:../../secret.json', '..:secret.json', secret, 'link.json'])
      await expect(profileOf('jail/hero.glb', { ragdoll })).rejects.toThrow(/outside the resource folder/);
  });

  test('model_scale applies to derived and stated lengths, and only once to what rig wrote at that scale', async () => {
    put('scaled/short.json', marked(70));
    const short = await profileOf('scaled/hero.glb', { model_scale: 2, ragdoll: 'short.json' });
    const [thigh] = bodyOn(short, 'thigh.L').shapes;
    expect([thigh.centerB.length(), thigh.radius]).toBeNear([0.84, 0.13], 1e-5);

    const automatic = autoProfile(model);
    put('scaled/rigged.json', encodeProfile(automatic));
    const doubled = await profileOf('scaled/hero.glb', { model_scale: 2, ragdoll: 'rigged.json' });
    const sizeOf = (profile) => [profile.height, bodyOn(profile, 'thigh.L').shapes[0].radius];
    expect(sizeOf(doubled)).toEqual(sizeOf(automatic).map((length) => 2 * length));

    const large = await loadModel(join(folder, 'scaled', 'hero.glb'));
    expect(sizeOf(parseProfile(encodeProfile(autoProfile(large)), large))).toEqual(sizeOf(autoProfile(large)));
  });
});
