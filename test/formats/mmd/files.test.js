const { mkdirSync, symlinkSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { zipSync } = require('fflate');
const iconv = require('iconv-lite');
const { ModelInstance, encodeVmd, encodeVpd, loadModel, loadMotion } = require('tumblebone');
const { scratchFolder } = require('../../support/environment');
const { player, vmdMotion } = require('../../support/mmd');
const { EVERYTHING } = require('../../support/files/mmd-models');
const { pmdSections } = require('../../support/files/pmd-file');
const { pmxFile } = require('../../support/files/pmx-file');

const folder = scratchFolder();
const PNG = Buffer.from('\x89PNG', 'latin1');

function write(name, bytes) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytes);
  return path;
}

const textured = (name) => pmxFile({ ...EVERYTHING, softBodies: [], textures: [name] });
const imageOf = (model) => model.getMeshes()[0].material.baseColorTexture?.image;

describe('textures', () => {
  test('they are found whatever their case, slashes or Unicode form', async () => {
    const texture = write(`found/Tex/${'ボタン'.normalize('NFD')}.PNG`, PNG);
    const path = write('found/doll.pmx', textured('.\\tex\\ボタン.png'));
    const model = await loadModel(path);
    expect(await imageOf(model).read()).toEqual({ mimeType: 'image/png', bytes: PNG });
    expect(model.getData()).toMatchObject({ files: [path, texture], warnings: [] });
  });

  test('a missing one only warns', async () => {
    const model = await loadModel(write('missing/doll.pmx', textured('gone.png')));
    expect([imageOf(model), model.getData().warnings]).toEqual([undefined, ['Textures were not found: "gone.png"']]);
  });

  test('one outside the folder needs permission, by whatever way it is reached', async () => {
    const outside = write('outer/skin.png', PNG);
    symlinkSync(outside, join(dirname(write('outer/inner/doll.pmx', '')), 'link.png'));
    for (const name of ['..\\skin.png', 'a/../../skin.png', outside, 'link.png']) {
      const path = write('outer/inner/doll.pmx', textured(name));
      const model = await loadModel(path);
      expect([imageOf(model), model.getData().warnings]).toEqual([
        undefined,
        [expect.stringMatching(/outside the model's folder/)],
      ]);
      expect(imageOf(await loadModel(path, { allowOutsideFiles: true }))).toBeDefined();
    }
  });
});

describe('the manifest', () => {
  test('its scale reaches bones, meshes, bodies and motions', async () => {
    write('scaled/doll.mmd.json', '\uFEFF{ model_scale: [1, "2", 4], // typed\r\n modelscale: 1, }');
    const model = await loadModel(write('scaled/doll.pmx', pmxFile(EVERYTHING)));
    expect(new ModelInstance(model).getSkeleton().worldPosition('knee')).toBeNear([1, 11, 0.8], 1e-6);
    expect(model.getMeshes()[1].positions.slice(3, 6)).toBeNear([12, 24, -24], 0);
    expect(model.getPhysics()).toMatchObject({ tunedUnit: 2, bodies: [{}, { shape: { radius: 1, height: 2 } }] });
    expect(model.getData().warnings[0]).toMatch(/doll.mmd.json.*"modelscale".*did you mean "model_scale"/);
    await loadMotion(model, encodeVmd(vmdMotion({ root: [{ move: [1, 1, 1] }] })));
    expect(player(model, 'motion')(0).worldPosition('root')).toBeNear([1, 24, -4], 1e-6);
  });

  test.each([
    ['{ "model_scale": 0 }', /model_scale must be a number/],
    ['{ "encoding": "klingon" }', /encoding must be the name of an encoding/],
    ['{ "model_scale": ', /not valid JSON/],
  ])('%s is refused by name', async (text, pattern) => {
    write('wrong/doll.mmd.json', text);
    const loading = loadModel(write('wrong/doll.pmx', pmxFile()));
    await expect(loading).rejects.toMatchObject({ code: 'INVALID_FILE', message: expect.stringMatching(pattern) });
    await expect(loading).rejects.toThrow('doll.mmd.json');
  });

  test("its encoding reads a PMD's names and a motion's, but leaves a Japanese PMD alone", async () => {
    write('gbk/doll.mmd.json', '{ "encoding": "gbk" }');
    const model = await loadModel(write('gbk/doll.pmd', Buffer.concat(pmdSections({ root: '头发', encoding: 'gbk' }))));
    const motion = vmdMotion({ '': [{ move: [12, 0, 0] }] });
    motion.bones[0].nameBytes = iconv.encode('头发', 'gbk');
    await loadMotion(model, encodeVmd(motion));
    expect(player(model, 'motion')(0).worldPosition('头发')).toBeNear([1, 0, 0], 1e-6);
    const japanese = await loadModel(write('gbk/doll.pmd', Buffer.concat(pmdSections())));
    expect(japanese.getSkeleton().bones[0].name).toBe('センター');
  });
});

describe('archives', () => {
  /** fflate writes only UTF-8 names, so a stand-in of the same length is replaced by the bytes. */
  function archive(encoding) {
    const name = iconv.encode('doll/头.png', encoding);
    const standIn = 'Z'.repeat(name.length);
    const zip = Buffer.from(
      zipSync({ 'doll/prop.pmx': pmxFile(), 'doll/doll.pmx': textured('头.png'), [standIn]: PNG }),
    );
    return Buffer.from(zip.toString('latin1').replaceAll(standIn, name.toString('latin1')), 'latin1');
  }

  test.each(['gbk', 'utf8'])('the largest model is read, with textures named in %s', async (encoding) => {
    write('zip/doll.mmd.json', '{ "encoding": "gbk", "model_scale": 0.1 }');
    const model = await loadModel(write('zip/doll.mmd.zip', archive(encoding)));
    expect(model.getPhysics().tunedUnit).toBe(0.1);
    expect([...(await imageOf(model).read()).bytes]).toEqual([...PNG]);
    expect(model.getData().warnings).toEqual([expect.stringMatching(/largest is read: "doll\/doll.pmx"/)]);
  });

  test('geometry picks another', async () => {
    expect((await loadModel(archive('utf8'), { geometry: 'prop.pmx' })).getMeshes()).toEqual([]);
    await expect(loadModel(archive('utf8'), { geometry: 'rop.pmx' })).rejects.toThrow(
      /no model "rop.pmx"; it has "doll\/prop.pmx"/,
    );
  });

  test('one with no model, or cut off, says so', async () => {
    await expect(loadModel(zipSync({ 'a.txt': PNG }))).rejects.toThrow(/zip archive with no PMX or PMD model/);
    await expect(loadModel(archive('utf8').subarray(0, 300))).rejects.toThrow(/zip archive that is cut off/);
  });
});

test('animationFiles become clips that are named after their files', async () => {
  const motion = encodeVmd(vmdMotion({ root: [{ frame: 60 }], tail: [{}] }));
  const pose = encodeVpd({ modelName: '', bones: [], morphs: [] });
  const animationFiles = [
    write('clips/dance.vmd', motion),
    write('clips/again/dance.vmd', motion),
    write('clips/stance.vpd', pose),
  ];
  const model = await loadModel(pmxFile(), { animationFiles });
  expect([...model.getAnimations().clips()].map(([name, clip]) => [name, clip.duration()])).toEqual([
    ['dance', 2],
    ['dance#1', 2],
    ['stance', 0],
  ]);
  expect(model.getData().files).toEqual(animationFiles);
  expect(model.getData().warnings[0]).toBe('dance.vmd names bones that the model lacks: "tail"');
  const chosen = await loadModel(pmxFile(), { animationFiles, animations: ['stance'] });
  expect([...chosen.getAnimations().clips().keys()]).toEqual(['stance']);
});
