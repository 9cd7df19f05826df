const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { autoProfile, bakeFalls, encodeGlb, loadModel, NativeBox3D, SkeletonPose, Vec3 } = require('tumblebone');
const { WALKING_SPEED } = require('../../dist/examples/mannequin/walk');
const { centroidOf, distanceToSegment } = require('../../dist/src/ragdoll/profile/shape-geometry');
const { describeEngines } = require('../support/engines');
const { scratchFolder } = require('../support/environment');
const { poseAt } = require('../support/figures/keys');
const { SIDES, appendage, loadMannequin, wrap } = require('../support/mannequins');
const { bendRange, Player } = require('../support/oracles/player');
const { playInThree } = require('../support/programs');
const { endOf, skinOf } = require('../support/figures/takes');
const { validatorComplaints } = require('../support/oracles/validator');

const folder = scratchFolder();
const hexOf = ({ channels }) => channels.map(({ values }) => Buffer.from(values.buffer).toString('hex')).join();

describeEngines('baking', ({ engine, testWith }) => {
  let model;
  beforeAll(async () => {
    model = await loadMannequin();
  });
  const bake = (options, from = model) => bakeFalls(from, { engine, ...options });
  const play = async (options, from = model) => new Player(await encodeGlb(from, bake(options, from)));

  /** Of the centre of mass, between the first two keys. The mannequin's bones all start along the world's axes. */
  const startVelocity = (player) => {
    const { bodies } = autoProfile(model);
    const mass = bodies.reduce((sum, body) => sum + body.mass, 0);
    const centerOf = ({ bone, shapes }) =>
      player
        .axes(bone)
        .reduce((sum, axis, i) => sum.addScaled(axis, centroidOf(shapes).toArray()[i]), player.position(bone));
    const [first, second] = player.eachKey(player.falls[0], () =>
      bodies.reduce((sum, body) => sum.addScaled(centerOf(body), body.mass / mass), new Vec3()),
    );
    return { mass, velocity: second.sub(first).scale(30) };
  };

  test('a seed gives the same bytes, another seed other falls, and a take is the same whatever the count', async () => {
    const many = bake({ count: 40, seed: 7 }).map(hexOf);
    expect(new Set([...many, ...bake({ count: 3, seed: 8 }).map(hexOf)]).size).toBe(43);
    for (const count of [1, 35]) expect(bake({ count, seed: 7 }).map(hexOf)).toEqual(many.slice(0, count));
    const [first, second] = await Promise.all([1, 2].map(() => encodeGlb(model, bake({ count: 2 }))));
    expect(Buffer.from(first).equals(second)).toBe(true);
  });

  testWith('selectableSimd')('every SIMD level bakes the same bits', () => {
    for (const simd of NativeBox3D.simdLevels())
      expect(bake({ count: 9, simd }).map(hexOf)).toEqual(bake({ count: 9 }).map(hexOf));
  });

  test('a clip starts in the default pose, lies down, ends in a quarter second of rest, and never flips a key', async () => {
    const player = await play({ count: 8 });
    expect(player.falls.map(({ name }) => name)).toEqual([0, 1, 2, 3, 4, 5, 6, 7].map((n) => `ragdoll_00${n}`));
    for (const clip of player.falls) {
      const heads = player.eachKey(clip, () => player.position('head'));
      expect(heads[0]).toBeNear([0, 1.58, 0], 1e-5);
      expect(heads.at(-1).y).toBeLessThan(0.35);
      for (const { path, times, keys } of player.channelsOf(clip)) {
        const resting = keys.filter((_, k) => times[k] >= times.at(-1) - 0.25);
        expect(resting).toEqual(resting.map(() => keys.at(-1)));
        const agreements = keys.slice(1).map((key, k) => key.reduce((sum, x, i) => sum + x * keys[k][i], 0));
        if (path === 'rotation') expect(Math.min(...agreements)).toBeGreaterThan(0);
      }
    }
  });

  test.each([[{}], [{ clip: 'walk', at: 0.3 }], [{ impulse: 400 }]])(
    'with %j, no knee or elbow bends backwards and no limb enters the torso',
    async (options) => {
      const player = await play({ count: 24, ...options });
      for (const side of SIDES) {
        const limb = (...bones) => bones.map((bone) => `${bone}.${side}`);
        expect(bendRange(player, limb('thigh', 'shin', 'foot'), new Vec3(0, 0, -1)).least).toBeGreaterThan(-3);
        expect(bendRange(player, limb('upper_arm', 'forearm', 'hand'), new Vec3(0, 0, 1)).least).toBeGreaterThan(-3);
        const spine = [
          ['hips', 'spine'],
          ['spine', 'chest'],
        ];
        const clearance = () =>
          Math.min(
            ...limb('forearm', 'hand', 'shin', 'foot').flatMap((bone) =>
              spine.map(([a, b]) => distanceToSegment(player.position(bone), player.position(a), player.position(b))),
            ),
          );
        // The torso is 0.095 m from its spine at the thinnest.
        expect(Math.min(...player.falls.flatMap((clip) => player.eachKey(clip, clearance)))).toBeGreaterThan(0.095);
      }
    },
  );

  test('the shove gives exactly the impulse that was asked for', async () => {
    const floating = await loadMannequin({ edit: (_, nodes) => nodes.root.setTranslation([0, 1, 0]) });
    const [take] = bake({ impulse: 150 }, floating);
    const { mass, velocity } = startVelocity(new Player(await encodeGlb(floating, [take])));
    expect(take.shove.impulse.length()).toBeNear(150, 1e-9);
    expect([velocity.x * mass, velocity.z * mass]).toBeNear([take.shove.impulse.x, take.shove.impulse.z], 3);
  });

  test('release from a clip starts in its pose and keeps its speed', async () => {
    const player = await play({ clip: 'walk', at: 0.5, impulse: 0 });
    const pose = new SkeletonPose(model.getSkeleton());
    model.getAnimations().get('walk').sampleInto(pose, 0.5);
    pose.updateWorld();
    const [start] = player.eachKey(player.falls[0], () =>
      pose.skeleton.bones.map(({ name }) => player.position(name).sub(pose.worldPosition(name))),
    );
    for (const [i, bone] of pose.skeleton.bones.entries()) if (bone.parent) expect(start[i]).toBeNear([0, 0, 0], 0.02);
    expect(startVelocity(player).velocity.z / WALKING_SPEED).toBeNear(1, 0.05);
  });

  test('poses are one key each: the last of the falls', () => {
    const lastKeys = ({ channels }) =>
      channels.map(({ path, values }) =>
        [...values.slice(path === 'rotation' ? -4 : -3)].map((value) =>
          path === 'rotation' ? value * Math.sign(values.at(-1)) : value,
        ),
      );
    const poses = bake({ count: 3, poses: true });
    expect(poses.map(lastKeys)).toEqual(bake({ count: 3 }).map(lastKeys));
    expect(new Set(poses.flatMap(({ channels }) => channels.map(({ times }) => times.length)))).toEqual(new Set([1]));
  });

  test.each([-0.9, 30])('a figure whose soles are at y = %f, in centimetres, lands on the ground', async (y) => {
    const moved = await loadMannequin({
      edit: (document, nodes) =>
        wrap(document, nodes)
          .setTranslation([0, 100 * y, 0])
          .setScale([100, 100, 100]),
    });
    const [take] = bake({}, moved);
    expect(poseAt(moved, take, 0).worldPosition('hips').y).toBeNear(97 + 100 * Math.max(0, y), 0.5);
    // No one joint has a known height: the hips can come to rest on a folded leg.
    const heights = skinOf(moved, endOf(moved, take)).map((vertex) => vertex.y);
    expect(Math.min(...heights)).toBeNear(0, 3);
    expect(heights.reduce((sum, height) => sum + height) / heights.length).toBeLessThan(23);
  });

  test.each([undefined, 'aim'])('a long thing in the hand stays above the ground, released from %s', async (clip) => {
    const { extra, extraParts } = appendage(
      'spear',
      'hand.R',
      [
        [-0.8, 1.43, 0],
        [-0.8, 1.43, 1.2],
        [-0.8, 1.43, 1.25],
      ],
      0.02,
    );
    const armed = await loadMannequin({ extra, extraParts });
    const turned = { translation: [-0.07, 0, 0], rotation: [0, -1, 0, 1] };
    armed
      .getAnimations()
      .register('aim', { duration: () => 1, sample: (_, __, pose) => pose.setLocal('spear0', turned) }, {});
    const player = await play({ count: 8, clip }, armed);
    expect(
      Math.min(...player.falls.flatMap((clip) => player.eachKey(clip, () => player.position('spear1').y))),
    ).toBeGreaterThan(-0.05);
  });

  test('a figure with one-piece limbs, which has no knees to find, still falls over', async () => {
    const onto = { shin: 'thigh', foot: 'thigh', toe: 'thigh', forearm: 'upper_arm', hand: 'upper_arm' };
    const weights = Object.fromEntries(
      SIDES.flatMap((side) => Object.entries(onto).map((pair) => pair.map((bone) => `${bone}.${side}`))),
    );
    const edit = (_, nodes) => {
      for (const bone of Object.keys(weights)) nodes[bone].setName('');
    };
    const player = await play({ count: 8 }, await loadMannequin({ weights, edit }));
    for (const clip of player.falls)
      expect(player.eachKey(clip, () => player.position('head').y).at(-1)).toBeLessThan(0.4);
  });

  test('baking a baked file adds to its falls, validly, and three.js plays them as written', async () => {
    const twice = await loadModel(await encodeGlb(model, bake({ count: 2 })));
    const bytes = await encodeGlb(twice, bake({ clip: 'walk', seed: 1 }, twice));
    const player = new Player(bytes);
    expect(player.falls.map(({ name }) => name)).toEqual(['ragdoll_000', 'ragdoll_001', 'ragdoll_002']);
    expect(await validatorComplaints(bytes)).toEqual([]);

    writeFileSync(join(folder, 'twice.glb'), bytes);
    const [clips] = playInThree([1], [join(folder, 'twice.glb')]);
    const ends = player.eachKey(player.falls[2], () => player.nodes.flatMap((node) => node.getWorldMatrix()));
    expect(clips.at(-1)[0].flat()).toBeNear(ends.at(-1), 1e-4);
  });
});
