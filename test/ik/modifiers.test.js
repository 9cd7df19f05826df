const {
  BlockbenchConstraints,
  BoneChain,
  BoneConstraints,
  IkChain,
  IkTargets,
  LookAt,
  ModelInstance,
  ModelSpace,
  PoseModifiers,
  Quat,
  Vec3,
  pixels,
} = require('tumblebone');
const {
  about,
  instanceOf,
  lineOf,
  localRotationOf,
  positionOf,
  seeded,
  skeletonOf,
  turn,
} = require('../support/figures/ik');
const { DEGREE, FRAME } = require('../support/numbers');

const UP = [0, 1, 0];
const IDENTITY = [0, 0, 0, 1];

function spineWith(modifier) {
  const instance = instanceOf(lineOf(UP, UP));
  const layer = instance.getPoseLayer();
  return { instance, layer, entry: layer.add('it', modifier) };
}

function rotationAfterTick(instance, bone, seconds = FRAME) {
  instance.tick(seconds);
  return localRotationOf(instance, bone);
}

const bendAll = (pose) => {
  for (const bone of ['b0', 'b1', 'b2']) pose.setRotation(bone, about(Vec3.Z, 80));
};

describe('the pose layer', () => {
  test('runs by priority, and then in the order of adding', () => {
    const instance = instanceOf(lineOf(UP));
    const order = [];
    for (const [id, priority] of [
      ['a', 5],
      ['b', 0],
      ['c', 5],
      ['d', -1],
    ])
      instance
        .getPoseLayer()
        .add(id, () => order.push(id))
        .priority(priority);
    instance.tick(FRAME);
    expect(order).toEqual(['d', 'b', 'a', 'c']);
    expect([instance.getPoseLayer().remove('a'), instance.getPoseLayer().remove('a')]).toEqual([true, false]);
    expect(instance.getPoseLayer().ids()).toEqual(['d', 'b', 'c']);
  });

  test('a weight scales writes, is clamped, and at 0 skips the modifier', () => {
    const modifier = jest.fn(bendAll);
    const { instance, layer, entry } = spineWith((pose) => modifier(pose));
    entry.defaultWeight(0.25);
    for (let tick = 0; tick < 3; tick++) expect(rotationAfterTick(instance, 'b0')).toBeNear(about(Vec3.Z, 20), 1e-12);
    layer.setWeight('it', -3);
    expect(rotationAfterTick(instance, 'b0')).toBeNear(IDENTITY, 0);
    expect([layer.getWeight('it'), modifier.mock.calls.length]).toEqual([0, 3]);
  });

  test('a mask takes in descendants, and confines only writes', () => {
    const { instance, entry } = spineWith(bendAll);
    entry.mask('b1');
    expect(rotationAfterTick(instance, 'b0')).toBeNear(IDENTITY, 0);
    for (const bone of ['b1', 'b2']) expect(localRotationOf(instance, bone)).toBeNear(about(Vec3.Z, 80), 1e-12);
  });

  test('a fade is even and ends on time, even if it is asked for in every frame', () => {
    const { instance, layer } = spineWith(bendAll);
    const weights = [1, 2, 3, 4, 5].map(() => {
      layer.fadeWeight('it', 0, 0.4);
      instance.tick(0.1);
      return layer.getWeight('it');
    });
    expect(weights).toBeNear([0.75, 0.5, 0.25, 0, 0], 1e-12);
  });

  test('state belongs to one instance, until it is reset', () => {
    const counts = [];
    const count = (pose) => counts.push(++pose.state(() => ({ ticks: 0 })).ticks);
    const { instance, layer } = spineWith(count);
    const other = new ModelInstance(instance.getModel());
    other.getPoseLayer().add('it', count);
    for (const each of [instance, instance, other]) each.tick(FRAME);
    layer.resetState('it');
    instance.tick(FRAME);
    expect(counts).toEqual([1, 2, 1, 1]);
  });

  test('a modifier sees what earlier ones did', () => {
    const { instance, layer } = spineWith((pose) => {
      pose.position('b2');
      pose.setTranslation('b0', [5, 0, 0]);
    });
    let seen;
    layer.add('watch', (pose) => {
      seen = pose.position('b2');
    });
    instance.tick(FRAME);
    expect(seen).toBeNear([5, 2, 0], 0);
  });

  test('what a modifier wrote before it threw is undone', () => {
    const { instance, layer } = spineWith((pose) => {
      bendAll(pose);
      pose.setAngles('b0', [0, Number.NaN, 0]);
    });
    expect(() => instance.tick(FRAME)).toFailWith('INVALID_ARGUMENT', /angles/);
    layer.remove('it');
    expect(rotationAfterTick(instance, 'b0')).toBeNear(IDENTITY, 0);
  });

  test.each([
    [/id/, (layer) => layer.add('it', bendAll)],
    [/id/, (layer) => layer.setWeight('other', 1)],
    [/modifier/, (layer) => layer.add('new', IkChain.builder('b0'))],
    [/weight/, (layer) => layer.setWeight('it', Number.NaN)],
    [/seconds/, (layer) => layer.fadeWeight('it', 0, -1)],
    [/entity.position/, (layer) => layer.setEntity({ position: [0, Infinity, 0] })],
    [/entity.bodyYaw/, (layer) => layer.setEntity({ bodyYaw: '1' })],
    [/entity.scale/, (layer) => layer.setEntity({ scale: 0 })],
    [/ground/, (layer) => layer.setGround({})],
    [/BlockbenchConstraints/, () => BoneConstraints.hingeX('b0', 0, 150)],
    [
      /constraint.bone/,
      () =>
        IkChain.builder('b0', 'b1')
          .constraint(BoneConstraints.hingeX('bl', 0, 1))
          .build(),
    ],
  ])('misuse is refused with %p', (message, misuse) => {
    const { layer } = spineWith(bendAll);
    expect(() => misuse(layer)).toFailWith('INVALID_ARGUMENT', message);
    expect([layer.ids(), layer.getWeight('it'), layer.getEntity()]).toEqual([['it'], 1, {}]);
  });
});

describe('bone chains and targets', () => {
  test('a chain changes nothing until it is applied', () => {
    const { instance } = spineWith((pose) => {
      const chain = pose.state(() => BoneChain.resolve(pose, 'b0', 'b2'));
      chain.reset();
      chain.aim(0, chain.pointOnBone(1, UP), [4, 0, 0]);
      expect(chain.joint(1)).toBeNear([2, 0, 0], 1e-12);
      expect(pose.position('b2')).toBeNear([0, 2, 0], 0);
      chain.apply();
      expect([BoneChain.resolve(pose, 'b1', 'b0'), BoneChain.resolve(pose, 'b0', 'missing')]).toEqual([null, null]);
    });
    instance.tick(FRAME);
    expect(positionOf(instance, 'b2')).toBeNear([2, 0, 0], 1e-12);
  });

  const entity = {
    position: [10, 5, 0],
    bodyYaw: Math.PI / 2,
    scale: 2,
    friend: { position: [12, 5, 0], eyeHeight: 2 },
  };
  test.each([
    ['model', IkTargets.model([1, 1, 0]), [1, 1, 0]],
    ['world', IkTargets.world([10, 7, -2]), [1, 1, 0]],
    ['world, scaled', IkTargets.world(() => [10, 9, -1], ModelSpace.scaled(0.5, 2)), [1, 1, 0]],
    ['entityEyes', IkTargets.entityEyes(({ friend }) => friend), [0, 1, 1]],
    ['bone', IkTargets.bone('goal', [0.5, 1, 0.5]), [0.5, 1, 0.5]],
    ['custom', (_pose, { x, y, z }, out) => Boolean(out.set(x, y - 0.25, z)), [0, 1.75, 0]],
    ['no entity', IkTargets.entityEyes(() => null), [0, 2, 0]],
    ['no bone', IkTargets.bone('missing'), [0, 2, 0]],
  ])('a target: %s', (_, target, expected) => {
    const { instance, layer } = spineWith(IkChain.builder('b0', 'b1', 'b2').target(target).build());
    layer.setEntity(entity);
    instance.tick(FRAME);
    expect(positionOf(instance, 'b2')).toBeNear(expected, 1e-9);
  });

  test('a chain whose bones are missing or out of order is skipped', () => {
    for (const bones of [
      ['b1', 'b0'],
      ['b0', 'missing'],
    ]) {
      const { instance } = spineWith(
        IkChain.builder(...bones)
          .effector(UP)
          .target(IkTargets.model([1, 0, 0]))
          .build(),
      );
      instance.tick(FRAME);
      expect(positionOf(instance, 'b2')).toBeNear([0, 2, 0], 0);
    }
  });

  test('a target that gives NaN is reported', () => {
    const { instance } = spineWith(
      IkChain.builder('b0', 'b1')
        .target((_pose, _tip, out) => Boolean(out.set(Number.NaN, 0, 0)))
        .build(),
    );
    expect(() => instance.tick(FRAME)).toFailWith('INVALID_ARGUMENT', /target's point/);
  });

  test('model space goes both ways', () => {
    const space = ModelSpace.scaled(3, 0.5);
    expect(space.modelToWorld(entity, [1, 1, 0])).toBeNear([10, 6, -6], 1e-12);
    const tilted = { ...entity, rotation: about(Vec3.X, 40) };
    expect(space.worldToModel(tilted, space.modelToWorld(tilted, [1, 2, 3]))).toBeNear([1, 2, 3], 1e-12);
    expect(pixels(16, -8, 4)).toBeNear([-1, -0.5, 0.25], 0);
  });
});

describe('looking', () => {
  const gazeOf = (instance, forward = new Vec3(0, 0, -1)) => instance.getSkeleton().worldRotation('b2').rotate(forward);
  const stare = (point) => LookAt.builder('b0', 'b1', 'b2').target(IkTargets.model(point));

  test('look-at shares a turn equally', () => {
    const { instance } = spineWith(stare([-9, 2, 0]).build());
    instance.tick(FRAME);
    for (const bone of ['b0', 'b1', 'b2']) expect(localRotationOf(instance, bone)).toBeNear(about(Vec3.Y, 30), 1e-12);
  });

  test('look-at faces any point, with any front', () => {
    const random = seeded(6);
    for (let trial = 0; trial < 50; trial++) {
      const [point, forward] = [random.direction().scale(6), random.direction()];
      const { instance } = spineWith(stare(point).forward(forward).build());
      instance.tick(FRAME);
      expect(gazeOf(instance, forward)).toBeNear(point.sub(positionOf(instance, 'b2')).normalize(), 1e-9);
    }
  });

  test('look-at stops at its constraints', () => {
    const limits = ['b0', 'b1', 'b2'].map((bone) => BlockbenchConstraints.limit(bone, -20, 20, -20, 20, 0, 0));
    const { instance } = spineWith(
      stare([-9, 2, 0])
        .constraint(...limits)
        .build(),
    );
    instance.tick(FRAME);
    expect(gazeOf(instance)).toBeNear(about(Vec3.Y, 60).rotate(new Vec3(0, 0, -1)), 1e-9);
  });

  test.each([1, -1])(
    'head look turns the head by its yaw and pitch, without roll, on any rig that faces %d',
    (facing) => {
      const random = seeded(7);
      const bones = ['b0', 'b1', 'b2'].map((name, i) => [
        name,
        i === 0 ? null : `b${i - 1}`,
        UP,
        { rotation: random.rotation() },
      ]);
      const instance = instanceOf(skeletonOf(...bones), null, { format: 'test', facing });
      const rest = instance.getSkeleton().worldRotation('b2');
      instance.getPoseLayer().add('look', PoseModifiers.headLook('b0', 'b1', 'b2'));
      instance.getPoseLayer().setEntity({ bodyYaw: 170 * DEGREE, headYaw: -130 * DEGREE, headPitch: 30 * DEGREE });
      instance.tick(FRAME);
      const expected = about(Vec3.Y, 60)
        .multiply(about(Vec3.X, -30 * facing))
        .multiply(rest);
      expect(Math.abs(instance.getSkeleton().worldRotation('b2').dot(expected))).toBeNear(1, 1e-12);
    },
  );

  test('head look has limits, and can be inverted', () => {
    const look = PoseModifiers.headLook('b2');
    for (const [modifier, yaw, pitch] of [
      [look, 85, 40],
      [look.limits(0.1, 0.2).invertYaw().invertPitch(), -0.1 / DEGREE, -0.2 / DEGREE],
    ]) {
      const { instance, layer } = spineWith(modifier);
      layer.setEntity({ headYaw: 2, headPitch: 40 * DEGREE });
      expect(rotationAfterTick(instance, 'b2')).toBeNear(about(Vec3.Y, yaw).multiply(about(Vec3.X, pitch)), 1e-12);
    }
  });
});

describe('the other stock modifiers', () => {
  const euler = (x, y, z) => about(Vec3.Z, z).multiply(about(Vec3.Y, y)).multiply(about(Vec3.X, x));
  const angleBetween = (a, b) => a.invert().multiply(b).toRotationVector().length();

  test('sway is a sine wave', () => {
    const { instance } = spineWith(PoseModifiers.sway('b0', [0.4, 0, 0], 2, 0.25));
    for (let tick = 1; tick < 8; tick++) {
      expect(rotationAfterTick(instance, 'b0', 0.3)).toBeNear(
        Quat.fromAxisAngle(Vec3.X, 0.4 * Math.cos(0.3 * tick * Math.PI)),
        1e-12,
      );
    }
  });

  test("followRotation adds a share of the source's angles", () => {
    const { instance } = spineWith(PoseModifiers.followRotation('b0', 'b2', -0.5));
    turn(instance, 'b0', euler(20, 120, -10));
    turn(instance, 'b2', euler(5, 0, 0));
    expect(rotationAfterTick(instance, 'b2')).toBeNear(euler(-5, -60, 5), 1e-12);
  });

  test('a spring snaps at first, follows its rule, settles, and snaps after a gap', () => {
    const { instance } = spineWith(PoseModifiers.spring('b0'));
    turn(instance, 'b0', about(Vec3.X, 10));
    expect(rotationAfterTick(instance, 'b0')).toBeNear(about(Vec3.X, 10), 1e-12);
    turn(instance, 'b0', about(Vec3.X, 50));
    const dt = 20 * FRAME;
    for (let tick = 0, angle = 10, speed = 0; tick < 200; tick++) {
      speed = (speed + 0.35 * (50 - angle) * dt) * (1 - 0.45 * dt);
      angle += speed * dt;
      expect(rotationAfterTick(instance, 'b0')).toBeNear(about(Vec3.X, angle), 1e-9);
    }
    expect(localRotationOf(instance, 'b0')).toBeNear(about(Vec3.X, 50), 1e-6);
    turn(instance, 'b0', about(Vec3.X, -70));
    expect(rotationAfterTick(instance, 'b0', 0.6)).toBeNear(about(Vec3.X, -70), 1e-12);
  });

  test.each([
    [BlockbenchConstraints.limit('b0', -30, 10, -45, 20, -10, 15), [0, 0, 0], [60, 60, 60], [30, 45, 15]],
    [BlockbenchConstraints.limit('b0', -30, 10, -45, 20, -10, 15), [10, 20, 170], [-50, 25, -150], [0, 25, 185]],
    [BlockbenchConstraints.hingeX('b0', 0, 150), [0, 0, 0], [-90, 0, 0], [-90, 0, 0]],
    [BlockbenchConstraints.hingeX('b0', 0, 150), [0, 0, 0], [30, 0, 0], [0, 0, 0]],
    [BlockbenchConstraints.hingeX('b0', 0, 150), [0, 90, 0], [-170, 90, 0], [-150, 90, 0]],
    [BlockbenchConstraints.hingeY('b0', -150, 0), [10, 0, 30], [10, 130, 30], [10, 130, 30]],
    [BlockbenchConstraints.hingeZ('b0', 0, 40), [10, 20, 0], [10, 20, 70], [10, 20, 40]],
    [
      { bone: 'b0', constrain: (angles, rest) => angles.set(angles.x, rest.y, angles.z) },
      [0, 15, 0],
      [20, 50, 30],
      [20, 15, 30],
    ],
  ])('constraint %# clamps angles from the default pose', (constraint, rest, animated, expected) => {
    const instance = instanceOf(skeletonOf(['b0', null, UP, { rotation: euler(...rest) }]));
    instance.getPoseLayer().add('limits', BoneConstraints.modifier(constraint));
    turn(instance, 'b0', euler(...animated));
    expect(angleBetween(rotationAfterTick(instance, 'b0'), euler(...expected))).toBeLessThan(1e-7);
  });
});
