/** The faults that users of other ragdolls report. A scaled armature is in skeleton-ragdoll.test.js. */
const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { autoProfile, BodyShape, encodeGlb, ModelInstance, RigidBodyWorld, Vec3 } = require('tumblebone');
const { Random } = require('../../dist/src/base/random');
const { Recorder } = require('../../dist/src/bake/fall/recorder');
const { centroidOf } = require('../../dist/src/ragdoll/profile/shape-geometry');
const { GRAVITY, describeEngines } = require('../support/engines');
const { scratchFolder } = require('../support/environment');
const { SIDES, loadMannequin, positionOf } = require('../support/mannequins');
const { Player } = require('../support/oracles/player');
const { playInThree } = require('../support/programs');
const { centerOf, meanByMass } = require('../support/figures/ragdolls');
const { FRAME } = require('../support/numbers');

const folder = scratchFolder();

describeEngines('a ragdoll, where others go wrong', ({ engine }) => {
  const instances = [];
  afterEach(() => {
    for (const instance of instances.splice(0)) instance.disablePhysics();
  });

  const release = (model, profile = autoProfile(model), options = {}, instance = new ModelInstance(model)) => {
    instances.push(instance);
    const ragdoll = instance.enablePhysics(profile, { engine, ...options });
    ragdoll.addGroundPlane();
    return { instance, ragdoll };
  };

  const bake = (model, { instance, ragdoll }, seconds) => {
    const recorder = new Recorder(instance.getSkeleton(), ragdoll.drivenBones());
    for (let frame = 0; frame < 30 * seconds; frame++) {
      instance.tick(1 / 30);
      recorder.recordFrame();
    }
    return encodeGlb(model, [{ name: 'ragdoll_000', ...recorder.keyframes() }]);
  };

  test('50 seeded drops all sleep within 5 s', async () => {
    const model = await loadMannequin();
    const profile = autoProfile(model);
    const ragdolls = Array.from({ length: 50 }, (_, seed) => {
      const random = new Random(seed);
      const { ragdoll } = release(model, profile, { offset: [0, random.between(0, 2), 0] });
      for (const body of ragdoll.bodies()) body.setLinearVelocity([0, 0, 0].map(() => random.between(-2, 2)));
      return ragdoll;
    });
    const worlds = ragdolls.map((ragdoll) => ragdoll.world());
    for (let frame = 0; frame < 5 / FRAME; frame++) RigidBodyWorld.stepAll(worlds, FRAME);
    expect(ragdolls.flatMap((ragdoll, seed) => (ragdoll.sleeping() ? [] : seed))).toEqual([]);
  });

  test('a foot hits a ledge at 30 m/s, and the baked bones keep their lengths', async () => {
    const model = await loadMannequin();
    const released = release(model, undefined, { offset: [0, 8, 0] });
    const { ragdoll } = released;
    ragdoll.addStaticBoxCollider([0.05, 0, -1], [2, 6, 1]);
    for (const body of ragdoll.bodies()) body.setLinearVelocity([0, -30, 0]);
    const player = new Player(await bake(model, released, 1));
    const feet = player.eachKey(player.falls[0], () => SIDES.map((side) => player.position(`foot.${side}`).y));
    expect(Math.max(...feet.map(([left, right]) => left - right))).toBeGreaterThan(0.3);
    const limbs = model.getSkeleton().bones.filter(({ parent }) => parent?.parent);
    const lengthsBy = (position) => limbs.map(({ name, parent }) => position(name).distanceTo(position(parent.name)));
    for (const lengths of player.eachKey(player.falls[0], () => lengthsBy((name) => player.position(name)))) {
      expect(lengths).toBeNear(lengthsBy(positionOf), 1e-5);
    }
  });

  test('played in three.js, with unsimulated bones in between, each bone rests within 1 cm of its body', async () => {
    const between = (from, to) => ({
      name: `${from}.twist`,
      parent: from,
      position: positionOf(from).lerp(positionOf(to), 0.5),
    });
    const pairs = SIDES.flatMap((side) => [
      [`thigh.${side}`, `shin.${side}`],
      [`forearm.${side}`, `hand.${side}`],
    ]);
    const model = await loadMannequin({
      extra: pairs.map((pair) => between(...pair)),
      parents: Object.fromEntries(pairs.map(([from, to]) => [to, `${from}.twist`])),
    });
    const released = release(model);
    const { ragdoll } = released;
    ragdoll.impulse([50, 0, 60], positionOf('chest'));
    writeFileSync(join(folder, 'twisted.glb'), await bake(model, released, 5));
    const [nodes] = playInThree([1], [join(folder, 'twisted.glb')])[0].at(-1);
    expect([ragdoll.sleeping(), ragdoll.body('thigh.L.twist')]).toEqual([true, null]);
    for (const body of ragdoll.bodies()) {
      const played = Vec3.fromArray(nodes[ragdoll.boneOf(body).sourceIndex], 12);
      expect(played.distanceTo(body.position())).toBeLessThan(0.01);
    }
  });

  test('legs that are parented to the root still give one tree of joints, which holds together', async () => {
    const { instance, ragdoll } = release(await loadMannequin({ parents: { 'thigh.L': 'root', 'thigh.R': 'root' } }));
    const joined = new Set([ragdoll.body(0)]);
    for (const { bodyA, bodyB } of ragdoll.joints()) if (joined.has(bodyA)) joined.add(bodyB);
    expect([joined.size, ragdoll.joints().length]).toEqual([17, 16]);
    ragdoll.impulse([0, 0, 150], positionOf('chest'));
    for (let frame = 0; frame < 3 / FRAME; frame++) instance.tick(FRAME);
    const pose = instance.getSkeleton();
    const hipWidth = positionOf('thigh.L').distanceTo(positionOf('thigh.R'));
    expect(pose.worldPosition('thigh.L').distanceTo(pose.worldPosition('thigh.R'))).toBeNear(hipWidth, 1e-6);
    expect(pose.worldPosition('thigh.L')).toBeNear(ragdoll.body('thigh.L').position(), 0.01);
  });

  test('a head 200 times as heavy as its neck never gains energy', async () => {
    const model = await loadMannequin();
    const auto = autoProfile(model);
    // Balls, so that the energy of their spin has a formula.
    const balls = { head: [0.25, 20], neck: [0.02, 0.1] };
    const bodies = auto.bodies.map((body) => {
      const [radius, mass] = balls[body.role] ?? [0.05, body.mass];
      return { ...body, mass, trims: [], shapes: [new BodyShape.Sphere(centroidOf(body.shapes), radius)] };
    });
    const { instance, ragdoll } = release(model, { ...auto, bodies, selfCollision: false }, { offset: [0, 0.5, 0] });
    ragdoll.impulse([30, 0, 20], ragdoll.body('head').position());
    const energyOf = (body) => {
      const [speed, spin] = [body.linearVelocity().length(), body.angularVelocity().length()];
      return body.mass() * (GRAVITY * centerOf(body).y + 0.5 * speed ** 2 + 0.2 * (body.shapeSize().x * spin) ** 2);
    };
    const energies = Array.from({ length: 5 / FRAME }, () => {
      instance.tick(FRAME);
      return ragdoll.bodies().reduce((sum, body) => sum + energyOf(body), 0);
    });
    // For a few frames of an impact, stretched joints hold energy that this leaves out. Half a second spans that.
    const peaks = Array.from({ length: 10 }, (_, half) => Math.max(...energies.slice(30 * half, 30 * half + 30)));
    expect(peaks[0]).toBe(energies[0]);
    expect(peaks).toEqual(peaks.toSorted((a, b) => b - a));
    expect(energies.at(-1)).toBeLessThan(0.1 * energies[0]);
  });

  test.each([false, true])('a runner who is placed at 4 m/s keeps that speed (alive first: %s)', async (alive) => {
    const model = await loadMannequin();
    const instance = new ModelInstance(model);
    const early = alive ? release(model, undefined, { alive }, instance) : null;
    for (let frame = 0; frame < 10; frame++) {
      // In mid-stride, where no foot drags on the ground.
      instance.place([4 * frame * FRAME, 0.1, 0]);
      instance.evaluatePhysicsFrame(1, FRAME);
    }
    const { ragdoll } = early ?? release(model, undefined, {}, instance);
    if (alive) ragdoll.start();
    const start = meanByMass(ragdoll, centerOf);
    for (let frame = 0; frame < 6; frame++) instance.tick(FRAME);
    expect(meanByMass(ragdoll, centerOf).sub(start).x / (6 * FRAME) / 4).toBeNear(1, 0.05);
  });
});
