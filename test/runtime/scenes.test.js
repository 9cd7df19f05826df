const {
  DistanceJoint,
  GenericRigidBody,
  ModelInstance,
  ModelPhysicsScene,
  NativeBox3D,
  RagdollRuntime,
  SkeletonRagdoll,
  Vec3,
} = require('tumblebone');
const { launch, meets, play, useClosing, useMannequin } = require('../support/figures/crowds');
const { dancer } = require('../support/figures/authored');
const { describeEngines } = require('../support/engines');
const { FRAME } = require('../support/numbers');

const kit = useMannequin();
const closing = useClosing();

const rope = (a, b) => DistanceJoint.between(a, b).range(0, 2);

describeEngines('a scene', ({ engine }) => {
  function sceneWith(...xs) {
    const scene = closing(new ModelPhysicsScene(Vec3.ZERO, undefined, { engine }));
    scene.addGroundPlane(0);
    const instances = xs.map((x) => kit.at(x, 0, 0));
    return { scene, instances, ragdolls: instances.map((instance) => scene.attach(instance, kit.profile)) };
  }

  test('makes models collide, under settings that they share', () => {
    const {
      scene,
      instances,
      ragdolls: [a, b],
    } = sceneWith(-1, 1);
    a.setGravity([0, 0, 0]);
    expect([b.gravity(), scene.substepCount(), scene.instances()]).toEqual([Vec3.ZERO, 8, instances]);
    launch(a, [4, 0, 0]);
    play(scene, 1);
    expect(b.body('chest').position().x).toBeGreaterThan(1.3);
    expect(instances[1].getSkeleton().worldPosition('hips').x + 1).toBeNear(b.body('hips').position().x, 0.05);
  });

  test('drags a model that it has hit', () => {
    const { scene, ragdolls } = sceneWith(0);
    const chest = ragdolls[0].body('chest');
    expect(scene.beginDrag(scene.raycast(chest.position().add(new Vec3(0, 0.1, 1)), [0, 0, -1], 2))).toBe(true);
    scene.updateDragTarget([0, 3, 0], 0.2);
    play(scene, 0.5);
    expect([chest.position().y > 2, scene.endDrag(), scene.dragging()]).toEqual([true, true, false]);
  });

  test('asks for a profile for a model that has no bodies of its own', () => {
    const { scene } = sceneWith();
    expect(() => scene.attach(kit.at(0, 0, 0))).toFailWith('INVALID_PROFILE', /needs a profile.*autoProfile\(model\)/);
    expect([scene.instances(), scene.world().bodies()]).toEqual([[], []]);
  });

  test("leaves the others colliding when a model's own bodies stop meeting each other", () => {
    const { scene, ragdolls } = sceneWith(-1, 1);
    const instance = new ModelInstance(dancer());
    instance.place([0, 0, 9]);
    const dressed = scene.attach(instance);
    dressed.setSelfCollisionsEnabled(false);
    scene.setGravity([0, 0, 0]);
    launch(ragdolls[0], [4, 0, 0]);
    play(scene, 1);
    expect(ragdolls[1].body('chest').position().x).toBeGreaterThan(1.3);

    const [hem, leg] = ['skirt0_3', 'leftLeg'].map((bone) => dressed.body(bone));
    const meetsLeg = (collides) => {
      dressed.setSelfCollisionsEnabled(collides);
      hem.teleport(leg.position());
      scene.world().step(1 / 120);
      return dressed.contacts(hem).some(({ other }) => other === leg);
    };
    expect([false, true].map(meetsLeg)).toEqual([false, true]);
  });

  test('30,000 km from zero, gives the poses that it gives there', () => {
    const [near, far] = [Vec3.ZERO, new Vec3(3e7, 0, -3e7)].map((origin) => {
      const scene = closing(new ModelPhysicsScene(origin, 8, { engine }));
      scene.addGroundPlane(0);
      const instances = [-0.9, 0.9].map((x) => kit.at(origin.add(new Vec3(x, 0, 0.1 * x))));
      const [a, b] = instances.map((instance, i) => launch(scene.attach(instance, kit.profile), [3 - 6 * i, 0, 0]));
      let haveMet = false;
      play(scene, 2, () => (haveMet ||= meets(a, b)));
      expect(haveMet).toBe(true);
      return instances.flatMap((instance) => [...instance.getSkeleton().world]);
    });
    expect(far).toBeNear(near, 1e-5);
  });

  test('runs every tick up to physics, steps once, and then finishes every tick', () => {
    const { scene, instances } = sceneWith(0, 3);
    const log = [];
    for (const [i, instance] of instances.entries()) {
      const note = (stage) => ({ tick: () => log.push(`${stage} ${i} at ${scene.world().tick()}`) });
      instance.getTickLoop().addPostIk('before', note('before'));
      instance.getTickLoop().addPostPhysics('after', note('after'));
    }
    scene.step(FRAME);
    expect(log).toEqual(['before 0 at 0', 'before 1 at 0', 'after 0 at 2', 'after 1 at 2']);
    expect(() => instances[0].tick(FRAME)).toFailWith('INVALID_STATE', /scene/);
    expect(scene.world().tick()).toBe(2);
  });

  test('samples animation in evaluateFrame, and not in step', () => {
    const {
      scene,
      instances: [instance],
    } = sceneWith(0);
    const sample = jest.fn();
    instance.setPoseDriver({ tick() {}, sample });
    scene.step(FRAME);
    expect(sample).not.toHaveBeenCalled();
    scene.evaluateFrame(0.25, FRAME);
    expect(sample.mock.calls.map(([partialTick]) => partialTick)).toEqual([0.25]);
  });

  test.each(['addPostIk', 'addPostPhysics'])('finishes the frame for the others when a module of %s throws', (add) => {
    const {
      scene,
      instances: [faulty, sound],
      ragdolls,
    } = sceneWith(0, 3);
    // How soon a balanced figure buckles is chance.
    for (const ragdoll of ragdolls) launch(ragdoll, [0, 0, 2]);
    faulty.getTickLoop()[add]('fault', { tick: () => scene.step(FRAME) });
    const heightOf = (instance) => instance.getSkeleton().worldPosition('head').y;
    const standing = heightOf(sound);
    for (let frame = 0; frame < 60; frame++)
      expect(() => scene.step(FRAME)).toFailWith('INVALID_STATE', /within itself/);
    expect(heightOf(sound)).toBeLessThan(standing - 0.3);
    faulty.getTickLoop().getPipeline().remove('fault');
    scene.step(FRAME);
    expect(heightOf(faulty)).toBeLessThan(standing - 0.3);
  });

  test('lets a module detach models, and close the scene', () => {
    const {
      scene,
      instances: [a, b, c],
    } = sceneWith(0, 3, 6);
    a.getTickLoop().addPostIk('detach', { tick: () => scene.detach(b) });
    scene.step(FRAME);
    expect(scene.instances()).toEqual([a, c]);
    c.getTickLoop().addPostIk('close', { tick: () => scene.close() });
    scene.step(FRAME);
    expect([a, b, c].map((instance) => instance.getRagdoll())).toEqual([null, null, null]);
    expect(() => scene.step(FRAME)).toFailWith('WORLD_CLOSED');
    expect(() => a.tick(FRAME)).not.toThrow();
  });

  test('ties models together, and refuses a body from outside', () => {
    const {
      scene,
      instances,
      ragdolls: [a, b],
    } = sceneWith(0, 1.5);
    const joint = rope(a.body('hips'), b.body('hips')).build();
    expect([scene.addJoint(joint), scene.addJoint(joint)]).toEqual([true, false]);
    launch(b, [8, 0, 0]);
    play(scene, 0.5);
    expect(joint.length()).toBeLessThan(2.05);
    for (const outsider of [GenericRigidBody.sphere(1, 1), sceneWith(0).ragdolls[0].body('hips')]) {
      expect(() => scene.addJoint(rope(a.body('hips'), outsider).build())).toFailWith(
        'INVALID_ARGUMENT',
        /bodyB is outside/,
      );
    }
    scene.detach(instances[0]);
    expect([scene.joints(), joint.id(), scene.world().bodies()]).toEqual([[], null, b.bodies()]);
  });

  test('keeps a disabled model still and out of the way, and its joints for later', () => {
    const {
      scene,
      ragdolls: [a, b],
    } = sceneWith(-1, 0);
    const joint = DistanceJoint.between(null, b.body('hips')).range(0, 2).build();
    scene.addJoint(joint);
    scene.setGravity([0, 0, 0]);
    const before = b.body('chest').position();
    b.setEnabled(false);
    launch(a, [4, 0, 0]);
    play(scene, 1);
    expect(a.body('chest').position().x).toBeGreaterThan(2.5);
    expect([b.body('chest').position(), joint.id()]).toEqual([before, null]);
    b.setEnabled(true);
    scene.step(FRAME);
    expect(joint.id()).not.toBeNull();
  });

  test('does not bring back a joint that broke', () => {
    const {
      scene,
      instances,
      ragdolls: [a, b],
    } = sceneWith(0, 2);
    const joint = rope(a.body('hips'), b.body('hips')).breakForce(1).build();
    scene.addJoint(joint);
    instances[1].getTickLoop().addPostPhysics('blink', { tick: () => [false, true].map((isOn) => b.setEnabled(isOn)) });
    launch(b, [8, 0, 0]);
    play(scene, 0.2);
    expect([scene.joints(), joint.id()]).toEqual([[], null]);
  });

  test('leads from a ray hit to the instance', () => {
    const { scene, instances, ragdolls } = sceneWith(0, 3);
    const hit = scene.raycast([3, 5, 0], [0, -1, 0], 9);
    expect(ModelInstance.of(hit)).toBe(instances[1]);
    expect(SkeletonRagdoll.of(hit)).toBe(ragdolls[1]);
  });

  test('changes nothing when an attach fails', () => {
    const {
      scene,
      instances: [member],
      ragdolls: [ragdoll],
    } = sceneWith(0);
    const broken = {
      ...kit.profile,
      bodies: kit.profile.bodies.map((body, i) => (i === 5 ? { ...body, bone: 'nope' } : body)),
    };
    expect(() => scene.attach(member, broken)).toFailWith('INVALID_PROFILE');
    expect(() => scene.attach(kit.at(2e5, 0, 0), kit.profile)).toFailWith('INVALID_ARGUMENT', /within ±100000/);
    // Only its left hand is out of range, so some bodies have entered the world by then.
    expect(() => scene.attach(kit.at(1e5 - 0.3, 0, 0), kit.profile)).toFailWith('INVALID_ARGUMENT');
    expect([scene.instances(), scene.world().bodies()]).toEqual([[member], ragdoll.bodies()]);
    expect(member.getRagdoll()).toBe(ragdoll);
  });

  test('gives a model up to another scene, or to a world of its own, and frees all when it closes', () => {
    const before = NativeBox3D.allocatedBytes();
    const {
      scene,
      instances: [a, b, c],
    } = sceneWith(0, 3, 6);
    const other = sceneWith().scene;
    other.attach(a, kit.profile);
    closing(b).enablePhysics(kit.profile, { engine });
    expect([scene.instances(), other.instances()]).toEqual([[c], [a]]);
    for (const each of [scene, scene, other, b]) each[Symbol.dispose]();
    expect(NativeBox3D.allocatedBytes()).toBeLessThanOrEqual(before);
  });
});

test.each([
  [() => new ModelPhysicsScene([Number.NaN, 0, 0]), /^origin/],
  [() => new ModelPhysicsScene(Vec3.ZERO, 0), /^substepCount/],
  [() => new ModelPhysicsScene(Vec3.ZERO, 8, { herz: 60 }), /hertz.*herz/],
  [(scene) => scene.attach(kit.model, kit.profile), /^instance/],
  [(scene) => scene.attach(kit.at(0, 0, 0), kit.profile, { engine: 'embedded' }), /alive.*engine/],
  [(scene) => scene.addJoint({}), /^joint/],
  [(scene) => scene.step(-1), /^seconds/],
  [(scene) => scene.evaluateFrame(2, FRAME), /^partialTick/],
])('a scene refuses %s', (misuse, message) => {
  const scene = closing(new ModelPhysicsScene());
  expect(() => misuse(scene)).toFailWith('INVALID_ARGUMENT', message);
  expect([scene.instances(), scene.world().tick()]).toEqual([[], 0]);
});

describeEngines('a ragdoll runtime', ({ engine }) => {
  function release(x, profile = kit.profile) {
    const instance = closing(kit.at(x, 0, 0));
    launch(instance.enablePhysics(profile, { engine }), [x, 0, 1]).addGroundPlane(0);
    return instance;
  }

  function runtimeOf(...instances) {
    const runtime = new RagdollRuntime();
    for (const instance of instances) runtime.add(instance);
    return runtime;
  }

  test('gives the bits that stepping each instance alone gives', () => {
    const [together, alone] = [0, 1].map(() => [1, 2, 3].map((x) => release(x)));
    play(runtimeOf(...together), 0.5, () => {
      for (const instance of alone) instance.evaluatePhysicsFrame(1, FRAME);
    });
    expect(together[2].getRagdoll().world().tick()).toBe(60);
    expect(together.map((each) => each.getSkeleton().world)).toEqual(alone.map((each) => each.getSkeleton().world));
  });

  test('leaves out manual ragdolls, members of scenes and those removed, and ticks instances without physics', () => {
    const instances = [
      release(0),
      release(1, { ...kit.profile, settings: { updateMode: 'manual' } }),
      kit.at(2, 0, 0),
      release(3),
      kit.at(4, 0, 0),
    ];
    closing(new ModelPhysicsScene(Vec3.ZERO, 8, { engine })).attach(instances[2], kit.profile);
    const ticked = [];
    for (const [i, instance] of instances.entries())
      instance.getTickLoop().addPostPhysics('note', { tick: () => ticked.push(i) });
    const runtime = runtimeOf(...instances);
    expect([runtime.add(instances[0]), runtime.remove(instances[3]), runtime.remove(instances[3])]).toEqual([
      false,
      true,
      false,
    ]);
    runtime.evaluateFrame(1, FRAME);
    expect(ticked).toEqual([0, 4]);
    expect(instances.slice(0, 4).map((instance) => instance.getRagdoll().world().tick())).toEqual([2, 0, 0, 0]);
  });

  test('stays usable when a terrain source throws in the step', () => {
    const [a, b] = [release(0), release(1)];
    const runtime = runtimeOf(a, b);
    a.getRagdoll().setCollisionEnvironment({ update: () => JSON.parse('{') });
    expect(() => runtime.step(FRAME)).toThrow(/JSON/);
    a.getRagdoll().setCollisionEnvironment(null);
    runtime.step(FRAME);
    b.tick(FRAME);
    expect([a, b].map((instance) => instance.getRagdoll().world().tick())).toEqual([2, 4]);
  });
});
