const fc = require('fast-check');
const { DistanceJoint, ModelInstance, ModelPhysicsClusterManager, NativeBox3D, RigidBodyWorld } = require('tumblebone');
const { launch, meets, play, shift, useClosing, useMannequin } = require('../support/figures/crowds');
const { describeEngines, hasEngine } = require('../support/engines');
const { FRAME } = require('../support/numbers');

const kit = useMannequin();
const closing = useClosing();

const ground = (scene) => scene.addGroundPlane(0);
const weightless = (scene) => scene.setGravity([0, 0, 0]);
const motionOf = (ragdoll) =>
  ragdoll
    .bodies()
    .flatMap((body) =>
      [body.position(), body.rotation(), body.linearVelocity(), body.angularVelocity()].flatMap((each) =>
        each.toArray(),
      ),
    );

function managerWith(options, xs, profile = kit.profile) {
  const manager = closing(new ModelPhysicsClusterManager({ environment: weightless, ...options }));
  const instances = xs.map((x) => kit.at(x, 0, 0));
  const groups = () =>
    manager
      .scenes()
      .map((scene) =>
        scene
          .instances()
          .map((instance) => instances.indexOf(instance))
          .sort((a, b) => a - b),
      )
      .sort((a, b) => a[0] - b[0]);
  return { manager, instances, groups, ragdolls: instances.map((instance) => manager.attach(instance, profile)) };
}

describeEngines('a cluster manager', ({ engine }) => {
  test('groups models within 24 m of each other, through any between them', () => {
    const { manager, instances, groups } = managerWith({ engine }, [0, 47, 72, 23.5], kit.pebble);
    expect(groups()).toEqual([[0, 1, 3], [2]]);
    const scenes = manager.scenes();
    manager.detach(instances[3]);
    expect(groups()).toEqual([[0], [1], [2]]);
    manager.close();
    expect(scenes.map((scene) => scene.closed())).toEqual([true, true]);
    expect(instances.map((instance) => instance.getRagdoll())).toEqual([null, null, null, null]);
    expect(() => manager.step(FRAME)).toFailWith('WORLD_CLOSED');
  });

  test('merges two models that are 60 m apart and closing at 100 m/s before they meet', () => {
    const {
      manager,
      groups,
      ragdolls: [a, b],
    } = managerWith({ engine }, [0, 60]);
    launch(a, [50, 0, 0]);
    launch(b, [-50, 0, 0]);
    expect(groups()).toEqual([[0], [1]]);
    let gapAtMerge = null;
    play(manager, 0.7, () => {
      if (a.world() === b.world()) gapAtMerge ??= b.body('hips').position().x - a.body('hips').position().x;
    });
    // 24 m and a quarter second of closing, less at most two frames of it.
    expect(gapAtMerge).toBeNear(49 - 100 * FRAME, 100 * FRAME);
    expect(a.body('chest').linearVelocity().x).toBeLessThan(40);
  });

  test('looks ahead for living models by how their places move', () => {
    const { manager, instances, groups } = managerWith({ engine }, [0, 60]);
    for (const instance of instances) manager.attach(instance, kit.profile, { alive: true });
    play(manager, 0.15, (seconds) => instances[0].place([80 * seconds, 0, 0]));
    expect(groups()).toEqual([[0], [1]]);
    play(manager, 0.1, (seconds) => instances[0].place([12 + 80 * seconds, 0, 0]));
    expect(groups()).toEqual([[0, 1]]);
  });

  test('splits only after half a second beyond 32.4 m, going by the bodies', () => {
    const {
      manager,
      groups,
      ragdolls: [, b],
    } = managerWith({ engine }, [0, 10], kit.pebble);
    const stay = (by, seconds) => {
      shift(b, by, 0, 0);
      play(manager, seconds);
      return groups().length;
    };
    expect([stay(22, 1), stay(1, 0.4), stay(-1, FRAME), stay(1, 0.5 - FRAME), stay(0, FRAME), stay(-8, 1)]).toEqual([
      1, 1, 1, 1, 2, 2,
    ]);
  });

  test('keeps pose, velocity and changed settings through a merge and a split', () => {
    const {
      manager,
      groups,
      ragdolls: [a, b, c],
    } = managerWith({ engine, splitGraceSeconds: 0 }, [0, 3, 100]);
    c.applyImpulse(c.body('hand.L'), [1, 2, 3]);
    c.setGravity([0, -1, 0]);
    a.setSimulationHertz(90);
    play(manager, 0.2);
    for (const [by, expected] of [
      [-90, [[0, 1, 2]]],
      [90, [[0, 1], [2]]],
    ]) {
      shift(c, by, 0, 0);
      const [before, world] = [motionOf(c), c.world()];
      manager.regroup();
      expect(groups()).toEqual(expected);
      expect(c.world()).not.toBe(world);
      expect(motionOf(c)).toBeNear(before, 1e-5);
      for (const each of [b, c]) expect([each.gravity().y, each.simulationHertz()]).toEqual([-1, 90]);
    }
  });

  test('keeps a pile asleep and a drag held as they change scenes', () => {
    const { manager, ragdolls } = managerWith({ engine, environment: ground }, [0, 0.1, 5, 60, 62, 64, 66], kit.pebble);
    const [a, b, held, ...crowd] = ragdolls;
    shift(b, 0, 0.5, 0);
    play(manager, 4);
    expect([a.sleeping(), b.sleeping()]).toEqual([true, true]);
    const [world, resting] = [a.world(), motionOf(a)];
    const drag = world.createDrag(held.body(0), held.body(0).position());
    for (const ragdoll of crowd) shift(ragdoll, -40, 0, 0);
    play(manager, 1, () => {
      drag.updateTarget([5, 3, 0], FRAME);
      expect([a.sleeping(), b.sleeping()]).toEqual([true, true]);
    });
    expect(world.closed()).toBe(true);
    expect(motionOf(a)).toBeNear(resting, 1e-5);
    expect(held.body(0).position().y).toBeNear(3, 0.2);
  });

  test('keeps jointed models in one scene, wherever they go, until the joint is removed', () => {
    const {
      manager,
      groups,
      instances,
      ragdolls: [a, b],
    } = managerWith({ engine, reanchorDistance: 20 }, [0, 100, 3e7], kit.pebble);
    const joint = DistanceJoint.between(a.body(0), b.body(0)).build();
    manager.addJoint(joint);
    expect(groups()).toEqual([[0, 1], [2]]);
    const world = a.world();
    launch(a, [-60, 0, 0]);
    launch(b, [0, 0, 0]);
    play(manager, 1);
    expect(world.closed()).toBe(true);
    expect(b.body(0).position().x).toBeNear(70, 1);
    expect(manager.joints()).toEqual([joint]);
    const tooFar = DistanceJoint.between(a.body(0), instances[2].getRagdoll().body(0)).length(1).build();
    expect(() => manager.addJoint(tooFar)).toFailWith('LIMIT_EXCEEDED');
    expect([manager.removeJoint(joint), joint.id()]).toEqual([true, null]);
    play(manager, 0.5);
    expect(groups()).toEqual([[0], [1], [2]]);
  });

  test('gives a wandering cluster new scenes, each with its own environment', () => {
    const log = [];
    const environment = (scene) => {
      weightless(scene);
      const at = Math.round(scene.origin().x / 100);
      log.push(`made ${at}`);
      return { update() {}, detach: () => log.push(`left ${at}`) };
    };
    const {
      manager,
      instances,
      ragdolls: [ragdoll],
    } = managerWith({ engine, environment }, [0], kit.pebble);
    launch(ragdoll, [90, 0, 0]);
    play(manager, 6);
    expect(log).toEqual(['made 0', 'made 3', 'left 0', 'made 5', 'left 3']);
    expect(ragdoll.body(0).position().x).toBeNear(540, 0.05);
    expect(instances[0].getSkeleton().worldPosition('hips').x).toBeNear(540, 1);
  });

  test('30,000 km from zero, merges and collides to the poses that it gives there', () => {
    const [near, far] = [0, 3e7].map((x) => {
      const {
        manager,
        instances,
        ragdolls: [a, b],
      } = managerWith({ engine, environment: ground, clusterRadius: 2 }, [x - 3.1, x + 3.1]);
      launch(a, [6, 2, 0]);
      launch(b, [-6, 2, 0]);
      expect(manager.scenes()).toHaveLength(2);
      let haveMet = false;
      play(manager, 1.5, () => (haveMet ||= meets(a, b)));
      expect(haveMet).toBe(true);
      return instances.flatMap((instance) => [...instance.getSkeleton().world]);
    });
    expect(far).toBeNear(near, 1e-5);
  });

  test('follows a living model that is placed across the world, and finds it with a ray', () => {
    const { manager, instances, groups } = managerWith({ engine }, [0, 3, 3e7]);
    manager.attach(instances[1], kit.profile, { alive: true });
    play(manager, 0.1);
    instances[1].place([3e7 + 5, 0, 0]);
    play(manager, 2 * FRAME);
    expect(groups()).toEqual([[0], [1, 2]]);
    expect(ModelInstance.of(manager.raycast([3e7 + 50, 1.2, 0], [-1, 0, 0], 99))).toBe(instances[1]);
  });

  test('takes the nearest hit of all its scenes', () => {
    const { manager, instances } = managerWith({ engine }, [0, 100, 200]);
    const whoIsHit = (x, along) =>
      instances.indexOf(ModelInstance.of(manager.raycast([x, 1.2, 0], [along, 0, 0], 500)));
    expect([whoIsHit(-9, 1), whoIsHit(150, -1), whoIsHit(300, -1), whoIsHit(300, 1)]).toEqual([0, 1, 2, -1]);
  });

  test('leaks nothing when an attach fails, and goes on when the factory throws', () => {
    let isBroken = false;
    const environment = (scene) => (isBroken ? JSON.parse('{') : weightless(scene));
    const {
      manager,
      groups,
      ragdolls: [, b],
    } = managerWith({ engine, environment, splitGraceSeconds: 0 }, [0, 3]);
    const [bytes, stranger] = [NativeBox3D.allocatedBytes(), kit.at(500, 0, 0)];
    expect(() => manager.attach(stranger, { ...kit.profile, bodies: [] })).toFailWith('INVALID_PROFILE');
    isBroken = true;
    expect(() => manager.attach(stranger, kit.profile)).toThrow(/JSON/);
    expect(NativeBox3D.allocatedBytes()).toBeLessThanOrEqual(bytes);
    expect([stranger.getRagdoll(), groups()]).toEqual([null, [[0, 1]]]);
    shift(b, 100, 0, 0);
    expect(() => manager.step(FRAME)).toThrow(/JSON/);
    expect(b.world().tick()).toBe(2);
    isBroken = false;
    manager.step(FRAME);
    expect(groups()).toEqual([[0], [1]]);
  });

  test('forgets a scene or a world that a caller has closed', () => {
    const { manager, instances, ragdolls } = managerWith({ engine }, [0, 100, 200], kit.pebble);
    manager.sceneOf(instances[0]).close();
    ragdolls[1].world().close();
    manager.step(FRAME);
    expect([manager.instances(), manager.scenes().length]).toEqual([[instances[2]], 1]);
  });
});

test('groups as a timer for every pair would', () => {
  const number = (limit) => fc.integer({ min: -limit, max: limit });
  const course = fc.tuple(number(70), number(10), number(70), number(60), number(9), number(60));
  const COUNT = 16;
  const rounds = fc.array(fc.array(fc.option(course, { freq: 2 }), { minLength: COUNT, maxLength: COUNT }), {
    minLength: 8,
    maxLength: 8,
  });
  const check = (moves) => {
    const options = { engine: 'embedded', clusterRadius: 20.3, splitRadius: 27.1, splitGraceSeconds: 2.5 * FRAME };
    const { manager, groups, ragdolls } = managerWith(
      options,
      Array.from({ length: COUNT }, (_, i) => 200 * i),
      kit.pebble,
    );
    const bodies = ragdolls.map((ragdoll) => ragdoll.body(0).sensor(true));
    const lastNear = new Map();
    let labels = bodies.map((_, i) => i);
    for (const [round, courses] of moves.entries()) {
      for (const [i, each] of courses.entries())
        if (each) bodies[i].at(each.slice(0, 3)).setLinearVelocity(each.slice(3));
      const earlier = labels;
      labels = bodies.map((_, i) => i);
      for (const [i, a] of bodies.entries()) {
        for (const [j, b] of bodies.slice(0, i).entries()) {
          const gap = b.position().sub(a.position());
          const closingSpeed = Math.max(0, a.linearVelocity().sub(b.linearVelocity()).dot(gap.normalize()));
          if (gap.length() <= (earlier[i] === earlier[j] ? 27.1 : 20.3) + 0.25 * closingSpeed)
            lastNear.set(`${i} ${j}`, round);
          const [from, to] = [labels[i], labels[j]];
          if (round - lastNear.get(`${i} ${j}`) <= 2) labels = labels.map((label) => (label === from ? to : label));
        }
      }
      manager.step(FRAME);
      expect(groups()).toEqual(
        [...new Set(labels)].map((label) => labels.flatMap((each, i) => (each === label ? i : []))),
      );
    }
    manager.close();
  };
  fc.assert(fc.property(rounds, check), { seed: 5, numRuns: 25 });
});

test.each([
  [{ clusterRadius: -1 }, /^clusterRadius/],
  [{ lookAheadSeconds: Number.NaN }, /^lookAheadSeconds/],
  [{ environment: 'flat' }, /^environment/],
  [{ clusterRadios: 5 }, /clusterRadios/],
  [{ engine: 'havok' }, /engine/],
])('refuses the options %o', (options, message) => {
  expect(() => new ModelPhysicsClusterManager(options)).toThrow(message);
});

test('refuses a bad ray even when it has no scenes', () => {
  const manager = closing(new ModelPhysicsClusterManager());
  expect(() => manager.raycast([0, 0, 0], [0, 0, 0], 1)).toFailWith('INVALID_ARGUMENT', /^direction/);
  expect(() => manager.raycast([0, 0, 0], [0, 1, 0], Number.NaN)).toFailWith('INVALID_ARGUMENT', /^maximumDistance/);
});

(hasEngine('box3d') ? test : test.skip)(
  'when Box3D has no more worlds, refuses to attach and puts off splitting',
  () => {
    const {
      manager,
      groups,
      ragdolls: [, b],
    } = managerWith({ engine: 'box3d', splitGraceSeconds: 0 }, [0, 3], kit.pebble);
    const others = [];
    expect(() => {
      for (let i = 0; i < 1000; i++) others.push(closing(RigidBodyWorld.create({ engine: 'box3d' })));
    }).toFailWith('LIMIT_EXCEEDED');
    expect(() => manager.attach(kit.at(900, 0, 0), kit.pebble)).toFailWith('LIMIT_EXCEEDED');
    shift(b, 100, 0, 0);
    manager.step(FRAME);
    expect(groups()).toEqual([[0, 1]]);
    others[0].close();
    manager.step(FRAME);
    expect(groups()).toEqual([[0], [1]]);
  },
);
