const { KeyframeSampler, Model, Skeleton, SkeletonDynamics, sampleClip, Vec3 } = require('tumblebone');
const { clipOf, poseAt } = require('../../support/figures/keys');

test('a sampled clip has keys for what IK turned, and for nothing that is still', () => {
  const skeleton = new Skeleton([
    { name: 'upper' },
    { name: 'lower', parent: 0, translation: [1, 0, 0.1] },
    { name: 'hand', parent: 1, translation: [1, 0, -0.1] },
    { name: 'target' },
  ]);
  const chain = { name: 'arm', links: ['upper', 'lower'], effector: 'hand', controller: 'target', method: 'two-bone' };
  skeleton.setDynamics(SkeletonDynamics.builder(skeleton).ikChain(chain).build());
  const model = new Model(skeleton);
  const reach = clipOf(model, 'reach', 1, [['target', 'translation', (t) => new Vec3(1, t, 0)]]);
  model.getAnimations().register('reach', KeyframeSampler, reach);

  const keys = sampleClip(model, 'reach');
  const keyed = keys.channels.map(({ bone, path }) => `${skeleton.bones[bone].name} ${path}`);
  expect(keyed).toEqual(['upper rotation', 'lower rotation', 'target translation']);
  for (const t of [0, 0.5, 1]) expect(poseAt(model, keys, t).worldPosition('hand')).toBeNear([1, t, 0], 1e-4);
});
