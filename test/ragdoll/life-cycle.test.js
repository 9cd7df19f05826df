const {
  autoProfile,
  BallJoint,
  GenericRigidBody,
  ModelInstance,
  NativeBox3D,
  Quat,
  RAGDOLL_PARTS,
  RagdollCap,
  SkeletonRagdoll,
  Vec3,
} = require('tumblebone');
const { WALKING_SPEED } = require('../../dist/examples/mannequin/walk');
const { describeEngines } = require('../support/engines');
const { loadMannequin } = require('../support/mannequins');
const { momentumOf, totalMassOf } = require('../support/figures/ragdolls');
const { FRAME } = require('../support/numbers');

describeEngines("a ragdoll's life", ({ engine }) => {
  let model;
  let profile;
  const instances = [];
  beforeAll(async () => {
    model = await loadMannequin();
    profile = autoProfile(model);
  });
  afterEach(() => {
    for (const instance of instances.splice(0)) instance.disablePhysics();
  });

  /** A character that is alive, and a twin with no physics that shows what its animation does. */
  const spawn = ({ clip, prepare = () => {}, ...options } = {}) => {
    const [instance, twin] = [new ModelInstance(model), new ModelInstance(model)];
    instances.push(instance);
    for (const each of clip ? [instance, twin] : []) each.getPosing().play(clip, true);
    prepare(instance);
    const ragdoll = instance.enablePhysics(profile, { engine, alive: true, cap: new RagdollCap(), ...options });
    ragdoll.addGroundPlane();
    const play = (seconds, watch = () => {}) => {
      for (let frame = 0; frame < Math.round(seconds / FRAME); frame++) {
        for (const each of [instance, twin]) {
          each.animate(FRAME);
          each.evaluatePhysicsFrame(1, FRAME);
        }
        watch();
      }
    };
    return { instance, ragdoll, play, pose: instance.getSkeleton(), animated: twin.getSkeleton() };
  };

  test('an attach that fails halfway frees its world, and keeps the ragdoll that was there', () => {
    const { instance, ragdoll } = spawn();
    const before = NativeBox3D.allocatedBytes();
    // Only its left hand is out of range, so some bodies have entered the world by then.
    expect(() => instance.enablePhysics(profile, { engine, offset: [1e5 - 0.3, 0, 0] })).toFailWith('INVALID_ARGUMENT');
    expect(NativeBox3D.allocatedBytes()).toBe(before);
    expect(instance.getRagdoll()).toBe(ragdoll);
    expect(ragdoll.closed()).toBe(false);
  });

  test('alive, it leaves the pose to the animation, and its bodies follow where the model is placed', () => {
    const turn = Quat.fromAxisAngle(Vec3.Y, 1);
    const { ragdoll, play, pose, animated } = spawn({ clip: 'walk', prepare: (each) => each.place([5, 0, -7], turn) });
    play(0.5);
    expect(ragdoll.state()).toBe('alive');
    expect(pose.world).toBeNear(animated.world, 0);
    for (const body of ragdoll.bodies()) {
      const expected = turn.rotate(animated.worldPosition(ragdoll.boneOf(body))).add(new Vec3(5, 0, -7));
      expect(body.position()).toBeNear(expected, 2e-3);
      expect(ragdoll.animationTarget(body).position).toBeNear(expected, 1e-6);
    }
    expect(ragdoll.animationTarget(GenericRigidBody.sphere(1))).toBeNull();
  });

  test('a ray finds the ragdoll, its instance and the part that it hit', () => {
    const { instance, ragdoll, pose } = spawn();
    const partAlong = (from, to) => {
      const { x, y } = pose.worldPosition(from).lerp(pose.worldPosition(to), 0.6);
      const hit = ragdoll.raycast([x, y, 5], [0, 0, -1], 10);
      expect([SkeletonRagdoll.of(hit), ModelInstance.of(hit)]).toEqual([ragdoll, instance]);
      return ragdoll.boneHit(hit.point);
    };
    const limbs = ['upper_arm forearm', 'forearm hand', 'thigh shin', 'shin foot'].map((pair) => pair.split(' '));
    const partsOn = (side) => limbs.map(([from, to]) => partAlong(`${from}.${side}`, `${to}.${side}`).part);
    expect([partsOn('L'), partsOn('R')]).toEqual([
      [4, 5, 8, 9],
      [6, 7, 10, 11],
    ]);
    expect(
      [partAlong('hips', 'hips'), partAlong('spine', 'chest'), partAlong('chest', 'neck')].map(({ part }) => part),
    ).toEqual([0, 1, 2]);
    expect(ragdoll.boneHit([0, 2.5, 0])).toMatchObject({ part: 3, partName: RAGDOLL_PARTS[3], bone: 'head' });
    expect(SkeletonRagdoll.of(ragdoll.raycast([3, 1, 3], [0, -1, 0], 5))).toBeNull();
  });

  test.each(['chest', 'hand.L'])('a blow to the %s adds just its impulse to the motion that it had', (bone) => {
    const [struck, spared] = [spawn({ clip: 'walk' }), spawn({ clip: 'walk' })];
    for (const { play } of [struck, spared]) play(0.5);
    const body = struck.ragdoll.body(bone);
    expect(struck.ragdoll.start([60, 0, 0], body.toWorldPoint(body.collisionShapes()[0].centerB ?? [0, 0, 0]))).toBe(
      true,
    );
    spared.ragdoll.start();
    expect(momentumOf(spared.ragdoll).z / totalMassOf(spared.ragdoll) / WALKING_SPEED).toBeNear(1, 0.05);
    expect(momentumOf(struck.ragdoll).sub(momentumOf(spared.ragdoll))).toBeNear([60, 0, 0], 1e-3);
    expect(body.linearVelocity().x).toBeLessThan(13);
    expect([struck.ragdoll.body(bone), struck.ragdoll.state(), struck.ragdoll.start()]).toEqual([
      body,
      'falling',
      false,
    ]);
  });

  test('it settles once it rests, and then holds its pose with nothing in the world', () => {
    const { ragdoll, play, pose } = spawn({ clip: 'walk', settleAfter: Infinity });
    ragdoll.start([0, 0, 60], pose.worldPosition('chest'));
    play(6);
    const lying = [...pose.world];
    play(0.5);
    expect([ragdoll.state(), ragdoll.world().bodyCount()]).toEqual(['settled', 0]);
    expect(pose.world).toBeNear(lying, 0);
    expect(pose.worldPosition('head').y).toBeLessThan(0.5);
    expect(ragdoll.boneHit(pose.worldPosition('hand.L')).part).toBe(5);
    expect(ragdoll.impulse([0, 50, 0], [0, 0, 0])).toBe(false);
  });

  test('one that never rests settles after 4.2 s, unless something holds it', () => {
    const [free, held] = [spawn(), spawn()];
    const rope = BallJoint.between(held.ragdoll.body('hand.L'), null).build();
    held.ragdoll.world().add(rope);
    for (const { ragdoll, play } of [free, held]) {
      ragdoll.setSleepingEnabled(false);
      ragdoll.start();
      play(4.1);
      expect(ragdoll.state()).toBe('falling');
      play(0.2);
    }
    expect([free.ragdoll.state(), held.ragdoll.state()]).toEqual(['settled', 'falling']);
    expect(rope.gap()).toBeLessThan(0.01);
  });

  test('one more than the cap settles the oldest', () => {
    const cap = new RagdollCap(2);
    const ragdolls = [0, 1, 2, 3].map(() => spawn({ cap }).ragdoll);
    const states = () => ragdolls.map((ragdoll) => ragdoll.state());
    for (const index of [1, 0, 2]) ragdolls[index].start();
    expect(states()).toEqual(['falling', 'settled', 'falling', 'alive']);
    ragdolls[2].reset();
    ragdolls[3].start();
    expect(states()).toEqual(['falling', 'settled', 'alive', 'falling']);
    cap.setMaxActive(1);
    expect([states(), cap.activeCount()]).toEqual([['settled', 'settled', 'alive', 'falling'], 1]);
    expect(() => cap.setMaxActive(0)).toFailWith('INVALID_ARGUMENT', /maxActive/);
  });

  test.each([1, 6])('a reset after %i s stands it up at once, and it can fall again', (seconds) => {
    const { ragdoll, play, pose, animated } = spawn({ clip: 'walk' });
    ragdoll.start([0, 0, -60]);
    play(seconds);
    ragdoll.reset();
    expect(pose.world).toBeNear(animated.world, 1e-12);
    expect(ragdoll.body('head').position()).toBeNear(animated.worldPosition('head'), 1e-5);
    play(0.2);
    expect(pose.world).toBeNear(animated.world, 0);
    expect(ragdoll.start()).toBe(true);
    play(2);
    expect(pose.worldPosition('head').y).toBeLessThan(0.7);
  });

  test('a blend takes it from where it lies in the world into the animation with no jump', () => {
    const { instance, ragdoll, play, pose, animated } = spawn();
    ragdoll.start([0, 0, 150], pose.worldPosition('chest'));
    play(5);
    const headInWorld = () => instance.placement().toWorld(pose.worldPosition('head'));
    const path = [headInWorld()];
    const { x, z } = ragdoll.body('hips').position();
    instance.place([x, 0, z], Quat.fromAxisAngle(Vec3.Y, 0.5));
    ragdoll.reset(1);
    play(0.9, () => path.push(headInWorld()));
    expect(ragdoll.blending()).toBe(true);
    expect(ragdoll.body('head').position()).toBeNear(headInWorld(), 5e-3);
    play(0.2, () => path.push(headInWorld()));
    const steps = path.slice(1).map((point, i) => point.distanceTo(path[i]));
    expect(steps[0]).toBeLessThan(0.005);
    expect(Math.max(...steps)).toBeLessThan(0.08);
    expect(ragdoll.blending()).toBe(false);
    expect(pose.world).toBeNear(animated.world, 1e-12);
  });

  test('one arm hangs limp from its shoulder while the rest walks on, and then recovers', () => {
    const { ragdoll, play, pose, animated } = spawn({ clip: 'aim' });
    play(0.1);
    const side = animated.worldPosition('hand.R').y > animated.worldPosition('hand.L').y ? 'R' : 'L';
    const arm = ['upper_arm', 'forearm', 'hand'].map((bone) => `${bone}.${side}`);
    expect([ragdoll.loosen(arm[0]), ragdoll.loosen(arm[1])]).toEqual([true, false]);
    expect([ragdoll.state(), ragdoll.isLimp(arm[2]), ragdoll.isLimp('chest')]).toEqual(['alive', true, false]);
    play(3);
    expect(pose.worldPosition(arm[2]).y).toBeLessThan(animated.worldPosition(arm[2]).y - 0.2);
    expect(pose.worldPosition(arm[2])).toBeNear(ragdoll.body(arm[2]).position(), 0.01);
    for (const bone of [arm[0], 'head', 'foot.L'])
      expect(pose.worldPosition(bone)).toBeNear(animated.worldPosition(bone), 1e-9);
    expect([ragdoll.recover(arm[1]), ragdoll.recover(arm[0], 0.3)]).toEqual([false, true]);
    play(0.4);
    expect(pose.world).toBeNear(animated.world, 1e-12);
  });

  test('limits and damping are set by part', () => {
    const { ragdoll, play } = spawn();
    ragdoll.setLimits('l_shin', 0.3);
    ragdoll.setLimits('r_shin', 0.3);
    ragdoll.setLimits('r_shin', -1);
    ragdoll.setDamping(50, 50, 'l_forearm');
    ragdoll.start();
    const knees = ['shin.L', 'shin.R'].map((bone) =>
      ragdoll.joints().find(({ bodyB }) => bodyB === ragdoll.body(bone)),
    );
    const most = [0, 0];
    for (const knee of knees) knee.bodyB.setAngularVelocity([8, 0, 0]);
    play(0.3);
    expect(ragdoll.body('forearm.L').position().y).toBeGreaterThan(ragdoll.body('forearm.R').position().y + 0.02);
    play(2, () => {
      for (const side of [0, 1]) most[side] = Math.max(most[side], knees[side].angle());
    });
    expect(most[0]).toBeNear(0.3, 0.05);
    expect(most[1]).toBeGreaterThan(0.6);
    expect(() => ragdoll.setLimits('l_shn', 1)).toFailWith('INVALID_ARGUMENT', /l_shin/);
    expect(() => ragdoll.setLimits('head', 45)).toFailWith('INVALID_ARGUMENT', /radians/);
  });

  test('a disabled ragdoll neither moves nor is hit, and goes on as it was', () => {
    const { ragdoll, play } = spawn();
    ragdoll.start([0, 0, 100]);
    play(0.2);
    const [position, velocity] = [ragdoll.body(0).position(), ragdoll.body(0).linearVelocity()];
    ragdoll.setEnabled(false);
    play(5);
    expect(ragdoll.raycast(position.add(Vec3.Y), [0, -1, 0], 9).body).toBeNull();
    ragdoll.setEnabled(true);
    expect([ragdoll.body(0).position(), ragdoll.body(0).linearVelocity()]).toEqual([position, velocity]);
  });

  test('without self-collision it still meets props, also after a snapshot', () => {
    const { ragdoll, play } = spawn({ alive: false });
    const ball = GenericRigidBody.sphere(0.2, 1).at(0, 1.3, 1).setLinearVelocity([0, 0, -5]);
    ragdoll.setSelfCollisionsEnabled(false);
    ragdoll.setGravity(Vec3.ZERO);
    ragdoll.world().add(ball);
    const saved = ragdoll.world().snapshot();
    ragdoll.setSelfCollisionsEnabled(true);
    ragdoll.world().restore(saved);
    ragdoll.body('hand.L').setLinearVelocity([-30, 0, 0]);
    play(0.4, () => {
      const others = ragdoll.bodies().flatMap((body) => ragdoll.contacts(body).map(({ other }) => other));
      expect(others.filter((other) => ragdoll.bodies().includes(other))).toEqual([]);
    });
    expect(ball.linearVelocity().z).toBeGreaterThan(-2);
  });

  test('a part goes by the number that a hit gives, as by its name', () => {
    const { ragdoll } = spawn();
    const named = RAGDOLL_PARTS.map((name) => ragdoll.boneOf(ragdoll.bodyOfPart(name)).name);
    expect(RAGDOLL_PARTS.map((_, part) => ragdoll.boneOf(ragdoll.bodyOfPart(part)).name)).toEqual(named);
    expect(new Set(named).size).toBe(12);
    ragdoll.loosen(ragdoll.boneHit(ragdoll.body('hand.L').position()).part);
    expect(['l_upperarm', 'l_forearm'].map((part) => ragdoll.isLimp(part))).toEqual([false, true]);
    for (const part of [-1, 12, 0.5]) expect(() => ragdoll.loosen(part)).toFailWith('INVALID_ARGUMENT', /part must be/);
  });

  test('a misspelt option, or what only looks like a profile, is refused with its mend', () => {
    const { instance, ragdoll } = spawn();
    expect(() => instance.enablePhysics(profile, { alvie: true })).toFailWith('INVALID_ARGUMENT', /alive.*alvie/);
    for (const [given, mend] of [
      ['knight.json', /loadProfile/],
      [Promise.resolve(profile), /Await/],
      [{ bodies: [{ rigid_body: 0, role: 'pelvis' }] }, /parseProfile/],
      [{ alive: true }, /options come after/],
    ])
      expect(() => instance.enablePhysics(given)).toFailWith('INVALID_PROFILE', mend);
    expect(instance.getRagdoll()).toBe(ragdoll);
  });

  test('a corpse stays where it lies, even if its targets are asked for just after a move', () => {
    const { instance, ragdoll, play, pose } = spawn();
    ragdoll.start();
    play(0.3);
    ragdoll.settle();
    const { x } = pose.worldPosition('hips');
    instance.place([5, 0, 0]);
    ragdoll.animationTarget(ragdoll.body(0));
    play(FRAME);
    expect(pose.worldPosition('hips').x).toBeNear(x - 5, 0.02);
  });

  test('a fall 30,000 km away is the same fall', () => {
    const poses = [0.3, 3e7 + 0.3].map((x) => {
      const { ragdoll, play, pose } = spawn({ clip: 'walk', prepare: (each) => each.place([x, 0, -x]) });
      play(0.3);
      ragdoll.start([30, 0, 50]);
      play(3);
      return pose.world;
    });
    expect(poses[1]).toBeNear(poses[0], 1e-6);
  });

  test("a place beyond its world's reach is refused, and it goes on once it is back", () => {
    const { instance, ragdoll, play } = spawn();
    instance.place([2e5, 0, 0]);
    expect(() => play(FRAME)).toFailWith('LIMIT_EXCEEDED', /200 km.*cluster manager/);
    expect(() => ragdoll.start()).toFailWith('LIMIT_EXCEEDED');
    instance.place([1, 0, 0]);
    play(FRAME);
    expect(ragdoll.body('head').position().x).toBeNear(1, 1e-4);
  });

  test('once its physics is disabled it refuses to be used', () => {
    const { instance, ragdoll } = spawn();
    instance.disablePhysics();
    expect([ragdoll.closed(), SkeletonRagdoll.of(ragdoll.body(0))]).toEqual([true, null]);
    for (const call of ['start', 'reset', 'settle', 'loosen'])
      expect(() => ragdoll[call]()).toFailWith('INVALID_STATE');
  });
});
