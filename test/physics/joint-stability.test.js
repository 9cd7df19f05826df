const {
  BallJoint,
  DistanceJoint,
  GenericRigidBody: Body,
  NativeBox3D,
  PrismaticJoint,
  RevoluteJoint,
  Vec3,
  WeldJoint,
} = require('tumblebone');
const { Random } = require('../../dist/src/base/random');
const { GRAVITY, describeEngines, run } = require('../support/engines');

const PLAIN = Object.entries({
  'ball joint': (a, b) => BallJoint.between(a, b),
  hinge: (a, b) => RevoluteJoint.between(a, b),
  weld: (a, b) => WeldJoint.between(a, b),
  slider: (a, b) => PrismaticJoint.between(a, b).limits(true, -0.01, 0.01),
});

/** Between them they use every part of both kernels. */
const VARIED = [
  ...PLAIN.map(([, build]) => build),
  (a, b) => BallJoint.between(a, b).swingLimit(0.6).twistLimits(-0.2, 0.4).friction(0.3),
  (a, b) => BallJoint.between(a, b).swingLimit(0.2, 2).spring(true, 2, 0.3).friction(0.1),
  (a, b) => BallJoint.between(a, b).linearSpring(6, 0.5).twistLimits(-1, 0),
  (a, b) => RevoluteJoint.between(a, b).limits(true, -0.5, 1).friction(0.2),
  (a, b) => RevoluteJoint.between(a, b).motor(true, 2, 5).spring(true, 1, 0.1),
  (a, b) => WeldJoint.between(a, b).spring(true, 5, 0.4),
  (a, b) => WeldJoint.between(a, b).angularSpring(3, 0.2),
  (a, b) => PrismaticJoint.between(a, b).spring(true, 2, 0.2).motor(true, -1, 3).limits(true, -0.2, 0.3),
  (a, b) => DistanceJoint.between(a, b).length(0.3),
  (a, b) => DistanceJoint.between(a, b).range(0.1, 0.5).motor(true, -0.2, 4),
];

/** Trees of random joints, and some locks, over the ground. One body in each has many joints. */
function fillForest(world, seed) {
  const random = new Random(seed);
  world.addGroundPlane(0, 0.5, 0);
  const bodies = [];
  for (let i = 0; i < 120; i++) {
    const [tree, place] = [Math.floor(i / 15), i % 15];
    const body = Body.box([0.2, 0.1, 0.15], random.between(0.5, 3)).friction(0.5);
    body.at(4 * tree + random.between(-1, 1), random.between(1, 2), random.between(-1, 1));
    world.add(body.lockPosition(false, false, i % 11 === 0).lockRotation(i % 13 === 0, false, i % 17 === 0));
    bodies.push(body);
    if (place === 0) continue;
    const parent = bodies[place < 7 ? 15 * tree : i - 1];
    const builder = VARIED[Math.floor(random.between(0, VARIED.length))](parent, body);
    world.add(builder.anchor(parent.position().lerp(body.position(), 0.5)).build());
  }
  return world;
}

describeEngines('joint stability', ({ makeWorld, testWith }) => {
  describe.each(PLAIN)('on %ss', (_, build) => {
    /** The largest energy per kilogram that the body has in that time, from rest at a height of zero. */
    const mostEnergy = (world, body, seconds) => {
      let most = 0;
      run(world, seconds, () => {
        most = Math.max(most, body.linearVelocity().length() ** 2 / 2 + GRAVITY * body.position().y);
      });
      return most;
    };

    test('a chain swings a load a hundred times its links without gaining energy', () => {
      const links = [1, 1, 1, 100].map((mass, i) => Body.box([0.25, 0.1, 0.1], mass).at(0.25 + 0.5 * i, 0, 0));
      const joints = links.map((link, i) => build(links[i - 1] ?? null, link).anchor([0.5 * i, 0, 0]));
      const world = makeWorld([...links, ...joints.map((joint) => joint.build())]);
      // The light links' fall can give the load this much.
      expect(mostEnergy(world, links[3], 10)).toBeLessThan((GRAVITY * (0.25 + 0.75 + 1.25)) / 100);
      expect(links[3].position().length()).toBeLessThan(2);
    });

    testWith('steadyJoints')('a small body swings on an arm 200 times its size', () => {
      const bob = Body.box([0.05, 0.05, 0.05], 1).at(10, 0, 1);
      const joint = build(null, bob).anchor(Vec3.ZERO).build();
      // A hundredth of the energy of its fall.
      expect(mostEnergy(makeWorld([bob, joint]), bob, 10)).toBeLessThan(0.01 * GRAVITY * 10);
      expect(joint.gap()).toBeLessThan(0.02);
    });

    testWith('steadyJoints').each([3, 6, 16])('a light hub with %i heavy spokes comes to rest', (count) => {
      const hub = Body.box([0.2, 0.2, 0.2], 1).damping(2, 2);
      const world = makeWorld([hub, build(null, hub).anchor([0, 0.5, 0]).build()]);
      world.setCollisionsEnabled(false);
      for (let i = 0; i < count; i++) {
        const spoke = Body.box([0.2, 0.2, 0.2], 5).at(Math.cos(i), 0, Math.sin(i)).damping(2, 2);
        world.add(spoke);
        world.add(build(hub, spoke).anchor(spoke.position().lerp(Vec3.ZERO, 0.5)).build());
      }
      run(world, 15);
      expect(world.sleeping()).toBe(true);
    });
  });

  const hashAfter = (world, seconds) => {
    run(world, seconds);
    return world.stateHash();
  };

  testWith('selectableSimd').each([1, 2, 3])('forest %i has the same bits at every SIMD level', (seed) => {
    const hashes = NativeBox3D.simdLevels().map((simd) => hashAfter(fillForest(makeWorld([], { simd }), seed), 2));
    expect(new Set(hashes).size).toBe(1);
  });

  testWith('exactRestore')('a forest goes on bit for bit in another world', () => {
    const [original, copy] = [fillForest(makeWorld(), 4), makeWorld()];
    run(original, 1);
    copy.restore(original.snapshot());
    const loads = (world) => world.physicsJoints().map((joint) => joint.load());
    expect(loads(copy)).toEqual(loads(original));
    expect(hashAfter(copy, 1)).toBe(hashAfter(original, 1));
  });
});
