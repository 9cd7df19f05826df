const { readdirSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { bakeMotion, encodeVmd, loadModel, readVmd, readVpd } = require('tumblebone');
const { describeWithShared, scratchFolder, sharedFile } = require('../support/environment');
const { vmdMotion } = require('../support/mmd');
const { tasselled } = require('../support/files/mmd-models');
const { pmxFile } = require('../support/files/pmx-file');
const { tumblebone } = require('../support/programs');
const { validatorComplaints } = require('../support/oracles/validator');

const folder = scratchFolder();
const file = (name) => join(folder, name);
const [MODEL, DANCE] = [file('人形.pmx'), file('踊り.vmd')];
const bake = (...args) => tumblebone('bake', MODEL, '--motion', DANCE, ...args);

beforeAll(() => {
  writeFileSync(MODEL, pmxFile(tasselled()));
  writeFileSync(DANCE, encodeVmd(vmdMotion({ 頭: [{}, { frame: 10, move: [6, 0, 0] }], 尻尾: [{}] })));
});

test('a VMD is what bakeMotion gives, and the bones that the model lacks are named', async () => {
  const { status, stdout, stderr } = bake('-o', file('out.vmd'), '--json');
  expect([status, stderr]).toEqual([0, 'warning: 踊り.vmd names bones that the model lacks: "尻尾"\n']);
  expect(JSON.parse(stdout)).toMatchObject({ frames: 11, bones: ['髪1', '髪2'] });
  const model = await loadModel(MODEL, { animationFiles: [DANCE] });
  expect(readFileSync(file('out.vmd'))).toEqual(encodeVmd(bakeMotion(model, '踊り').motion));
});

test('a GLB has the mesh and one clip, in which the hair moves', async () => {
  expect(bake('-o', file('out.glb')).stdout).toMatch(/^Wrote 11 frames/);
  expect(await validatorComplaints(readFileSync(file('out.glb')), folder)).toEqual([]);
  const model = await loadModel(file('out.glb'));
  const clips = [...model.getAnimations().clips().values()];
  expect([model.getMeshes().length, clips.map(({ name }) => name)]).toEqual([1, ['踊り']]);
  expect(clips[0].data.channels.map(({ bone }) => model.getSkeleton().bones[bone].name)).toContain('髪2');
});

test.each([
  [['-o', DANCE], /is an input/],
  [['-o', file('no.vmd'), '--count', '2'], /--count is for falls.*--at/],
  [['-o', file('no.vmd'), '--motion', DANCE], /only once/],
  [['-o', file('no.vmd'), '--at', '0', '--no-ground'], /--no-ground is for/],
])('mistake %# exits 2 and writes nothing', (args, pattern) => {
  const before = [readdirSync(folder), readFileSync(DANCE)];
  expect(bake(...args)).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(pattern) });
  expect([readdirSync(folder), readFileSync(DANCE)]).toEqual(before);
});

describeWithShared('falls', () => {
  const model = sharedFile('mmd/three-mmd-loader/yw_test_model.pmx');

  test('several go to numbered files, with IK off', () => {
    expect(tumblebone('bake', model, '-o', file('falls/a.vmd'), '--count', '2').stdout).toMatch(
      /a_000.vmd to .*a_001.vmd/,
    );
    const names = readdirSync(file('falls'));
    const motions = names.map((name) => readVmd(readFileSync(file(`falls/${name}`))));
    expect(names).toEqual(['a_000.vmd', 'a_001.vmd']);
    expect(motions[0].bones).not.toEqual(motions[1].bones);
    expect(motions[1].properties[0].ik.map(({ enabled }) => enabled)).toEqual([false, false, false, false]);
  });

  test('one may start in a motion, and end as a pose', () => {
    const motion = sharedFile('mmd/gene/22_apology.vmd');
    expect(tumblebone('bake', model, '--motion', motion, '--at', '1', '-o', file('a.vpd')).stdout).toMatch(
      /^Wrote 1 pose/,
    );
    // Only the motion twists the arm.
    expect(readVpd(readFileSync(file('a.vpd'))).bones.map(({ name }) => name)).toContain('左腕捩');
  });
});
