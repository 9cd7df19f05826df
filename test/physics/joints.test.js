const { BallJoint, GenericRigidBody: Body, RevoluteJoint, Vec3 } = require('tumblebone');
const { GRAVITY, describeEngines, run } = require('../support/engines');
const { DEGREE } = require('../support/numbers');

const BUILDERS = {
  'ball joint': (a, b) => BallJoint.between(a, b),
  hinge: (a, b) => RevoluteJoint.between(a, b).hingeAxis(Vec3.Z),
};

describeEngines('joints', ({ makeWorld, testWith }) => {
  /** A 2 kg bob on a joint at the origin. */
  const hang = (position, build) => {
    const [post, bob] = [Body.sphere(0.05, 0), Body.sphere(0.2, 2).at(position)];
    const joint = build(post, bob).build();
    return { bob, joint, world: makeWorld([post, bob, joint]) };
  };

  const press = (world, body, torque, seconds = 2) => {
    world.setGravity(Vec3.ZERO);
    body.damping(3, 3);
    run(world, seconds, () => world.applyTorque(body, torque));
  };

  test.each(Object.keys(BUILDERS))('a pendulum on a %s has the period that its inertia gives', (kind) => {
    const { bob, joint, world } = hang([Math.sin(0.1), -Math.cos(0.1), 0], BUILDERS[kind]);
    world.setSleepingEnabled(false);
    const crossings = [];
    let side = 1;
    run(world, 9, (time) => {
      if (bob.position().x * side > 0) return;
      crossings.push(time);
      side = -side;
    });
    expect((crossings[8] - crossings[0]) / 4).toBeNear(2 * Math.PI * Math.sqrt((1 + 0.4 * 0.2 ** 2) / GRAVITY), 0.01);
    expect(joint.gap()).toBeLessThan(1e-3);
  });

  test.each([
    [1, 140],
    [-1, -20],
  ])('a hinge pressed in direction %i stops at %i°', (direction, degrees) => {
    const { bob, joint, world } = hang([0.5, 0, 0], (a, b) =>
      BUILDERS.hinge(a, b).limits(true, -20 * DEGREE, 140 * DEGREE),
    );
    press(world, bob, [0, 0, 5 * direction]);
    expect(joint.angle() / DEGREE).toBeNear(degrees, 0.5);
    expect(bob.position()).toBeNear([0.5 * Math.cos(degrees * DEGREE), 0.5 * Math.sin(degrees * DEGREE), 0], 0.01);
  });

  test.each([0.5, 1, 4])('a hinge with a %f m arm and a load off its plane holds together', (arm) => {
    const { bob, joint, world } = hang([arm, 0, 0.1], BUILDERS.hinge);
    run(world, 3, () => expect(joint.gap()).toBeLessThan(0.02));
    expect(bob.position().z).toBeNear(0.1, 0.05);
  });

  test('a body that is torn between two hinges stays finite', () => {
    const { bob, world } = hang([0.5, 0, 0.1], BUILDERS.hinge);
    const puller = Body.kinematic(Body.sphere(0.05, 1).collisionShapes())
      .at(1, 0, 0)
      .setLinearVelocity([0.5, 0.1, 0.2]);
    world.add(puller);
    world.add(RevoluteJoint.between(puller, bob).hingeAxis(Vec3.Y).build());
    run(world, 8, () => expect(bob.linearVelocity().length()).toBeLessThan(1000));
    expect(bob.position().length()).toBeLessThan(100);
  });

  test('teleporting an anchor wakes what hangs from it', () => {
    const { bob, joint, world } = hang([0, -2, 0], BUILDERS['ball joint']);
    run(world, 1);
    joint.bodyA.at(0, 3, 0);
    run(world, 1);
    expect(bob.position().y).toBeNear(1, 0.05);
  });

  test('a hinge does not turn about any other axis', () => {
    const { bob, world } = hang([0.5, 0, 0], BUILDERS.hinge);
    press(world, bob, [10, 10, 0]);
    expect(bob.rotation()).toBeNear([0, 0, 0, 1], 5e-3);
  });

  const cone = (degrees) => (a, b) =>
    BallJoint.between(a, b)
      .twistAxis(Vec3.X)
      .swingLimit(degrees * DEGREE)
      .twistLimits(-10 * DEGREE, 50 * DEGREE);

  test.each([[[0, 4, 0]], [[0, 0, -4]], [[0, -3, 3]]])('a cone stops a swing about %j', (torque) => {
    const { bob, joint, world } = hang([0.5, 0, 0], cone(35));
    press(world, bob, torque);
    expect(joint.swingAngle() / DEGREE).toBeNear(35, 0.5);
    expect(bob.position().angleTo(Vec3.X) / DEGREE).toBeNear(35, 0.5);
  });

  testWith('wideCones')('a cone can be wider than 90°', () => {
    const { bob, joint, world } = hang([0.5, 0, 0], cone(130));
    press(world, bob, [0, 4, 0]);
    expect(joint.swingAngle() / DEGREE).toBeNear(130, 0.5);
  });

  test.each([
    [1, 50],
    [-1, -10],
  ])('a twist in direction %i stops at %i°', (direction, degrees) => {
    const { bob, joint, world } = hang([0.5, 0, 0], cone(35));
    press(world, bob, [direction, 0, 0]);
    expect(joint.twistAngle() / DEGREE).toBeNear(degrees, 0.5);
  });

  test.each(Object.keys(BUILDERS))('friction in a %s holds up to its torque, and drags beyond it', (kind) => {
    const weight = 2 * GRAVITY * 0.5;
    const held = hang([0.5, 0, 0], (a, b) => BUILDERS[kind](a, b).friction(1.1 * weight));
    run(held.world, 1);
    expect(held.bob.position().y).toBeNear(0, 0.01);

    const slipping = hang([0.5, 0, 0], (a, b) => BUILDERS[kind](a, b).friction(0.6 * weight));
    run(slipping.world, 0.05);
    const earlier = slipping.bob.angularVelocity().z;
    run(slipping.world, 0.05);
    expect((slipping.bob.angularVelocity().z - earlier) / 0.05).toBeNear(
      (-0.4 * weight) / (2 * (0.25 + 0.4 * 0.04)),
      0.1,
    );
  });

  test('a whirling chain keeps its momentum, holds together and gains no energy', () => {
    const links = Array.from({ length: 8 }, (_, i) => Body.capsule(0.05, 0.3, 1).at(0, 0.4 * i, 0));
    const joints = links.slice(1).map((link, i) =>
      BallJoint.between(links[i], link)
        .anchor([0, 0.4 * i + 0.2, 0])
        .swingLimit(0.8)
        .build(),
    );
    const world = makeWorld([...links, ...joints]);
    world.setGravity(Vec3.ZERO);
    world.applyImpulse(links[0], [8, 0, 4]);
    run(world, 3, () => {
      expect(Math.max(...joints.map((joint) => joint.gap()))).toBeLessThan(0.02);
      expect(links.reduce((sum, link) => sum + link.linearVelocity().length() ** 2, 0)).toBeLessThan(80);
    });
    expect(links.reduce((sum, link) => sum.add(link.linearVelocity()), new Vec3())).toBeNear([8, 0, 4], 0.01);
  });

  test('jointed bodies collide only when asked to', () => {
    const angleAfterFalling = (collides) => {
      const [floor, arm] = [Body.box([2, 0.1, 2], 0).at(0, -0.5, 0), Body.sphere(0.1, 1).at(1, 0, 0)];
      const hinge = RevoluteJoint.between(floor, arm).anchor(Vec3.ZERO).collideConnected(collides).build();
      run(makeWorld([floor, arm, hinge]), 0.5);
      return hinge.angle();
    };
    expect(angleAfterFalling(true)).toBeNear(-Math.asin(0.3), 0.01);
    expect(angleAfterFalling(false)).toBeLessThan(-1);
  });

  test('removing a joint, or the body that it hangs from, drops a sleeping bob', () => {
    for (const chosen of [(joint) => joint, (joint) => joint.bodyA]) {
      const { bob, joint, world } = hang([0, -1, 0], BUILDERS['ball joint']);
      run(world, 1);
      expect(world.sleeping()).toBe(true);
      expect(world.remove(chosen(joint))).toBe(true);
      run(world, 0.5);
      expect(world.joints()).toEqual([]);
      expect(bob.position().y).toBeLessThan(-2);
    }
  });
});
