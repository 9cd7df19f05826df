const { autoProfile, ModelInstance, Quat, Vec3 } = require('tumblebone');
const { WALKING_SPEED } = require('../../dist/examples/mannequin/walk');
const { STEP, describeEngines } = require('../support/engines');
const { loadMannequin, wrap } = require('../support/mannequins');
const { centerOf, meanByMass } = require('../support/figures/ragdolls');

describeEngines('a ragdoll', ({ engine }) => {
  const instances = [];
  afterEach(() => {
    for (const instance of instances.splice(0)) instance.disablePhysics();
  });

  const release = async (options, prepare = () => {}, offset = [0, 0, 0]) => {
    const model = await loadMannequin(options);
    const [instance, profile] = [new ModelInstance(model), autoProfile(model)];
    instances.push(instance);
    prepare(instance);
    const ragdoll = instance.enablePhysics(profile, { engine, offset });
    const play = (seconds) => {
      for (let frame = 0; frame < Math.round(60 * seconds); frame++) instance.evaluatePhysicsFrame(0, 1 / 60);
    };
    return { instance, profile, ragdoll, play, pose: instance.getSkeleton() };
  };

  const scaledBy = (...scale) => ({ edit: (document, nodes) => wrap(document, nodes).setScale(scale) });

  test.each([
    ['a plain rig', {}],
    ['a rig in centimetres', scaledBy(100, 100, 100)],
    ['a mirrored rig', scaledBy(-1, 1, 1)],
    ['a rig with feet on the root', { parents: { 'foot.L': 'root', 'foot.R': 'root' } }],
  ])('on %s, every bone ends on its body, and no scale changes', async (_, options) => {
    const { ragdoll, profile, pose, play } = await release(options);
    const scales = () => pose.local.filter((_, i) => i % 10 >= 7);
    const before = scales();
    ragdoll.addGroundPlane();
    ragdoll.applyImpulse(ragdoll.body('chest'), [40, 0, 30]);
    play(6);
    expect(ragdoll.sleeping()).toBe(true);
    expect(ragdoll.body('head').position().y).toBeLessThan(0.35);
    for (const { bone } of profile.bodies) {
      expect(pose.worldPosition(bone).scale(profile.metresPerUnit)).toBeNear(ragdoll.body(bone).position(), 0.01);
      expect(Math.abs(pose.worldRotation(bone).dot(ragdoll.body(bone).rotation()))).toBeNear(1, 1e-5);
    }
    expect(scales()).toEqual(before);
  });

  test('one rig at armature scale 0.01, 1 and 100 falls the same way', async () => {
    const heads = [];
    for (const scale of [0.01, 1, 100]) {
      const { ragdoll, pose, play } = await release(scaledBy(scale, scale, scale));
      ragdoll.addGroundPlane();
      ragdoll.applyImpulse(ragdoll.body('chest'), [0, 0, -60]);
      play(0.5);
      heads.push(pose.worldPosition('head').scale(1 / scale));
    }
    expect(heads[1].z).toBeLessThan(-0.3);
    expect(heads[0]).toBeNear(heads[1], 0.01);
    expect(heads[2]).toBeNear(heads[1], 0.01);
  });

  test('bones keep their lengths through a landing at 30 m/s', async () => {
    const { ragdoll, pose, play } = await release({}, undefined, [0, 3, 0]);
    const lengths = () =>
      pose.skeleton.bones
        .filter(({ parent }) => parent?.parent)
        .map((bone) => pose.worldPosition(bone).distanceTo(pose.worldPosition(bone.parent)));
    const before = lengths();
    ragdoll.addGroundPlane();
    for (const body of ragdoll.bodies()) body.setLinearVelocity([0, -30, 0]);
    for (let frame = 0; frame < 60; frame++) {
      play(1 / 60);
      expect(lengths()).toBeNear(before, 1e-6);
    }
    expect(Math.min(...ragdoll.bodies().map((body) => centerOf(body).y))).toBeGreaterThan(0);
  });

  test.each([1, 3])('release from a walk at %i times its speed keeps the momentum', async (speed) => {
    const { ragdoll, play } = await release({}, (instance) => {
      instance.getPosing().play('walk', true);
      instance.getPosing().setSpeed(speed);
      instance.animate(1.1 / speed);
    });
    const start = meanByMass(ragdoll, centerOf);
    play(0.25);
    expect(meanByMass(ragdoll, centerOf).sub(start).z / 0.25 / (speed * WALKING_SPEED)).toBeNear(1, 0.05);
  });

  test('release from a paused clip keeps the pose and has no momentum', async () => {
    const { ragdoll, pose } = await release({}, (instance) => {
      instance.getPosing().play('walk');
      instance.getPosing().seek(0.5);
      instance.getPosing().pause();
    });
    expect(pose.worldPosition('hips').z).toBeNear(0.5 * WALKING_SPEED, 1e-5);
    expect(meanByMass(ragdoll, (body) => body.linearVelocity())).toBeNear([0, 0, 0], 0);
  });

  test("a pose past the joints' limits is released without a jerk", async () => {
    const turns = {
      'upper_arm.L': [Vec3.Z, 1.5],
      'thigh.R': [Vec3.X, -2],
      'forearm.R': [Vec3.X, 1.4],
      'shin.L': [Vec3.Z, 0.4],
    };
    const { ragdoll, play } = await release({}, (instance) => {
      for (const [bone, turn] of Object.entries(turns)) {
        Quat.fromAxisAngle(...turn).writeTo(
          instance.getSkeleton().local,
          10 * instance.getModel().getSkeleton().bone(bone).index + 3,
        );
      }
    });
    const before = Object.keys(turns).map((bone) => ragdoll.body(bone).rotation());
    ragdoll.world().setGravity(Vec3.ZERO);
    ragdoll.world().setSelfCollisionsEnabled(false);
    play(0.5);
    for (const [i, bone] of Object.keys(turns).entries())
      expect(ragdoll.body(bone).rotation()).toBeNear(before[i], 0.01);
  });

  test('the pose is interpolated between the last two fixed steps', async () => {
    const { instance, ragdoll, pose } = await release();
    instance.tick(10 * STEP);
    const earlier = ragdoll.body(0).position().y;
    instance.tick(1.25 * STEP);
    expect(pose.worldPosition('hips').y).toBeNear(earlier + 0.25 * (ragdoll.body(0).position().y - earlier), 1e-6);
  });

  test('a bad profile is refused by its place, and leaves the running ragdoll alone', async () => {
    const { instance, profile, ragdoll } = await release();
    const changing = (index, change) => () =>
      instance.enablePhysics({
        ...profile,
        bodies: profile.bodies.with(index, { ...profile.bodies[index], ...change }),
      });
    expect(changing(3, { bone: 'nek' })).toFailWith('INVALID_PROFILE', /bodies\[3\].*no bone "nek"/);
    expect(changing(2, { joint: null })).toFailWith('INVALID_PROFILE', /bodies\[2\]/);
    expect(changing(1, { mass: Number.NaN })).toFailWith('INVALID_PROFILE', /mass/);
    expect(() => instance.enablePhysics()).toFailWith('INVALID_PROFILE');
    expect(instance.getRagdoll()).toBe(ragdoll);
  });
});
