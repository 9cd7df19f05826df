const fc = require('fast-check');
const { autoProfile, KeyframeSampler, ModelInstance, ModelPosing, Quat, Vec3 } = require('tumblebone');
const { useClosing } = require('../support/figures/crowds');
const { loadMannequin } = require('../support/mannequins');
const { FRAME } = require('../support/numbers');

const closing = useClosing();

/** An instance cannot know what a subclass does in a sample, so it puts off none of these. */
class EagerPosing extends ModelPosing {
  sample(partialTick, pose) {
    super.sample(partialTick, pose);
  }
}

let model;
let profile;
beforeAll(async () => {
  model = await loadMannequin({
    edit: (document) => document.getRoot().listScenes()[0].addChild(document.createNode('lamp')),
  });
  profile = autoProfile(model);
  const sway = {
    bone: model.getSkeleton().bone('lamp').index,
    path: 'translation',
    interpolation: 'LINEAR',
    times: Float32Array.of(0, 1),
    values: Float32Array.of(0, 0, 0, 1, 0, 0),
  };
  model.getAnimations().register('sway', KeyframeSampler, { duration: 1, channels: [sway] });
});

function release(Posing, clip) {
  const instance = closing(new ModelInstance(model));
  const posing = new Posing(instance);
  posing.play(clip, true);
  const ragdoll = instance.enablePhysics(profile, { engine: 'embedded' });
  return { instance, posing, ragdoll, skeleton: instance.getSkeleton() };
}

function runFrame({ instance }, partialTick = 1) {
  instance.animate(FRAME);
  instance.evaluatePhysicsFrame(partialTick, FRAME);
}

test('a clip that a limp ragdoll hides is sampled only when the animation is asked for', () => {
  const actor = release(ModelPosing, 'walk');
  const sampleOver = jest.spyOn(model.getAnimations().get('walk'), 'sampleOver');
  for (let frame = 0; frame < 5; frame++) runFrame(actor);
  expect(sampleOver).toHaveBeenCalledTimes(0);
  actor.instance.evaluateAnimationTarget();
  actor.instance.evaluateAnimationTarget();
  expect(sampleOver).toHaveBeenCalledTimes(1);
  sampleOver.mockRestore();
});

test('a bone that physics does not hold plays on', () => {
  const actor = release(ModelPosing, 'sway');
  for (let frame = 0; frame < 6; frame++) runFrame(actor);
  expect(actor.skeleton.worldPosition('lamp').x).toBeNear(6 * FRAME, 1e-9);
});

test.each([
  ['setLocal', (skeleton, bone) => skeleton.setLocal(bone, { translation: [0, 9, 0] })],
  [
    'a direct write',
    (skeleton, { index }) => skeleton.local.fill(9, 10 * index, 10 * index + 3) && skeleton.updateWorld(),
  ],
])('a held bone that is moved by %s is back in the next frame', (_, move) => {
  const [actor, twin] = [release(ModelPosing, 'walk'), release(ModelPosing, 'walk')];
  for (const each of [actor, twin]) runFrame(each);
  move(actor.skeleton, model.getSkeleton().bone('head'));
  expect(actor.skeleton.worldPosition('head').y).toBeGreaterThan(5);
  for (const each of [actor, twin]) runFrame(each);
  expect(actor.skeleton.world).toBeNear(twin.skeleton.world, 0);
});

test('whatever is done between frames, the poses are those of sampling in every frame', () => {
  const turn = { rotation: Quat.fromAxisAngle(Vec3.Y, 0.3) };
  const acts = {
    frame: (actor) => runFrame(actor),
    partFrame: (actor) => runFrame(actor, 0.25),
    sample: ({ instance }) => instance.sample(0.5),
    walk: ({ posing }) => posing.play('walk', true),
    sway: ({ posing }) => posing.play('sway', true),
    stop: ({ posing }) => posing.stop(),
    seek: ({ posing }) => posing.seek(0.4),
    turnHead: ({ skeleton }) => skeleton.setLocal('head', turn),
    turnLamp: ({ skeleton }) => skeleton.setLocal('lamp', turn),
    nudgeLamp: ({ skeleton }) => skeleton.setPendingTransform('lamp', { translation: [0, 1, 0] }),
    nudgeThigh: ({ skeleton }) => skeleton.setPendingTransform('thigh.L', turn),
    resetBones: ({ skeleton }) => skeleton.reset(),
    standUp: ({ ragdoll }) => ragdoll.reset(),
    blendUp: ({ ragdoll }) => ragdoll.reset(2 * FRAME),
    fall: ({ ragdoll }) => ragdoll.loosen(),
    dropArm: ({ ragdoll }) => ragdoll.loosen('l_upperarm'),
    settle: ({ ragdoll }) => ragdoll.settle(),
    askForTarget: ({ instance }) => instance.evaluateAnimationTarget().local.slice(),
  };
  const act = fc.oneof(fc.constantFrom('frame', 'askForTarget'), fc.constantFrom(...Object.keys(acts)));
  const check = (names) => {
    const [lazy, eager] = [ModelPosing, EagerPosing].map((Posing) => release(Posing, 'walk'));
    for (const name of names) {
      const [seen, expected] = [lazy, eager].map((actor) => [acts[name](actor), actor.skeleton.world]);
      if (name === 'askForTarget') expect(seen[0]).toBeNear(expected[0], 0);
      expect(seen[1]).toBeNear(expected[1], 0);
    }
  };
  fc.assert(fc.property(fc.array(act, { minLength: 20, maxLength: 30 }), check), { seed: 5, numRuns: 40 });
});
