const { BallJoint, GenericRigidBody: Body, Quat, RevoluteJoint, Vec3 } = require('tumblebone');
const { GRAVITY, describeEngines, run } = require('../support/engines');
const { weightless } = require('../support/physics/joints');

const only = (axis) => [0, 1, 2].map((i) => i === axis);
const inPlane = (body) => body.lockPosition(false, false, true).lockRotation(true, true, false);

describeEngines('axis locks', ({ makeWorld, testWith }) => {
  test.each([0, 1, 2])('locking axis %i takes away just that part of every push', (axis) => {
    const ball = Body.sphere(0.5, 2)
      .lockPosition(...only(axis))
      .lockRotation(...only(axis));
    const world = makeWorld([ball]);
    world.setGravity([1, 1, 1]);
    world.applyImpulse(ball, [2, 2, 2]);
    world.applyAngularImpulse(ball, [0.2, 0.2, 0.2]);
    for (let step = 0; step < 120; step++) {
      world.applyForce(ball, [2, 2, 2]);
      world.applyTorque(ball, [0.2, 0.2, 0.2]);
      world.step(1 / 120);
    }
    const free = (speed) => only(axis).map((isLocked) => (isLocked ? 0 : speed));
    expect(ball.linearVelocity()).toBeNear(free(3), 1e-3);
    expect(ball.angularVelocity()).toBeNear(free(2), 1e-3);
    expect(ball.position().toArray()[axis]).toBe(0);
  });

  testWith('exactLocks')('a tilted box on an axle turns with its inertia about the axle', () => {
    const tilt = new Quat(0, 0, Math.sin(0.3), Math.cos(0.3));
    const box = Body.box([1, 0.1, 0.1], 3).teleport(Vec3.ZERO, tilt).lockRotation(true, false, true);
    const world = weightless(makeWorld([box]));
    const inertia = 0.02 * Math.sin(0.6) ** 2 + 1.01 * Math.cos(0.6) ** 2;
    for (let step = 0; step < 120; step++) {
      world.applyTorque(box, [5, inertia, 5]);
      world.step(1 / 120);
    }
    expect(box.angularVelocity()).toBeNear([0, 1, 0], 5e-3);
  });

  test('a capsule with its rotation locked slides to a stop upright, as friction says', () => {
    const capsule = Body.capsule(0.3, 1.2, 70).at(0, 0.9, 0).friction(0.5).lockRotation(true, true, true);
    const world = makeWorld([capsule]);
    world.addGroundPlane(0, 0.5, 0);
    run(world, 0.25);
    capsule.setLinearVelocity([3, 0, 4]);
    run(world, 2);
    const distance = 5 ** 2 / (2 * 0.5 * GRAVITY);
    expect(capsule.position()).toBeNear([0.6 * distance, 0.9, 0.8 * distance], 0.02);
    expect(capsule.rotation()).toBeNear([0, 0, 0, 1], 0);
    expect(world.sleeping()).toBe(true);
  });

  test('a ball confined to a plane rolls down a slope at five sevenths of the pull, and rolling resistance stops it', () => {
    const ball = inPlane(Body.sphere(0.5, 1).at(0, 0.5, 0).friction(1));
    const world = makeWorld([ball]);
    world.addGroundPlane(0, 1, 0);
    world.setGravity([2, -GRAVITY, 3]);
    run(world, 1);
    expect(ball.linearVelocity()).toBeNear([(5 / 7) * 2, 0, 0], 0.02);
    world.setGravity([0, -GRAVITY, 0]);
    ball.rollingResistance(0.2);
    run(world, 3);
    expect(ball.linearVelocity()).toBeNear(Vec3.ZERO, 1e-3);
  });

  test('boxes confined to their planes stack where free ones would topple', () => {
    const boxes = [0, 1, 2, 3].map((i) =>
      inPlane(
        Body.box([0.5, 0.25, 0.5], 1)
          .at(0, 0.3 + 0.55 * i, 0.7 * i)
          .friction(0.6),
      ),
    );
    const world = makeWorld(boxes);
    world.addGroundPlane(0, 0.6, 0);
    run(world, 3);
    for (const [i, box] of boxes.entries()) {
      expect(box.position()).toBeNear([0, 0.25 + 0.5 * i, 0.7 * i], 0.01);
      expect(box.position().z).toBe(Math.fround(0.7 * i));
    }
    expect(world.sleeping()).toBe(true);
  });

  test.each([
    ['in a plane', inPlane],
    ['that cannot tilt', (box) => box.lockRotation(true, false, true)],
    ['that cannot turn', (box) => box.lockRotation(true, true, true)],
  ])('a stack of twelve boxes %s stands still', (_, lock) => {
    const boxes = Array.from({ length: 12 }, (_box, i) => Body.box([0.5, 0.25, 0.5], 1).at(0, 0.25 + 0.5 * i, 0));
    const world = makeWorld(boxes.map((box) => lock(box.friction(0.6))));
    world.addGroundPlane(0, 0.6, 0);
    world.setSleepingEnabled(false);
    run(world, 5);
    // A tenth of the speed at which bodies sleep.
    run(world, 1, () => expect(boxes[11].linearVelocity().length()).toBeLessThan(0.005));
  });

  test.each([
    ['ball joint', BallJoint],
    ['hinge', RevoluteJoint],
  ])('a pendulum on a %s, confined to a plane, keeps its period under a sideways pull', (_, Joint) => {
    const bob = inPlane(Body.sphere(0.2, 2).at(Math.sin(0.1), -Math.cos(0.1), 0));
    const world = makeWorld([bob, Joint.between(null, bob).anchor(Vec3.ZERO).build()]);
    world.setSleepingEnabled(false);
    world.setGravity([0, -GRAVITY, 5]);
    const rate = Math.sqrt(GRAVITY / (1 + 0.4 * 0.2 ** 2));
    run(world, 4, (time) => expect(bob.position()).toBeNear([0.1 * Math.cos(rate * time), -1, 0], 6e-3));
  });

  testWith('exactLocks').each([
    ['every axis', [true, true, true]],
    ['only its height and rotation', [false, true, false]],
  ])('a platform with %s locked bears a box a hundred times as heavy', (_, locks) => {
    const platform = Body.box([1, 0.1, 1], 1).friction(0.5).lockRotation(true, true, true);
    const box = Body.box([0.25, 0.25, 0.25], 100).at(0.5, 0.6, 0).friction(0.5);
    const world = makeWorld([platform.lockPosition(...locks), box]);
    run(world, 2);
    expect(platform.position().y).toBe(0);
    expect(platform.rotation()).toBeNear([0, 0, 0, 1], 0);
    expect(box.position()).toBeNear([0.5, 0.35, 0], 0.01);
    expect(world.sleeping()).toBe(true);
  });

  testWith('exactLocks')('a ball bounces off a paddle that is locked against it as off a wall', () => {
    const paddle = Body.box([0.1, 1, 1], 1).lockPosition(true, false, true).lockRotation(true, true, true);
    const ball = Body.sphere(0.1, 1).at(1, 0, 0).restitution(0.8).setLinearVelocity([-5, 0, 0]);
    run(weightless(makeWorld([paddle, ball])), 0.5);
    expect(ball.linearVelocity()).toBeNear([4, 0, 0], 0.05);
    expect(paddle.position()).toBeNear(Vec3.ZERO, 0);
  });

  testWith('exactLocks')('a puck locked at a height just inside the ground glides over it', () => {
    const puck = Body.box([0.2, 0.1, 0.2], 1).at(0, 0.099, 0).friction(1).setLinearVelocity([3, 0, 4]);
    const world = makeWorld([puck.lockPosition(false, true, false).lockRotation(true, false, true)]);
    world.addGroundPlane(0, 1, 0);
    run(world, 1);
    expect(puck.position()).toBeNear([3, 0.099, 4], 1e-3);
  });

  test('a body with every axis locked stays put inside the ground and on a joint that it cannot meet', () => {
    const box = Body.box([0.5, 0.5, 0.5], 1).friction(1).lockPosition(true, true, true).lockRotation(true, true, true);
    const world = makeWorld([box, BallJoint.between(null, box).anchors([3, 1, 0], [0.5, 0.5, 0]).build()]);
    world.addGroundPlane(0, 1, 0);
    run(world, 2);
    expect([...box.position().toArray(), ...box.rotation().toArray()]).toBeNear([0, 0, 0, 0, 0, 0, 1], 0);
    expect(world.sleeping()).toBe(true);
  });

  test('locking stops a falling body, and unlocking wakes it to fall again', () => {
    const ball = Body.sphere(0.5, 1);
    const world = makeWorld([ball]);
    run(world, 0.5);
    const height = ball.lockPosition(false, true, false).position().y;
    run(world, 1);
    expect([ball.position().y, world.sleeping()]).toEqual([height, true]);
    ball.lockPosition(false, false, false);
    run(world, 0.5);
    expect(ball.linearVelocity().y).toBeNear(-0.5 * GRAVITY, 1e-3);
  });
});
