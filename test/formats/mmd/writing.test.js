const { bakeFalls, encodeClips, encodeVmd, loadModel, loadMotion } = require('tumblebone');
const { readVmd, readVpd, sampleClip } = require('tumblebone');
const { describeWithShared, sharedFile } = require('../../support/environment');
const { mannequinBytes } = require('../../support/mannequins');
const { player, turn, vmdMotion, widestGap } = require('../../support/mmd');
const { EVERYTHING, legBones } = require('../../support/files/mmd-models');
const { pmxFile } = require('../../support/files/pmx-file');

/** In metres: what single precision leaves of a key. */
const KEY_ERROR = 1e-5;

/** With the IK bone left behind, as a fall leaves it. */
async function kick() {
  const model = await loadModel(pmxFile(EVERYTHING));
  const keys = {
    root: [{}, { frame: 6, move: [3, -4, 1] }],
    hip: [{}, { frame: 6, turn: turn([1, 0.2, 0], 1) }],
    knee: [{ turn: turn([1, 0, 0], -0.8) }],
  };
  const motion = vmdMotion(keys, { morphs: { both: { 0: 0, 6: 1 } }, ik: { 0: { ik: false } } });
  await loadMotion(model, encodeVmd(motion), { name: 'kick' });
  return { model, clip: sampleClip(model, 'kick') };
}

async function playerOf(model, bytes) {
  return player(model, (await loadMotion(model, bytes)).clip.name);
}

const isNoIkBone = ({ name }) => !/ik|ＩＫ/i.test(name);

describe('IK drags baked legs', () => {
  test('a VMD has its IK off, and its ankles where the clip had them', async () => {
    const { model, clip } = await kick();
    const bytes = await encodeClips('.vmd', model, [clip]);
    expect(readVmd(bytes).properties).toMatchObject([{ frame: 0, ik: [{ name: 'ik', enabled: false }] }]);
    const at = await playerOf(model, bytes);
    expect(widestGap(model, clip, at, isNoIkBone)).toBeLessThan(KEY_ERROR);
    expect(at(3).morphWeight('both')).toBe(0.5);
  });

  test('so they are in a player that ignores the IK track', async () => {
    const { model, clip } = await kick();
    const deaf = { ...readVmd(await encodeClips('.vmd', model, [clip])), properties: [] };
    expect(widestGap(model, clip, await playerOf(model, encodeVmd(deaf)), isNoIkBone)).toBeLessThan(KEY_ERROR);
  });

  test('a VPD, which has no IK track, shows the last pose', async () => {
    const { model, clip } = await kick();
    const pose = (await playerOf(model, await encodeClips('.vpd', model, [clip])))(0);
    const last = player(model, 'kick')(6);
    for (const name of ['knee', 'ankle', 'ankleD'])
      expect(pose.worldPosition(name)).toBeNear(last.worldPosition(name), KEY_ERROR);
    expect(pose.morphWeight('both')).toBe(1);
  });

  describeWithShared('in real falls', () => {
    test.each(['gene/Gene.pmx', 'three-mmd-loader/yw_test_model.pmx'])('of %s', async (path) => {
      const model = await loadModel(sharedFile('mmd', path));
      const [fall] = bakeFalls(model);
      const at = await playerOf(model, await encodeClips('.vmd', model, [fall]));
      expect(widestGap(model, fall, at, isNoIkBone)).toBeLessThan(10 * KEY_ERROR);
      const [pose, last] = [await encodeClips('.vpd', model, [fall]), at(fall.duration * 30)];
      const posed = (await playerOf(model, pose))(0);
      for (const name of ['左ひざ', '左足首', '右ひざ', '右足首'])
        expect(posed.worldPosition(name)).toBeNear(last.worldPosition(name), KEY_ERROR);
    });
  });
});

test('names that do not survive are reported, and a VPD has room for long ones', async () => {
  const names = ['とても長い骨の名前A', 'とても長い骨の名前B', '头', '发'];
  const model = await loadModel(pmxFile({ bones: names.map((name) => ({ name })) }));
  const key = {
    path: 'translation',
    interpolation: 'LINEAR',
    times: Float32Array.of(0),
    values: Float32Array.of(1, 0, 0),
  };
  const clip = { name: 'a', duration: 0, channels: names.map((_, bone) => ({ bone, ...key })) };
  const warnings = [];
  const options = { onWarning: (warning) => warnings.push(warning) };
  expect(readVmd(await encodeClips('.vmd', model, [clip], options)).bones).toEqual([]);
  expect(readVpd(await encodeClips('.vpd', model, [clip], options)).bones).toMatchObject(
    names.slice(0, 2).map((name) => ({ name, translation: [12, 0, 0] })),
  );
  expect(warnings).toEqual([
    expect.stringMatching(/15 bytes.*: "とても長い骨の名前A", "とても長い骨の名前B", "头", "发"$/),
    expect.stringMatching(/Shift-JIS.*: "头", "发"$/),
  ]);
});

test.each(['.vmd', '.vpd'])('a %s holds one clip of an MMD model', async (ending) => {
  const clip = { name: 'a', duration: 0, channels: [] };
  const [doll, mannequin] = [await loadModel(pmxFile({ bones: legBones() })), await loadModel(await mannequinBytes())];
  await expect(encodeClips(ending, doll, [clip, clip])).rejects.toThrow(/holds one clip, not 2/);
  await expect(encodeClips(ending, mannequin, [clip])).rejects.toThrow(/for a PMX or PMD model/);
});
