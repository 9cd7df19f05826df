// A character and its clips often come in separate files.
const { readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { bakeFalls, encodeClips, encodeVmd, loadModel, sampleClip } = require('tumblebone');
const { scratchFolder } = require('../support/environment');
const { poseAt } = require('../support/figures/keys');
const { dropClips, mannequinBytes } = require('../support/mannequins');
const { vmdMotion } = require('../support/mmd');
const { tasselled } = require('../support/files/mmd-models');
const { pmxFile } = require('../support/files/pmx-file');
const { tumblebone } = require('../support/programs');
const { Figure } = require('../support/files/vrm-file');

const folder = scratchFolder();
const file = (name) => join(folder, name);
const [BARE, STROLL, MOVES, NOD] = ['bare.glb', 'stroll.glb', 'moves.glb', 'nod.vmd'].map(file);
const clipsOf = (model) => [...model.getAnimations().clips().keys()];

let walker;
beforeAll(async () => {
  writeFileSync(STROLL, await mannequinBytes());
  writeFileSync(BARE, await mannequinBytes({ edit: dropClips }));
  walker = await loadModel(STROLL);
  const walk = sampleClip(walker, 'walk');
  const copies = ['Walking_A', 'Walking_B', 'Run'].map((name) => ({ ...walk, name }));
  writeFileSync(MOVES, await encodeClips('.glb', walker, copies, { animationOnly: true }));
  writeFileSync(file('amble.vrma'), await encodeClips('.vrma', walker, [walk]));
  writeFileSync(NOD, encodeVmd(vmdMotion({ 頭: [{}, { frame: 10, move: [6, 0, 0] }] })));
});

describe('animationFiles for a glTF', () => {
  test("a lone clip takes its file's name, and the others keep theirs", async () => {
    const animationFiles = [STROLL, MOVES];
    const model = await loadModel(STROLL, { animationFiles });
    expect(clipsOf(model)).toEqual(['walk', 'stroll', 'Walking_A', 'Walking_B', 'Run']);
    expect(clipsOf(await loadModel(STROLL, { animationFiles, animations: ['Run'] }))).toEqual(['Run']);
    expect(clipsOf(await loadModel(STROLL, { animationFiles, animations: false }))).toEqual([]);
    await expect(loadModel(BARE, { animationFiles, animations: ['fly'] })).rejects.toThrow(/no clip "fly"/);
  });

  test('a VRMA is retargeted', async () => {
    const avatar = await loadModel(new Figure('VRMC_vrm').bytes(), { animationFiles: [file('amble.vrma')] });
    const stride = (seconds) => poseAt(avatar, 'amble', seconds).worldPosition('hips').z;
    expect(stride(1) - stride(0)).toBeGreaterThan(1);
  });

  test('a clip that the bones do not fit, or a VMD, is refused by name', async () => {
    const rename = (_, nodes) => Object.values(nodes).map((node) => node.setName(`other ${node.getName()}`));
    const stranger = await mannequinBytes({ edit: rename });
    await expect(loadModel(stranger, { animationFiles: [MOVES] })).rejects.toThrow(/moves\.glb: The model lacks/);
    await expect(loadModel(BARE, { animationFiles: [NOD] })).rejects.toThrow(/nod\.vmd: it is for MMD/);
  });

  test('a fall from a borrowed clip is that from the same clip of its own', async () => {
    const borrower = await loadModel(BARE, { animationFiles: [STROLL] });
    const [own, borrowed] = [
      bakeFalls(walker, { clip: 'walk', at: 0.5 }),
      bakeFalls(borrower, { clip: 'stroll', at: 0.5 }),
    ];
    expect(borrowed[0].channels).toEqual(own[0].channels);
  });
});

test('bake falls from a --motion, and does not write over it', async () => {
  const bake = (output) => tumblebone('bake', BARE, '--motion', STROLL, '--at', '0.5', '-o', output);
  expect(bake(file('falls.glb'))).toMatchObject({ status: 0, stderr: '' });
  expect(clipsOf(await loadModel(file('falls.glb')))).toEqual(['ragdoll_000']);
  expect(bake(STROLL)).toMatchObject({ status: 2, stderr: expect.stringMatching(/is an input/) });
});

test('an unknown clip is answered with those that hold its name', async () => {
  const model = await loadModel(BARE, { animationFiles: [MOVES] });
  expect(() => bakeFalls(model, { clip: 'walk' })).toThrow(/did you mean "Walking_A", "Walking_B"\?$/);
});

test('preview takes a VMD first, with --model, as it does a GLB', () => {
  const [model, ...sheets] = ['doll.pmx', 'a.png', 'b.png'].map(file);
  writeFileSync(model, pmxFile(tasselled()));
  expect(tumblebone('preview', NOD, '--model', model, '--size', '64', '-o', sheets[0]).status).toBe(0);
  tumblebone('preview', model, '--motion', NOD, '--size', '64', '-o', sheets[1]);
  expect(readFileSync(sheets[0])).toEqual(readFileSync(sheets[1]));
});
