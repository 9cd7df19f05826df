const { readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { saveGlb } = require('tumblebone');
const { CREATURES, makeCreature } = require('../support/figures/creatures');
const { describeWithShared, scratchFolder, sharedFile } = require('../support/environment');
const { tumblebone } = require('../support/programs');

const folder = scratchFolder();
const LEGS = join(folder, 'legs.glb');

beforeAll(() => saveGlb(LEGS, makeCreature(CREATURES['pair of legs']).model, []));

test('every body has its role and a reason, and only the guessed knees are marked as doubtful', () => {
  const { stdout, stderr } = tumblebone('inspect', LEGS);
  expect(stdout).toMatch(/Ragdoll: lower body; 7 bodies/);
  expect(stdout).toMatch(/left upper_leg +leg\.L0 .*one of a mirrored pair; reaches the ground/);
  const marked = [...stdout.matchAll(/^ +\? (\w+ \w+)/gm)].map(([, label]) => label);
  expect(marked.sort()).toEqual(['left lower_leg', 'right lower_leg']);
  expect(stderr).toMatch(/"leg\.L1" is straight/);
});

test('--profile shows an edited profile in place of the automatic one', () => {
  const path = join(folder, 'legs.ragdoll.json');
  tumblebone('rig', LEGS, '-o', path);
  const file = JSON.parse(readFileSync(path, 'utf8'));
  file.bodies[0].mass = '20 kg';
  writeFileSync(path, JSON.stringify(file));
  const { rig } = JSON.parse(tumblebone('inspect', LEGS, '--profile', path, '--json').stdout);
  expect([rig.path, rig.bodies[0].mass]).toEqual([path, 20]);
});

describeWithShared('MMD files', () => {
  test("a model's physics and rig are described", () => {
    expect(JSON.parse(tumblebone('inspect', sharedFile('mmd/gene/Gene.pmx'), '--json').stdout)).toMatchObject({
      mmd: { rigidBodies: 87, joints: 92 },
      rig: { kind: 'humanoid', includeSecondaryBodies: true },
    });
  });

  test('a motion is described without its model', () => {
    const { status, stdout } = tumblebone('inspect', sharedFile('mmd/gene/00_normal.vmd'));
    expect({ status, stdout }).toEqual({
      status: 0,
      stdout: expect.stringMatching(/VMD for ".*"; 0\.333 s; bones 0 .*morphs 214/),
    });
  });
});
