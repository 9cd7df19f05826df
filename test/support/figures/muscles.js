const { autoProfile, ModelInstance, RagdollCap } = require('tumblebone');
const { loadMannequin } = require('../mannequins');
const { FRAME } = require('../numbers');

/** Call it while tests are being declared. Its figures start alive, and are freed after each test. */
function useFigures(engine) {
  const instances = [];
  let mannequin;
  beforeAll(async () => {
    const model = await loadMannequin();
    mannequin = { model, profile: autoProfile(model) };
  });
  afterEach(() => {
    for (const instance of instances.splice(0)) instance.disablePhysics();
  });

  return ({ model = mannequin.model, clip, edit = (profile) => profile, hasGround = true } = {}) => {
    const instance = new ModelInstance(model);
    instances.push(instance);
    if (clip) instance.getPosing().play(clip, true);
    const profile = edit(model === mannequin.model ? mannequin.profile : autoProfile(model));
    const ragdoll = instance.enablePhysics(profile, {
      engine,
      alive: true,
      cap: new RagdollCap(),
      settleAfter: Infinity,
    });
    if (hasGround) ragdoll.addGroundPlane();

    const play = (seconds, watch = () => {}, frame = FRAME) => {
      for (let count = 1; count <= Math.round(seconds / frame); count++) {
        instance.animate(frame);
        instance.evaluatePhysicsFrame(1, frame);
        watch(count * frame);
      }
    };
    /** How far a body is from where the animation has it. */
    const errorOf = (body) => body.position().distanceTo(ragdoll.animationTarget(body).position);
    const error = () => Math.max(...ragdoll.bodies().map(errorOf));
    const worstErrorIn = (seconds) => {
      let worst = 0;
      play(seconds, () => (worst = Math.max(worst, error())));
      return worst;
    };
    return { instance, ragdoll, muscles: ragdoll.muscles(), play, errorOf, error, worstErrorIn };
  };
}

module.exports = { useFigures };
