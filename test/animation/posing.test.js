const fc = require('fast-check');
const {
  AnimationLibrary,
  AnimationTimeline,
  KeyframeSampler,
  Model,
  ModelInstance,
  molangString,
  Namespace,
  Pose,
  PoseBuffer,
  Quat,
  Skeleton,
} = require('tumblebone');
const { aboutZ, BONES, makePuppet, puppetOf } = require('../support/figures/puppet');

const WINK = new Pose.Builder()
  .bone('arm', { rotation: aboutZ(90) })
  .morph('blink', 3, 0.5)
  .frame('face', 9)
  .ikEnabled('leg', false)
  .build();

test.each([
  ['definitions', () => new Skeleton()],
  ['definitions[0]', () => new Skeleton([null])],
  ['definitions[0].name', () => new Skeleton([{}])],
  ['pose', () => makePuppet().getAnimations().get('wave').sampleInto({}, 0)],
  ['namespace', () => makePuppet().getAnimations().get('wave').sample(0, { speed: 1 })],
  ['type', () => puppetOf().instance.getTickLoop().module('kasuga:ik')],
  ['text', () => molangString(3)],
])('a wrong %s is refused by name', (name, call) => {
  expect(call).toFailWith('INVALID_ARGUMENT', new RegExp(`^${name.replace(/\W/g, '\\$&')} must be`));
});

test('a posing knows which clips its model has', () => {
  expect(['wave', 'Wave'].map((name) => puppetOf().posing.hasClip(name))).toEqual([true, false]);
});

describe('poses', () => {
  const channelsOf = ({ skeleton, at }) => [
    at('hand').y,
    skeleton.morphWeight('blink'),
    skeleton.materialFrame('face'),
    skeleton.ikSwitch('leg'),
  ];

  test.each([
    ['stop', (posing) => posing.stop()],
    ['another clip', (posing) => posing.play('east')],
  ])('after %s, what a pose wrote is restored, its material frame aside', (_, change) => {
    const puppet = puppetOf();
    puppet.posing.pose(WINK);
    puppet.run(1);
    expect(channelsOf(puppet)).toEqual([2, 0.5, 3, false]);
    expect([puppet.posing.currentClip(), puppet.posing.isPlaying()]).toEqual([null, false]);
    change(puppet.posing);
    expect(channelsOf(puppet)).toEqual([2, 0.5, 3, false]);
    puppet.run(0);
    expect(channelsOf(puppet)).toEqual([1, 0.25, 3, null]);
  });

  test('what the host sets lasts, and what a tick module sets does not', () => {
    const { instance, skeleton, posing, run, degrees } = puppetOf();
    skeleton.setMorphWeight('smile', 0.75);
    skeleton.setLocal('leg', { rotation: aboutZ(20) });
    instance
      .getTickLoop()
      .addPreIk('fade', { tick: () => skeleton.setMorphWeight('smile', skeleton.morphWeight('smile') / 3) });
    posing.play('wave');
    run(0.25);
    run(0.25);
    expect([degrees('arm'), degrees('leg'), skeleton.morphWeight('smile')]).toBeNear([45, 20, 0.25], 1e-5);
    skeleton.reset();
    run(0);
    expect([degrees('leg'), skeleton.morphWeight('smile')]).toEqual([0, 0]);
  });

  test("a tick module's changes do not pile up when nothing plays", () => {
    const { instance, skeleton, run, degrees } = puppetOf();
    const turn = { tick: () => skeleton.setPendingTransform('arm', { rotation: aboutZ(10) }, 'multiply') };
    const grin = { tick: () => skeleton.setMorphWeight('smile', skeleton.morphWeight('smile') + 0.25) };
    const seen = [turn, grin].flatMap((module) => {
      instance.getTickLoop().getPipeline().addFirst('mine', module);
      for (let frame = 0; frame < 3; frame++) run(0.1);
      instance.getTickLoop().getPipeline().remove('mine');
      return [degrees('arm'), skeleton.morphWeight('smile')];
    });
    expect(seen).toBeNear([10, 0, 0, 0.25], 1e-9);
  });

  test('a bone that is only turned stays where it is', () => {
    const { skeleton, at } = puppetOf();
    skeleton.setLocal('arm', { rotation: aboutZ(90) });
    expect([...at('arm').toArray(), ...at('hand').toArray()]).toBeNear([1, 1, 0, 1, 2, 0], 1e-12);
  });

  test('a pending transform goes over the animation once, unless it is the identity', () => {
    const { skeleton, posing, run, degrees, at } = puppetOf();
    posing.play('wave');
    const after = (...pending) => {
      if (pending.length > 0) skeleton.setPendingTransform('arm', ...pending);
      run(1);
      return degrees('arm');
    };
    const turn = { rotation: aboutZ(10) };
    expect([after({}), after(turn, 'multiply'), after(), after(turn)]).toBeNear([90, 100, 90, 10], 1e-5);
    expect(at('arm')).toBeNear([1, 1, 0], 0);
  });

  test("a clip's Pose gives the same matrices as the clip, on a turned and mirrored skeleton", () => {
    const model = makePuppet({ bones: BONES.map((bone) => ({ ...bone, rotation: [1, 2, 3, 4], scale: [-1, 2, 3] })) });
    for (const [name, clip] of model.getAnimations().clips()) {
      const [played, posed] = [puppetOf(model), puppetOf(model)];
      played.posing.play(name);
      posed.posing.pose(clip.sample(0.7));
      for (const puppet of [played, posed]) puppet.run(0.7);
      expect(posed.skeleton.world).toBeNear(played.skeleton.world, 1e-9);
      expect(clip.sample(0.7).bones().size).toBe(1);
    }
    expect(AnimationLibrary.pose(WINK).sample(5)).toBe(WINK);
  });

  test('a clip of no model says that it cannot name its channels, instead of giving an empty Pose', () => {
    const { sampler, data } = makePuppet().getAnimations().get('wave');
    expect(() => new AnimationLibrary.Clip('wave', sampler, data).sample(0.7)).toThrow(/belongs to no model/);
  });

  test.each([
    [() => new Pose.Builder().morphWeight('smile', Number.NaN), /weight/],
    [() => new Pose.Builder().bone('arm', {}, 'set'), /replace, multiply, add/],
    [() => new Pose({}, { arm: { transform: { rotation: [0, 0, 0, 0] } } }), /bone "arm"/],
    [() => puppetOf().posing.pose(null), /a Pose/],
    [() => puppetOf().posing.follow('east', {}), /timeline/],
    [() => puppetOf().skeleton.setMorphWeight('frown', 1), /morph/],
    [() => puppetOf().instance.setPoseDriver({ tick() {} }), /sample/],
    [() => new AnimationLibrary().register(' ', KeyframeSampler, {}), /name/],
  ])('misuse names its argument: %#', (misuse, message) => {
    expect(misuse).toFailWith('INVALID_ARGUMENT', message);
  });
});

describe('samplers', () => {
  test("a custom format's hooks register a sampler that returns poses and reads the namespace", () => {
    const sampler = {
      duration: (data) => data.seconds,
      sample: (_data, seconds, _pose, namespace) => new Pose({ smile: -seconds * namespace.get('gain') }),
    };
    const configureSkeleton = jest.fn();
    const configureModel = (model) => model.getAnimations().register('custom', sampler, { seconds: 2 });
    const model = makePuppet({ data: { format: 'Custom', facing: 1, configureSkeleton, configureModel } });
    const { posing, run, skeleton } = puppetOf(model);
    posing.namespace().set('gain', 3);
    posing.play('custom');
    run(5);
    expect([skeleton.morphWeight('smile'), configureSkeleton.mock.calls]).toEqual([-6, [[model.getSkeleton()]]]);
    expect(model.getAnimations().get('custom').sample(1, new Namespace().set('gain', 2)).morphs().get('smile')).toBe(
      -2,
    );
  });

  test('a clip of no finite duration is refused, and the last one plays on', () => {
    const { instance, posing } = puppetOf();
    instance
      .getModel()
      .getAnimations()
      .register('endless', { duration: () => Infinity, sample() {} }, {});
    posing.play('east');
    expect(() => posing.play('endless')).toFailWith('INVALID_ARGUMENT', /duration/);
    expect(posing.currentClip()).toBe('east');
  });

  test('rotations follow the exact arc between keys, near or far', () => {
    const part = fc.double({ min: -1, max: 1, noNaN: true });
    const four = fc.tuple(part, part, part, part).filter((q) => Math.hypot(...q) > 0.5);
    const pose = new PoseBuffer(new Skeleton([{ name: 'only' }]));
    const check = (from, step, reach, t) => {
      const values = Float32Array.of(...from, ...from.map((value, i) => Math.sign(reach) * value + reach * step[i]));
      const channels = [{ bone: 0, path: 'rotation', interpolation: 'LINEAR', times: Float32Array.of(0, 1), values }];
      KeyframeSampler.sample({ duration: 1, channels }, Math.abs(t), pose, null);
      const exact = Quat.fromArray(values).normalize().slerp(Quat.fromArray(values, 4).normalize(), Math.abs(t));
      const found = Quat.fromArray(pose.local, 3);
      expect(found.toArray().map((value) => value * Math.sign(found.dot(exact)))).toBeNear(exact, 1e-9);
    };
    fc.assert(fc.property(four, four, fc.constantFrom(0.01, -0.1, 0.2, 0.4, -7), part, check), {
      seed: 3,
      numRuns: 500,
    });
  });

  test.each([
    ['STEP', [0, 4, 2, -4], [0, 4]],
    ['LINEAR', [0, 4, 2, -4], [1, 0]],
    ['CUBICSPLINE', [9, 9, 0, 4, 4, 0, 0, 8, 2, -4, 9, 9], [1 + 1, 0 - 2]],
  ])('morph keys are interpolated as %s', (interpolation, values, expected) => {
    const pose = new PoseBuffer(makePuppet());
    const curve = { interpolation, times: Float32Array.of(1, 3), values: Float32Array.from(values) };
    const keyframes = { duration: 3, channels: [], morphChannels: [{ firstMorph: 0, count: 2, ...curve }] };
    const at = (seconds) => {
      KeyframeSampler.sample(keyframes, seconds, pose, null);
      return [...pose.morphWeights];
    };
    expect([at(0), at(2), at(9)]).toEqual([[0, 4], expected, [2, -4]]);
  });
});

describe('timelines', () => {
  test('followers keep time with their leader, and do not advance it', () => {
    const [leader, follower] = [puppetOf(), puppetOf()];
    leader.posing.play('east', true);
    expect([follower.posing.follow('fly', leader.posing.timeline()), follower.instance.getPoseDriver()]).toEqual([
      false,
      null,
    ]);
    follower.posing.follow('wave', leader.posing.timeline());
    for (const puppet of [leader, follower]) puppet.run(1.5);
    expect([leader.posing.currentTime(), follower.degrees('arm')]).toBeNear([1.5, 45], 1e-5);

    leader.posing.play('north');
    for (const puppet of [leader, follower]) puppet.run(2);
    expect(follower.degrees('arm')).toBeNear(90, 1e-5);
    follower.posing.stop();
    expect([leader.posing.isPlaying(), follower.posing.isPlaying()]).toEqual([true, false]);
  });

  test('a timeline of its own drives an instance that is never animated', () => {
    const timeline = new AnimationTimeline().play(3);
    const { posing, at } = puppetOf();
    posing.follow('east', timeline);
    timeline.setSpeed(2);
    timeline.tick(1);
    posing.sample(0.25);
    expect(at('root').x).toBe(0.5);
    timeline.tick(1);
    expect([posing.currentTime(), posing.isPlaying()]).toEqual([3, false]);
  });
});

describe('drivers', () => {
  test('a custom driver replaces the posing, which then cannot stop it', () => {
    const { instance, posing, run, at } = puppetOf();
    posing.play('east');
    let time = 0;
    instance.setPoseDriver({
      tick: (seconds) => (time += seconds),
      sample: (_, pose) => pose.setLocal('root', { translation: [0, time, 0] }),
    });
    expect(posing.isPlaying()).toBe(false);
    posing.stop();
    run(2);
    expect(at('root')).toBeNear([0, 2, 0], 0);
  });

  test('rebinding keeps the clock, the speed and the followers', () => {
    const [old, fresh, follower] = [puppetOf(), puppetOf(makePuppet({ speed: 10 })), puppetOf()];
    old.posing.play('east', true);
    old.posing.setSpeed(2);
    follower.posing.follow('north', old.posing.timeline());
    old.run(2.5);
    expect(old.posing.rebind(new ModelInstance(new Model(new Skeleton(BONES))))).toBe(false);
    expect(old.posing.rebind(fresh.instance)).toBe(true);
    for (const puppet of [old, fresh, follower]) puppet.run(0.25);
    expect([old.at('root').x, fresh.at('root').x, follower.at('root').z]).toEqual([0, 15, 1.5]);
    expect(fresh.instance.getPosing()).toBe(old.posing);
  });
});

describe('anchors', () => {
  test('one bone carries an anchor, and two share it as they would a vertex', () => {
    const { instance, posing, run } = puppetOf();
    const model = instance.getModel();
    model.defineAnchor({ name: 'grip', bone: 'hand', translation: [0.5, 0, 0] });
    const shares = ['arm', 'spine'].map((bone) => ({ bone, weight: 2 }));
    model.defineAnchor({ name: 'pad', bone: shares, translation: [1, 0, 0] });
    const seen = {};
    for (const name of ['grip', 'pad'])
      instance.attachToAnchor(name, (frame) => Object.assign(seen, { [name]: frame }));
    posing.play('wave');
    run(1);
    expect(seen.grip.position).toBeNear([1, 2.5, 0], 1e-6);
    expect(seen.pad.position).toBeNear([1.5, 1.5, 0], 1e-6);
    expect(seen.pad.rotation).toBeNear(aboutZ(45), 1e-6);
    expect(() => model.defineAnchor({ name: 'x', bone: 'tail' })).toFailWith('INVALID_ARGUMENT', /tail/);
  });
});
