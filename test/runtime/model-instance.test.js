const { AnchorModule, autoProfile, IkModule, ModelInstance, ModelTickLoop } = require('tumblebone');
const { STRIDE_SECONDS, WALKING_SPEED } = require('../../dist/examples/mannequin/walk');
const { loadMannequin } = require('../support/mannequins');

let model;
let instance;
beforeEach(async () => {
  model = await loadMannequin();
  instance = new ModelInstance(model);
});
afterEach(() => instance.disablePhysics());

/** How many seconds of the walk the skeleton shows. */
function shownTime(partialTick) {
  instance.evaluatePhysicsFrame(partialTick, 0);
  return instance.getSkeleton().worldPosition('root').z / WALKING_SPEED;
}

describe('posing', () => {
  test('an unknown clip changes nothing', () => {
    const posing = instance.getPosing();
    expect([posing.play('walk', true), posing.play('run', false), posing.currentClip()]).toEqual([true, false, 'walk']);
  });

  test('a partial tick interpolates the last advance', () => {
    instance.getPosing().play('walk');
    instance.animate(0.2);
    instance.animate(0.4);
    expect([0, 0.5, 1].map(shownTime)).toBeNear([0.2, 0.4, 0.6], 1e-5);
  });

  test('a loop wraps while its clock runs on, and a single play holds its end', () => {
    const posing = instance.getPosing();
    posing.play('walk', true);
    instance.animate(STRIDE_SECONDS + 0.3);
    expect([shownTime(1), posing.currentTime()]).toBeNear([0.3, STRIDE_SECONDS + 0.3], 1e-5);
    posing.play('walk', false);
    instance.animate(5);
    expect(shownTime(1)).toBeNear(STRIDE_SECONDS, 1e-5);
    expect(posing.isPlaying()).toBe(false);
  });

  test('pause, speed, seek and stop', () => {
    const posing = instance.getPosing();
    posing.play('walk');
    posing.seek(0.1);
    posing.pause();
    instance.animate(1);
    posing.resume();
    posing.setSpeed(2);
    instance.animate(0.2);
    expect(shownTime(1)).toBeNear(0.5, 1e-5);
    posing.stop();
    expect(shownTime(1)).toBe(0);
    expect(() => posing.seek(-1)).toFailWith('INVALID_ARGUMENT', /seconds/);
  });

  test('a custom sampler plays, and instances keep their own poses', () => {
    const sampler = {
      duration: () => 2,
      sample: (speed, seconds, pose) => pose.setLocal('root', { translation: [speed * seconds, 0, 0] }),
    };
    model.getAnimations().register('slide', sampler, 3);
    instance.getPosing().play('slide');
    instance.animate(1);
    instance.evaluatePhysicsFrame(1, 0);
    expect(instance.getSkeleton().worldPosition('hips')).toBeNear([3, 0.97, 0], 1e-6);
    expect(new ModelInstance(model).getSkeleton().worldPosition('hips')).toBeNear([0, 0.97, 0], 1e-6);
  });
});

describe('the tick loop', () => {
  test('modules see the pose as each slot leaves it', () => {
    const loop = instance.getTickLoop();
    const seen = [];
    const watcher = { tick: () => seen.push(instance.getSkeleton().worldPosition('hips').y) };
    loop.addPostPhysics('last', watcher);
    loop.addPostIk('middle', watcher);
    loop.addPreIk('first', watcher);
    expect(loop.getPipeline().names()).toEqual([
      'kasuga:apply',
      'first',
      'kasuga:ik',
      'middle',
      'kasuga:physics',
      'last',
      'kasuga:anchor',
    ]);

    instance.getSkeleton().setPendingTransform('root', { translation: [0, 1, 0] });
    expect(instance.getSkeleton().worldPosition('hips').y).toBeNear(0.97, 1e-6);
    instance.tick(0);
    expect(seen.splice(0)).toBeNear([1.97, 1.97, 1.97], 1e-6);

    instance.enablePhysics(autoProfile(model));
    instance.simulatePhysics(0.1);
    expect(seen).toBeNear([1.97, 1.97, 1.97 - 4.9 * (0.1 - 1 / 120) ** 2], 2e-3);
  });

  test('an attachment follows the final pose until it is detached', () => {
    const [heights, missing] = [[], jest.fn()];
    const attachment = instance.attachToAnchor('head', ({ position }) => heights.push(position.y));
    instance.attachToAnchor('tail', missing);
    const ragdoll = instance.enablePhysics(autoProfile(model));
    instance.tick(0.1);
    expect(instance.detachFromAnchor('head', attachment)).toBe(true);
    expect(heights).toEqual([instance.anchorTransform('head').position.y]);
    expect(instance.getSkeleton().anchorTransform('head').position.y).toBe(heights[0]);
    expect(heights[0]).toBeLessThan(1.55);
    ragdoll.world().close();
    instance.tick(0.1);
    expect([heights.length, instance.getRagdoll()]).toEqual([1, null]);
    expect(missing).toHaveBeenLastCalledWith(null);
  });

  test('modules are found, refused and removed by name', () => {
    const loop = instance.getTickLoop();
    const pipeline = loop.getPipeline();
    expect(loop.module(ModelTickLoop.SLOT_ANCHOR, AnchorModule)).toBeInstanceOf(AnchorModule);
    expect(loop.module(ModelTickLoop.SLOT_ANCHOR, IkModule)).toBeNull();
    expect(() => loop.addPreIk(ModelTickLoop.SLOT_IK, { tick() {} })).toFailWith('INVALID_ARGUMENT', /in use/);
    expect(() => pipeline.addAfter('nowhere', 'x', { tick() {} })).toFailWith('INVALID_ARGUMENT', /kasuga:apply/);
    expect(() => pipeline.addFirst('x', {})).toFailWith('INVALID_ARGUMENT', /tick method/);
    expect([pipeline.remove(ModelTickLoop.SLOT_IK), pipeline.remove(ModelTickLoop.SLOT_IK)]).toEqual([true, false]);
  });
});
