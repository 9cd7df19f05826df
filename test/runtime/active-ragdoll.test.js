const { ActiveRagdollModule, BodyShape, IkTargetModule, Quat, SkeletonDynamics, Vec3 } = require('tumblebone');
const { describeEngines, GRAVITY, STEP } = require('../support/engines');
const { loadMannequin } = require('../support/mannequins');
const { useFigures } = require('../support/figures/muscles');

const HALF_EXTENTS = new Vec3(0.05, 0.2, 0.4);

/** One free box on the first bone, so that the manual's formulas are all that acts. */
const loneBox = (mass) => (profile) => {
  const [root] = profile.bodies;
  const shapes = [new BodyShape.Box(HALF_EXTENTS)];
  return {
    ...profile,
    bodies: [{ ...root, mass, shapes, trims: [], ignores: [], linearDamping: 0, angularDamping: 0 }],
  };
};

describeEngines('ActiveRagdollModule', ({ engine }) => {
  const spawn = useFigures(engine);

  const drive = (module, options) => {
    const figure = spawn({ hasGround: false, ...options });
    figure.ragdoll.loosen();
    figure.instance.getTickLoop().addPostIk('active-ragdoll', module);
    return figure;
  };

  /** Weightless, and away from its target by that shift and turn. */
  const displaced = (module, { mass = 10, shift = [0, 0, 0], turn = Quat.IDENTITY } = {}) => {
    const figure = drive(module, { edit: loneBox(mass) });
    const [body] = figure.ragdoll.bodies();
    figure.ragdoll.setGravity([0, 0, 0]);
    body.teleport(body.position().add(new Vec3(...shift)), turn.multiply(body.rotation()));
    return { ...figure, body, stepOnce: () => figure.play(STEP, undefined, STEP) };
  };

  test.each([1, 0.4])('its force is m·w·ω² times the error, at weight %f', (weight) => {
    const { body, stepOnce } = displaced(new ActiveRagdollModule([], 2, 1, 1e6, 1e6, weight), { shift: [0.1, 0, 0] });
    stepOnce();
    expect(body.linearVelocity()).toBeNear([-weight * (4 * Math.PI) ** 2 * 0.1 * STEP, 0, 0], 1e-4);
  });

  test.each([
    [1, Vec3.X],
    [1, Vec3.Z],
    [200, Vec3.Y],
  ])('its torque goes by inertia, so %i kg turns back at the same rate about %s', (mass, axis) => {
    const turn = Quat.fromAxisAngle(axis, 0.3);
    const { body, stepOnce } = displaced(new ActiveRagdollModule(2, 1, 1e6, 1e6), { mass, turn });
    stepOnce();
    expect(body.angularVelocity()).toBeNear(axis.scale(-((4 * Math.PI) ** 2) * 0.3 * STEP), 1e-3);
  });

  test('force and torque are capped after weighting', () => {
    const module = new ActiveRagdollModule([], 5, 1, 30, 2, 0.5);
    const { body, stepOnce } = displaced(module, { shift: [0.6, 0, 0.8], turn: Quat.fromAxisAngle(Vec3.X, 1) });
    stepOnce();
    const inertia = (10 / 3) * (HALF_EXTENTS.y ** 2 + HALF_EXTENTS.z ** 2);
    expect(body.linearVelocity()).toBeNear(new Vec3(0.6, 0, 0.8).scale((-30 / 10) * STEP), 1e-5);
    expect(body.angularVelocity()).toBeNear([(-2 / inertia) * STEP, 0, 0], 1e-5);
  });

  test('it returns as a critically damped spring does, and sags by g/ω²', () => {
    const rate = 2 * Math.PI;
    const { ragdoll, body, play, errorOf } = displaced(new ActiveRagdollModule(1, 1, 1e6, 1e6), { shift: [1, 0, 0] });
    play(1, (t) => expect(errorOf(body)).toBeNear((1 + rate * t) * Math.exp(-rate * t), 0.02));
    ragdoll.setGravity([0, -GRAVITY, 0]);
    play(2);
    expect(errorOf(body)).toBeNear(GRAVITY / rate ** 2, 0.003);
  });

  test('it acts in every fixed step, so the frame rate changes nothing', () => {
    const [slow, ...others] = [20, 60, 120, 240].map((rate) => {
      const { ragdoll, play } = drive(new ActiveRagdollModule(5, 1, 800, 250));
      ragdoll.impulse([0, 0, 40], ragdoll.body('head').position());
      play(0.2, undefined, 1 / rate);
      return ragdoll.world().stateHash();
    });
    expect(others).toEqual([slow, slow, slow]);
  });

  test("with the manual's settings a figure stands, and it falls once the module is off", () => {
    for (const stop of [
      (module) => module.setEnabled(false),
      (module) => module.setWeight(0),
      (module) => module.setSettings(0, 0, 0, 0),
    ]) {
      const module = new ActiveRagdollModule(5, 1, 800, 250);
      const { play, error, worstErrorIn } = drive(module);
      expect(worstErrorIn(0.5)).toBeLessThan(0.03);
      stop(module);
      play(0.5);
      expect(error()).toBeGreaterThan(1);
    }
  });

  test('a frequency beyond the step rate stays stable', () => {
    const { play, error } = drive(new ActiveRagdollModule(1000, 50, Infinity, Infinity));
    play(0.5);
    expect(error()).toBeLessThan(0.1);
  });

  test('given bones, it pulls only theirs', () => {
    const { ragdoll, play, errorOf } = drive(new ActiveRagdollModule(['hips', 'spine', 'chest'], 8, 1, 5000, 500));
    play(1);
    expect(errorOf(ragdoll.body('chest'))).toBeLessThan(0.03);
    expect(errorOf(ragdoll.body('hand.L'))).toBeGreaterThan(0.15);
  });

  test('it pulls toward the pose that IK has solved', async () => {
    const model = await loadMannequin();
    const skeleton = model.getSkeleton();
    const arm = { name: 'arm', effector: 'hand.L', links: ['upper_arm.L', 'forearm.L'] };
    skeleton.setDynamics(SkeletonDynamics.builder(skeleton).ikChain(arm).build());
    const { instance, ragdoll, play } = drive(new ActiveRagdollModule(8, 1, 2000, 500), { model });
    const target = new Vec3(0.35, 1.4, 0.4);
    expect(ragdoll.body('hand.L').position().distanceTo(target)).toBeGreaterThan(0.3);
    instance.getTickLoop().addPreIk('hand', new IkTargetModule('arm', target, 1));
    play(1);
    expect(ragdoll.body('hand.L').position().distanceTo(target)).toBeLessThan(0.06);
  });

  test('bad input is refused by name, and changes nothing', () => {
    const module = new ActiveRagdollModule(5, 1, 800, 250);
    for (const [call, pattern] of [
      [() => new ActiveRagdollModule(-1, 1, 1, 1), /frequency/],
      [() => new ActiveRagdollModule(5, 1, 800), /maxTorque/],
      [() => new ActiveRagdollModule('head', 5, 1, 1, 1), /bones/],
      [() => new ActiveRagdollModule([7], 5, 1, 1, 1), /bones/],
      [() => new ActiveRagdollModule([], 5, 1, 1, 1, 2), /weight/],
      [() => module.setSettings(6, Number.NaN, 1, 1), /dampingRatio/],
      [() => module.setSettings(6, 1, -1, 1), /maxForce/],
      [() => module.setWeight(-0.1), /weight/],
      [() => module.setEnabled(0), /enabled/],
    ]) {
      expect(call).toFailWith('INVALID_ARGUMENT', pattern);
    }
    expect(module.settings()).toEqual({ frequency: 5, dampingRatio: 1, maxForce: 800, maxTorque: 250 });
    expect([module.weight(), module.isEnabled()]).toEqual([1, true]);
    expect(() => drive(new ActiveRagdollModule(['haed'], 5, 1, 1, 1)).play(0.1)).toThrow(/did you mean "head"/);
  });
});
