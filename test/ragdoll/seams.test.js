const { autoProfile, loadModel, ModelInstance, SkeletonPose, Vec3 } = require('tumblebone');
const { describeWithShared, sharedFile } = require('../support/environment');
const { CREATURES, makeCreature } = require('../support/figures/creatures');
const { loadMannequin } = require('../support/mannequins');

const RAYS = 200;

/** The heights, as shares of the way from the pelvis to the head, at which a level ray passes through the figure. */
function slitsOf(model) {
  const profile = autoProfile(model);
  const instance = new ModelInstance(model);
  const bodies = profile.bodies.map((body) => ({ ...body, trims: [] }));
  const ragdoll = instance.enablePhysics({ ...profile, bodies }, { alive: true, engine: 'embedded' });
  const pose = new SkeletonPose(model.getSkeleton());
  const [hips, head] = ['upper_leg', 'head'].map((wanted) => {
    const places = bodies.filter(({ role }) => role === wanted).map(({ bone }) => pose.worldPosition(bone));
    return places[0].lerp(places.at(-1), 0.5).scale(profile.metresPerUnit);
  });
  const shares = Array.from({ length: RAYS }, (_, i) => 0.15 + (0.9 * i) / RAYS);
  const slits = shares.filter(
    (share) => !ragdoll.raycast(hips.lerp(head, share).add(new Vec3(0, 0, 5)), [0, 0, -1], 10),
  );
  instance.disablePhysics();
  return slits;
}

test("no shot passes between the mannequin's hips and its head", async () => {
  expect(slitsOf(await loadMannequin())).toEqual([]);
});

test('nor through a person who is rigged as a creature', () => {
  expect(slitsOf(makeCreature(CREATURES['one-armed person']).model)).toEqual([]);
});

describeWithShared('no shot passes up the middle of', () => {
  test.each([
    'gltf/RiggedFigure.glb',
    'gltf/quaternius-unreal-female.glb',
    'gltf/valid-avatar-meshopt.glb',
    'vrm/Godette_vrm_v4.vrm',
    'mmd/three-mmd-loader/yw_test_model.pmx',
  ])('%s', async (file) => {
    expect(slitsOf(await loadModel(sharedFile(file)))).toEqual([]);
  });
});
