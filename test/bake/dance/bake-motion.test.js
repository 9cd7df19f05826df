const { ModelInstance, KeyframeSampler, bakeClip, bakeMotion, encodeVmd } = require('tumblebone');
const { loadModel, loadMotion, readVmd, sampleClip } = require('tumblebone');
const { describeEngines } = require('../../support/engines');
const { describeWithShared, sharedFile } = require('../../support/environment');
const { player, turn, vmdMotion, widestGap } = require('../../support/mmd');
const { legBones, tasselled } = require('../../support/files/mmd-models');
const { pmxFile } = require('../../support/files/pmx-file');

/** In metres: what single precision leaves of a key. */
const KEY_ERROR = 1e-5;
const SWAY = { 頭: [{}, { frame: 10, move: [6, 0, 0] }, { frame: 30, move: [6, 0, 0] }] };

async function dancer(keys = SWAY, extras = {}, description = tasselled()) {
  const model = await loadModel(pmxFile(description));
  await loadMotion(model, encodeVmd(vmdMotion(keys, extras)), { name: 'dance' });
  return model;
}

async function reloaded(model, { motion }) {
  await loadMotion(model, encodeVmd(motion), { name: 'baked' });
  return player(model, 'baked');
}

/** How far, in metres, the strand's tip is to the side of its root. */
const lean = (pose) => pose.worldPosition('髪先').x - pose.worldPosition('髪1').x;

describeEngines('bakeMotion', ({ engine }) => {
  test('hair lags behind the head, and plays back as it was simulated, though IK had a hold on it', async () => {
    const model = await dancer();
    const baked = bakeMotion(model, 'dance', { engine });
    const at = await reloaded(model, baked);
    expect([baked.bones.map(({ name }) => name), baked.warnings]).toEqual([['髪1', '髪2'], []]);
    expect(lean(at(3))).toBeLessThan(-0.05);
    expect(widestGap(model, bakeClip(model, 'dance', { engine }), at)).toBeLessThan(KEY_ERROR);
  });

  test('a player with physics on leaves the baked bones alone', async () => {
    const model = await dancer();
    const at = await reloaded(model, bakeMotion(model, 'dance', { engine }));
    const instance = new ModelInstance(model);
    instance.getPosing().play('baked');
    instance.enablePhysics(null, { engine }).setGravity([30, 0, 0]);
    for (let frame = 1; frame <= 20; frame++) {
      instance.animate(1 / 30);
      instance.evaluatePhysicsFrame(1, 1 / 30);
      expect(instance.getSkeleton().world).toBeNear(at(frame).world, KEY_ERROR);
    }
    instance.disablePhysics();
  });

  test('hair already hangs in the first frame, however the head is turned', async () => {
    const model = await dancer({ 頭: [{ turn: turn([0, 0, 1], 1.2) }] });
    const at = await reloaded(model, bakeMotion(model, 'dance', { engine }));
    expect(Math.abs(lean(player(model, 'dance')(0)))).toBeGreaterThan(0.3);
    expect(Math.abs(lean(at(0)))).toBeLessThan(0.01);
  });

  test('a teleport does not swing it', async () => {
    const model = await dancer({
      頭: [{}, { frame: 5 }, { frame: 6, move: [200, 0, 0] }, { frame: 20, move: [200, 0, 0] }],
    });
    const at = await reloaded(model, bakeMotion(model, 'dance', { engine }));
    for (let frame = 0; frame <= 20; frame++) expect(Math.abs(lean(at(frame)))).toBeLessThan(0.005);
  });

  test('a bone follows its keys while the motion has its physics off', async () => {
    const raised = turn([0, 0, 1], 1.2);
    const keys = [
      { turn: raised, physicsOff: true },
      { frame: 10, turn: raised },
      { frame: 20, turn: raised },
    ];
    const model = await dancer({ 髪1: keys }, { ik: { 0: { 髪ＩＫ: false } } });
    const [at, keyed] = [await reloaded(model, bakeMotion(model, 'dance', { engine })), player(model, 'dance')];
    const gapAt = (frame) => at(frame).worldPosition('髪2').distanceTo(keyed(frame).worldPosition('髪2'));
    expect(gapAt(9)).toBeLessThan(KEY_ERROR);
    expect(gapAt(18)).toBeGreaterThan(0.05);
  });

  test('the floor stops hair, unless it is switched off or the hair was made to hang below it', async () => {
    const underside = async (height, options) => {
      const crouch = [{}, { frame: 30, move: [3, 2.5 - height, 0] }, { frame: 45, move: [3, 2.5 - height, 0] }];
      const model = await dancer({ 頭: crouch }, {}, tasselled({ height }));
      const at = await reloaded(model, bakeMotion(model, 'dance', { engine, ...options }));
      // The lowest point of the last link's sphere.
      return at(45).worldPosition('髪2').lerp(at(45).worldPosition('髪先'), 0.5).y - 0.4 / 12;
    };
    expect(await underside(8)).toBeGreaterThan(-0.02);
    expect(await underside(8, { ground: false })).toBeLessThan(-0.15);
    expect(await underside(2)).toBeLessThan(-0.15);
  });
});

describe('the baked motion', () => {
  test('keeps all else, and has one key a frame for each baked bone', async () => {
    const keys = { ...SWAY, 髪1: [{ frame: 4 }], 無い: [{ frame: 2, curve: [1, 2, 3, 4] }] };
    const extras = { morphs: { あ: { 0: 0, 7: 1 } }, ik: { 5: { 髪ＩＫ: true, ik: false }, 9: { ik: true } } };
    const model = await dancer(keys, extras, tasselled({ bones: legBones() }));
    const source = model.getAnimations().get('dance').data;
    const { bones, morphs, properties } = readVmd(encodeVmd(bakeMotion(model, 'dance').motion));
    expect([bones.slice(0, 2), morphs]).toEqual([[source.bones[0], source.bones[2]], source.morphs]);
    const everyFrame = { frames: Uint32Array.from(Array(31).keys()), physicsOff: new Uint8Array(31).fill(1) };
    expect(bones.slice(2)).toMatchObject(['髪1', '髪2'].map((name) => ({ name, ...everyFrame })));
    expect(properties.map(({ frame, ik }) => [frame, ...ik.map(({ name, enabled }) => `${name} ${enabled}`)])).toEqual([
      [0, 'ik false', '髪ＩＫ false'],
      [5, 'ik false', '髪ＩＫ false'],
      [9, 'ik true', '髪ＩＫ false'],
    ]);
  });

  test('is the same when it is baked again', async () => {
    const model = await dancer();
    const first = bakeMotion(model, 'dance');
    expect(encodeVmd(bakeMotion(model, 'dance').motion)).toEqual(encodeVmd(first.motion));
    await reloaded(model, first);
    const again = bakeMotion(model, 'baked').motion;
    expect(again.bones).toHaveLength(3);
    expect(again.bones[1].rotations).toBeNear(first.motion.bones[1].rotations, KEY_ERROR);
  });

  test('leaves out a bone that it cannot name, and says so', async () => {
    const twin = { name: 'とても長い髪の名前B' };
    const model = await dancer(SWAY, {}, tasselled({ lower: 'とても長い髪の名前A', bones: [twin] }));
    const { motion, unnameable, warnings } = bakeMotion(model, 'dance');
    expect(motion.bones.map(({ name }) => name)).toEqual(['頭', '髪1']);
    expect(unnameable.map(({ name }) => name)).toEqual(['とても長い髪の名前A']);
    expect(warnings).toEqual([expect.stringMatching(/15 bytes.*"とても長い髪の名前A"/)]);
  });

  test('of a model with no bodies is the motion, with a warning', async () => {
    const model = await dancer({ ik: [{}, { frame: 3, move: [0, 2, 0] }] }, {}, { bones: legBones() });
    const { motion, warnings } = bakeMotion(model, 'dance');
    expect(encodeVmd(motion)).toEqual(encodeVmd(model.getAnimations().get('dance').data));
    expect(warnings).toEqual([expect.stringMatching(/no bones that physics moves/)]);
  });
});

test('bad requests are refused before any work', async () => {
  const model = await dancer();
  model.getAnimations().register('keys', KeyframeSampler, sampleClip(model, 'dance'));
  await loadMotion(model, encodeVmd(vmdMotion({ 頭: [{ frame: 2 ** 32 - 1 }] })), { name: 'endless' });
  expect(() => bakeMotion(model, 'danse')).toFailWith('UNKNOWN_CLIP', /"dance"/);
  expect(() => bakeMotion(model, 'keys')).toFailWith('INVALID_ARGUMENT', /VMD or a VPD/);
  expect(() => bakeMotion(model, 'dance', { floor: true })).toFailWith('INVALID_ARGUMENT', /ground/);
  for (const bake of [bakeMotion, bakeClip])
    expect(() => bake(model, 'endless')).toFailWith('LIMIT_EXCEEDED', /3600 seconds/);
});

describeWithShared('Gene', () => {
  test('a baked motion plays back as it was simulated', async () => {
    const model = await loadModel(sharedFile('mmd/gene/Gene.pmx'));
    await loadMotion(model, sharedFile('mmd/gene/stand.vmd'));
    const baked = bakeMotion(model, 'stand');
    expect([baked.bones.length, baked.warnings]).toEqual([62, []]);
    // One of its bones hangs on a lever of 8 m.
    expect(widestGap(model, bakeClip(model, 'stand'), await reloaded(model, baked))).toBeLessThan(10 * KEY_ERROR);
  });
});
