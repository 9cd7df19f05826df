const { loadModel } = require('tumblebone');
const { JOINTS } = require('../../../dist/examples/mannequin/anatomy');
const { animationFile, geometryFile, poseOf } = require('../../support/files/blockbench');
const { projectForEachTest } = require('../../support/jobs');
const { pmxFile } = require('../../support/files/pmx-file');

let project;
projectForEachTest([], (made) => (project = made));

const limb = (name, pivot, origin, size, parent = 'body') => ({
  name,
  parent,
  pivot,
  cubes: [{ origin, size, uv: [0, 0] }],
});
const FIGURE = geometryFile([
  { name: 'body', pivot: [0, 12, 0], cubes: [{ origin: [-4, 12, -2], size: [8, 12, 4], uv: [0, 0] }] },
  limb('head', [0, 24, 0], [-4, 24, -4], [8, 8, 8]),
  limb('leftArm', [5, 22, 0], [4, 12, -2], [4, 12, 4]),
  limb('rightArm', [-5, 22, 0], [-8, 12, -2], [4, 12, 4]),
  limb('leftLeg', [2, 12, 0], [0, 0, -2], [4, 12, 4]),
  limb('rightLeg', [-2, 12, 0], [-4, 0, -2], [4, 12, 4]),
]);

const DOLL = {
  vertices: JOINTS.map(({ position }, bone) => ({ at: position.scale(12.5).toArray(), bones: [bone] })),
  faces: [0, 1, 2],
  bones: JOINTS.map(({ name, parent, position }) => ({
    name,
    parent: parent ?? undefined,
    at: position.scale(12.5).toArray(),
  })),
};

/** Where a bone ends up, by the files of each kind. */
async function lastPlaces(model, motion, glb, bone) {
  const players = [
    await loadModel(project.path(model), { animationFiles: [project.path(motion)] }),
    await loadModel(project.path(glb)),
  ];
  return players.map((player) => {
    const clip = [...player.getAnimations().clips().values()].findLast(({ name }) => name.endsWith('ragdoll_000'));
    return poseOf(player, clip.duration(), null, clip.name).worldPosition(bone);
  });
}

test('a Bedrock animation ends where the GLB does, and is made again when a start clip changes', async () => {
  const waving = (angle) =>
    animationFile({ wave: { animation_length: 1, bones: { leftArm: { rotation: [angle, 0, 0] } } } });
  project.write('man.geo.json', FIGURE);
  project.write('moves.json', waving(-90));
  const job = {
    models: { path: 'man.geo.json', animations: 'moves.json' },
    starts: 'wave',
    output: { clips: ['bedrock', 'model'] },
  };
  await project.bake(job);
  const [own, exported] = await lastPlaces(
    'man.geo.json',
    'out/man/ragdoll_000.animation.json',
    'out/man/ragdoll_000.glb',
    'head',
  );
  expect(own.y).toBeLessThan(0.5);
  expect(own.toArray()).toBeNear(exported.toArray(), 1e-3);

  project.write('moves.json', waving(90));
  expect(await project.bake(job)).toMatchObject({ made: 1, reused: 0 });
});

test('a VMD ends where the GLB does, and a VPD holds that pose', async () => {
  project.write('doll.pmx', pmxFile(DOLL));
  await project.bake({ models: 'doll.pmx', output: { clips: ['vmd', 'model'] } });
  await project.bake({ models: 'doll.pmx', record: { poses: true }, output: { clips: 'vpd' } }, { out: 'poses' });
  const [fallen, exported] = await lastPlaces(
    'doll.pmx',
    'out/doll/ragdoll_000.vmd',
    'out/doll/ragdoll_000.glb',
    'head',
  );
  const [posed] = await lastPlaces('doll.pmx', 'poses/doll/ragdoll_000.vpd', 'out/doll/ragdoll_000.glb', 'head');
  expect(fallen.y).toBeLessThan(0.5);
  expect(posed.toArray()).toBeNear(fallen.toArray(), 1e-3);
  expect(exported.toArray()).toBeNear(fallen.toArray(), 1e-3);
});
