const { readFileSync } = require('node:fs');
const { AnimationLibrary, bakeFalls, encodeGlb, loadModel, ModelInstance, Pose } = require('tumblebone');
const { describeEngines } = require('../support/engines');
const { hasShared, sharedFile } = require('../support/environment');
const { loadMannequin } = require('../support/mannequins');
const { validatorComplaints } = require('../support/oracles/validator');

function addMorphs(document) {
  const [mesh] = document.getRoot().listMeshes();
  for (const primitive of mesh.listPrimitives()) {
    const positions = primitive.getAttribute('POSITION');
    for (const size of [0.01, 0.02]) {
      const deltas = positions.clone().setArray(positions.getArray().map(() => size));
      primitive.addTarget(document.createPrimitiveTarget().setAttribute('POSITION', deltas));
    }
  }
  mesh.setWeights([0, 0.5]);
}

function playing(model, clip, seconds) {
  const instance = new ModelInstance(model);
  instance.getPosing().play(clip);
  instance.animate(seconds);
  instance.sample();
  return instance.getSkeleton();
}

describeEngines('baked morphs', ({ engine }) => {
  test('a fall holds the weights of its release to its end', async () => {
    const model = await loadMannequin({ edit: addMorphs });
    const [{ name }] = model.getMorphs();
    const grimace = { duration: () => 1, sample: (_, seconds, pose) => pose.setMorphWeight(name, seconds) };
    model.getAnimations().register('grimace', grimace, {});
    const bytes = await encodeGlb(model, bakeFalls(model, { engine, clip: 'grimace', at: 0.75 }));
    const baked = await loadModel(bytes);
    for (const seconds of [0, 99]) expect(playing(baked, 'ragdoll_000', seconds).morphWeights).toBeNear([0.75, 0.5], 0);
    expect(await validatorComplaints(bytes)).toEqual([]);
    expect(bakeFalls(model, { engine })[0].morphChannels).toEqual([]);
  });

  (hasShared ? test : test.skip)('a VRM expression is held as the morphs that it moves', async () => {
    const model = await loadModel(readFileSync(sharedFile('vrm', 'cool_loops.vrm')));
    model.getAnimations().register('blink', AnimationLibrary.SAMPLER, AnimationLibrary.pose(new Pose({ blink: 1 })));
    const baked = await loadModel(await encodeGlb(model, bakeFalls(model, { engine, clip: 'blink', poses: true })));
    const blinking = playing(model, 'blink', 0).morphWeights;
    const held = playing(baked, 'ragdoll_000', 0).morphWeights;
    const targets = model.getMeshes().flatMap((mesh) => mesh.morphTargets);
    const expected = targets.map(({ addedWeight }) => addedWeight?.(blinking) ?? 0);
    expect(Math.max(...expected)).toBeGreaterThan(0);
    expect(targets.map(({ morph }) => held[morph])).toBeNear(expected, 1e-6);
  });
});
