const { ModelInstance, Quat, Vec3 } = require('tumblebone');
const authored = require('../support/figures/authored');
const { describeEngines } = require('../support/engines');

const { FRAME, FREE, MMD_GRAVITY, UNIT } = authored;
const { authoredModel, dancer, fastestOf, merge, stage, strand, windingOfHem, within } = authored;

const HEAD = { bones: [{ name: 'head', at: [0, 2, 0] }], bodies: [{ name: 'head', at: [0, 2, 0], mode: 'kinematic' }] };
const about = (axis, angle) => ({ rotation: Quat.fromAxisAngle(axis, angle) });

/** A ball on a bone that starts at the head and points along +z. */
const bob = (joint, body = {}) =>
  merge(HEAD, {
    bones: [{ name: 'bob', at: [0, 2, 0], parent: 'head' }],
    bodies: [{ name: 'bob', at: [0, 2, 0.25], mass: 2, shape: { type: 'sphere', radius: 0.2 }, ...body }],
    joints: joint === null ? [] : [{ a: 'head', b: 'bob', at: [0, 2, 0], ...joint }],
  });

describeEngines("a model's own bodies", ({ engine, testWith }) => {
  const instances = [];
  afterEach(() => {
    for (const instance of instances.splice(0)) instance.disablePhysics();
  });
  const start = (source, write) => {
    const staged = stage(source.bones ? authoredModel(source) : source, write);
    instances.push(staged.instance);
    return { ...staged, ragdoll: staged.instance.enablePhysics(null, { engine }) };
  };
  const pitchOf = (pose) => pose.worldRotation('bob').toRotationVector().x;

  test("fall under MMD's gravity to the top speed that Bullet's damping gives", () => {
    for (const damping of [0.99, 0.9999, 1]) {
      const { ragdoll, play } = start(bob(null, { damping }));
      play(2);
      const topSpeed = MMD_GRAVITY / 120 / (1 - (1 - damping) ** (1 / 120));
      expect(-ragdoll.body('bob').linearVelocity().y / topSpeed).toBeCloseTo(1, 2);
    }
  });

  test("sag on springs as they would in MMD's units", () => {
    const turning = start(bob({ angular: { ...within(1, 0, 0), stiffness: [3000, 0, 0] } }, { damping: 0.9999 }));
    const sliding = start(
      bob({ linear: { ...within(0, 1, 0), stiffness: [0, 100, 0] } }, { damping: 0.9999, at: [0, 2, 0] }),
    );
    for (const { play } of [turning, sliding]) play(3);
    const pitch = pitchOf(turning.pose);
    expect((3000 * pitch) / (2 * 98 * (0.25 / UNIT) * Math.cos(pitch))).toBeCloseTo(1, 1);
    expect(2 - sliding.pose.worldPosition('bob').y).toBeNear(((2 * 98) / 100) * UNIT, 0.004);
  });

  test("stop at angular limits that have Bullet's sign", () => {
    const { pose, play } = start(bob({ angular: { lower: [-0.5, 0, 0], upper: [0.1, 0, 0] } }));
    play(1);
    expect(pitchOf(pose)).toBeNear(0.5, 0.02);
  });

  test('move a bone in mode 1, and only turn it in mode 2', () => {
    const heights = ['dynamic', 'rotation'].map((mode) => {
      const { pose, play, ragdoll } = start(bob({ linear: within(0, 0.2, 0) }, { mode, at: [0, 2, 0] }));
      play(1);
      expect(ragdoll.body('bob').position().y).toBeNear(1.8, 0.002);
      return pose.worldPosition('bob').y;
    });
    expect(heights).toBeNear([1.8, 2], 0.002);
  });

  test('may have no bone, no mass or no size', () => {
    const { ragdoll, play, instance } = start(
      merge(HEAD, {
        bodies: [
          { name: 'post', bone: null, at: [1, 1, 0], mode: 'kinematic' },
          { name: 'weight', bone: null, at: [1, 0.5, 0], shape: { type: 'box', halfExtents: new Vec3() } },
          { name: 'weightless', bone: 'head', at: [0, 2.1, 0], mass: 0 },
        ],
        joints: [{ a: 'post', b: 'weight', at: [1, 1, 0] }],
      }),
    );
    instance.place([5, 0, 0], Quat.fromAxisAngle(Vec3.Y, Math.PI));
    play(0.5);
    expect(ragdoll.bodies().map((body) => ragdoll.boneOf(body)?.name)).toEqual(['head', undefined, undefined, 'head']);
    expect(ragdoll.bodies().flatMap((body) => body.position().toArray())).toBeNear(
      [5, 2, 0, 4, 1, 0, 4, 0.5, 0, 5, 2.1, 0],
      0.002,
    );
  });

  test('collide unless either ignores the group of the other, even if they are jointed', () => {
    const heightWith = (headIgnores, bobIgnores) => {
      const parts = bob({ linear: within(0, 0.5, 0) }, { at: [0, 2.3, 0], group: 15, ignoredGroups: bobIgnores });
      parts.bodies[0] = { ...parts.bodies[0], group: 3, ignoredGroups: headIgnores };
      const { ragdoll, play } = start(parts);
      play(1);
      return ragdoll.body('bob').position().y;
    };
    const heights = [heightWith(0x7fff, 0xfff7), heightWith(0x8000, 0), heightWith(0, 0x8)];
    expect(heights).toBeNear([2.22, 1.8, 1.8], 0.006);
  });

  test.each([24, 50, 144])(
    'follow the animation at an even speed, and never trail it, at %d frames a second',
    (rate) => {
      const { ragdoll, pose, play, instance } = start(bob({}), (animated, time) =>
        animated.setLocal('head', { translation: [3 * time, 2, 0] }),
      );
      const walk = (time) => instance.place([0, 0, 2 * (time + 1 / rate)]);
      play(0.5, walk, 1 / rate);
      const watch = (time) => {
        expect(ragdoll.body('head').linearVelocity()).toBeNear([3, 0, 2], 0.02);
        expect(pose.worldPosition('bob').distanceTo(pose.worldPosition('head'))).toBeLessThan(0.002);
        walk(time);
      };
      play(0.25, watch, 1 / rate);
    },
  );

  test('give a bone to the animation while its physics is switched off', () => {
    const { pose, play, ragdoll } = start(bob({ angular: within(1, 0, 0) }), (animated, time) => {
      animated.setPhysicsSwitch('bob', time < 1.01 || time > 2.01);
      animated.setLocal('bob', about(Vec3.X, -0.4));
    });
    play(1);
    expect(pitchOf(pose)).toBeNear(1, 0.02);
    play(1, () => expect(pitchOf(pose)).toBeCloseTo(-0.4, 6));
    expect(ragdoll.body('bob').position()).toBeNear(ragdoll.animationTarget(ragdoll.body('bob')).position, 1e-5);
    play(FRAME);
    expect(pitchOf(pose)).toBeNear(-0.4, 0.05);
    play(2);
    expect(pitchOf(pose)).toBeNear(1, 0.02);
  });

  test('have settled by the first frame, on the ground unless they collide with nothing', () => {
    const hair = { from: 'head', at: [0, 2, 0], step: [0.08, 0, 0], masses: [1, 1, 1], angular: FREE };
    const tips = [0xffff, 1].map((ignoredGroups) => {
      const { ragdoll, play } = start(merge(HEAD, strand('hair', { ...hair, ignoredGroups })));
      ragdoll.world().addGroundPlane(1.9, 0);
      play(FRAME);
      return ragdoll.body('hair2').position().y;
    });
    expect(tips).toBeNear([1.8, 1.91], 0.01);
  });

  test('do not fly apart when a counterweight is welded on metres away', () => {
    const parts = merge(bob({ angular: within(0.05, 0.05, 0.05) }, { shape: { type: 'sphere', radius: 0.05 } }), {
      bodies: [{ name: 'weight', bone: null, at: [0, -6, 0.25], mass: 5 }],
      joints: [{ a: 'bob', b: 'weight', at: [0, 2, 0.25] }],
    });
    const { ragdoll, play } = start(parts, (animated, time) =>
      animated.setLocal('head', about(Vec3.X, 1.5 * Math.min(2 * time, 1))),
    );
    play(3, () => expect(fastestOf(ragdoll)).toBeLessThan(10));
    expect(ragdoll.bodies()[2].position().distanceTo(ragdoll.body('bob').position())).toBeCloseTo(12 * UNIT, 1);
  });

  test.each([
    ['a teleport', ({ instance }) => instance.place([300, 0, -40], Quat.fromAxisAngle(Vec3.Y, 2))],
    ['a step of a metre', ({ instance }) => instance.place([1, 0, 0])],
    ['an about-turn', ({ instance }) => instance.place([0, 0, 0], Quat.fromAxisAngle(Vec3.Y, Math.PI))],
    ['a cut to lying down', ({ cut }) => cut('root', about(Vec3.X, 1.5))],
  ])('are not whipped about by %s', (_, jump) => {
    const cuts = new Map();
    const staged = start(dancer(), (animated) => cuts.forEach((local, bone) => void animated.setLocal(bone, local)));
    const { ragdoll, play } = staged;
    play(0.5);
    jump({ ...staged, cut: (bone, local) => cuts.set(bone, local) });
    // No faster than they would fall in that time.
    play(0.2, (time) => expect(fastestOf(ragdoll)).toBeLessThan(0.1 + 1.5 * MMD_GRAVITY * (time - 0.5)));
    const head = ragdoll.body('head');
    expect(head.position()).toBeNear(ragdoll.animationTarget(head).position, 1e-3);
  });

  test.each([0, 1e-4, 0.01, 0.05])('let idle hair with limits of ±%f come to rest', (play) => {
    const hair = [
      [10, 5, 3, 1],
      [10, 2, 0.5, 0.05],
      [1, 1, 1, 1, 1, 1, 1, 1],
    ].map((masses, i) => {
      const angular = { ...within(play, 0, play), stiffness: [0, 300, 100 * i] };
      return strand(`hair${i}_`, { from: 'head', at: [0, 2, 0], step: [0.03, -0.07, 0.02], masses, angular });
    });
    const staged = start(merge(HEAD, ...hair), (animated, time) =>
      animated.setLocal('head', about(Vec3.Z, 0.5 * Math.sin(12 * Math.min(time, 0.5)))),
    );
    staged.ragdoll.setSleepingEnabled(false);
    staged.play(0.5);
    expect(fastestOf(staged.ragdoll)).toBeGreaterThan(0.5);
    staged.play(5);
    staged.play(0.5, () => expect(fastestOf(staged.ragdoll, 'angularVelocity')).toBeLessThan(0.02));
  });

  /** From far back to nearly level in 0.15 s, which takes the foot to 14 m/s. Gives the hem's winding in each frame. */
  function kick(collides = true) {
    const swing = (time) => 0.9 - 2.4 * Math.min(Math.max((time - 0.2) / 0.15, 0), 1);
    const { ragdoll, play } = start(dancer(), (animated, time) =>
      animated.setLocal('leftLeg', about(Vec3.X, swing(time))),
    );
    ragdoll.setCollisionsEnabled(collides);
    const windings = [];
    play(1.5, () => windings.push(windingOfHem(ragdoll)));
    return windings;
  }

  test('keep a skirt outside a leg that starts raised, and then kicks', () => {
    const windings = kick();
    expect(new Set([...windings.slice(0, 0.2 / FRAME), ...windings.slice(0.5 / FRAME)])).toEqual(new Set([1]));
    expect(kick(false).at(-1)).toBe(0);
  });

  testWith('sixAxisJoints')('keep the leg from parting the panels, even in the midst of the kick', () => {
    expect(new Set(kick())).toEqual(new Set([1]));
  });
});

test('a body or a joint that cannot be simulated is refused by name', () => {
  const enable = (parts) => () => new ModelInstance(authoredModel(parts)).enablePhysics();
  expect(enable(bob({}, { at: [1e9, 0, 0] }))).toFailWith('INVALID_ARGUMENT', /frame of rigid body "bob"/);
  expect(enable(bob({}, { mass: Number.NaN }))).toFailWith('INVALID_ARGUMENT', /mass of rigid body "bob"/);
  expect(enable(bob({}, { mode: 1 }))).toFailWith('INVALID_ARGUMENT', /mode of rigid body "bob"/);
  expect(enable(bob({ a: 'nobody' }))).toFailWith('INVALID_ARGUMENT', /bodyA of joint "nobody to bob"/);
});
