const { BodyShape, GenericRigidBody: Body, Model, Quat, Skeleton, Vec3 } = require('tumblebone');
const { STEP, describeEngines, run } = require('../support/engines');

const CUBE = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [-1, 1].map((z) => ({ x, y, z }))));

describeEngines('bodies', ({ makeWorld }) => {
  test('with no mass given, a body has the density of water', () => {
    const masses = [
      Body.box([0.5, 0.5, 0.5]),
      Body.sphere(1),
      Body.capsule(1, 2),
      Body.cylinder(1, 2),
      Body.hull(CUBE),
    ].map((body) => body.mass());
    expect(masses).toBeNear(
      [1, (4 / 3) * Math.PI, (10 / 3) * Math.PI, 2 * Math.PI, 8].map((volume) => 1000 * volume),
      0.01,
    );
    expect(() => Body.sphere(1, 0).mass(1)).toFailWith('INVALID_STATE', /dynamic/);
  });

  test('a new mass or density changes the answer to a push, inertia included', () => {
    const cube = Body.box([0.5, 0.5, 0.5], 1);
    const world = makeWorld([cube]);
    for (const [change, mass] of [
      [() => cube.mass(4), 4],
      [() => cube.density(12), 12],
    ]) {
      change().setLinearVelocity(Vec3.ZERO).setAngularVelocity(Vec3.ZERO);
      world.applyImpulse(cube, [1, 0, 0]);
      world.applyAngularImpulse(cube, [0, 1, 0]);
      expect([cube.linearVelocity().x, cube.angularVelocity().y, cube.density()]).toBeNear(
        [1 / mass, 6 / mass, mass],
        1e-3,
      );
    }
  });

  test('locked axes lose their velocity and gain none, until they are freed', () => {
    const cube = Body.box([0.5, 0.5, 0.5], 1).setLinearVelocity([1, 1, 1]).setAngularVelocity([1, 1, 1]);
    const world = makeWorld([cube]);
    cube.lockPosition(false, true, true).lockRotation(true, false, true);
    run(world, 1);
    expect(cube.position()).toBeNear([1, 0, 0], 1e-4);
    expect(cube.rotation()).toBeNear(Quat.fromAxisAngle(Vec3.Y, 1), 1e-3);
    cube.lockPosition(false, false, false);
    run(world, 0.5);
    expect(cube.position().y).toBeLessThan(-1);
  });

  test('a kinematic move takes its time, at any step rate, and then stops', () => {
    const door = Body.kinematic([new BodyShape.Box([1, 1, 0.1])]);
    const turned = Quat.fromAxisAngle(Vec3.Y, 1);
    expect(() => door.moveTo([4, 0, 0], turned, 1)).toFailWith('INVALID_STATE');
    const world = makeWorld([door]);
    door.moveTo([4, 0, 0], turned, 1);
    run(world, 0.25);
    expect(door.position()).toBeNear([1, 0, 0], 1e-4);
    world.setSimulationHertz(60);
    run(world, 2);
    expect([...door.position().toArray(), ...door.rotation().toArray()]).toBeNear([4, 0, 0, ...turned.toArray()], 1e-3);
  });

  test('a new tag does not wake a body', () => {
    const ball = Body.sphere(1, 1);
    const world = makeWorld([ball]);
    world.setAwake(ball, false);
    ball.tag(-(2 ** 31));
    expect([world.awake(ball), world.bodiesByTag(-(2 ** 31))[0] === ball]).toEqual([false, true]);
  });

  test('an id finds its own body and no later one', () => {
    const [first, heir] = [Body.sphere(1, 1), Body.sphere(1, 1)];
    const world = makeWorld([first]);
    const ground = world.addGroundPlane();
    const id = first.id();
    expect([world.bodyById(id) === first, world.colliderById(ground.id()) === ground]).toEqual([true, true]);
    world.remove(first);
    world.add(heir);
    const strangers = [id, ground.id(), 0, -1, heir.id() + 0.5];
    expect([first.id(), ...strangers.map((each) => world.bodyById(each))]).toEqual(Array(6).fill(null));
  });

  test('moved transforms list each body once, from its last move until it is read', () => {
    const [wall, sleeper, faller] = [Body.sphere(1, 0), Body.sphere(1, 1).at(5, 0, 0), Body.sphere(1, 1).at(9, 0, 0)];
    const world = makeWorld([wall, sleeper, faller]);
    world.addGroundPlane(-50);
    world.setAwake(sleeper, false);
    const [transforms, ids] = [new Float32Array(21), new Float64Array(3)];
    const moved = () => [...ids.subarray(0, world.readMovedTransforms(transforms, ids))];
    expect(moved()).toEqual([...world.readIds()]);
    expect(moved()).toEqual([]);
    world.step(5 * STEP);
    expect(moved()).toEqual([faller.id()]);
    expect(transforms.subarray(0, 7)).toEqual(world.readTransforms().subarray(14));
    wall.at(0, 1, 0);
    expect(moved()).toEqual([wall.id()]);
    expect(() => world.readMovedTransforms(transforms.subarray(7), ids)).toFailWith('INVALID_ARGUMENT', /at least 21/);
  });

  test('the count, the list and the transforms leave out terrain and anchors, and follow a restore', () => {
    const [first, second, third] = [1, 2, 3].map((x) => Body.sphere(0.1, 1).at(x, 1, 0));
    const world = makeWorld([first, second]);
    const expectShown = (...bodies) => {
      const xs = [...world.readTransforms()].filter((_, i) => i % 7 === 0);
      expect([world.bodyCount(), xs]).toEqual([bodies.length, bodies.map((body) => body.position().x)]);
      expect(world.bodies().map((body) => bodies.indexOf(body))).toEqual([...bodies.keys()]);
    };
    world.addGroundPlane();
    world.createDrag(second, [2, 1, 0]);
    const bytes = world.snapshot();
    expectShown(first, second);
    world.remove(first);
    world.add(third);
    expectShown(second, third);
    world.add(first);
    expectShown(second, third, first);
    world.restore(bytes);
    expectShown(first, second);
  });

  test("Kasuga's shape fields and references read the body", () => {
    const body = Body.capsule(0.2, 0.6, 1).at(1, 2, 3);
    const position = body.positionRef();
    expect([body.shape(), body.shapeSizeRef().toArray(), position.toArray()]).toEqual([
      'capsule',
      [0.2, 0.6, 0],
      [1, 2, 3],
    ]);
    expect(body.at(4, 5, 6).positionRef()).toBe(position);
    expect(position.x).toBe(4);
    body.teleport(position, [0, 1, 0, 0]).setAngularVelocity([7, 8, 9]);
    expect([...body.rotationRef().toArray(), ...body.angularVelocityRef().toArray()]).toEqual([0, 1, 0, 0, 7, 8, 9]);
  });
});

test("a model's triangles still face up when a node or a skin mirrors them", () => {
  const floor = { positions: Float32Array.of(0, 0, 0, 0, 0, 1, 1, 0, 0), triangles: Uint32Array.of(0, 1, 2) };
  const skin = {
    bones: Int32Array.of(1),
    inverseBinds: Float64Array.from({ length: 16 }, (_, i) => Number(i % 5 === 0)),
  };
  const skinning = { skin, influences: 1, joints: new Uint16Array(3), weights: Float32Array.of(1, 1, 1) };
  const model = new Model(new Skeleton([{ name: 'plain' }, { name: 'mirror', scale: [-1, 1, 1] }]), [
    { ...floor, bone: 0, skinning: null },
    { ...floor, bone: 1, skinning: null },
    { ...floor, bone: 0, skinning },
  ]);
  const { vertices, indices } = BodyShape.Mesh.fromModel(model, { scale: 2 });
  for (const [triangle, side] of [1, -1, -1].entries()) {
    const [a, b, c] = [0, 1, 2].map((corner) => Vec3.fromArray(vertices, 3 * indices[3 * triangle + corner]));
    expect([...b.sub(a).cross(c.sub(a)).toArray(), a.x + b.x + c.x]).toBeNear([0, 4, 0, 2 * side], 0);
  }
});

test("a shape takes only the model's meshes that are listed, each where its bone has it", () => {
  const floor = { positions: Float32Array.of(0, 0, 0, 0, 0, 1, 1, 0, 0), triangles: Uint32Array.of(0, 1, 2) };
  const skeleton = new Skeleton([{ name: 'low' }, { name: 'high', translation: [0, 3, 0] }]);
  const model = new Model(
    skeleton,
    [0, 1].map((bone) => ({ ...floor, bone, skinning: null })),
  );
  const [, high] = model.getMeshes();
  expect(() => BodyShape.Mesh.fromModel(model, { meshs: [high] })).toThrow(/did you mean "meshes"/);
  expect(BodyShape.Mesh.fromModel(model, { meshes: [high] }).vertices).toBeNear([0, 3, 0, 0, 3, 1, 1, 3, 0], 0);
  for (const meshes of [[], [{ ...high }], high])
    expect(() => BodyShape.Hull.fromModel(model, { meshes })).toThrow(/^meshes must be/);
});
