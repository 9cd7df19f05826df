const {
  BoneConstraints,
  Hinge,
  IkChain,
  IkSolvers,
  IkTargets,
  Quat,
  RotationLimit,
  Rotor,
  SkeletonPose,
  Vec3,
} = require('tumblebone');
const {
  about,
  instanceOf,
  lineOf,
  localRotationOf,
  positionOf,
  reach,
  seeded,
  segmentOf,
  skeletonOf,
  turn,
} = require('../support/figures/ik');
const { DEGREE, FRAME } = require('../support/numbers');

const METHODS = ['fabrik', 'ccd', 'two-bone'];
const X = [1, 0, 0];
const DOWN = [0, -1, 0];

const chainOf = (skeleton, options) =>
  instanceOf(skeleton, (builder) => builder.ikChain({ name: 'chain', ...options }));
const limbOf = (options, offset = X) =>
  chainOf(lineOf(offset, offset), { links: ['b0', 'b1'], effector: 'b2', ...options });

/** `count` links with random lengths and default rotations, under a root that is turned and moved. */
function randomSkeleton(random, count, scaleOf = () => [1, 1, 1]) {
  const bones = Array.from({ length: count + 1 }, (_, i) => [
    `b${i}`,
    i === 0 ? 'root' : `b${i - 1}`,
    random.direction().scale(random.between(0.2, 1)),
    { rotation: random.rotation(), scale: scaleOf(i) },
  ]);
  return skeletonOf(['root', null, random.direction(), { rotation: random.rotation(), scale: scaleOf(-1) }], ...bones);
}

const namesOf = (count) => Array.from({ length: count }, (_, i) => `b${i}`);
const restRotationOf = (skeleton, name) => Quat.fromArray(skeleton.restPose, 10 * skeleton.bone(name).index + 3);
const restOffsetOf = (skeleton, name) => Vec3.fromArray(skeleton.restPose, 10 * skeleton.bone(name).index);

/** Where the tip is when each link gets a correction, which makes that point reachable by construction. */
function tipAfter(skeleton, corrections) {
  const pose = new SkeletonPose(skeleton);
  for (const [i, correction] of corrections.entries()) {
    restRotationOf(skeleton, `b${i}`)
      .multiply(correction)
      .writeTo(pose.local, 10 * skeleton.bone(`b${i}`).index + 3);
  }
  pose.updateWorld();
  return pose.worldPosition(`b${corrections.length}`);
}

describe('free chains', () => {
  test.each([
    ['fabrik', 8, {}],
    ['two-bone', 2, { tolerance: 1.1e-4 }],
    ['ccd', 8, { iterations: 256, tolerance: 0.01 }],
  ])('%s meets reachable targets and keeps lengths', (method, longest, settings) => {
    const random = seeded(1);
    for (let trial = 0; trial < 120; trial++) {
      const count = 2 + (trial % (longest - 1));
      const skeleton = randomSkeleton(random, count);
      const links = namesOf(count);
      const instance = chainOf(skeleton, { links, effector: `b${count}`, method, ...settings });
      const target = tipAfter(
        skeleton,
        links.map(() => random.rotation()),
      );
      const { residual, satisfied } = reach(instance, target);
      expect(satisfied).toBe(true);
      expect(positionOf(instance, `b${count}`).distanceTo(target)).toBeNear(residual, 1e-12);
      for (let i = 1; i <= count; i++) {
        expect(segmentOf(instance, `b${i - 1}`, `b${i}`).length()).toBeNear(
          restOffsetOf(skeleton, `b${i}`).length(),
          1e-12,
        );
      }
    }
  });

  test.each(['fabrik', 'two-bone'])('%s meets targets under uneven and mirrored scales', (method) => {
    const random = seeded(2);
    const factor = () => random.between(0.7, 1.4) * (random.between(0, 1) < 0.3 ? -1 : 1);
    for (let trial = 0; trial < 200; trial++) {
      const skeleton = randomSkeleton(random, 2, (i) => (i === 0 ? [-1.2, 1.2, 1.2] : [factor(), factor(), factor()]));
      const instance = chainOf(skeleton, { links: namesOf(2), effector: 'b2', method });
      const target = tipAfter(skeleton, [random.rotation(), random.rotation()]);
      reach(instance, target);
      expect(positionOf(instance, 'b2').distanceTo(target)).toBeLessThan(3e-4);
    }
  });

  test.each([0.01, 1, 100])('an armature of scale %d gives the same pose', (scale) => {
    const offset = [1 / scale, 0, 0];
    const skeleton = skeletonOf(
      ['root', null, [0, 0, 0], { scale: [scale, scale, scale] }],
      ['b0', 'root'],
      ['b1', 'b0', offset],
      ['b2', 'b1', offset],
    );
    const instance = chainOf(skeleton, { links: namesOf(2), effector: 'b2' });
    const plain = limbOf({});
    for (const each of [instance, plain]) reach(each, [1, 0.8, 0.3]);
    expect(positionOf(instance, 'b1')).toBeNear(positionOf(plain, 'b1'), 1e-9);
  });

  test.each([0.9, 0.99, 0.999, 0.9999])('FABRIK meets a target at %d of a full stretch', (share) => {
    expect(reach(limbOf({}), [0, 2 * share, 0]).satisfied).toBe(true);
  });

  test('bones between links are carried, not turned', () => {
    const instance = chainOf(lineOf(X, X, X, X), { links: ['b0', 'b2'], effector: 'b4' });
    expect(reach(instance, [1, 2, 1]).satisfied).toBe(true);
    for (const bone of ['b1', 'b3']) expect(localRotationOf(instance, bone)).toBeNear([0, 0, 0, 1], 0);
  });

  test('a chain within tolerance is untouched', () => {
    const instance = limbOf({ tolerance: 0.1 });
    expect(reach(instance, [2, 0.05, 0]).satisfied).toBe(true);
    expect(positionOf(instance, 'b2')).toBeNear([2, 0, 0], 0);
  });

  test.each(['fabrik', 'ccd'])('%s turns a link by at most its step in an iteration', (method) => {
    const instance = limbOf({ method, iterations: 3, maxRotationStep: 0.1 });
    reach(instance, [-1, 1, 0]);
    expect(localRotationOf(instance, 'b0').toRotationVector().length()).toBeNear(0.3, 1e-9);
  });
});

describe.each(METHODS)('%s on bad input', (method) => {
  test('a target out of reach straightens the limb toward it', () => {
    const instance = limbOf({ method, iterations: 200 });
    turn(instance, 'b1', about(Vec3.Z, 70));
    const { residual, satisfied } = reach(instance, [0, 0, 5]);
    expect(satisfied).toBe(false);
    expect(residual).toBeNear(3, 1e-3);
    expect(positionOf(instance, 'b2')).toBeNear([0, 0, 2], 0.01);
  });

  test.each([[[1.2, 0, 0]], [[-1.2, 0, 0]]])('a straight limb bends to %j, which is in line with it', (target) => {
    expect(reach(limbOf({ method, iterations: 64 }), target).satisfied).toBe(true);
  });

  test('zero lengths, zero and mirrored scales and odd targets leave every number finite', () => {
    const random = seeded(3);
    const pick = (...choices) => choices[Math.floor(random.between(0, choices.length))];
    const scale = () => ({
      scale: pick([1, 1, 1], [1, 1, 1], [0, 0, 0], [1, 0, 1], [-1, 1, 1], [3, -0.01, 1], [1e-9, 1e-9, 1e-9]),
    });
    const offset = () => pick([0, 0, 0], X, X, [-1, 0, 0], [1e-12, 0, 0]);
    const limit = () =>
      pick(null, new Rotor(0), new Rotor(1), new Hinge([0, 0, 1], X, -1, 1), new Hinge(X, [0, 1, 0], 0, 2));
    for (let trial = 0; trial < 200; trial++) {
      const bones = namesOf(4).map((name, i) => [name, i === 0 ? 'root' : `b${i - 1}`, offset(), scale()]);
      const links = namesOf(3).map((bone) => ({ bone, directionLimit: limit() }));
      const instance = chainOf(skeletonOf(['root', null, X, scale()], ...bones), { links, effector: 'b3', method });
      const { residual } = reach(
        instance,
        pick([0, 0, 0], X, [2, 0, 0], [-1e15, 0, 0], [1e15, 1e15, 1e15], [1, 1e-200, 0]),
      );
      const { local, world } = instance.getSkeleton();
      expect([residual, ...local, ...world].every(Number.isFinite)).toBe(true);
      for (const { bone } of links)
        expect(localRotationOf(instance, bone).dot(localRotationOf(instance, bone))).toBeNear(1, 1e-9);
    }
  });
});

describe('limits', () => {
  test.each(METHODS)('with %s, a 30° rotor aimed at +Y stops at (√3/2, 0.5), unsatisfied', (method) => {
    const instance = chainOf(lineOf(X), {
      links: [{ bone: 'b0', directionLimit: new Rotor(30 * DEGREE) }],
      effector: 'b1',
      method,
    });
    const { residual, satisfied } = reach(instance, [0, 1, 0]);
    expect(positionOf(instance, 'b1')).toBeNear([Math.sqrt(3) / 2, 0.5, 0], 1e-9);
    expect(residual).toBeNear(1, 1e-9);
    expect(satisfied).toBe(false);
  });

  test('a hinge stays in its plane and its range, also on a mirrored bone', () => {
    for (const sign of [1, -1]) {
      const skeleton = skeletonOf(['b0', null, [0, 0, 0], { scale: [sign, 1, 1] }], ['b1', 'b0', X]);
      const links = [{ bone: 'b0', directionLimit: new Hinge([0, 0, 1], X, 0, 60 * DEGREE) }];
      const instance = chainOf(skeleton, { links, effector: 'b1' });
      reach(instance, [sign, 1, 5]);
      expect(positionOf(instance, 'b1')).toBeNear([sign * Math.SQRT1_2, Math.SQRT1_2, 0], 1e-6);
      reach(instance, [0, 1, 0]);
      expect(positionOf(instance, 'b1')).toBeNear([sign * 0.5, Math.sqrt(3) / 2, 0], 1e-9);
      reach(instance, [sign, -1, 0]);
      expect(positionOf(instance, 'b1')).toBeNear([sign, 0, 0], 1e-9);
    }
  });

  test('an Euler limit is on the correction, not on the animation', () => {
    const links = [{ bone: 'b0', rotationLimit: new RotationLimit([0, 0, -0.2], [0, 0, 0.2]) }];
    const instance = chainOf(lineOf(X), { links, effector: 'b1' });
    turn(instance, 'b0', about(Vec3.Z, 90));
    reach(instance, [-1, 0, 0]);
    expect(positionOf(instance, 'b1')).toBeNear([-Math.sin(0.2), Math.cos(0.2), 0], 1e-9);
  });

  const eulerXyz = (x, y, z) =>
    Quat.fromAxisAngle(Vec3.X, x).multiply(Quat.fromAxisAngle(Vec3.Y, y)).multiply(Quat.fromAxisAngle(Vec3.Z, z));
  const correctionOf = (instance, i) =>
    restRotationOf(instance.getSkeleton().skeleton, `b${i}`)
      .invert()
      .multiply(localRotationOf(instance, `b${i}`));

  /** Each gives a link's limit, a correction that it allows, and how far an instance is outside it. */
  const KINDS = {
    rotor(random, skeleton, i) {
      const angle = random.between(0.3, 1.5);
      const [rest, segment] = [restRotationOf(skeleton, `b${i}`), restOffsetOf(skeleton, `b${i + 1}`).normalize()];
      const centre = i === 0 ? segment : rest.unrotate(restOffsetOf(skeleton, `b${i}`).normalize());
      const first = new SkeletonPose(skeleton);
      const axisOf = (instance) =>
        i === 0 ? first.worldPosition('b1').sub(first.worldPosition('b0')) : segmentOf(instance, `b${i - 1}`, `b${i}`);
      return {
        limit: { directionLimit: new Rotor(angle) },
        allowed: Quat.between(segment, random.rotation(angle).rotate(centre)),
        excess: (instance) => segmentOf(instance, `b${i}`, `b${i + 1}`).angleTo(axisOf(instance)) - angle,
      };
    },
    hinge(random, skeleton, i) {
      const segment = restOffsetOf(skeleton, `b${i + 1}`).normalize();
      const axis = segment.cross(random.direction()).normalize();
      const [min, max] = [random.between(-1, 0), random.between(0.3, 2.5)];
      return {
        limit: { directionLimit: new Hinge(axis, segment, min, max) },
        allowed: Quat.fromAxisAngle(axis, random.between(min, max)),
        excess(instance) {
          const turned = correctionOf(instance, i).toRotationVector();
          return Math.max(turned.reject(axis).length(), min - turned.dot(axis), turned.dot(axis) - max);
        },
      };
    },
    euler(random, _skeleton, i) {
      const [min, max] = [-1, 1].map((sign) => [0, 1, 2].map(() => sign * random.between(0.1, 1)));
      return {
        limit: { rotationLimit: new RotationLimit(min, max) },
        allowed: eulerXyz(...min.map((low, axis) => random.between(low, max[axis]))),
        excess(instance) {
          const [x, y, z] = [Vec3.X, Vec3.Y, Vec3.Z].map((axis) => correctionOf(instance, i).rotate(axis));
          const angles = [Math.atan2(-z.y, z.z), Math.asin(z.x), Math.atan2(-y.x, x.x)];
          return Math.max(...angles.flatMap((angle, axis) => [min[axis] - angle, angle - max[axis]]));
        },
      };
    },
  };

  function limitedChain(random, count, kinds, method) {
    const skeleton = randomSkeleton(random, count);
    const parts = namesOf(count).map((_, i) =>
      KINDS[kinds[Math.floor(random.between(0, kinds.length))]](random, skeleton, i),
    );
    const links = parts.map(({ limit }, i) => ({ bone: `b${i}`, ...limit }));
    const instance = chainOf(skeleton, { links, effector: `b${count}`, method });
    return {
      instance,
      parts,
      reachable: tipAfter(
        skeleton,
        parts.map(({ allowed }) => allowed),
      ),
    };
  }

  test.each(METHODS)('%s keeps random limits, wherever the target is', (method) => {
    const random = seeded(4);
    for (let trial = 0; trial < 120; trial++) {
      const { instance, parts } = limitedChain(random, 1 + (trial % 6), Object.keys(KINDS), method);
      reach(instance, random.direction().scale(random.between(0, 4)));
      for (const { excess } of parts) expect(excess(instance)).toBeLessThan(1e-7);
    }
  });

  // Limits make dead ends, which a local method cannot always leave.
  test.each([[['rotor']], [['hinge']], [['euler']], [Object.keys(KINDS)]])(
    'FABRIK meets 98 in 100 targets that %j limits allow',
    (kinds) => {
      const random = seeded(5);
      let met = 0;
      for (let trial = 0; trial < 150; trial++) {
        const { instance, reachable } = limitedChain(random, 1 + (trial % 6), kinds, 'fabrik');
        if (reach(instance, reachable).satisfied) met++;
      }
      expect(met).toBeGreaterThanOrEqual(147);
    },
  );

  test.each(METHODS)('with %s, a straight knee bends the way that its constraint allows', (method) => {
    for (const sign of [1, -1]) {
      const constraints = [BoneConstraints.hingeX('b1', Math.min(0, sign * 2.6), Math.max(0, sign * 2.6))];
      for (const z of [-0.5, 0, 0.5]) {
        const instance = limbOf({ method, constraints, iterations: 64 }, DOWN);
        expect(reach(instance, [0, -1.3, z]).satisfied).toBe(true);
        const bend = 2 * Math.acos(Math.hypot(1.3, z) / 2);
        expect(localRotationOf(instance, 'b1').toRotationVector()).toBeNear([sign * bend, 0, 0], 1e-3);
      }
    }
  });
});

describe('the two-bone solver', () => {
  function legOf(chain, data) {
    const instance = instanceOf(lineOf(DOWN, DOWN), null, data);
    instance.getPoseLayer().add('chain', chain.build());
    return instance;
  }
  const leg = () => IkChain.builder('b0', 'b1', 'b2');

  test('keeps the plane that the animation bent the knee in', () => {
    const instance = legOf(leg());
    turn(instance, 'b0', about(Vec3.Z, 10));
    turn(instance, 'b1', about(Vec3.Z, -20));
    reach(instance, [0, -1.2, 0]);
    expect(positionOf(instance, 'b1')).toBeNear([0.8, -0.6, 0], 1e-9);
  });

  test.each([1, -1])('bends a straight limb about X, toward the front of a model that faces %d', (facing) => {
    const instance = legOf(leg(), { format: 'test', facing });
    reach(instance, [0, -1.2, 0]);
    expect(positionOf(instance, 'b1')).toBeNear([0, -0.6, 0.8 * facing], 1e-9);
  });

  test.each([
    ['front', undefined, 1],
    ['back', [0, 0, -1], -1],
  ])('can bend a nearly straight limb to the %s, whichever way its pivots are off', (_, direction, side) => {
    const data = { format: 'test', facing: 1 };
    for (let degrees = 0; degrees < 360; degrees += 45) {
      const off = about(Vec3.Y, degrees).rotate(new Vec3(0.06, -1, 0));
      const instance = instanceOf(lineOf(DOWN, off), null, data);
      instance.getPoseLayer().add('chain', leg().solver(IkSolvers.twoBone().bendToward(direction)).build());
      expect(reach(instance, [0, -2.0015, 0]).satisfied).toBe(true);
      expect(reach(instance, [0, -1.2, 0]).satisfied).toBe(true);
      expect(positionOf(instance, 'b1')).toBeNear([0, -0.6, 0.8 * side], 0.1);
      turn(instance, 'b0', about(Vec3.Y, 90));
      reach(instance, [0, -1.2, 0]);
      expect(positionOf(instance, 'b1')).toBeNear([0.8 * side, -0.6, 0], 0.1);
    }
  });

  test("gives up that direction by degrees, as the animation's bend grows", () => {
    const instance = legOf(leg().solver(IkSolvers.twoBone().bendToward([0, 0, 1])));
    const knees = Array.from({ length: 301 }, (_, tenths) => {
      turn(instance, 'b1', about(Vec3.Z, -tenths / 10));
      reach(instance, [0, -1.2, 0]);
      return positionOf(instance, 'b1');
    });
    expect(knees.at(-1)).toBeNear([0.8, -0.6, 0], 1e-9);
    expect(Math.max(...knees.slice(1).map((knee, i) => knee.sub(knees[i]).length()))).toBeLessThan(0.02);
  });

  test('turns the knee to the pole, wherever that is', () => {
    for (let degrees = 0; degrees < 360; degrees += 45) {
      const side = about(Vec3.Y, degrees).rotate(Vec3.Z);
      const instance = legOf(leg().solver(IkSolvers.twoBone().pole(side.scale(5))));
      turn(instance, 'b1', about(Vec3.X, 20));
      expect(reach(instance, [0, -1.2, 0]).satisfied).toBe(true);
      expect(positionOf(instance, 'b1')).toBeNear([0.8 * side.x, -0.6, 0.8 * side.z], 1e-9);
    }
  });

  test('is not upset by a pole in line with the limb', () => {
    expect(reach(legOf(leg().solver(IkSolvers.twoBone().pole([0, -5, 0]))), [0, -1.2, 0]).satisfied).toBe(true);
  });

  test('can keep the foot as the animation turned it', () => {
    const instance = legOf(
      leg()
        .effector([0, -0.2, 0])
        .solver(IkSolvers.twoBone().keepTipRotation().pole([0, 0, 5])),
    );
    turn(instance, 'b2', about(Vec3.Y, 40));
    expect(reach(instance, [0.3, -1.5, 0.4]).satisfied).toBe(true);
    expect(positionOf(instance, 'b2')).toBeNear([0.3, -1.3, 0.4], 1e-9);
    expect(instance.getSkeleton().worldRotation('b2')).toBeNear(about(Vec3.Y, 40), 1e-9);
  });

  test('stops 1e-4 short of a full stretch', () => {
    expect(reach(legOf(leg()), [3, 0, 0]).residual).toBeNear(1 + 1e-4, 1e-9);
  });

  test('puts an offset effector on the target without turning the third bone', () => {
    const instance = legOf(leg().effector([0, -0.2, 0.1]));
    reach(instance, [0.3, -1.5, 0.4]);
    const sole = instance
      .getSkeleton()
      .worldRotation('b2')
      .rotate(new Vec3(0, -0.2, 0.1))
      .add(positionOf(instance, 'b2'));
    expect(sole).toBeNear([0.3, -1.5, 0.4], 1e-9);
    expect(localRotationOf(instance, 'b2')).toBeNear([0, 0, 0, 1], 0);
  });
});

test('a custom solver turns the chain, and constraints hold after it', () => {
  const halfway = (chain, effector, target) => chain.aim(0, effector.position(chain), target, 0.5);
  const chain = IkChain.builder('b0')
    .effector(X)
    .solver(halfway)
    .target(IkTargets.model([0, 1, 0]));
  for (const [degrees, built] of [
    [45, chain.build()],
    [20, chain.constraint(BoneConstraints.hingeZ('b0', 0, 20 * DEGREE)).build()],
  ]) {
    const instance = instanceOf(lineOf(X));
    instance.getPoseLayer().add('reach', built);
    instance.tick(FRAME);
    expect(positionOf(instance, 'b1')).toBeNear(about(Vec3.Z, degrees).rotate(Vec3.X), 1e-9);
  }
});

test('the builder picks two-bone for two or three bones, and otherwise CCD', () => {
  const methods = [1, 2, 3, 4].map((count) => IkChain.builder(...namesOf(count)).build().method);
  expect(methods).toEqual(['ccd', 'two-bone', 'two-bone', 'ccd']);
  expect(IkChain.builder('b0').build()).toMatchObject({ iterations: 10, tolerance: 0.1 / 16 });
});
