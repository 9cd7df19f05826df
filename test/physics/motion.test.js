const { BodyShape, GenericRigidBody: Body, Quat, Vec3 } = require('tumblebone');
const { GRAVITY, STEP, describeEngines, run } = require('../support/engines');

const SUBSTEP = STEP / 4;

describeEngines('motion', ({ makeWorld, testWith }) => {
  const inSpace = (...bodies) => {
    const world = makeWorld(bodies);
    world.setGravity([0, 0, 0]);
    return world;
  };

  test("free fall follows the integrator's recurrence", () => {
    const ball = Body.sphere(0.3, 2).at(0, 10, 0);
    run(makeWorld([ball]), 1);
    const substeps = 1 / SUBSTEP;
    expect(ball.linearVelocity()).toBeNear([0, -GRAVITY, 0], 1e-3);
    expect(ball.position().y).toBeNear(10 - (GRAVITY * SUBSTEP ** 2 * substeps * (substeps + 1)) / 2, 1e-3);
  });

  test('damping divides velocity by 1 + c h in each substep', () => {
    const ball = Body.sphere(0.3, 2).damping(0.5, 2).setLinearVelocity([3, 0, 0]).setAngularVelocity([0, 5, 0]);
    run(inSpace(ball), 1);
    expect(ball.linearVelocity().x).toBeNear(3 / (1 + 0.5 * SUBSTEP) ** (1 / SUBSTEP), 1e-3);
    expect(ball.angularVelocity().y).toBeNear(5 / (1 + 2 * SUBSTEP) ** (1 / SUBSTEP), 1e-3);
  });

  test('a spin turns the body through its rate times the time', () => {
    const ball = Body.sphere(0.3, 2).setAngularVelocity([0, 0, 2]);
    run(inSpace(ball), 1);
    expect(ball.rotation()).toBeNear(Quat.fromAxisAngle(Vec3.Z, 2), 1e-4);
  });

  test('an impulse at a point gives the velocity and spin that mass and inertia say, at once', () => {
    const box = Body.box([1, 0.5, 0.25], 6).at(5, 0, 0);
    expect(inSpace(box).applyImpulse(box, [0, 3, 0], [6, 0, 0])).toBe(true);
    expect(box.linearVelocity()).toBeNear([0, 0.5, 0], 1e-6);
    expect(box.angularVelocity()).toBeNear([0, 0, 3 / ((6 * (1 + 0.25)) / 3)], 1e-3);
  });

  test('a capsule has the inertia of a cylinder with two half spheres', () => {
    const [r, h, mass] = [0.2, 1, 5];
    const capsule = Body.capsule(r, h, mass);
    inSpace(capsule).applyAngularImpulse(capsule, [1, 1, 0]);
    const tube = (mass * h) / (h + (4 * r) / 3);
    const caps = mass - tube;
    const across = tube * (h ** 2 / 12 + r ** 2 / 4) + caps * (0.4 * r ** 2 + h ** 2 / 4 + (3 * h * r) / 8);
    expect(capsule.angularVelocity()).toBeNear([1 / across, 1 / ((tube / 2 + 0.4 * caps) * r ** 2), 0], 5e-3);
  });

  test('a compound turns about its centre of mass, which a trim does not move', () => {
    const shapes = [new BodyShape.Sphere([1, 0, 0], 0.1), new BodyShape.Sphere([3, 0, 0], 0.1)];
    const dumbbell = Body.compound(shapes, 2).trim(new BodyShape.Sphere([9, 0, 0], 1), 0, 0);
    const world = inSpace(dumbbell);
    world.applyAngularImpulse(dumbbell, [0, 2 * (1 + 0.4 * 0.01), 0]);
    expect(dumbbell.angularVelocity()).toBeNear([0, 1, 0], 1e-3);
    run(world, 2);
    expect(dumbbell.toWorldPoint([2, 0, 0])).toBeNear([2, 0, 0], 1e-3);
  });

  test('a force and a torque last one fixed step', () => {
    const ball = Body.sphere(1, 1);
    const world = inSpace(ball);
    world.applyForce(ball, [12, 0, 0]);
    world.applyTorque(ball, [0, 48, 0]);
    run(world, 3 * STEP);
    expect(ball.linearVelocity()).toBeNear([0.1, 0, 0], 1e-5);
    expect(ball.angularVelocity()).toBeNear([0, 1, 0], 1e-3);
  });

  test('a tumbling brick keeps its angular momentum and gains no energy', () => {
    const inertia = new Vec3(0.2 ** 2 + 0.1 ** 2, 0.4 ** 2 + 0.1 ** 2, 0.4 ** 2 + 0.2 ** 2);
    const brick = Body.box([0.4, 0.2, 0.1], 3).setAngularVelocity([0.5, 3, 0.1]);
    const momentum = () => {
      const spin = brick.rotation().unrotate(brick.angularVelocity());
      return brick.rotation().rotate(new Vec3(spin.x * inertia.x, spin.y * inertia.y, spin.z * inertia.z));
    };
    const [start, energy] = [momentum(), momentum().dot(brick.angularVelocity())];
    let hasFlipped = false;
    run(inSpace(brick), 4, () => {
      hasFlipped ||= brick.rotation().rotate(Vec3.Y).y < -0.5;
    });
    expect(hasFlipped).toBe(true);
    expect(momentum().distanceTo(start)).toBeLessThan(0.03 * start.length());
    expect(momentum().dot(brick.angularVelocity())).toBeLessThan(1.001 * energy);
  });

  test('a negative gravity scale lifts a body', () => {
    const ball = Body.sphere(0.3, 2);
    const world = makeWorld([ball]);
    expect(world.setGravityScale(ball, -0.5)).toBe(true);
    run(world, 1);
    expect(world.gravityScale(ball)).toBe(-0.5);
    expect(ball.linearVelocity().y).toBeNear(GRAVITY / 2, 1e-3);
  });

  test('the linear speed limit holds', () => {
    const ball = Body.sphere(0.3, 2);
    const world = makeWorld([ball]);
    world.setSpeedLimits(3, 1000);
    run(world, 1);
    expect(ball.linearVelocity().y).toBeNear(-3, 1e-3);
  });

  testWith('angularSpeedLimit')('the angular speed limit holds', () => {
    const ball = Body.sphere(0.3, 2).setAngularVelocity([20, 0, 0]);
    const world = inSpace(ball);
    world.setSpeedLimits(100, 4);
    run(world, STEP);
    expect(ball.angularVelocity().x).toBeNear(4, 1e-3);
  });
});
