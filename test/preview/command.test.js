const { existsSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { NodeIO } = require('@gltf-transform/core');
const {
  autoProfile,
  borrowClips,
  drawContactSheet,
  loadModel,
  sampleClip,
  saveClips,
  saveProfile,
} = require('tumblebone');
const { scratchFolder } = require('../support/environment');
const { dropClips, loadMannequin, mannequinBytes } = require('../support/mannequins');
const { card, cardModel, Picture, pngOf, quarters } = require('../support/pictures');
const { tumblebone } = require('../support/programs');

const folder = scratchFolder();
const file = (name) => join(folder, name);
const [MODEL, CLIPS, SHEET] = ['my <b>mannequin ❤.glb', 'clips.glb', 'new/sheet.png'].map(file);

beforeAll(async () => {
  writeFileSync(MODEL, await mannequinBytes());
  const model = await loadModel(MODEL);
  const clips = [{ ...sampleClip(model, 'walk'), name: 'ragdoll_000' }];
  await saveClips(file('whole.glb'), model, clips);
  await saveClips(CLIPS, model, clips, { animationOnly: true });
  await saveProfile(file('profile.json'), autoProfile(model));
});

test('an animation-only file on its model looks as the whole file does, and --json says where each cell is', async () => {
  const { status, stdout, stderr } = tumblebone(
    'preview',
    CLIPS,
    '--model',
    MODEL,
    '-o',
    SHEET,
    '--size',
    '64',
    '--columns',
    '3',
    '--json',
  );
  const { png, ...whole } = await drawContactSheet(await loadModel(file('whole.glb')), { cellSize: 64, columns: 3 });
  expect([status, stderr]).toEqual([0, '']);
  expect(JSON.parse(stdout)).toEqual({ output: SHEET, ...whole });
  expect(readFileSync(SHEET).equals(png)).toBe(true);
});

test('without its model it is drawn as bones, with a hint; --profile adds shapes', () => {
  const { status, stderr } = tumblebone(
    'preview',
    CLIPS,
    '-o',
    SHEET,
    '--columns',
    '1',
    '--profile',
    file('profile.json'),
  );
  expect([status, stderr]).toEqual([0, expect.stringContaining('--model')]);
  expect(new Picture(readFileSync(SHEET)).find('blue').count).toBeGreaterThan(100);
});

test('clips for other bones are warned of, or refused if none fits', async () => {
  const source = await loadModel(CLIPS);
  const edit = (document, nodes) => dropClips(document, nodes['thigh.L'].setName('leg'));
  expect(borrowClips(source, await loadMannequin({ edit }))).toEqual([expect.stringMatching(/lacks 1 of .*"thigh.L"/)]);
  const stranger = cardModel([card()], { bone: { name: 'card' } });
  expect(() => borrowClips(source, stranger)).toThrow(expect.objectContaining({ code: 'NO_SKELETON' }));
  expect(stranger.getAnimations().clips().size).toBe(0);
});

test('a page is written', () => {
  const { status, stdout } = tumblebone('preview', MODEL, '-o', file('view.html'));
  expect([status, stdout]).toEqual([0, `Wrote 1 take to ${file('view.html')}\n`]);
  expect(readFileSync(file('view.html'), 'utf8').slice(0, 15)).toBe('<!doctype html>');
});

test("a model's own texture is never replaced", async () => {
  const [io, texture] = [new NodeIO(), pngOf(quarters())];
  const document = await io.readBinary(await mannequinBytes());
  document
    .getRoot()
    .listMaterials()[0]
    .setBaseColorTexture(document.createTexture().setImage(texture).setMimeType('image/png').setURI('skin.png'));
  await io.write(file('textured.gltf'), document);
  const { status, stderr } = tumblebone('preview', file('textured.gltf'), '-o', file('skin.png'));
  expect([status, stderr]).toEqual([2, expect.stringContaining('is an input')]);
  expect(readFileSync(file('skin.png')).equals(texture)).toBe(true);
});

test.each([
  ['no.gif', [], /a \.png or \.html file/],
  ['no.html', ['--columns', '3'], /--columns/],
  ['no.png', ['--ground', 'low'], /--ground must be/],
  ['no.png', ['--clip', 'wlak'], /did you mean "walk"/],
])('-o %s %j is refused', (name, args, message) => {
  const { status, stderr } = tumblebone('preview', MODEL, '-o', file(name), ...args);
  expect([status, stderr, existsSync(file(name))]).toEqual([2, expect.stringMatching(message), false]);
});
