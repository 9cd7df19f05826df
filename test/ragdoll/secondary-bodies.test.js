const { BodyShape, GenericRigidBody, ModelPhysicsScene, Quat, Vec3 } = require('tumblebone');
const { dancer, fastestOf, FRAME, stage, windingOfHem } = require('../support/figures/authored');
const { describeEngines } = require('../support/engines');

const part = (bone, role, mass, top, bottom, radius, joint) => ({
  ...{ bone, role, side: null, mass, trims: [], followers: [], ignores: [], joint },
  shapes: [new BodyShape.Capsule([0, top, 0], [0, bottom, 0], radius)],
});
const DOWN = Quat.between(Vec3.Z, new Vec3(0, -1, 0));
const HIP = { type: 'ball', parent: 'hips', parentFrame: DOWN, frame: DOWN, friction: 0 };
const leg = (bone) =>
  part(bone, 'upper_leg', 10, 0, -0.85, 0.07, { ...HIP, maxSwing: 1.4, minTwist: -0.3, maxTwist: 0.3 });
const PROFILE = {
  ...{ metresPerUnit: 1, height: 1.65, selfCollision: false, warnings: [], settings: { world: { substeps: 8 } } },
  bodies: [part('hips', 'pelvis', 30, 0.55, 0, 0.12, null), leg('leftLeg'), leg('rightLeg')],
};

describeEngines('secondary bodies', ({ engine }) => {
  const instances = [];
  afterEach(() => {
    for (const instance of instances.splice(0)) instance.disablePhysics();
  });
  const start = (includeSecondaryBodies, options = {}, write = undefined) => {
    const staged = stage(dancer(), write);
    instances.push(staged.instance);
    const ragdoll = staged.instance.enablePhysics({ ...PROFILE, includeSecondaryBodies }, { engine, ...options });
    ragdoll.addGroundPlane(0, 0.8);
    return { ...staged, ragdoll };
  };

  test('are left out unless the profile asks for them', () => {
    expect([false, true].map((asks) => start(asks).ragdoll.bodies().length)).toEqual([3, 3 + 5 + 48]);
  });

  test('never drag the body, however hard they are pulled, and stay above the ground', () => {
    const [bare, dressed] = [start(false), start(true)];
    for (const { ragdoll } of [bare, dressed]) ragdoll.body('hips').setLinearVelocity([0, 0, -2]);
    const [tip, hem] = ['hair4', 'skirt0_3'].map((bone) => dressed.ragdoll.body(bone));
    bare.play(1.5);
    dressed.play(1, () => {
      for (const body of [tip, hem]) body.setLinearVelocity([5, 0, 0]);
    });
    dressed.play(0.5);
    const placesOf = ({ ragdoll }) => [0, 1, 2].flatMap((body) => ragdoll.body(body).position().toArray());
    expect(placesOf(dressed)).toBeNear(placesOf(bare), 1e-4);
    expect(dressed.pose.worldPosition('head').y).toBeLessThan(0.3);
    expect(tip.position().distanceTo(dressed.pose.worldPosition('head'))).toBeLessThan(0.6);
    expect(tip.position().y).toBeGreaterThan(0);
  });

  test("are pushed aside by a living ragdoll's leg", () => {
    const { ragdoll, play, pose } = start(true, { alive: true }, (animated, time) =>
      animated.setLocal('leftLeg', { rotation: Quat.fromAxisAngle(Vec3.X, -1.5 * Math.min(2 * time, 1)) }),
    );
    play(1.5);
    expect([windingOfHem(ragdoll), pose.worldPosition('skirt0_3').y > 0.85]).toEqual([1, true]);
  });

  test("are passed through by a scene's queries, as are their hidden guides, unless a mask names them", () => {
    const scene = new ModelPhysicsScene(Vec3.ZERO, 8, { engine });
    const ragdoll = scene.attach(
      stage(dancer()).instance,
      { ...PROFILE, includeSecondaryBodies: true },
      { alive: true },
    );
    const prop = GenericRigidBody.sphere(0.1, 1).at(0.22, 0.7, -2).layer(16);
    const world = scene.world();
    world.add(prop);
    const besideLegs = [[0.22, 0.7, 1], [0, 0, -1], 5];
    for (const caster of [scene, world, ragdoll]) expect(caster.raycast(...besideLegs).body).toBe(prop);
    expect(ragdoll.boneOf(scene.raycast(...besideLegs, { mask: [33] }).body).name).toMatch(/^skirt/);
    const near = world.overlapSphere([0, 1, 0], 1).map(({ body }) => ragdoll.boneOf(body)?.name);
    expect(near.sort()).toEqual(['hips', 'leftLeg', 'rightLeg']);
    scene.close();
  });

  test('come back with their ragdoll in a restore across its reset', () => {
    const { ragdoll, play, pose } = start(true, { alive: true });
    play(0.2);
    ragdoll.start([0, 0, -60]);
    play(0.2);
    const [saved, { length }] = [ragdoll.world().snapshot(), ragdoll.world().bodies()];
    play(0.1);
    const unbroken = pose.worldPosition('hair4');
    ragdoll.settle();
    ragdoll.reset();
    play(0.1);
    const { exact } = ragdoll.world().restore(saved);
    play(0.1);
    expect([ragdoll.state(), ragdoll.world().bodies().length]).toEqual(['falling', length]);
    expect(pose.worldPosition('hair4')).toBeNear(unbroken, exact ? 0 : 0.02);
  });

  test('are pushed aside by a limp leg', () => {
    const { ragdoll, play } = start(true, { alive: true });
    play(FRAME);
    ragdoll.loosen('leftLeg');
    const [limb, hem] = ['leftLeg', 'skirt0_3'].map((bone) => ragdoll.body(bone));
    const hung = hem.position().y;
    play(0.4, () => limb.setAngularVelocity([-5, 0, 0]));
    expect(hem.position().y - hung).toBeGreaterThan(0.15);
    expect(windingOfHem(ragdoll)).toBe(1);
  });

  test('go along with a living ragdoll that is teleported', () => {
    const { ragdoll, play, instance } = start(true, { alive: true });
    play(0.5);
    instance.place([40, 0, 0]);
    play(2 * FRAME);
    expect(ragdoll.body('hair4').position().x).toBeNear(40, 0.05);
    const secondary = { bodies: () => ragdoll.bodies().slice(3) };
    play(0.2, () => expect(fastestOf(secondary)).toBeLessThan(0.5));
  });
});
