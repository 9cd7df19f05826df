const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const {
  autoProfile,
  BallJoint,
  BodyShape,
  GenericRigidBody: Body,
  ModelInstance,
  NativeBox3D,
  RevoluteJoint,
  RigidBodyWorld,
  WeldJoint,
} = require('tumblebone');
const { describeEvents, fillBusyScene } = require('../support/physics/busy-scene');
const { STEP, describeEngines, hasEngine, run } = require('../support/engines');
const { scratchFolder } = require('../support/environment');
const { runProgram } = require('../support/programs');
const { loadMannequin } = require('../support/mannequins');

const folder = scratchFolder();

/** The array that a world gave out knows its objects, and a copy of it does not. */
const FORMS = [
  ['the same array', (bytes) => bytes],
  ['a copy', (bytes) => Buffer.from(bytes)],
];

function expectSameObjects(actual, expected) {
  expect(actual.map((item) => expected.indexOf(item))).toEqual(expected.map((_, i) => i));
}

describeEngines('snapshots', ({ engine, makeWorld, testWith }) => {
  const pileUp = (options) => {
    const world = fillBusyScene(makeWorld([], options), 48);
    run(world, 1.5);
    return world;
  };

  /** Spawns and removes as it goes, so that ids are given out and freed. */
  const play = (world, steps) =>
    Array.from({ length: steps }, () => {
      if (world.tick() % 40 === 0)
        world.add(
          Body.sphere(0.15, 1)
            .at(0, 3, 0)
            .tag(5000 + world.tick()),
        );
      if (world.tick() % 70 === 0) world.remove(world.bodies()[2]);
      world.step(STEP);
      return [world.stateHash(), describeEvents(world)];
    });

  testWith('exactRestore')('a pile-up goes on bit for bit for 600 steps, in place and in a fresh world', () => {
    const unbroken = play(pileUp(), 600);
    const world = pileUp();
    const bytes = world.snapshot();
    expect(world.selfContactCount()).toBeGreaterThan(10);
    expect(play(world, 600)).toEqual(unbroken);
    for (const restored of [world, makeWorld([], { threads: 2, simd: NativeBox3D.simdLevels().at(-1) })]) {
      expect(restored.restore(bytes)).toEqual({ exact: true });
      expect(restored.snapshot()).toEqual(bytes);
      expect(play(restored, 600)).toEqual(unbroken);
    }
  });

  testWith('exactRestore')('a new process goes on bit for bit', () => {
    const world = pileUp();
    const file = join(folder, 'pile.snapshot');
    writeFileSync(file, world.snapshot());
    const program = `
      const world = require(${JSON.stringify(require.resolve('tumblebone'))}).RigidBodyWorld.create({ engine: '${engine}' });
      world.restore(require('node:fs').readFileSync(${JSON.stringify(file)}));
      for (let i = 0; i < 600; i++) world.step(1 / 120);
      console.log(JSON.stringify([world.stateHash(), world.bodies().map((body) => [body.id(), body.tag()])]));`;
    run(world, 5);
    expect(JSON.parse(runProgram(process.execPath, ['-e', program]).stdout)).toEqual([
      world.stateHash(),
      world.bodies().map((body) => [body.id(), body.tag()]),
    ]);
  });

  test('a fresh world gets the settings, the clock, the ids, the order and the motion', () => {
    const world = pileUp();
    world.setSimulationHertz(90);
    world.setGravity([1, -5, 0]);
    world.setDragSettings({ biasRate: 3 });
    world.setMaxFixedStepsPerUpdate(2);
    world.step(5.25 / 90);
    const fresh = makeWorld();
    const { capabilities } = NativeBox3D.engines().find(({ name }) => name === engine);
    expect(fresh.restore(world.snapshot()).exact).toBe(capabilities.includes('exactRestore'));
    const summary = (of) => [
      [of.tick(), of.simulationHertz(), of.gravity(), of.interpolationAlpha(), of.droppedSimulationTime()],
      [of.dragSettings(), of.dragging(), of.layersCollide(5, 60), of.readTransforms()],
      of.bodies().map((body) => [body.id(), body.tag(), body.mass(), body.friction(), body.layer(), body.shape()]),
      of.bodies().map((body) => [body.linearVelocity(), body.angularVelocity(), body.sensor(), body.continuous()]),
      of.colliders().map((collider) => [collider.id(), collider.tag(), collider.friction()]),
      [...of.joints(), ...of.physicsJoints()].map((joint) => [
        joint.id(),
        joint.constructor.name,
        joint.bodyA?.id(),
        joint.gap(),
      ]),
    ];
    expect(summary(fresh)).toEqual(summary(world));
    expect(fresh.raycast([-0.8, 9, -0.8], [0, -1, 0], 20, { mask: [63] }).collider.tag()).toBe(-7);
  });

  (hasEngine('box3d') ? test : test.skip)(
    'a snapshot restores on the other engine, and says that it is not exact',
    () => {
      const world = pileUp();
      const other = makeWorld([], { engine: engine === 'box3d' ? 'embedded' : 'box3d' });
      expect(other.restore(world.snapshot())).toEqual({ exact: false });
      expect(other.readTransforms()).toBeNear(world.readTransforms(), 1e-6);
    },
  );

  describe.each(FORMS)('in place, from %s', (_, formOf) => {
    test('what was removed returns, what was added leaves, and what was changed goes back', () => {
      const world = pileUp();
      const lists = () => [world.bodies(), world.colliders(), world.joints(), world.physicsJoints(), world.drags()];
      const [before, transforms, bytes] = [lists(), world.readTransforms(), formOf(world.snapshot())];
      const [[first, second, third], [, field], , [hinge]] = before;
      const [ids, friction] = [world.readIds(), third.friction()];

      const newcomer = Body.sphere(1, 1).at(0, 9, 0);
      for (const item of [first, second, field, world.bodiesByTag(1001)[0]]) world.remove(item);
      for (const item of [newcomer, second]) world.add(item);
      third.friction(9).tag(99).layer(7).mass(50);
      hinge.setMotor(false);
      world.endDrag();
      run(world, 0.2);
      world.restore(bytes);

      for (const [i, list] of lists().entries()) expectSameObjects(list, before[i]);
      expect([world.readIds(), world.readTransforms()]).toEqual([ids, transforms]);
      expect([third.friction(), third.tag(), third.layer(), third.mass()]).toEqual([friction, 2, 0, 1]);
      expect([newcomer.id(), world.dragging(), world.applyImpulse(newcomer, [1, 0, 0])]).toEqual([null, true, false]);
      const angle = hinge.angle();
      run(world, 0.5);
      expect(hinge.angle() - angle).toBeNear(0.5, 0.05);
    });

    test('an id that a rollback gave to another body leads back to the right one', () => {
      const world = makeWorld();
      const empty = world.snapshot();
      const rivals = [Body.sphere(1, 1).tag(1), Body.box([1, 1, 1], 1).tag(1), Body.sphere(1, 1).tag(2)];
      const branches = rivals.map((body) => {
        world.restore(empty);
        world.add(body);
        return [body.id(), formOf(world.snapshot())];
      });
      expect(new Set(branches.map(([id]) => id)).size).toBe(1);
      for (const i of [0, 1, 2, 0]) {
        world.restore(branches[i][1]);
        expectSameObjects(world.bodies(), [rivals[i]]);
        expect(rivals.filter((body) => body.id() !== null).length).toBe(1);
      }
    });

    test('a body that has joined another world stays there, and its joints get a stand-in', () => {
      const [a, b] = [Body.sphere(0.1, 1).tag(1), Body.sphere(0.1, 1).at(1, 0, 0).tag(2)];
      const world = makeWorld([a, b, BallJoint.between(a, b).build()]);
      const bytes = formOf(world.snapshot());
      world.remove(b);
      const other = makeWorld([b]);
      world.restore(bytes);
      expectSameObjects(other.bodies(), [b]);
      const [{ bodyA, bodyB }] = world.joints();
      expect([bodyA === a, bodyB === b, bodyB.tag(), bodyB === world.bodies()[1]]).toEqual([true, false, 2, true]);
    });

    test('a broken joint is whole again', () => {
      const load = Body.sphere(0.1, 10);
      const weld = WeldJoint.atCurrentPose(null, load).breakForce(50).build();
      const world = makeWorld([load, weld]);
      const bytes = formOf(world.snapshot());
      for (let i = 0; i < 2; i++) {
        world.step(0.1);
        expectSameObjects(
          world.jointBreakEvents().map(({ joint }) => joint),
          [weld],
        );
        world.restore(bytes);
        expectSameObjects(world.physicsJoints(), [weld]);
        expect(world.jointBreakEvents()).toEqual([]);
      }
    });
  });

  test('the array that a world gave out tells apart even bodies that are alike in every way', () => {
    const world = makeWorld();
    const empty = world.snapshot();
    const [first, second] = [Body.sphere(1, 1), Body.sphere(1, 1)];
    world.add(first);
    const bytes = world.snapshot();
    world.restore(empty);
    world.add(second);
    world.restore(bytes);
    expectSameObjects(world.bodies(), [first]);
  });

  test('a fresh world reports the end of a contact whose body was removed just before the snapshot', () => {
    const crate = Body.box([0.2, 0.2, 0.2], 1).at(0, 0.2, 0).tag(7);
    const world = makeWorld([crate], { contactEvents: true });
    world.addGroundPlane().tag(8);
    run(world, 0.1);
    world.remove(crate);
    const fresh = makeWorld();
    fresh.restore(world.snapshot());
    fresh.step(STEP);
    expect(describeEvents(fresh)).toEqual([['end', 13, 7, 8, 0]]);
  });

  test('a mesh is saved once, or left out and asked for', () => {
    const field = new BodyShape.HeightField(new Float32Array(100 * 100), 100, 100, 1);
    const twin = new BodyShape.HeightField(new Float32Array(100 * 100), 100, 100, 1);
    const world = makeWorld([Body.compound([field], 0), Body.compound([twin], 0).at(0, -5, 0)]);
    const [whole, light] = [world.snapshot(), world.snapshot({ meshes: false })];
    expect(whole.length - light.length).toBeNear(4 * 100 * 100, 64);

    const fresh = makeWorld();
    expect(() => fresh.restore(light)).toFailWith('INVALID_SNAPSHOT', /options.shapes/);
    fresh.restore(light, { shapes: [field] });
    for (const body of world.bodies()) world.remove(body);
    world.restore(light);
    for (const each of [world, fresh]) expect(each.raycast([5.2, -1, 5.1], [0, -1, 0], 9).distance).toBeNear(4, 1e-5);
  });

  test('a snapshot goes into an array that has room for it, which can then take another', () => {
    const ball = Body.sphere(1, 1);
    const world = makeWorld([ball]);
    const into = new Uint8Array(4096).fill(0xff).subarray(3);
    const first = world.snapshot({ into });
    expect([first.buffer === into.buffer, first]).toEqual([true, world.snapshot()]);
    expect(world.snapshot({ into: into.subarray(0, first.length - 1) }).buffer).not.toBe(into.buffer);
    world.step(STEP);
    world.snapshot({ into });
    world.step(STEP);
    world.restore(first);
    expect(world.tick()).toBe(1);
  });

  test('the hash covers definitions and state, and not the frame clock or the threads', () => {
    const [a, b] = [Body.sphere(1, 1), Body.sphere(1, 1).at(3, 0, 0)];
    const hinge = RevoluteJoint.between(a, b).build();
    const world = makeWorld([a, b, hinge]);
    const changes = [
      () => a.tag(1),
      () => a.friction(0.5),
      () => a.filter(0, [9]),
      () => a.at(0, 1e-6, 0),
      () => hinge.setBreakForce(1e6),
      () => world.applyForce(b, [1, 0, 0]),
      () => world.setLayersCollide(1, 2, false),
      () => world.addGroundPlane(-9),
      () => world.step(STEP),
    ];
    const hashes = [world.stateHash()];
    for (const change of changes) {
      change();
      hashes.push(world.stateHash());
    }
    expect(new Set(hashes).size).toBe(hashes.length);
    world.step(STEP / 2);
    world.setThreads(2);
    world.snapshot();
    a.tag(5).tag(1);
    expect(world.stateHash()).toBe(hashes.at(-1));
    expect(hashes[0]).toMatch(/^[0-9a-f]{16}$/);
  });

  testWith('exactRestore')('a ragdoll falls the same way again after a restore', async () => {
    const model = await loadMannequin();
    const instance = new ModelInstance(model);
    const ragdoll = instance.enablePhysics(autoProfile(model), { engine });
    ragdoll.addGroundPlane(0);
    ragdoll.applyImpulse(ragdoll.body(1), [40, 0, 10]);
    const poses = (frames) =>
      Array.from({ length: frames }, () => {
        instance.tick(1 / 50);
        return instance.getSkeleton().world.slice();
      });
    poses(10);
    const bytes = ragdoll.world().snapshot();
    const fall = poses(60);
    ragdoll.world().restore(bytes);
    expect(poses(60)).toEqual(fall);
    expect(fall[59]).not.toEqual(fall[0]);
    expectSameObjects(ragdoll.world().bodies(), ragdoll.bodies());
    instance.disablePhysics();
  });

  test('a driver can take a snapshot but not restore one', () => {
    const world = makeWorld([Body.sphere(1, 1)]);
    const beginStep = () => world.restore(world.snapshot());
    expect(() => RigidBodyWorld.stepAll([world], STEP, { beginStep })).toFailWith('INVALID_STATE', /stepping/);
  });
});
