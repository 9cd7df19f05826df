const { DistanceJoint, ModelPhysicsScene, RagdollCap, Vec3 } = require('tumblebone');
const { dancer, stage } = require('../support/figures/authored');
const { play, useClosing, useMannequin } = require('../support/figures/crowds');
const { describeEngines } = require('../support/engines');
const { FRAME } = require('../support/numbers');

const kit = useMannequin();
const closing = useClosing();

const fall = (ragdoll) => ragdoll.start([10, 0, 80]);

/** Ways to leave a living ragdoll, each given a function that plays some seconds. */
const STORIES = {
  alive: () => {},
  'with a limp arm': (ragdoll) => ragdoll.loosen('l_upperarm'),
  falling: fall,
  'held by muscles': (ragdoll) => {
    ragdoll.loosen();
    ragdoll.muscles().setStrength(0.6);
    ragdoll.muscles().pin('pelvis');
  },
  settled: (ragdoll, wait) => [fall(ragdoll), wait(0.2), ragdoll.settle()],
  'getting up': (ragdoll, wait) => [fall(ragdoll), wait(0.2), ragdoll.reset(0.25)],
  disabled: (ragdoll, wait) => [fall(ragdoll), wait(0.2), ragdoll.setEnabled(false)],
};

describeEngines("a restore across a ragdoll's life", ({ engine, testWith }) => {
  function sceneOf(count, { cap, ...options } = {}) {
    const scene = closing(new ModelPhysicsScene(Vec3.ZERO, 4, { engine, cap }));
    scene.addGroundPlane(0);
    const instances = Array.from({ length: count }, (_, i) => kit.at(2 * i, 0, 0));
    const ragdolls = instances.map((instance) => scene.attach(instance, kit.profile, { alive: true, ...options }));
    return { scene, world: scene.world(), instances, ragdolls, wait: (seconds) => play(scene, seconds) };
  }

  describe.each(Object.keys(STORIES))('to one that was %s', (story) => {
    test.each([...new Set(['alive', 'settled', story])])('from one that is %s', (sequel) => {
      const { world, instances, ragdolls, wait } = sceneOf(1);
      const [[ragdoll], pose] = [ragdolls, instances[0].getSkeleton()];
      const describe = () => ({
        life: [ragdoll.state(), ragdoll.enabled(), ragdoll.blending(), ragdoll.isLimp('l_forearm')],
        ids: [...ragdoll.bodies(), ...ragdoll.joints()].map((each) => each.id()),
        counts: [world.bodies().length, world.joints().length, world.physicsJoints().length],
      });
      STORIES[story](ragdoll, wait);
      wait(0.1);
      const [saved, then] = [world.snapshot(), describe()];
      wait(0.1);
      const unbroken = pose.world.slice();

      ragdoll.setEnabled(true);
      ragdoll.reset();
      STORIES[sequel](ragdoll, wait);
      wait(0.1);
      const { exact } = world.restore(saved);
      expect(describe()).toEqual(then);
      wait(0.1);
      // A restore forgets how the goals of muscles and living bodies were moving.
      const followsGoals = story === 'with a limp arm' || story === 'held by muscles';
      // A body in no world has its 32-bit rotation normalized again.
      const rounding = story === 'disabled' ? 1e-6 : 0;
      expect(pose.world).toBeNear(unbroken, exact && !followsGoals ? rounding : 0.05);
    });
  });

  testWith('exactRestore')('replays the same death, to the same moment of settling', () => {
    const { world, instances, ragdolls, wait } = sceneOf(1, { settleAfter: 0.5 });
    wait(0.1);
    const alive = world.snapshot();
    const lieDown = () => {
      let frames = 0;
      for (; ragdolls[0].state() === 'falling'; frames++) wait(FRAME);
      return [frames, ...instances[0].getSkeleton().world];
    };
    const die = () => {
      wait(0.1);
      fall(ragdolls[0]);
      wait(0.2);
      return { midway: world.snapshot(), end: lieDown() };
    };
    const { midway, end } = die();
    world.restore(alive);
    expect(die().end).toEqual(end);
    world.restore(midway);
    expect(lieDown()).toEqual(end);
  });

  test('lets muscles go slack, and pins let go, that held when it was taken', () => {
    const { world, instances, ragdolls, wait } = sceneOf(1);
    const [ragdoll] = ragdolls;
    const hold = (strength) => ragdoll.muscles().setStrength(strength);
    STORIES['held by muscles'](ragdoll);
    wait(0.1);
    const saved = world.snapshot();
    ragdoll.reset();
    ragdoll.loosen();
    wait(0.1);
    world.restore(saved);
    hold(0);
    ragdoll.muscles().unpin();
    wait(2);
    expect(world.joints().length + world.physicsJoints().length).toBe(ragdoll.joints().length);
    expect(instances[0].getSkeleton().worldPosition('head').y).toBeLessThan(0.9);
  });

  test('puts the queue of its cap back in order', () => {
    const { world, ragdolls } = sceneOf(3, { cap: new RagdollCap(2) });
    const states = () => ragdolls.map((ragdoll) => ragdoll.state());
    for (const i of [1, 0]) fall(ragdolls[i]);
    const saved = world.snapshot();
    fall(ragdolls[2]);
    world.restore(saved);
    expect(states()).toEqual(['falling', 'falling', 'alive']);
    fall(ragdolls[2]);
    expect(states()).toEqual(['falling', 'settled', 'falling']);
  });

  test('leaves a corpse where it lay in the world, though its model has been placed elsewhere', () => {
    const { world, instances, ragdolls, wait } = sceneOf(1);
    const pose = instances[0].getSkeleton();
    STORIES.settled(ragdolls[0], wait);
    const [saved, { x }] = [world.snapshot(), pose.worldPosition('hips')];
    instances[0].place([7, 0, 0]);
    ragdolls[0].reset();
    wait(0.1);
    world.restore(saved);
    wait(FRAME);
    expect(pose.worldPosition('hips').x).toBeNear(x - 7, 0.02);
  });

  test("undoes the scene's later joints, and brings back its earlier ones", () => {
    const { scene, world, ragdolls, wait } = sceneOf(2);
    const rope = (bone) => DistanceJoint.between(...ragdolls.map((ragdoll) => ragdoll.body(bone))).build();
    const [earlier, later] = [rope('hand.L'), rope('head')];
    fall(ragdolls[0]);
    scene.addJoint(earlier);
    const saved = world.snapshot();
    scene.removeJoint(earlier);
    scene.addJoint(later);
    ragdolls[0].reset();
    world.restore(saved);
    wait(FRAME);
    expect([scene.joints().map((joint) => joint === earlier), later.id()]).toEqual([[true], null]);
  });

  test('from a copy of the bytes, or from before it was made, disables it', () => {
    const { scene, world, ragdolls } = sceneOf(1);
    const saved = world.snapshot();
    const newcomer = scene.attach(kit.at(5, 0, 0), kit.profile);
    fall(ragdolls[0]);
    world.restore(saved.slice());
    expect([ragdolls[0].enabled(), newcomer.enabled()]).toEqual([false, false]);
  });

  test('from a copy of the bytes, has one that has settled since fall on', () => {
    const { world, instances, ragdolls, wait } = sceneOf(1);
    const [[ragdoll], pose] = [ragdolls, instances[0].getSkeleton()];
    fall(ragdoll);
    wait(0.1);
    const [saved, { length }] = [world.snapshot().slice(), world.bodies()];
    wait(0.1);
    const unbroken = pose.worldPosition('head');
    wait(0.3);
    ragdoll.settle();
    world.restore(saved);
    wait(0.1);
    expect([ragdoll.state(), world.bodies().length]).toEqual(['falling', length]);
    expect(pose.worldPosition('head')).toBeNear(unbroken, 0.01);
  });

  test('that is refused leaves it as it was', () => {
    const { world, ragdolls } = sceneOf(1);
    const saved = world.snapshot();
    fall(ragdolls[0]);
    saved[saved.length - 1] ^= 1;
    expect(() => world.restore(saved)).toFailWith('INVALID_SNAPSHOT');
    expect([ragdolls[0].state(), ragdolls[0].enabled()]).toEqual(['falling', true]);
  });

  test("gives back a model's own bodies, whose physics a motion has switched off since", () => {
    let isOn = true;
    const { instance, play: dance } = stage(dancer(), (pose) =>
      pose.physicsSwitches.set(pose.skeleton.bone('hair2').index, isOn),
    );
    const ragdoll = closing(instance).enablePhysics(null, { engine });
    dance(0.1);
    const [saved, { length }] = [ragdoll.world().snapshot(), ragdoll.world().bodies()];
    isOn = false;
    dance(0.1);
    expect(ragdoll.body('hair2').type()).toBe('kinematic');
    ragdoll.world().restore(saved);
    expect([ragdoll.enabled(), ragdoll.body('hair2').type()]).toEqual([true, 'dynamic']);
    expect(ragdoll.world().bodies()).toHaveLength(length);
  });
});
