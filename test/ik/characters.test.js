const {
  autoProfile,
  IkChain,
  IkTargets,
  LookAt,
  loadModel,
  ModelInstance,
  SkeletonDynamics,
  Vec3,
} = require('tumblebone');
const { describeEngines } = require('../support/engines');
const { describeWithShared, sharedFile } = require('../support/environment');
const { localRotationOf, positionOf, segmentOf } = require('../support/figures/ik');
const { mannequinBytes } = require('../support/mannequins');
const { FRAME } = require('../support/numbers');

const LEGS = ['L', 'R'].map((side) => [`thigh.${side}`, `shin.${side}`, `foot.${side}`]);

const stairs = (x) => 0.15 * Math.floor(x / 0.12);
const slope = (x, z) => 0.4 * x + 0.2 * z;

function walker(model, legs, clip) {
  const [instance, animated] = [new ModelInstance(model), new ModelInstance(model)];
  for (const each of [instance, animated]) expect(each.getPosing().play(clip, true)).toBe(true);
  for (const leg of legs)
    instance.getPoseLayer().add(
      leg[2],
      IkChain.builder(...leg)
        .target(IkTargets.ground(0.5, 0.75))
        .build(),
    );
  const step = (seconds) => {
    for (const each of [instance, animated]) {
      each.animate(seconds);
      each.evaluatePhysicsFrame(1, seconds);
    }
  };
  return { instance, animated, step, layer: instance.getPoseLayer() };
}

/** Each foot must be as far above the ground as the animation has it above the floor. */
function expectFeetOn(height, { instance, animated, step, layer }, legs, tolerance) {
  const position = new Vec3(3.01, 0, 0);
  const groundUnder = ({ x, z }) => height(x + position.x, z + position.z);
  layer.setEntity({ position });
  for (let frame = 0; frame < 20; frame++) {
    step(0.07);
    // The body stands on the lower foot's ground, since a leg cannot stretch.
    position.y = Math.min(...legs.map(([, , ankle]) => groundUnder(positionOf(animated, ankle))));
    instance.tick(0);
    for (const [hip, knee, ankle] of legs) {
      const { x, y, z } = positionOf(animated, ankle);
      const lift = groundUnder({ x, z }) - position.y;
      expect(positionOf(instance, ankle)).toBeNear([x, y + lift, z], tolerance);
      expect(segmentOf(instance, hip, knee).length()).toBeNear(segmentOf(animated, hip, knee).length(), 1e-6);
    }
  }
}

let mannequin;
beforeAll(async () => {
  mannequin = await loadModel(await mannequinBytes());
});

const gentleStairs = (x) => stairs(x) / 2;

test.each([
  ['stairs', gentleStairs],
  ['a slope', slope],
])('feet stand on %s that a callback describes', (_, height) => {
  const walk = walker(mannequin, LEGS, 'walk');
  walk.layer.setGround(height);
  expectFeetOn(height, walk, LEGS, 1e-6);
});

test('a leg is left as animated in the air, and where no ground is in range', () => {
  const { instance, animated, step, layer } = walker(mannequin, LEGS, 'walk');
  for (const [onGround, height] of [
    [false, 0.2],
    [true, null],
    [true, 2],
    [true, -2],
  ]) {
    layer.setEntity({ onGround });
    layer.setGround(() => height);
    step(0.1);
    expect(instance.getSkeleton().local).toEqual(animated.getSkeleton().local);
  }
});

test('a ground target with no ground says what is missing', () => {
  expect(() => walker(mannequin, LEGS, 'walk').step(FRAME)).toFailWith('INVALID_STATE', /setGround/);
});

describeEngines('in a physics world', ({ engine, makeWorld }) => {
  test('feet stand on stairs', () => {
    const world = makeWorld();
    for (let tread = 20; tread < 30; tread++) {
      const x = 0.12 * tread;
      world.addStaticBoxCollider([x, 0, -2], [x + 0.12, gentleStairs(x + 0.06), 2]);
    }
    const walk = walker(mannequin, LEGS, 'walk');
    walk.layer.setGround(world);
    expectFeetOn(gentleStairs, walk, LEGS, 1e-4);
  });

  test("feet stand on a slope, and pass through what the rays' options ignore", () => {
    const world = makeWorld();
    world.addPlaneCollider(new Vec3(-0.4, 1, -0.2).normalize(), 0);
    const ignore = world.addStaticBoxCollider([2, 0, -1], [4, 1.5, 1]);
    const walk = walker(mannequin, LEGS, 'walk');
    walk.layer.setGround(world, { ignore });
    expectFeetOn(slope, walk, LEGS, 1e-4);
  });

  test('a ragdoll starts from the solved pose and then takes it over, while hair swings on until it stands up', async () => {
    const head = mannequin.getSkeleton().bone('head');
    const top = new ModelInstance(mannequin).getSkeleton().worldPosition(head);
    const hair = [{ name: 'hair', parent: 'head', position: top }];
    const model = await loadModel(await mannequinBytes({ extra: hair }));
    const skeleton = model.getSkeleton();
    const dynamics = SkeletonDynamics.builder(skeleton)
      .ikChain({ name: 'arm', links: ['upper_arm.L', 'forearm.L'], effector: 'hand.L' })
      .springChain({ joints: [{ bone: 'hair', stiffness: 0, gravity: [0, -1, 0] }], tip: [0, 0, -0.2] })
      .springChain({ joints: [{ bone: 'forearm.R', stiffness: 0, gravity: [0, 9, 0] }, { bone: 'hand.R' }] });
    skeleton.setDynamics(dynamics.build());
    const instance = new ModelInstance(model);
    const pose = instance.getSkeleton();
    pose.setIkTarget('arm', [0.3, 1.4, 0.3]);
    instance.tick(FRAME);
    const ragdoll = instance.enablePhysics(autoProfile(model), { engine });
    expect(ragdoll.body('hand.L').position()).toBeNear([0.3, 1.4, 0.3], 1e-3);

    ragdoll.addGroundPlane(0);
    for (let frame = 0; frame < 300; frame++) instance.tick(FRAME);
    expect(pose.ikSolveResults().size).toBe(0);
    for (const hand of ['hand.L', 'hand.R'])
      expect(positionOf(instance, hand)).toBeNear(ragdoll.body(hand).position(), 0.01);
    expect(pose.worldRotation('hair').rotate(new Vec3(0, 0, -1))).toBeNear([0, -1, 0], 0.01);

    const neverFell = new ModelInstance(model);
    for (const each of [instance, neverFell]) {
      each.getPosing().play('walk');
      each.disablePhysics();
      each.evaluatePhysicsFrame(1, FRAME);
    }
    expect(pose.worldRotation('hair')).toBeNear(neverFell.getSkeleton().worldRotation('hair'), 1e-9);
  });
});

describeWithShared('real characters', () => {
  const CESIUM_LEGS = ['L', 'R'].map((side) => [1, 2, 3].map((joint) => `leg_joint_${side}_${joint}`));

  test('CesiumMan walks on a slope, and looks at a point', async () => {
    const walk = walker(await loadModel(sharedFile('gltf', 'CesiumMan.glb')), CESIUM_LEGS, 'animation_0');
    const { instance, layer } = walk;
    const front = instance.getSkeleton().worldRotation('Skeleton_neck_joint_2').unrotate(Vec3.Z);
    layer.setGround(slope);
    layer.add(
      'stare',
      LookAt.builder('Skeleton_neck_joint_1', 'Skeleton_neck_joint_2')
        .target(IkTargets.model([2, 2, 1]))
        .build(),
    );
    expectFeetOn(slope, walk, CESIUM_LEGS, 1e-5);
    const wanted = new Vec3(2, 2, 1).sub(positionOf(instance, 'Skeleton_neck_joint_2'));
    expect(instance.getSkeleton().worldRotation('Skeleton_neck_joint_2').rotate(front).angleTo(wanted)).toBeLessThan(
      1e-3,
    );
  });

  test("a VRM's hair swings when she runs, and comes to rest", async () => {
    const instance = new ModelInstance(await loadModel(sharedFile('vrm', 'Godette_vrm_v4.vrm')));
    const bones = instance
      .getSkeleton()
      .skeleton.getDynamics()
      .springChains.map(({ joints }) => joints[0].bone);
    const entity = { position: new Vec3() };
    instance.getPoseLayer().setEntity(entity);
    const after = (frames, speed) => {
      for (let frame = 0; frame < frames; frame++) {
        entity.position.x += speed * FRAME;
        instance.tick(FRAME);
      }
      return bones.map((bone) => localRotationOf(instance, bone));
    };
    const widestTurn = (from, to) =>
      Math.max(...from.map((rotation, i) => rotation.invert().multiply(to[i]).toRotationVector().length()));
    const still = after(200, 0);
    expect(widestTurn(still, after(30, 3))).toBeGreaterThan(0.2);
    expect(widestTurn(after(400, 0), after(1, 0))).toBeLessThan(1e-4);
  });
});
