const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const {
  autoProfile,
  bakeFalls,
  encodeGlb,
  loadModel,
  loadProfile,
  NativeBox3D,
  sampleClip,
  saveClips,
  saveProfile,
} = require('tumblebone');
const { describeWithShared, scratchFolder, sharedFile } = require('../support/environment');
const { referee } = require('../support/programs');

/** The whole check takes minutes of CPU, so by default each engine bakes two takes of each kind of figure. */
const IS_FULL = process.env.ALL_TAKES === '1';
const TAKES = IS_FULL ? 8 : 2;

/** The humanoids of glTF and VRM are in characters.test.js. */
const KINDS = [
  'gltf/Fox.glb',
  'gltf/kenney-platformer-character.glb',
  ...['bird', 'snake', 'spider'].map((name) => `gltf/mesh2motion-${name}.glb`),
  'blockbench/bettermodel/knight.bbmodel',
  ...['geckolib/bat', 'geckolib/mutant_zombie', 'geckolib/parasite'].map((name) => `blockbench/${name}.geo.json`),
  'mmd/three-mmd-loader/yw_test_model.pmx',
];
const OTHERS = [
  'gltf/mesh2motion-horse.glb',
  ...['demon_knight', 'steve'].map((name) => `blockbench/bettermodel/${name}.bbmodel`),
  ...['default', 'default_boy'].map((name) => `blockbench/ysm/${name}.geo.json`),
];
const FIGURES = IS_FULL ? [...KINDS, ...OTHERS] : KINDS;

describeWithShared('real creatures and figures', () => {
  const folder = scratchFolder();
  const glbOf = async (model, takes) => Buffer.from(await encodeGlb(model, takes, { ownClips: false }));

  async function throughBedrockFile(path, model, takes) {
    const file = join(folder, 'falls.animation.json');
    await saveClips(file, model, takes);
    const reread = await loadModel(path, { animationFiles: [file] });
    const names = [...reread.getAnimations().clips().keys()];
    return takes.map(({ name }) => ({
      ...sampleClip(
        reread,
        names.find((each) => each.endsWith(name)),
      ),
      name: `${name}_bedrock`,
    }));
  }

  // Every engine's takes share one file, since the referee is slow to start.
  test.each(FIGURES)('%s passes the referee on every engine, and falls the same by its saved profile', async (name) => {
    const model = await loadModel(sharedFile(name));
    const profile = autoProfile(model);
    const engines = NativeBox3D.engines().map((engine) => engine.name);
    const takes = engines.flatMap((engine) =>
      bakeFalls(model, { profile, engine, count: TAKES }).map((take) => ({ ...take, name: `${take.name}_${engine}` })),
    );
    if (name.startsWith('blockbench')) takes.push(...(await throughBedrockFile(sharedFile(name), model, takes)));
    writeFileSync(join(folder, 'baked.glb'), await glbOf(model, takes));
    const { status, stdout } = referee(join(folder, 'baked.glb'));
    expect({ status, lines: stdout.split('\n').filter((line) => line !== '' && !line.startsWith('ok')) }).toEqual({
      status: 0,
      lines: [`${takes.length} of ${takes.length} clips pass`],
    });

    await saveProfile(join(folder, 'profile.json'), profile);
    const saved = await loadProfile(join(folder, 'profile.json'), model);
    const [again] = bakeFalls(model, { profile: saved, engine: engines[0] });
    const [first, second] = await Promise.all(
      [takes[0], again].map((take) => glbOf(model, [{ ...take, name: 'fall' }])),
    );
    expect(second.equals(first)).toBe(true);
  });
});
