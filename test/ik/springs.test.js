const { BoneConstraints, ModelSpace, SpringBone, SpringCollider, Vec3 } = require('tumblebone');
const { instanceOf, localRotationOf, positionOf, seeded, segmentOf, skeletonOf } = require('../support/figures/ik');
const { FRAME } = require('../support/numbers');

const BONES = ['b0', 'b1', 'b2', 'b3'];
const LENGTH = 0.25;

/** A tail that sticks out along +X from a body one metre up, beside a post. */
const tail = (rest = {}, length = LENGTH) =>
  skeletonOf(
    ['body', null, [0, 1, 0], rest],
    ['b0', 'body'],
    ...[1, 2, 3].map((i) => [`b${i}`, `b${i - 1}`, [length, 0, 0]]),
    ['post', null],
  );

function vrmTail({ center, colliders, tip, ...joint } = {}, skeleton = tail()) {
  return instanceOf(skeleton, (builder) =>
    builder.springChain({ joints: BONES.map((bone) => ({ bone, ...joint })), center, colliders, tip }),
  );
}

function modifierTail(configure = (spring) => spring, skeleton = tail()) {
  const instance = instanceOf(skeleton);
  instance.getPoseLayer().add('tail', configure(SpringBone.chain(...BONES)).build());
  return instance;
}

/** Ticks from time 0, with the entity wherever `path` says. */
function run(instance, seconds, hertz = 60, path = () => [0, 0, 0]) {
  for (let frame = 0; frame <= Math.round(seconds * hertz); frame++) {
    instance.getPoseLayer().setEntity({ position: path(frame / hertz) });
    instance.tick(1 / hertz);
  }
  return positionOf(instance, 'b3');
}

const REST_TIP = [3 * LENGTH, 1, 0];
const sideways = (time) => [0, 0, 2 * time];
const HEAVY = { stiffness: 0, gravity: [0, -2, 0] };

/** For each kind: a plain tail, and a limp one under gravity. */
const KINDS = [
  [
    'VRM',
    (skeleton) => vrmTail({}, skeleton),
    (colliders = [], hitRadius = 0) => vrmTail({ ...HEAVY, colliders, hitRadius }),
  ],
  [
    'modifier',
    (skeleton) => modifierTail(undefined, skeleton),
    (colliders = [], radius = 0) =>
      modifierTail((spring) =>
        spring
          .stiffness(0)
          .damping(0.6)
          .gravity(10)
          .radius(radius)
          .collider(...colliders),
      ),
  ],
];

describe.each(KINDS)('a %s spring', (_, plain, limp) => {
  test('rests in the pose, trails behind travel, and comes back', () => {
    expect(run(plain(), 1)).toBeNear(REST_TIP, 1e-12);
    expect(run(plain(), 0.1, 60, sideways).z).toBeLessThan(-0.05);
    expect(run(plain(), 10, 60, (time) => sideways(Math.min(time, 0.5)))).toBeNear(REST_TIP, 1e-4);
  });

  test('hangs straight down when it is limp', () => {
    expect(run(limp(), 10)).toBeNear([0, 1 - 3 * LENGTH, 0], 1e-3);
  });

  test.each([20, 30, 50, 90, 240])('moves at %d frames a second as at 60', (hertz) => {
    const expected = run(plain(), 0.2, 60, sideways);
    expect(expected.distanceTo(Vec3.fromArray(REST_TIP))).toBeGreaterThan(0.05);
    expect(run(plain(), 0.2, hertz, sideways)).toBeNear(expected, 1e-6);
  });

  test('moves a little in every frame between its steps, and not at all in a tick of no time', () => {
    const instance = limp();
    const heights = Array.from({ length: 40 }, () => run(instance, 0, 240).y);
    for (let frame = 1; frame < heights.length; frame++) expect(heights[frame]).toBeLessThan(heights[frame - 1]);
    instance.tick(0);
    expect(positionOf(instance, 'b3').y).toBeNear(heights.at(-1), 1e-12);
  });

  test('snaps to the pose after a long tick', () => {
    const instance = limp();
    run(instance, 1);
    instance.tick(0.6);
    expect(positionOf(instance, 'b3')).toBeNear(REST_TIP, 1e-12);
  });

  test.each([
    [
      'sphere',
      SpringCollider.sphere('post', [0.3, 0.6, 0], 0.3),
      (point) => point.distanceTo(new Vec3(0.3, 0.6, 0)) - 0.3,
    ],
    [
      'capsule',
      SpringCollider.capsule('post', [0.3, 0.6, -1], [0.3, 0.6, 1], 0.3),
      ({ x, y }) => Math.hypot(x - 0.3, y - 0.6) - 0.3,
    ],
    ['plane', SpringCollider.plane('post', [0, 0.7, 0], [0, 1, 0]), ({ y }) => y - 0.7],
    [
      'hollow sphere',
      SpringCollider.sphere('post', [0.3, 1, 0], 0.55, true),
      (point) => 0.55 - point.distanceTo(new Vec3(0.3, 1, 0)),
    ],
  ])('falls onto a %s, and keeps its radius from it', (_shape, collider, clearanceOf) => {
    const instance = limp([collider], 0.05);
    let least = Infinity;
    for (let frame = 0; frame < 200; frame++) {
      instance.tick(1 / 90);
      for (const bone of BONES.slice(1)) least = Math.min(least, clearanceOf(positionOf(instance, bone)));
    }
    expect(least).toBeNear(0.05, 2e-3);
  });

  test('stays finite and whole through teleports and wild frame times, and then settles', () => {
    const random = seeded(8);
    const instance = plain();
    for (let frame = 0; frame < 200; frame++) {
      instance
        .getPoseLayer()
        .setEntity({ position: random.direction().scale(10 ** random.between(-2, 6)), bodyYaw: random.between(-9, 9) });
      instance.tick(random.between(0, 0.5) ** 2);
      expect(segmentOf(instance, 'b2', 'b3').length()).toBeNear(LENGTH, 1e-9);
    }
    expect(run(instance, 12)).toBeNear(REST_TIP, 1e-4);
  });

  test.each([
    [[-1, 1, 1], LENGTH],
    [[2, 0.5, 1], LENGTH],
    [[0, 0, 0], LENGTH],
    [[1, 1, 1], 0],
  ])('under a scale of %j, with bones of %d, rests in the pose', (scale, length) => {
    const instance = plain(tail({ scale }, length));
    expect(run(instance, 12, 30, (time) => sideways(Math.min(time, 0.5)))).toBeNear(
      [3 * length * scale[0], 1, 0],
      1e-4,
    );
    expect(instance.getSkeleton().local.every(Number.isFinite)).toBe(true);
  });
});

describe('VRM springs', () => {
  test("a joint follows the specification's recurrence", () => {
    const instance = vrmTail({ stiffness: 1.5, gravity: [0, -1, 0], drag: 0.3 });
    instance.tick(FRAME);
    let [previous, present] = [new Vec3(LENGTH, 0, 0), new Vec3(LENGTH, 0, 0)];
    for (let frame = 0; frame < 60; frame++) {
      const next = present.addScaled(present.sub(previous), 0.7).addScaled(new Vec3(1.5, -1, 0), FRAME);
      [previous, present] = [present, next.normalize().scale(LENGTH)];
      instance.tick(FRAME);
      expect(segmentOf(instance, 'b0', 'b1')).toBeNear(present, 1e-9);
    }
  });

  test('the movement of its centre does not swing it', () => {
    expect(run(vrmTail({ center: 'body' }), 0.1, 60, sideways)).toBeNear(REST_TIP, 1e-9);
  });

  test('the last bone swings only if it has a tip', () => {
    const angles = [null, [LENGTH, 0, 0]].map((tip) => {
      const instance = vrmTail({ tip });
      run(instance, 0.1, 60, sideways);
      return localRotationOf(instance, 'b3').toRotationVector().length();
    });
    expect(angles[0]).toBe(0);
    expect(angles[1]).toBeGreaterThan(1e-3);
  });

  test('resetSprings snaps it to the pose', () => {
    const instance = vrmTail(HEAVY);
    run(instance, 1);
    instance.getSkeleton().resetSprings();
    expect(run(instance, 0)).toBeNear(REST_TIP, 1e-12);
  });
});

describe('spring modifiers', () => {
  const limp = (spring) => spring.stiffness(0).damping(0.6).gravity(10);

  test('with no inertia, travel does not swing one', () => {
    expect(
      run(
        modifierTail((spring) => spring.inertia(0)),
        0.1,
        60,
        sideways,
      ),
    ).toBeNear(REST_TIP, 1e-9);
  });

  test('a whole segment collides, not just its ends', () => {
    const rail = SpringCollider.capsule('post', [0.12, 0.9, -1], [0.12, 0.9, 1], 0.03);
    const instance = modifierTail((spring) => limp(spring).collider(rail));
    run(instance, 5);
    const clearance = new Vec3(0.12, -0.1, 0).reject(segmentOf(instance, 'b0', 'b1').normalize());
    expect(clearance.length()).toBeNear(0.03, 1e-3);
    expect(clearance.y).toBeLessThan(0);
  });

  test("one stays above the entity's feet", () => {
    const instance = modifierTail(
      (spring) => limp(spring).ground().radius(0.1).space(ModelSpace.scaled(2)),
      tail({}, 0.5),
    );
    expect(run(instance, 5, 60, () => [0, 7, 0]).y).toBeNear(0.1, 1e-6);
  });

  test('constraints hold', () => {
    const instance = modifierTail((spring) => limp(spring).constraint(BoneConstraints.hingeZ('b0', -0.3, 0)));
    run(instance, 2);
    expect(localRotationOf(instance, 'b0').toRotationVector()).toBeNear([0, 0, -0.3], 1e-9);
  });

  test('one snaps after it has been skipped', () => {
    const instance = modifierTail(limp);
    run(instance, 1);
    for (const weight of [0, 1]) {
      instance.getPoseLayer().setWeight('tail', weight);
      expect(run(instance, 0)).toBeNear(REST_TIP, 1e-12);
    }
  });
});
