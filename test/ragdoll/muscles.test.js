const { GenericRigidBody, loadModel, ModelPhysicsClusterManager, Vec3 } = require('tumblebone');
const { describeEngines, GRAVITY, run, STEP } = require('../support/engines');
const { describeWithShared, sharedFile } = require('../support/environment');
const { useFigures } = require('../support/figures/muscles');
const { momentumOf, totalMassOf } = require('../support/figures/ragdolls');
const { FRAME } = require('../support/numbers');

const TRACKING = 0.03;

const WALKERS = [
  ['gltf/Fox.glb', 'Walk'],
  ['gltf/RobotExpressive.glb', 'Walking'],
  ['gltf/mesh2motion-horse.glb', 'Walk'],
  ['gltf/quaternius-rigify-def.glb', 'Walk_Loop'],
  ['blockbench/geckolib/bat.geo.json', 'move.walk'],
];

describeEngines('muscles', ({ engine, makeWorld, testWith }) => {
  const spawn = useFigures(engine);

  /** Limp, and held by the pelvis alone. */
  const pinned = ({ strength = 1, pin, ...options } = {}) => {
    const figure = spawn(options);
    figure.play(0.1);
    figure.ragdoll.loosen();
    figure.muscles.setStrength(strength);
    figure.muscles.pin('pelvis', pin);
    return figure;
  };

  const expectToWalkThroughShove = ({ ragdoll, play, worstErrorIn }, seconds) => {
    expect(ragdoll.bodies().every((body) => body.type() === 'dynamic')).toBe(true);
    expect(worstErrorIn(seconds)).toBeLessThan(TRACKING);
    const before = momentumOf(ragdoll);
    ragdoll.impulse([60, 0, 0], ragdoll.bodies()[1].position());
    expect(momentumOf(ragdoll).sub(before)).toBeNear([60, 0, 0], 0.01);
    play(0.25);
    expect(worstErrorIn(0.5)).toBeLessThan(TRACKING);
  };

  describe('with the pelvis pinned', () => {
    test('at full strength it walks within 3 cm, and recovers from a shove of 60 N·s', () => {
      expectToWalkThroughShove(pinned({ clip: 'walk' }), 2.5);
    });

    describeWithShared('real characters', () => {
      test.each(WALKERS)('%s does too', async (file, clip) => {
        expectToWalkThroughShove(pinned({ model: await loadModel(sharedFile(file)), clip }), 1.5);
      });
    });

    test.each([24, 144])('it does at %i frames a second', (rate) => {
      const { ragdoll, play } = pinned({ clip: 'walk' });
      const check = () => {
        // The frame ends part of the way into a fixed step that has yet to be taken.
        const ahead = ragdoll.interpolationAlpha() * STEP;
        for (const body of ragdoll.bodies()) {
          const position = body.position().addScaled(body.linearVelocity(), ahead);
          expect(position.distanceTo(ragdoll.animationTarget(body).position)).toBeLessThan(TRACKING);
        }
      };
      play(1, check, 1 / rate);
    });

    test('the skeleton shows what the bodies do', () => {
      const { instance, ragdoll, play } = pinned({ clip: 'walk' });
      play(0.7);
      ragdoll.writeBack(1);
      for (const body of ragdoll.bodies()) {
        expect(instance.getSkeleton().worldPosition(ragdoll.boneOf(body))).toBeNear(body.position(), 0.005);
      }
    });

    test('the weaker it is, the farther it strays', () => {
      const errors = [1, 0.6, 0.4, 0].map((strength) =>
        pinned({ clip: 'walk', strength, hasGround: false }).worstErrorIn(1),
      );
      for (let i = 1; i < errors.length; i++) expect(errors[i]).toBeGreaterThan(1.3 * errors[i - 1]);
    });

    test('with less strength a shove shows, and then it is back', () => {
      // Friction in the joints would stop a weak muscle short.
      const smooth = (body) => ({ ...body, joint: body.joint && { ...body.joint, friction: 0 } });
      const edit = (profile) => ({ ...profile, bodies: profile.bodies.map(smooth) });
      const { ragdoll, play } = pinned({ strength: 0.4, hasGround: false, edit });
      const head = ragdoll.body('head');
      play(2);
      const rest = head.position();
      let farthest = 0;
      ragdoll.impulse([0, 0, 60], ragdoll.body('chest').position());
      play(2, () => (farthest = Math.max(farthest, head.position().distanceTo(rest))));
      expect(farthest).toBeGreaterThan(0.02);
      expect(head.position().distanceTo(rest)).toBeLessThan(0.005);
    });

    test('a weak arm hangs while the other holds, and rises when its strength returns', () => {
      const { ragdoll, muscles, play, errorOf, error } = pinned();
      muscles.setStrength(0, 'l_upperarm');
      play(1);
      expect(errorOf(ragdoll.body('hand.L'))).toBeGreaterThan(0.15);
      expect(errorOf(ragdoll.body('hand.R'))).toBeLessThan(0.005);
      muscles.fadeTo(1, 0.5, 'l_upperarm');
      play(0.8);
      expect(error()).toBeLessThan(0.005);
    });

    test('a still pose falls asleep', () => {
      const { ragdoll, play } = pinned();
      play(2);
      expect(ragdoll.sleeping()).toBe(true);
    });

    test('it goes along when the model is teleported', () => {
      const { instance, worstErrorIn } = pinned({ clip: 'walk' });
      worstErrorIn(0.2);
      instance.place([40, 0, 0]);
      expect(worstErrorIn(0.3)).toBeLessThan(TRACKING);
    });

    test('strong legs pass through terrain but kick what is loose, and meet terrain again once the pin goes', () => {
      const { ragdoll, muscles, play, error } = pinned({ hasGround: false });
      const foot = ragdoll.body('foot.L');
      const ball = GenericRigidBody.sphere(0.1, 0.5)
        .gravityScale(0)
        .at(foot.position().add(new Vec3(0.1, 0, 0)));
      ragdoll.world().add(ball);
      const start = ball.position();
      ragdoll.addGroundPlane(0.03);
      play(0.3);
      expect(error()).toBeLessThan(0.005);
      expect(ball.position().distanceTo(start)).toBeGreaterThan(0.02);
      const level = foot.position().y;
      muscles.unpin();
      play(0.3);
      expect(foot.position().y).toBeGreaterThan(level + 0.02);
    });
  });

  test('with no pin they are inner forces, and cannot move the whole', () => {
    const { ragdoll, muscles, play } = spawn({ clip: 'walk', hasGround: false });
    ragdoll.setGravity([0, 0, 0]);
    ragdoll.setDamping(0, 0);
    ragdoll.loosen();
    muscles.setStrength(0.7);
    const before = momentumOf(ragdoll);
    play(1);
    expect(momentumOf(ragdoll)).toBeNear(before, 0.05);
  });

  test('a limp arm on a living body follows by its muscles', () => {
    const { ragdoll, muscles, worstErrorIn } = spawn({ clip: 'walk' });
    ragdoll.loosen('r_upperarm');
    muscles.setStrength(1);
    expect(worstErrorIn(0.8)).toBeLessThan(TRACKING);
    muscles.setStrength(0);
    expect(worstErrorIn(0.8)).toBeGreaterThan(TRACKING);
  });

  test('it walks on through a move to another scene', () => {
    const { instance, ragdoll } = spawn({ clip: 'walk' });
    const manager = new ModelPhysicsClusterManager({ engine, environment: (scene) => scene.addGroundPlane() });
    const [profile, walkers] = [ragdoll.profile(), [instance, spawn({ clip: 'walk' }).instance]];
    walkers[1].place([26, 0, 0]);
    const ragdolls = walkers.map((each) => manager.attach(each, profile));
    for (const each of ragdolls) {
      each.muscles().setStrength(1);
      each.muscles().pin('pelvis');
    }
    expect(manager.scenes()).toHaveLength(2);
    for (let frame = 0; frame < 30; frame++) {
      if (frame === 10) walkers[1].place([5, 0, 0]);
      for (const each of walkers) each.animate(FRAME);
      manager.evaluateFrame(1, FRAME);
    }
    expect(manager.scenes()).toHaveLength(1);
    for (const each of ragdolls) {
      for (const body of each.bodies()) expect(body.position()).toBeNear(each.animationTarget(body).position, TRACKING);
    }
    manager.close();
  });

  test('a strength goes in straight lines through its keys, in the part and all that hangs from it', () => {
    const { muscles, play } = pinned({ strength: 0.2 });
    const keys = [
      [0.2, 1],
      [0.3, 1],
      [0.5, 0],
    ];
    muscles.setCurve(keys, 'l_thigh');
    keys.length = 0;
    const seen = [];
    for (let i = 0; i < 6; i++) {
      play(0.1);
      seen.push(muscles.strength('foot.L'));
    }
    expect(seen).toBeNear([0.6, 1, 1, 0.5, 0, 0], 1e-9);
    expect(muscles.strength('r_thigh')).toBe(0.2);
  });

  test('once spent they leave the joints as they were', () => {
    const { ragdoll, muscles, play } = spawn({ clip: 'walk' });
    const describeAll = () =>
      JSON.stringify([
        ragdoll.joints().map(({ definition }) => definition),
        ragdoll.bodies().map((body) => [body.properties(), body.joints.length]),
      ]);
    ragdoll.loosen();
    const before = describeAll();
    muscles.setStrength(1);
    muscles.pin('pelvis');
    play(0.2);
    expect(describeAll()).not.toBe(before);
    muscles.fadeTo(0, 0.1);
    muscles.unpin(undefined, 0.1);
    play(0.4);
    expect(describeAll()).toBe(before);
  });

  describe('a pin', () => {
    test('hangs the whole figure by a hand, until it is faded out', () => {
      const { ragdoll, muscles, play, errorOf } = spawn({ hasGround: false });
      const hand = ragdoll.body('hand.R');
      ragdoll.loosen();
      muscles.pin(hand);
      play(1.5);
      expect(errorOf(hand)).toBeLessThan(0.02);
      expect(errorOf(ragdoll.body('hips'))).toBeGreaterThan(0.15);
      muscles.unpin(hand, 0.2);
      play(0.1);
      expect(muscles.pinStrength(hand)).toBeCloseTo(0.5);
      play(0.7);
      expect(errorOf(hand)).toBeGreaterThan(1);
    });

    test.each([
      [0.7, 0],
      [2, 1],
    ])('that breaks at %f of the weight ends with strength %i', (share, strength) => {
      const { ragdoll, muscles, play } = pinned({ hasGround: false });
      muscles.pin('pelvis', { breakForce: share * GRAVITY * totalMassOf(ragdoll) });
      play(0.5);
      expect(muscles.pinStrength('pelvis')).toBe(strength);
    });

    test('lets go when its body is knocked too far away', () => {
      const { ragdoll, muscles, play } = pinned({ pin: { strength: 0.4, breakDistance: 0.15 }, hasGround: false });
      play(0.5);
      expect(muscles.pinStrength('pelvis')).toBe(0.4);
      ragdoll.impulse([600, 0, 0], ragdoll.body('hips').position());
      play(0.3);
      expect(muscles.pinStrength('pelvis')).toBe(0);
    });

    test('holds again after a reset and a new release', () => {
      const { ragdoll, play, worstErrorIn } = pinned({ clip: 'walk' });
      play(0.2);
      ragdoll.reset();
      play(0.2);
      ragdoll.loosen();
      expect(worstErrorIn(0.5)).toBeLessThan(TRACKING);
    });
  });

  describe('in a snapshot', () => {
    /** Its feet are in the ground, and it is still reeling. */
    const shoved = () => {
      const figure = pinned({ hasGround: false });
      figure.ragdoll.addGroundPlane(0.03);
      figure.play(0.2);
      figure.ragdoll.impulse([0, 0, 60], figure.ragdoll.body('head').position());
      return figure;
    };

    test('added inertia and passing legs reach a fresh world', () => {
      const { ragdoll } = shoved();
      const [world, fresh] = [ragdoll.world(), makeWorld()];
      fresh.restore(world.snapshot().slice());
      for (const each of [world, fresh]) run(each, 2 * FRAME);
      for (const body of ragdoll.bodies()) {
        expect(fresh.bodyById(body.id()).position()).toBeNear(body.position(), 5e-4);
      }
    });

    testWith('exactRestore')('both worlds go on bit for bit, also after a rollback from other strengths', () => {
      const { ragdoll, muscles, play } = shoved();
      const [world, fresh] = [ragdoll.world(), makeWorld()];
      const bytes = world.snapshot();
      fresh.restore(bytes.slice());
      for (const each of [world, fresh]) run(each, 0.1);
      expect(world.stateHash()).toBe(fresh.stateHash());

      muscles.setStrength(0.3);
      play(0.1);
      world.restore(bytes);
      muscles.setStrength(1);
      play(0.1);
      expect(world.stateHash()).toBe(fresh.stateHash());
    });

    test('a restore does not bring back strengths that have since gone', () => {
      const { ragdoll, muscles, play } = shoved();
      const bytes = ragdoll.world().snapshot();
      muscles.setStrength(0);
      muscles.unpin();
      play(0.3);
      ragdoll.world().restore(bytes);
      play(1.5);
      expect(ragdoll.body('head').position().y).toBeLessThan(0.6);
      for (const body of ragdoll.bodies()) {
        expect(body.properties()).toMatchObject({ armature: 0, passesTerrain: false });
        expect(body.properties().filter.family).toBeUndefined();
      }
    });
  });

  test('bad input is refused by name, and changes nothing', () => {
    const { instance, ragdoll, muscles, play } = pinned({ strength: 0.6 });
    for (const [call, pattern] of [
      [() => muscles.setStrength(1.5), /strength/],
      [() => muscles.setStrength(Number.NaN), /strength/],
      [() => muscles.setStrength('1'), /strength/],
      [() => muscles.fadeTo(1, -1), /seconds/],
      [() => muscles.setCurve([]), /at least one/],
      [() => muscles.setCurve([0, 1]), /keys\[0\]/],
      [
        () =>
          muscles.setCurve([
            [1, 1],
            [0.5, 0],
          ]),
        /seconds of keys\[1\]/,
      ],
      [
        () =>
          muscles.setCurve([
            [0, 0],
            [1, 2],
          ]),
        /strength of keys\[1\]/,
      ],
      [() => muscles.pin('pelvis', { strength: 2 }), /strength/],
      [() => muscles.pin('pelvis', { strength: 0, breakForce: -1 }), /breakForce/],
      [() => muscles.pin('pelvis', { strenght: 0 }), /strenght/],
      [() => muscles.pin('pelvis', null), /options/],
      [() => muscles.unpin('pelvis', Number.NaN), /seconds/],
      [() => muscles.play('stager'), /did you mean "stagger"/],
      [() => muscles.play('stiff', 0.5), /seed/],
    ]) {
      expect(call).toFailWith('INVALID_ARGUMENT', pattern);
    }
    expect(() => muscles.setStrength(0, 'haed')).toThrow(/did you mean "head"/);
    expect(() => muscles.pin(GenericRigidBody.sphere(1))).toThrow(/part/);
    play(0.1);
    expect([muscles.strength('head'), muscles.pinStrength('pelvis')]).toEqual([0.6, 1]);
    instance.disablePhysics();
    expect(() => muscles.setStrength(1)).toThrow(/closed|disabled/);
    expect(() => ragdoll.muscles()).toFailWith('INVALID_STATE');
  });
});
