const { DragSettings, GenericRigidBody: Body, Vec3 } = require('tumblebone');
const { GRAVITY, STEP, describeEngines, run } = require('../support/engines');

/** Of a spring whose frequency holds whatever the mass. */
const sagAt = (hertz) => GRAVITY / (2 * Math.PI * hertz) ** 2;

describeEngines('dragging', ({ makeWorld }) => {
  test.each([0.1, 100])('a body of %f kg hangs below the target by g / ω², at any bias rate', (mass) => {
    const ball = Body.sphere(0.2, mass);
    const world = makeWorld([ball]);
    world.setSleepingEnabled(false);
    expect(world.beginDrag(ball, Vec3.ZERO)).toBe(true);
    world.updateDragTarget([1, 2, 3], 0.5);
    run(world, 2);
    expect(ball.position()).toBeNear([1, 2 - sagAt(7), 3], 0.1 * sagAt(7));
    world.setDragSettings({ ...DragSettings.DEFAULT, biasRate: 2 });
    run(world, 3);
    expect(ball.position()).toBeNear([1, 2 - sagAt(2), 3], 0.1 * sagAt(2));
  });

  test('a ray picks up a sleeping body by the point that it hit, without a jump', () => {
    const crate = Body.box([0.2, 0.2, 0.2], 5).at(0, 0.2, 0).friction(1).damping(0, 5);
    const world = makeWorld([crate]);
    world.addGroundPlane();
    run(world, 1);
    const hit = world.raycast([0.1, 5, 0.1], [0, -1, 0], 9);
    const grip = crate.toLocalPoint(hit.point);
    expect([world.sleeping(), world.beginDrag(hit), world.dragging()]).toEqual([true, true, true]);
    world.updateDragTarget([0, 3, 0], 0);
    expect(crate.position().y).toBeNear(0.2, 5e-3);
    run(world, 4);
    expect(crate.toWorldPoint(grip)).toBeNear([0, 3, 0], 3 * sagAt(7));
    expect([world.sleeping(), world.bodies().length, world.joints(), world.physicsJoints()]).toEqual([
      false,
      1,
      [],
      [],
    ]);
  });

  test('a body that is let go keeps the speed of the hand', () => {
    const ball = Body.sphere(0.2, 1).gravityScale(0);
    const world = makeWorld([ball]);
    world.beginDrag(ball, Vec3.ZERO);
    for (let frame = 1; frame <= 60; frame++) {
      world.updateDragTarget([(3 * frame) / 60, 0, 0], 1 / 60);
      world.step(1 / 60);
    }
    expect([world.endDrag(), world.endDrag(), world.updateDragTarget(Vec3.ZERO, 1)]).toEqual([true, false, false]);
    run(world, 0.5);
    expect(ball.linearVelocity()).toBeNear([3, 0, 0], 0.01);
  });

  test('beginDrag returns false for a second drag, terrain, a body that is not dynamic or not here, and NaN', () => {
    const [a, b, wall] = [Body.sphere(1, 1), Body.sphere(1, 1).at(5, 0, 0), Body.sphere(1, 0).at(9, 0, 0)];
    const world = makeWorld([a, b, wall]);
    world.addGroundPlane(-5);
    const hash = world.stateHash();
    const grips = [
      [world.raycast([20, 0, 0], [0, -1, 0], 9)],
      [wall, Vec3.ZERO],
      [Body.sphere(1, 1), Vec3.ZERO],
      [a, [Number.NaN, 0, 0]],
    ];
    expect(grips.map((grip) => world.beginDrag(...grip))).toEqual([false, false, false, false]);
    expect(() => world.beginDrag(null)).toFailWith('INVALID_ARGUMENT');
    expect(() => world.setDragSettings({ biasrate: 1 })).toFailWith('INVALID_ARGUMENT', /biasrate/);
    expect(world.stateHash()).toBe(hash);
    expect([world.beginDrag(a, Vec3.ZERO), world.beginDrag(b, b.position())]).toEqual([true, false]);
    expect(world.updateDragTarget([Infinity, 0, 0], 1)).toBe(false);
  });

  test('two hands carry a plank level, and their drags end with it', () => {
    const plank = Body.box([1, 0.05, 0.2], 10);
    const world = makeWorld([plank]);
    const hands = [-1, 1].map((x) => world.createDrag(plank, [x, 0, 0]));
    hands[0].updateTarget([0, 2, -1], 1);
    hands[1].updateTarget([0, 2, 1], 1);
    run(world, 3);
    expect(plank.toWorldPoint([1, 0, 0])).toBeNear([0, 2, 1], 3 * sagAt(7));
    expect(plank.toWorldPoint([-1, 0, 0])).toBeNear([0, 2, -1], 3 * sagAt(7));
    expect([world.dragging(), world.drags().map((drag) => hands.indexOf(drag))]).toEqual([false, [0, 1]]);
    world.remove(plank);
    expect([hands[0].active(), hands[0].end(), hands[1].updateTarget(Vec3.ZERO, 1)]).toEqual([false, false, false]);
    expect([world.drags(), world.sleeping()]).toEqual([[], true]);
  });

  test('a driver is not asked about the anchor', () => {
    const ball = Body.sphere(0.2, 1);
    const world = makeWorld([ball]);
    world.beginDrag(ball, Vec3.ZERO);
    const kinematicTarget = jest.fn();
    world.step(STEP, { kinematicTarget });
    expect(kinematicTarget).not.toHaveBeenCalled();
  });
});
