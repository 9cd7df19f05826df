const fc = require('fast-check');
const {
  AnimationLibrary,
  BoneMask,
  Model,
  ModelInstance,
  Pose,
  Skeleton,
  State,
  StateMachine,
  StateMachineDefinition,
} = require('tumblebone');
const { aboutZ, BONES, makePuppet, puppetOf } = require('../support/figures/puppet');

const turn = (bone, degrees, mode) => new Pose.Builder().bone(bone, { rotation: aboutZ(degrees) }, mode).build();
const still = (id, pose, rest) => ({ id, states: [new State('only').pose(pose)], ...rest });

function play(layers, { variables, owner } = {}) {
  const puppet = puppetOf();
  const machine = StateMachine.play(puppet.instance, new StateMachineDefinition({ layers, variables }), owner);
  return { ...puppet, machine };
}

const playLayer = (states, transitions, options) => play([{ id: 'main', states, transitions }], options);
const travel = () => [new State('east').clip('east'), new State('north').clip('north'), new State('rest')];

describe('cross-fades', () => {
  test('both clips play during a fade, and a partial tick lies within it', () => {
    const { machine, instance, run, at } = playLayer(travel(), [
      { from: 'east', to: 'north', triggerOn: 'go', crossFadeSeconds: 1 },
    ]);
    machine.trigger('go');
    run(1);
    expect(at('root')).toBeNear([1, 0, 0], 1e-9);
    run(0.5);
    expect(at('root')).toBeNear([1.5 * 0.5, 0, 0.5 * 0.5], 1e-9);
    expect([machine.currentState('main'), machine.fadeProgress('main')]).toEqual(['north', 0.5]);
    instance.sample(0.5);
    expect(at('root')).toBeNear([1.25 * 0.75, 0, 0.25 * 0.25], 1e-9);
    run(0.5, 0.5);
    expect(at('root')).toBeNear([0, 0, 1.5], 1e-9);
  });

  test('a bone or a morph that one side lacks fades to its default', () => {
    const smiling = new Pose({ smile: -2, blink: 1 });
    const { machine, run, degrees, skeleton } = playLayer([
      new State('a').pose(turn('arm', 80)).pose(smiling),
      new State('b'),
    ]);
    machine.goTo('main', 'b', 1);
    run(0.25);
    expect([degrees('arm'), ...skeleton.morphWeights]).toBeNear([60, -1.5, 0.75 + 0.25 * 0.25], 1e-6);
  });

  test('frames and IK switches change half way, and a one-sided one holds throughout', () => {
    const a = new State('a')
      .pose(new Pose({}, {}, { face: 1 }))
      .ikEnabled('both', false)
      .ikEnabled('early', false);
    const b = new State('b')
      .pose(new Pose({}, {}, { face: 2 }))
      .ikEnabled('both', true)
      .ikEnabled('late', false);
    const { machine, run, skeleton } = playLayer([a, b]);
    const after = (seconds) => {
      run(seconds);
      return [skeleton.materialFrame('face'), ...['both', 'early', 'late'].map((chain) => skeleton.ikSwitch(chain))];
    };
    machine.goTo('main', 'b', 1);
    expect(after(0.25)).toEqual([1, false, false, false]);
    expect(after(0.25)).toEqual([2, true, false, false]);
    expect(after(0.5)).toEqual([2, true, null, false]);
  });

  test.each([
    [true, 'rest'],
    [false, 'north'],
  ])('with interruptible %s, a second trigger leads to %s', (interruptible, state) => {
    const { machine, run, at } = playLayer(travel(), [
      { from: 'east', to: 'north', crossFadeSeconds: 1, interruptible },
      { from: 'north', to: 'rest', triggerOn: 'halt', crossFadeSeconds: 1 },
    ]);
    run(0);
    machine.trigger('halt');
    run(0.5, 0.25);
    expect(machine.currentState('main')).toBe(state);
    const share = interruptible ? 0.75 : 1;
    expect(at('root')).toBeNear([0.75 * 0.25 * share, 0, 0.75 * 0.75 * share], 1e-9);
  });

  test('however it is interrupted, a bone turns no faster than its fades allow', () => {
    const angles = [0, 60, -60, 30];
    const script = fc.array(fc.option(fc.nat(3), { freq: 2 }), { minLength: 40, maxLength: 120 });
    const check = (moves) => {
      const { machine, run, degrees } = playLayer(
        angles.map((angle, i) => new State(`s${i}`).pose(turn('arm', angle))),
      );
      let last = 0;
      for (const move of moves) {
        if (move !== null) machine.goTo('main', `s${move}`, 0.5);
        run(1 / 60);
        // Eight fades at most, each of which moves a thirtieth of the 120° range.
        expect(Math.abs(degrees('arm') - last)).toBeLessThan((8 * 120) / 30);
        last = degrees('arm');
      }
      run(0.5);
      expect(degrees('arm')).toBeNear(angles[moves.findLast((move) => move !== null) ?? 0], 1e-6);
    };
    fc.assert(fc.property(script, check), { seed: 4, numRuns: 20 });
  });
});

describe('transitions', () => {
  test('actions run in order, and every state that is left has been entered', () => {
    const log = (text) => (machine) => machine.owner.push(text);
    const state = (id) =>
      new State(id)
        .onEnter(log(`+${id}`))
        .onExit(log(`-${id}`))
        .onUpdate(log(id));
    const transitions = [
      { from: 'a', to: 'b', crossFadeSeconds: 1, onFire: log('a>b') },
      { from: 'b', to: 'c', triggerOn: 'go', crossFadeSeconds: 1, onFire: log('b>c') },
    ];
    const { machine, run } = playLayer(['a', 'b', 'c'].map(state), transitions, { owner: [] });
    run(0.5);
    machine.trigger('go');
    run(0.5, 0.5, 0.5, 0.5);
    expect(machine.owner.join(' ')).toBe('+a a a>b a -a +b b>c b b -b +c c');
  });

  test('the first whose conditions all hold fires, and only one in a tick', () => {
    const fast = (machine) => machine.get('speed') > 1;
    const transitions = [
      { from: 'east', to: 'rest', when: [fast, () => false] },
      { from: 'east', to: 'north', when: fast },
      { from: 'east', to: 'rest', when: fast },
      { from: 'north', to: 'rest' },
    ];
    const { machine, run } = playLayer(travel(), transitions, { variables: [{ name: 'speed' }] });
    const states = [0, 2, 2].map((speed) => {
      machine.set('speed', speed);
      run(0.1);
      return machine.currentState('main');
    });
    expect(states).toEqual(['east', 'north', 'rest']);
  });

  test.each([20, 30, 60, 144])('durations and locks last as long at %i Hz', (hertz) => {
    const states = [new State('a').durationTicks(10), new State('b').clip('wave'), new State('c'), new State('d')];
    const transitions = [
      { from: 'a', to: 'b', whenComplete: true },
      { from: 'b', to: 'c', whenComplete: true, onFire: (machine) => machine.lock('main', 10) },
      { from: 'c', to: 'd' },
    ];
    const { machine, instance } = playLayer(states, transitions);
    const seen = Array.from({ length: 3 * hertz }, () => {
      instance.animate(1 / hertz);
      return machine.currentState('main');
    });
    expect(['b', 'c', 'd'].map((state) => seen.indexOf(state) + 1)).toEqual([hertz / 2, 1.5 * hertz, 2 * hertz + 1]);
  });

  test.each([
    ['trigger', 'east'],
    ['latch', 'north'],
  ])('a %s during a lock ends in %s', (method, state) => {
    const { machine, run } = playLayer(travel(), [
      { from: 'east', to: 'north', triggerOn: 'go' },
      { from: 'north', to: 'rest', triggerOn: 'go' },
    ]);
    machine.lock('main', 2);
    machine[method]('go');
    run(0.05, 0.05, 0.05, 0.05);
    expect([machine.currentState('main'), machine.get('go')]).toEqual([state, false]);
  });

  test('variables keep their types and their rules', () => {
    const variables = [
      { name: 'hits', type: 'int', externalWritable: false, sync: true },
      { name: 'aim', type: 'vec3', default: [0, 0, 1], ephemeral: true },
    ];
    const counting = new State('a').onUpdate((machine) => machine.set('hits', machine.get('hits') + 1));
    const { machine, run } = playLayer([counting], [], { variables });
    machine.set('aim', [1, 2, 3]);
    expect(machine.get('aim')).toBeNear([1, 2, 3], 0);
    run(0.1, 0.1);
    expect(machine.get('aim')).toBeNear([0, 0, 1], 0);
    expect(machine.syncedValues()).toEqual({ hits: 2 });
    expect(() => machine.set('hits', 0)).toFailWith('INVALID_STATE', /"hits"/);
    expect(() => machine.set('aim', 1)).toFailWith('INVALID_ARGUMENT', /"aim"/);
    expect(() => machine.trigger('jump')).toFailWith('INVALID_ARGUMENT', /"hits", "aim"/);
  });

  test('an action that throws, or ticks its own machine, leaves it usable', () => {
    const { machine, run } = playLayer(
      [new State('a').onEnter((own) => own.tick(1)), new State('b')],
      [{ from: 'a', to: 'b' }],
    );
    expect(() => run(0.1)).toFailWith('INVALID_STATE', /own machine/);
    run(0.1);
    expect(machine.currentState('main')).toBe('b');
  });
});

describe('layers', () => {
  test('an override beats the sum of base and additive layers, by its weight, wherever it is declared', () => {
    const { machine, run, degrees } = play([
      still('top', turn('arm', 100), { mode: 'override', weight: 0 }),
      still('extra', turn('arm', 40), { mode: 'additive', weight: 0.5 }),
      still('first', turn('arm', -50)),
      still('last', turn('arm', 30)),
    ]);
    const angles = [0, 0.5, 1].map((weight) => {
      machine.setLayerWeight('top', weight);
      run(0.1);
      expect(machine.layerWeight('top')).toBe(weight);
      return degrees('arm');
    });
    expect(angles).toBeNear([50, 75, 100], 1e-6);
    expect(machine.stateTime('top')).toBeNear(0.3, 1e-9);
  });

  test('additive morphs add what they differ by from their defaults, and a later frame wins', () => {
    const { run, skeleton } = play([
      still('extra', new Pose({ smile: 1, blink: 0.75 }, {}, { face: 1 }), { mode: 'additive', weight: 0.5 }),
      still('base', new Pose({ smile: 1 }, {}, { face: 2 })),
    ]);
    run(0);
    expect([...skeleton.morphWeights, skeleton.materialFrame('face')]).toEqual([1.5, 0.5, 2]);
  });

  test('an additive clip adds its way from a turned and scaled default pose', () => {
    const bones = BONES.with(2, { ...BONES[2], rotation: aboutZ(30), scale: [2, 2, 2] });
    const { instance, run, degrees, at } = puppetOf(makePuppet({ bones }));
    const layers = [
      still('base', turn('arm', 10)),
      { id: 'extra', mode: 'additive', states: [new State('a').clip('wave')] },
    ];
    StateMachine.play(instance, new StateMachineDefinition({ layers }));
    run(1);
    expect([degrees('arm'), at('hand').distanceTo(at('arm'))]).toBeNear([30 + 10 + 60, 2], 1e-5);
  });

  test.each([
    ['arm', [0, 20, 20]],
    [' spine , hand', [10, 10, 40]],
    ['', [10, 30, 60]],
    ['*', [10, 30, 60]],
    [[], [0, 0, 0]],
    [BoneMask.branches('arm'), [0, 20, 50]],
  ])('the mask %j limits bones alone', (boneMask, expected) => {
    const state = new State('a').pose(turn('spine', 10)).pose(turn('arm', 20)).pose(turn('hand', 30));
    const { run, degrees, skeleton } = play([
      { id: 'main', boneMask, states: [state.pose(new Pose({ smile: 1 })).ikEnabled('leg', false)] },
    ]);
    run(0);
    expect(['spine', 'arm', 'hand'].map(degrees)).toBeNear(expected, 1e-6);
    expect([skeleton.morphWeight('smile'), skeleton.ikSwitch('leg')]).toEqual([1, false]);
  });

  test.each([
    ['replace', [2, 1, 0], 10],
    ['multiply', [1, 2, 0], 100],
    ['add', [2, 1, 0], 90],
  ])('%s writes over a lower layer', (mode, position, angle) => {
    const pose = new Pose.Builder().bone('arm', { translation: [1, 0, 0], rotation: aboutZ(10) }, mode).build();
    const { run, at, degrees } = play([still('low', turn('arm', 90)), still('high', pose)]);
    run(0.1);
    run(0.1);
    expect([...at('arm').toArray(), degrees('arm')]).toBeNear([...position, angle], 1e-6);
  });

  test("a clip's channels beat its state's pose", () => {
    const { run, degrees } = playLayer([new State('a').clip('wave', true).pose(turn('arm', -70)).pose(turn('leg', 5))]);
    run(1.5);
    expect([degrees('arm'), degrees('leg')]).toBeNear([45, 5], 1e-5);
  });
});

describe('binding', () => {
  test('a machine moves to a reloaded model in the middle of a fade', () => {
    const old = puppetOf();
    const east = new State('east').clip(
      AnimationLibrary.SAMPLER,
      old.instance.getModel().getAnimations().get('east'),
      false,
    );
    const layers = [{ id: 'main', boneMask: 'root', states: [east, new State('rest')] }];
    const machine = StateMachine.play(old.instance, new StateMachineDefinition({ layers }));
    old.run(1);
    machine.goTo('main', 'rest', 1);
    old.run(0.25);
    expect(machine.rebind(new ModelInstance(new Model(new Skeleton(BONES))))).toBe(false);

    const bones = [{ name: 'armature' }, ...BONES.map((bone) => ({ ...bone, parent: (bone.parent ?? -1) + 1 }))];
    const fresh = puppetOf(makePuppet({ bones, speed: 2 }));
    expect(machine.rebind(fresh.instance)).toBe(true);
    fresh.run(0.25);
    old.run(0.25);
    expect([fresh.at('armature').x, fresh.at('root').x, old.at('root').x]).toBeNear([0, 2 * 1.5 * 0.5, 0], 1e-9);
  });

  test('a missing clip is refused, and missing bones and morphs are listed', () => {
    expect(() => playLayer([new State('a').clip('fly')])).toFailWith('UNKNOWN_CLIP', /"fly"/);
    const { machine } = play([
      still('main', new Pose({ frown: 1 }, { wing: { transform: {} } }), { boneMask: 'arm,tail' }),
    ]);
    expect(machine.missingNames()).toEqual({ bones: ['tail', 'wing'], morphs: ['frown'] });
  });

  test.each([
    [{ states: [] }, /one or more/],
    [{ states: [new State('a'), new State('a')] }, /not yet in use/],
    [{ initialState: 'b' }, /initial state of layer "main"/],
    [{ weight: 2 }, /weight/],
    [{ mode: 'over' }, /base, additive, override/],
    [{ transitions: [{ from: 'a', to: 'b' }] }, /^to, in a transition/],
    [{ transitions: [{ from: 'a', to: 'a', when: 'ready' }] }, /a function/],
    [{ transitions: [{ from: 'a', to: 'a', crossFadeSeconds: Number.NaN }] }, /crossFadeSeconds/],
    [{ transitions: [{ from: 'a', to: 'a', triggerOn: 'speed' }] }, /bool/],
  ])('a bad layer is refused: %#', (change, message) => {
    const parts = { variables: [{ name: 'speed' }], layers: [{ id: 'main', states: [new State('a')], ...change }] };
    expect(() => new StateMachineDefinition(parts)).toFailWith('INVALID_ARGUMENT', message);
  });
});
