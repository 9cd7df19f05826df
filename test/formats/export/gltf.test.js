const { readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { encodeClips, encodeGlb, loadModel, reduceKeys, sampleClip, saveClips, Vec3 } = require('tumblebone');
const { scratchFolder } = require('../../support/environment');
const { elementsOf, readGlb } = require('../../support/files/glb');
const { clipOf, gapBetween, leastAgreement, poseAt, turn } = require('../../support/figures/keys');
const { mannequinBytes } = require('../../support/mannequins');
const { runProgram } = require('../../support/programs');
const { validatorComplaints } = require('../../support/oracles/validator');
const { Figure } = require('../../support/files/vrm-file');

const folder = scratchFolder();

test('in a 720° tumble neighbouring keys agree in sign, also after key reduction', async () => {
  const model = await loadModel(await mannequinBytes());
  // Angles within half a turn, as rotations that are read from matrices have, change sign twice on the way.
  const wrapped = (t) => turn([1, 0, 0], ((2 * Math.PI * t + Math.PI) % (2 * Math.PI)) - Math.PI);
  const tumble = clipOf(model, 'tumble', 2, [['hips', 'rotation', wrapped]]);
  expect(leastAgreement(tumble.channels[0].values)).toBeLessThan(0);

  const reduced = [1, 1000].map((millimetres) => reduceKeys(model, tumble, { millimetres }));
  expect(reduced[1].channels[0].times.length).toBeLessThan(10);
  for (const { channels } of reduced) expect(leastAgreement(channels[0].values)).toBeGreaterThan(0);
  for (const clip of [tumble, ...reduced]) {
    const glb = readGlb(await encodeGlb(model, [clip]));
    expect(leastAgreement(elementsOf(glb, glb.json.animations.at(-1).samplers[0].output).flat())).toBeGreaterThan(0);
  }
});

test.each(['VRM', 'VRMC_vrm'])('a rewritten %s keeps unknown extensions, node indices and its bytes', async (kind) => {
  const figure = new Figure(kind);
  const face = figure.addFace('head');
  figure.json.extensions.ACME_props = { node: face, accessor: 0, more: [{ deep: null }] };
  figure.json.nodes[face].extensions = { ACME_props: { bufferView: 0 } };
  const { buffers, ...original } = JSON.parse(figure.bytes());
  const originalBytes = Buffer.from(buffers[0].uri.split(',')[1], 'base64');

  const model = await figure.load();
  const nod = clipOf(model, 'nod', 1, [['head', 'rotation', (t) => turn([1, 0, 0], t)]]);
  const { json, binary } = readGlb(await encodeClips('.vrm', model, [nod]));
  const { accessors, bufferViews, ...untouched } = original;
  for (const [key, value] of Object.entries(untouched)) expect(json[key]).toEqual(value);
  expect(json.accessors.slice(0, accessors.length)).toEqual(accessors);
  expect(json.bufferViews.slice(0, bufferViews.length)).toEqual(bufferViews);
  expect(binary.subarray(0, originalBytes.length)).toEqual(originalBytes);
  expect(json.animations[0].channels[0].target.node).toBe(figure.nodeOf.head);
});

test('an animation-only GLB is bare and valid, and binds to the model by names', async () => {
  const [modelFile, clipFile] = ['model.glb', 'clip.glb'].map((name) => join(folder, name));
  writeFileSync(modelFile, await mannequinBytes());
  const model = await loadModel(modelFile);
  await saveClips(clipFile, model, [{ ...sampleClip(model, 'walk'), name: 'again' }], { animationOnly: true });
  expect(await validatorComplaints(readFileSync(clipFile))).toEqual([]);
  const { json } = readGlb(readFileSync(clipFile));
  expect([json.meshes, json.materials, json.animations.length]).toEqual([undefined, undefined, 1]);
  expect(json.skins[0].joints).toEqual(readGlb(readFileSync(modelFile)).json.skins[0].joints);

  const expected = poseAt(model, 'walk', 0.3);
  const { data } = (await loadModel(clipFile)).getAnimations().get('again');
  expect(gapBetween(poseAt(model, data, 0.3), expected)).toBeLessThan(1e-5);
  const script = join(__dirname, '../../support/oracles/bind-in-three.mjs');
  const { stdout, stderr } = runProgram(process.execPath, [script, modelFile, clipFile, '0.3']);
  expect(stderr).toBe('');
  const places = JSON.parse(stdout);
  for (const bone of model.getSkeleton().bones)
    expect(new Vec3(...places[bone.sourceIndex])).toBeNear(expected.worldPosition(bone), 1e-5);
});
