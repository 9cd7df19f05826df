const {
  DiamondConstraint,
  Hinge,
  IkChain,
  IkTargetModule,
  IkTargets,
  ModelInstance,
  Pose,
  RotationLimit,
  Rotor,
  SkeletonDynamics,
  Vec3,
} = require('tumblebone');
const {
  about,
  instanceOf,
  lineOf,
  localRotationOf,
  positionOf,
  reach,
  skeletonOf,
  turn,
} = require('../support/figures/ik');
const { FRAME } = require('../support/numbers');

const X = [1, 0, 0];
const ARM = { name: 'chain', links: ['b0', 'b1'], effector: 'b2', controller: 'goal' };
const REST_GOAL = [1, 1, 0];

function armOf(options = {}) {
  const instance = instanceOf(lineOf(X, X), (builder) => builder.ikChain({ ...ARM, ...options }));
  instance.getSkeleton().setLocal('goal', { translation: REST_GOAL });
  return instance;
}

function tipAfterTick(instance) {
  instance.tick(FRAME);
  return positionOf(instance, 'b2');
}

describe('targets', () => {
  test('the controller gives the default target, and a weight moves it toward an external one', () => {
    const instance = armOf();
    expect(tipAfterTick(instance)).toBeNear(REST_GOAL, 1e-4);
    reach(instance, [1, 0, 1], 0.25);
    expect(positionOf(instance, 'b2')).toBeNear([1, 0.75, 0.25], 1e-4);
    expect(instance.getSkeleton().clearIkTarget('chain')).toBe(true);
    expect(instance.getSkeleton().clearIkTarget('chain')).toBe(false);
    expect(tipAfterTick(instance)).toBeNear(REST_GOAL, 1e-4);
  });

  test('a transient target beats a lasting one, for one tick', () => {
    const instance = armOf();
    const hand = new IkTargetModule('chain', [0, 1, 1]);
    instance.getTickLoop().addPreIk('hand', hand);
    instance.getSkeleton().setIkTarget('chain', [1, 0, 1]);
    expect(tipAfterTick(instance)).toBeNear([0, 1, 1], 1e-4);
    hand.setTarget([1, -1, 0], 0.25);
    expect(tipAfterTick(instance)).toBeNear([1, 0.5, 0], 1e-4);
    hand.setEnabled(false);
    instance.getSkeleton().setFrameIkTarget('chain', [0, 0, 1]);
    expect(tipAfterTick(instance)).toBeNear([1, 0, 1], 1e-4);
    instance.getSkeleton().clearIkTargets();
    expect(tipAfterTick(instance)).toBeNear(REST_GOAL, 1e-4);
  });

  test("a module can take back the tick's transient targets", () => {
    const instance = armOf();
    instance.getTickLoop().addPreIk('aim', new IkTargetModule('chain', [1, 0, 1]));
    expect(tipAfterTick(instance)).toBeNear([1, 0, 1], 1e-4);
    instance.getTickLoop().addPreIk('veto', { tick: () => instance.getSkeleton().clearFrameIkTargets() });
    expect(tipAfterTick(instance)).toBeNear(REST_GOAL, 1e-4);
  });

  test("an external target is in the entity's world", () => {
    const instance = armOf();
    instance.getPoseLayer().setEntity({ position: [100, 0, 0], bodyYaw: Math.PI / 2, scale: 2 });
    reach(instance, [100, 2, -3]);
    expect(positionOf(instance, 'b2')).toBeNear([1.5, 1, 0], 1e-4);
  });

  test('an unknown chain gives false, and bad values throw and change nothing', () => {
    const instance = armOf();
    const pose = instance.getSkeleton();
    expect([pose.setIkTarget('no', X), pose.setFrameIkTarget('no', X), pose.setIkEnabled('no', false)]).toEqual([
      false,
      false,
      false,
    ]);
    expect(pose.setIkTarget('chain', [1, 0, 1])).toBe(true);
    for (const weight of [-0.1, 1.1, Number.NaN, '1'])
      expect(() => pose.setIkTarget('chain', X, weight)).toFailWith('INVALID_ARGUMENT', /weight/);
    for (const target of [[0, Number.NaN, 0], [1e300, 0, 0], [1, 2], null]) {
      expect(() => pose.setIkTarget('chain', target, 0.5)).toFailWith('INVALID_ARGUMENT', /target/);
    }
    expect(tipAfterTick(instance)).toBeNear([1, 0, 1], 1e-4);
  });

  test("DIRECTION follows the controller's rotation and not its position, until a target is set", () => {
    const instance = instanceOf(lineOf(X, X), (builder) =>
      builder.ikChain({ ...ARM, links: ['b1'], targetMode: 'DIRECTION' }),
    );
    instance.getSkeleton().setLocal('goal', { translation: [5, -7, 3], rotation: about(Vec3.Z, 90) });
    expect(tipAfterTick(instance)).toBeNear([1, 1, 0], 1e-9);
    reach(instance, [1, 0, 1]);
    expect(positionOf(instance, 'b2')).toBeNear([1, 0, 1], 1e-9);
  });

  test("replaceAuthoredRotation discards the links' whole animated transform, and gives it back when off", () => {
    const [plain, animated] = [armOf(), armOf({ replaceAuthoredRotation: true })];
    animated.getSkeleton().setLocal('b1', { translation: [3, 0, 0], rotation: about(Vec3.Y, 50), scale: [2, 2, 2] });
    const before = animated.getSkeleton().local.slice();
    for (const instance of [plain, animated]) instance.tick(FRAME);
    expect(animated.getSkeleton().world).toBeNear(plain.getSkeleton().world, 1e-12);
    animated.getSkeleton().setIkEnabled('chain', false);
    animated.tick(FRAME);
    expect(animated.getSkeleton().local).toBeNear(before, 0);
  });

  test('a chain from the builder serves in dynamics too', () => {
    const chain = IkChain.builder('b0', 'b1', 'b2')
      .name('arm')
      .target(IkTargets.model([1, 0, 1]))
      .build();
    const instance = instanceOf(lineOf(X, X), (builder) => builder.ikChain(chain));
    expect(tipAfterTick(instance)).toBeNear([1, 0, 1], 1e-9);
    expect(instance.getSkeleton().ikSolveResults().get('arm').satisfied).toBe(true);
  });
});

describe('state', () => {
  test('ticking twice without sampling does not pile one correction on another', () => {
    const instance = armOf({ iterations: 1, maxRotationStep: 0.1 });
    const first = tipAfterTick(instance);
    expect(first.y).toBeNear(Math.sin(0.1), 1e-12);
    for (let tick = 0; tick < 5; tick++) expect(tipAfterTick(instance)).toBeNear(first, 0);
  });

  test('what is written over a correction stays', () => {
    const instance = armOf();
    instance.tick(FRAME);
    const solved = localRotationOf(instance, 'b0');
    turn(instance, 'b0', solved);
    about(Vec3.Y, 30).writeTo(instance.getSkeleton().local, 13);
    instance.getSkeleton().setIkEnabled('chain', false);
    instance.tick(FRAME);
    expect(localRotationOf(instance, 'b0')).toBeNear(solved, 1e-15);
    expect(localRotationOf(instance, 'b1')).toBeNear(about(Vec3.Y, 30), 0);
  });

  test('a chain that is switched off leaves the animation, and is absent from the results', () => {
    const instance = armOf();
    const pose = instance.getSkeleton();
    instance.tick(FRAME);
    expect([...pose.ikSolveResults().keys()]).toEqual(['chain']);
    pose.setIkEnabled('chain', false);
    expect(tipAfterTick(instance)).toBeNear([2, 0, 0], 0);
    expect([pose.ikSolveResults().size, pose.isIkEnabled('chain')]).toEqual([0, false]);
    expect([pose.clearIkEnabled('chain'), pose.clearIkEnabled('chain')]).toEqual([true, false]);
    pose.setIkEnabled('chain', false);
    pose.resetIkEnabled();
    expect(tipAfterTick(instance)).toBeNear(REST_GOAL, 1e-4);
  });

  test("a pose's IK channel switches a chain for as long as it plays", () => {
    const instance = armOf();
    instance.getPosing().pose(new Pose.Builder().ikEnabled('chain', false).build());
    instance.evaluatePhysicsFrame(1, FRAME);
    expect(positionOf(instance, 'b2')).toBeNear([2, 0, 0], 0);
    instance.getPosing().stop();
    instance.evaluatePhysicsFrame(1, FRAME);
    expect(positionOf(instance, 'b2')).toBeNear(REST_GOAL, 1e-4);
  });

  test('instances share a definition but not targets, and follow a new one', () => {
    const first = armOf();
    const second = new ModelInstance(first.getModel());
    reach(second, [1, 0, 1]);
    expect(tipAfterTick(first)).toBeNear(REST_GOAL, 1e-4);
    const skeleton = first.getModel().getSkeleton();
    skeleton.setDynamics(SkeletonDynamics.builder(skeleton).clear().build());
    expect(tipAfterTick(second)).toBeNear([2, 0, 0], 0);
  });
});

describe('closures', () => {
  const diamond = (rightBase = [0, 0, 0]) =>
    skeletonOf(
      ['left', null],
      ['leftKnee', 'left', [-1, 1, 0]],
      ['leftTip', 'leftKnee', [1, 1, 0]],
      ['right', null, rightBase],
      ['rightKnee', 'right', [0.6, 1, 0]],
      ['rightTip', 'rightKnee', [-0.6, 1, 0]],
    );
  const side = (name) => ({ name, links: [name, `${name}Knee`], effector: `${name}Tip` });
  const sides = (builder) => builder.ikChain(side('left')).ikChain(side('right'));
  const closed = (builder) => sides(builder).closure(new DiamondConstraint('loop', 'left', 'right'));

  function pulled(left, right) {
    const instance = instanceOf(diamond(), closed);
    instance.getSkeleton().setIkTarget('left', left);
    instance.getSkeleton().setIkTarget('right', right);
    instance.tick(FRAME);
    return instance;
  }

  test('both tips meet midway between their targets', () => {
    const instance = pulled([-1, 1.5, 0], [1.4, 1.5, 1]);
    for (const tip of ['leftTip', 'rightTip']) expect(positionOf(instance, tip)).toBeNear([0.2, 1.5, 0.5], 1e-4);
    expect(instance.getSkeleton().ikSolveResults().get('loop').satisfied).toBe(true);
  });

  test('tips stay together when the target is beyond the shorter chain', () => {
    const instance = pulled([3, 9, 0], [3, 9, 0]);
    const gap = positionOf(instance, 'leftTip').distanceTo(positionOf(instance, 'rightTip'));
    const results = instance.getSkeleton().ikSolveResults();
    expect(gap).toBeLessThanOrEqual(1e-4);
    expect(results.get('loop').residual).toBeNear(gap, 1e-12);
    expect(results.get('left').satisfied).toBe(false);
  });

  test('switching a chain off pauses the closure', () => {
    const instance = pulled([-1, 1.5, 0], [1, 1.5, 0]);
    instance.getSkeleton().setIkEnabled('left', false);
    instance.tick(FRAME);
    expect([...instance.getSkeleton().ikSolveResults().keys()]).toEqual(['right']);
    expect(positionOf(instance, 'rightTip')).toBeNear([1, 1.5, 0], 1e-4);
  });

  test.each([
    [/coincide/, diamond(X), closed],
    [
      /no chain "other"/,
      diamond(),
      (builder) => sides(builder).closure(new DiamondConstraint('loop', 'left', 'other')),
    ],
    [
      /already in a closure/,
      diamond(),
      (builder) => closed(builder).closure(new DiamondConstraint('again', 'right', 'left')),
    ],
    [/POSITION/, diamond(), (builder) => closed(builder).ikChain({ ...side('left'), targetMode: 'DIRECTION' })],
    [/different effectors/, diamond(), (builder) => closed(builder).ikChain({ ...side('left'), name: 'right' })],
    [
      /share a link/,
      diamond(),
      (builder) => closed(builder).ikChain({ name: 'right', links: ['left'], effector: 'leftKnee' }),
    ],
  ])('one is refused with %p', (message, skeleton, define) => {
    expect(() => instanceOf(skeleton, define)).toFailWith('INVALID_ARGUMENT', message);
  });
});

describe('inheritance and fixed axes', () => {
  const trio = () =>
    skeletonOf(['a', null, X], ['b', null, [0, 2, 0], { rotation: about(Vec3.X, 90) }], ['c', null, [0, 0, 3]]);

  test('sources come first, across branches, and a weight may be negative', () => {
    const instance = instanceOf(trio(), (builder) =>
      builder
        .inheritance('a', { source: 'b', weight: -1, translation: true })
        .inheritance('b', { source: 'c', weight: 0.5, translation: true }),
    );
    instance.getSkeleton().setLocal('c', { translation: [4, 0, 3], rotation: about(Vec3.Z, 80) });
    for (let tick = 0; tick < 2; tick++) {
      instance.tick(FRAME);
      expect(localRotationOf(instance, 'b')).toBeNear(about(Vec3.X, 90).multiply(about(Vec3.Z, 40)), 1e-12);
      expect(localRotationOf(instance, 'a')).toBeNear(about(Vec3.Z, -40), 1e-12);
      expect(positionOf(instance, 'a')).toBeNear([-1, 0, 0], 1e-12);
    }
  });

  test('a fixed axis keeps only the twist, of inherited rotation too', () => {
    const instance = instanceOf(trio(), (builder) =>
      builder.fixedAxis('a', [0, 2, 0]).inheritance('a', { source: 'c' }),
    );
    turn(instance, 'c', about(Vec3.X, 50).multiply(about(Vec3.Y, 30)));
    instance.tick(FRAME);
    expect(localRotationOf(instance, 'a')).toBeNear(about(Vec3.Y, 30), 1e-12);
  });

  test("a bone inherits its source's IK correction", () => {
    const instance = instanceOf(lineOf(X), (builder) =>
      builder
        .ikChain({ name: 'chain', links: ['b0'], effector: 'b1' })
        .inheritance('goal', { source: 'b0', weight: 0.5 }),
    );
    reach(instance, [0, 1, 0]);
    expect(localRotationOf(instance, 'goal')).toBeNear(about(Vec3.Z, 45), 1e-12);
  });
});

test.each([
  [
    /inherits from itself/,
    (builder) => builder.inheritance('b0', { source: 'b1' }).inheritance('b1', { source: 'b0' }),
  ],
  [/rotation/, (builder) => builder.inheritance('b0', { source: 'b1', rotation: false })],
  [/axis/, (builder) => builder.fixedAxis('b0', [1e-5, 0, 0])],
  [/this skeleton/, (builder) => builder.fixedAxis(lineOf(X).bone('b0'), X)],
  [/this skeleton/, (builder) => builder.ikChain({ ...ARM, controller: 'missing' })],
  [/"b0" is not below "b1"/, (builder) => builder.ikChain({ ...ARM, links: ['b1', 'b0'] })],
  [/"goal" is not below "b1"/, (builder) => builder.ikChain({ ...ARM, effector: 'goal' })],
  [/distinct/, (builder) => builder.ikChain({ ...ARM, links: ['b0', 'b0'] })],
  [/iterations/, (builder) => builder.ikChain({ ...ARM, iterations: 257 })],
  [/method/, (builder) => builder.ikChain({ ...ARM, method: 'jacobian' })],
  [/iteration'/, (builder) => builder.ikChain({ ...ARM, iteration: 3 })],
  [/rotor'/, (builder) => builder.ikChain({ ...ARM, links: [{ bone: 'b0', rotor: new Rotor(1) }] })],
  [/angle/, () => new Rotor(4)],
  [/perpendicular/, () => new Hinge(X, [1, 1, 0], 0, 1)],
  [/max/, () => new Hinge(X, [0, 1, 0], 1, 0)],
  [/max/, () => new RotationLimit(X, [0, 0, 0])],
])('a definition is refused with %p', (message, define) => {
  expect(() => instanceOf(lineOf(X, X), define)).toFailWith('INVALID_ARGUMENT', message);
});
