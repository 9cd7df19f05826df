const { Quat, retargetClip, SkeletonPose, Vec3 } = require('tumblebone');
const { instanceAt } = require('../support/files/gltf-file');
const { Figure, HALF_TURN } = require('../support/files/vrm-file');

const scrambled = (seed) => (index) =>
  new Quat(...[1, 2, 3, 4].map((k) => Math.sin(seed + 12.9898 * index * k + k))).normalize();

/** Every bone but the eyes turns, and the hips travel. */
function dance(kind = 'VRMC_vrm_animation') {
  const figure = new Figure(kind, { axes: scrambled(1), unmapped: ['leftEye', 'rightEye'] });
  const turns = figure.roles.map((role, index) => {
    const node = figure.nodeOf[role];
    const values = [...figure.json.nodes[node].rotation, ...scrambled(5)(index).toArray()];
    return { node, path: 'rotation', times: [0, 2], values };
  });
  figure.clip('dance', ...turns, { node: 0, path: 'translation', times: [0, 2], values: [0, 1, 0, 0.4, 0.7, 2] });
  return figure;
}

const poseAt = (model, clip, seconds) => instanceAt(model, clip, seconds).getSkeleton();
const placesOf = (pose, roles, adjust = (place) => place) =>
  roles.flatMap((role) => adjust(pose.worldPosition(role)).toArray());
const mapOf = ({ roles }) => Object.fromEntries(roles.map((role) => [role, role]));

describe('the same figure takes the same pose', () => {
  async function expectSamePose(figure, adjust, options) {
    const [source, target] = [await dance().load(), await figure.load()];
    expect(retargetClip(source, target, 'copy', options).duration()).toBe(2);
    for (const seconds of [0, 0.7, 2]) {
      const expected = placesOf(poseAt(source, 'dance', seconds), figure.roles, adjust);
      expect(placesOf(poseAt(target, 'copy', seconds), figure.roles)).toBeNear(expected, 1e-5);
    }
  }

  test('as VRM 1.0, with other bone axes', () => expectSamePose(new Figure('VRMC_vrm', { axes: scrambled(2) })));

  test('as VRM 0.x, which faces the other way', () =>
    expectSamePose(new Figure('VRM'), (place) => HALF_TURN.rotate(place)));

  test('at half the size', () => expectSamePose(new Figure('VRMC_vrm', { size: 0.5 }), (place) => place.scale(0.5)));

  test('as a glTF in an A-pose and in centimetres, with a map of its own', () => {
    const figure = new Figure('glTF', { armDrop: 0.8, size: 100, axes: scrambled(3) });
    figure.node({ children: [0], scale: [0.01, 0.01, 0.01] });
    return expectSamePose(figure, undefined, { humanoid: mapOf(figure) });
  });

  test('under a mirror', () => {
    const figure = new Figure('glTF', { axes: scrambled(4) });
    for (const { translation, rotation } of figure.json.nodes) {
      translation[0] *= -1;
      rotation[1] *= -1;
      rotation[2] *= -1;
    }
    figure.node({ children: [0], scale: [-1, 1, 1] });
    return expectSamePose(figure, undefined, { humanoid: mapOf(figure) });
  });
});

test('an A-posed glTF whose unmapped root turns can be the source', async () => {
  const figure = new Figure('glTF', { armDrop: 0.8, axes: scrambled(7) });
  const node = figure.node({ children: [0] });
  figure.clip('spin', { node, path: 'rotation', times: [0, 1], values: [0, 0, 0, 1, 0.6, 0, 0, 0.8] });
  const [source, target] = [await figure.load(), await new Figure('VRMC_vrm').load()];
  retargetClip(source, target, 'copy', { sourceHumanoid: mapOf(figure) });
  const expected = placesOf(poseAt(source, 'spin', 0.6), figure.roles);
  expect(placesOf(poseAt(target, 'copy', 0.6), figure.roles)).toBeNear(expected, 1e-6);
});

test('the turn of a bone that the target lacks passes to those below it', async () => {
  const [source, target] = [await dance().load(), await new Figure('VRMC_vrm', { unmapped: ['upperChest'] }).load()];
  retargetClip(source, target, 'copy');
  const forearm = (pose) => pose.worldPosition('leftHand').sub(pose.worldPosition('leftLowerArm'));
  const copied = poseAt(target, 'copy', 1.5);
  expect(forearm(copied)).toBeNear(forearm(poseAt(source, 'dance', 1.5)), 1e-6);
  expect(copied.worldRotation('upperChest')).toBeNear(copied.worldRotation('spine'), 1e-9);
});

describe('the face', () => {
  const DEGREE = Math.PI / 180;
  const turnOf = (yaw, pitch) =>
    Quat.fromAxisAngle(new Vec3(0, 1, 0), yaw * DEGREE).multiply(Quat.fromAxisAngle(new Vec3(1, 0, 0), pitch * DEGREE));

  /** It smiles, and looks 45 degrees to its left and 30 up. */
  async function glance(figure) {
    const motion = new Figure('VRMC_vrm_animation', { unmapped: ['leftEye', 'rightEye'] });
    const [smile, gaze] = [motion.add('smile', null), motion.add('gaze', null)];
    Object.assign(motion.vrm, {
      expressions: { preset: { happy: { node: smile }, sad: { node: smile } } },
      lookAt: { node: gaze },
    });
    motion.clip(
      undefined,
      { node: smile, path: 'translation', times: [0, 1], values: [0, 0, 0, 2, 0, 0] },
      { node: gaze, path: 'rotation', times: [0], values: turnOf(45, -30).toArray() },
    );
    const target = await figure.load();
    retargetClip(await motion.load(), target, 'glance');
    return target;
  }

  test('expressions and the gaze become morphs', async () => {
    const figure = new Figure('VRMC_vrm');
    figure.vrm.expressions = { preset: { happy: {}, lookLeft: {}, lookRight: {}, lookUp: {}, lookDown: {} } };
    figure.vrm.lookAt = { type: 'expression', rangeMapVerticalUp: { inputMaxValue: 20, outputScale: 0.8 } };
    const target = await glance(figure);
    expect(poseAt(target, 'glance', 0.2).morphWeights).toBeNear([0.4, 0.5, 0, 0.8, 0], 1e-6);
    expect(poseAt(target, 'glance', 1).morphWeight('happy')).toBe(1);
  });

  test.each([
    ['VRMC_vrm', { lookAt: { type: 'bone', rangeMapHorizontalOuter: { outputScale: 40 } } }, new Quat()],
    ['VRM', { firstPerson: { lookAtTypeName: 'Bone', lookAtHorizontalOuter: { xRange: 90, yRange: 40 } } }, HALF_TURN],
  ])('the gaze turns the eyes of a %s through its range maps', async (kind, settings, facing) => {
    const figure = new Figure(kind, { axes: scrambled(6) });
    Object.assign(figure.vrm, settings);
    const target = await glance(figure);
    const [rest, pose, ahead] = [new SkeletonPose(target), poseAt(target, 'glance', 0), new Vec3(0, 0, 1)];
    for (const [eye, yaw] of Object.entries({ leftEye: 20, rightEye: 5 })) {
      const sight = pose.worldRotation(eye).rotate(rest.worldRotation(eye).unrotate(facing.rotate(ahead)));
      expect(sight).toBeNear(facing.multiply(turnOf(yaw, -10 / 3)).rotate(ahead), 1e-6);
    }
  });
});

test('misuse is refused, and registers nothing', async () => {
  const [motion, plain, avatar] = await Promise.all(
    [dance(), dance('glTF'), new Figure('VRM')].map((file) => file.load()),
  );
  for (const [work, code, pattern] of [
    [() => retargetClip(motion, plain, 'x'), 'NO_SKELETON', /target has no humanoid map.*options\.humanoid/],
    [() => retargetClip(plain, avatar, 'x'), 'NO_SKELETON', /options\.sourceHumanoid/],
    [() => retargetClip(avatar, avatar, 'x'), 'UNKNOWN_CLIP', /no clips/],
    [() => retargetClip(motion, avatar, 'x', { clip: 'run' }), 'UNKNOWN_CLIP', /"run"/],
    [
      () => retargetClip(motion, plain, 'x', { humanoid: { leftUperArm: 'hips' } }),
      'INVALID_ARGUMENT',
      /"leftUpperArm"/,
    ],
    [() => retargetClip(motion, plain, 'x', { humanoid: { hips: 'pelvis' } }), 'INVALID_ARGUMENT', /^humanoid\.hips/],
    [
      () => retargetClip(motion, plain, 'x', { humanoid: { hips: 'hips', spine: 'hips' } }),
      'INVALID_ARGUMENT',
      /twice/,
    ],
    [() => retargetClip(motion, avatar), 'INVALID_ARGUMENT', /^name/],
    [() => retargetClip('wave.vrma', avatar, 'x'), 'INVALID_ARGUMENT', /^source/],
  ])
    expect(work).toFailWith(code, pattern);
  expect([plain, avatar].map((model) => model.getAnimations().contains('x'))).toEqual([false, false]);
});
