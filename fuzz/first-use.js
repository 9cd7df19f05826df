/** What a user does next with a file that has loaded. Damage often shows only then. */
const { autoProfile, encodeGlb, ModelInstance, Namespace, SkeletonPose } = require('../dist/src');
const { checkFinite, isRefusal } = require('./verdict');

/** @typedef {import('../dist/src').Model} Model */

const SAMPLED_TIMES = [0, 0.13, 0.7];
const MOST_USED = 4;

/** One use may be refused while the others work. @type {(use: () => unknown) => Promise<void>} */
async function unlessRefused(use) {
  try {
    await use();
  } catch (error) {
    if (!isRefusal(/** @type {Error} */ (error))) throw error;
  }
}

/** @type {(model: Model, name: string) => void} */
function playClip(model, name) {
  const [instance, pose] = [new ModelInstance(model), new SkeletonPose(model)];
  instance.getPosing().play(name, true);
  for (const seconds of SAMPLED_TIMES) {
    instance.animate(seconds);
    instance.evaluatePhysicsFrame(1, 1 / 30);
    checkFinite(instance.getSkeleton().world, 'an animated pose');
    checkFinite(instance.getSkeleton().morphWeights, 'a morph weight');
    model.getAnimations().get(name)?.sampleInto(pose, seconds, new Namespace());
    checkFinite(pose.local, 'a sampled pose');
  }
}

/** @type {(model: Model) => Promise<void>} */
async function showMeshes(model) {
  const instance = new ModelInstance(model);
  for (const morph of model.getMorphs()) instance.getSkeleton().setMorphWeight(morph, 0.5);
  instance.tick(1 / 30);
  checkFinite(instance.getSkeleton().world, 'the pose');
  for (const mesh of model.getMeshes().slice(0, MOST_USED)) {
    for (const name of ['POSITION', ...(mesh.attributes?.keys() ?? [])])
      await unlessRefused(() => checkFinite(instance.skinMesh(mesh, name) ?? [], 'a skinned vertex'));
    await unlessRefused(() => mesh.material?.baseColorTexture?.image.read());
  }
}

/** @type {(model: Model, profile?: import('../dist/src').RagdollProfile) => void} */
function dropRagdoll(model, profile) {
  const instance = new ModelInstance(model);
  instance.enablePhysics(profile);
  try {
    for (let frame = 0; frame < 2; frame++) instance.evaluatePhysicsFrame(1, 1 / 60);
    checkFinite(instance.getSkeleton().world, 'a simulated pose');
  } finally {
    instance.disablePhysics();
  }
}

/** @type {(model: Model) => Promise<void>} */
async function useModel(model) {
  await showMeshes(model);
  for (const name of [...model.getAnimations().clips().keys()].slice(0, MOST_USED)) playClip(model, name);
  await unlessRefused(() => dropRagdoll(model));
  await unlessRefused(() => dropRagdoll(model, autoProfile(model)));
  await unlessRefused(() => encodeGlb(model, []));
}

module.exports = { dropRagdoll, playClip, unlessRefused, useModel };
