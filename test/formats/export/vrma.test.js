const { autoProfile, encodeClips, loadModel, Quat, retargetClip, sampleClip, Vec3 } = require('tumblebone');
const { readGlb } = require('../../support/files/glb');
const { angleBetween, clipOf, poseAt, turn } = require('../../support/figures/keys');
const { mannequinBytes } = require('../../support/mannequins');
const { validatorComplaints } = require('../../support/oracles/validator');
const { Figure, HALF_TURN } = require('../../support/files/vrm-file');

const scrambled = (seed) => (index) => turn([Math.sin(seed + index), 1, Math.cos(3 * index)], seed + index);
const facingOf = (kind) => (kind === 'VRM' ? HALF_TURN : new Quat());

/** Every bone turns about an axis of its own, the wrists and thumbs too. */
function writhe(model) {
  const { bones, restPose } = model.getSkeleton();
  const turns = bones
    .filter(({ name }) => !name.endsWith('Eye'))
    .map(({ name, index }) => {
      const rest = Quat.fromArray(restPose, 10 * index + 3);
      return [name, 'rotation', (t) => rest.multiply(turn([1, index % 3, -(index % 2)], t))];
    });
  return clipOf(model, 'writhe', 1, [...turns, ['hips', 'translation', (t) => new Vec3(t, 1 - t / 2, 2 * t)]]);
}

async function played(vrma, target, seconds, options) {
  retargetClip(await loadModel(vrma), target, 'played', options);
  return poseAt(target, 'played', seconds);
}

test.each(['VRM', 'VRMC_vrm'])('one VRMA from a %s gives its pose on VRM 0.x and 1.0', async (sourceKind) => {
  const source = await new Figure(sourceKind, { axes: scrambled(1) }).load();
  const clip = writhe(source);
  const vrma = await encodeClips('.vrma', source, [clip]);
  const [rest, expected] = [0, 0.7].map((seconds) => poseAt(source, clip, seconds));

  for (const kind of ['VRM', 'VRMC_vrm']) {
    const target = await new Figure(kind, { axes: scrambled(2) }).load();
    const [start, pose] = [await played(vrma, target, 0), await played(vrma, target, 0.7)];
    const yaw = facingOf(kind).multiply(facingOf(sourceKind));
    const turnOf = (from, to, name) => to.worldRotation(name).multiply(from.worldRotation(name).invert());
    for (const { name } of source.getSkeleton().bones) {
      expect(pose.worldPosition(name)).toBeNear(yaw.rotate(expected.worldPosition(name)), 1e-5);
      const wanted = yaw.multiply(turnOf(rest, expected, name)).multiply(yaw.invert());
      expect(angleBetween(turnOf(start, pose, name), wanted)).toBeLessThan(1e-5);
    }
  }
});

test('the file is a T-pose that faces +Z, with no eyes, and only the hips travel', async () => {
  const source = await new Figure('VRM', { axes: scrambled(3) }).load();
  const bytes = await encodeClips('.vrma', source, [writhe(source)]);
  expect(await validatorComplaints(bytes)).toEqual([]);
  const { nodes, animations, extensions } = readGlb(bytes).json;
  const { specVersion, humanoid } = extensions.VRMC_vrm_animation;
  expect([specVersion, humanoid.humanBones.leftEye]).toEqual(['1.0', undefined]);
  expect(nodes.filter((node) => node.rotation || node.scale)).toEqual([]);
  expect(nodes[humanoid.humanBones.leftHand.node].translation).toBeNear([0.25, 0, 0], 1e-6);
  const moved = animations[0].channels.filter(({ target }) => target.path !== 'rotation').map(({ target }) => target);
  expect(moved).toEqual([{ node: humanoid.humanBones.hips.node, path: 'translation' }]);
});

test('a figure with no hands or feet is given still ones', async () => {
  const ends = ['Hand', 'ThumbMetacarpal', 'ThumbProximal', 'Foot'].flatMap((part) => [`left${part}`, `right${part}`]);
  const source = await new Figure('VRMC_vrm', { unmapped: ends }).load();
  const clip = writhe(source);
  const vrma = await encodeClips('.vrma', source, [clip]);
  expect(readGlb(vrma).json.extensions.VRMC_vrm_animation.humanoid.humanBones).toHaveProperty('leftFoot');
  const pose = await played(vrma, await new Figure('VRMC_vrm').load(), 0.7);
  for (const name of ['leftHand', 'rightFoot'])
    expect(pose.worldPosition(name)).toBeNear(poseAt(source, clip, 0.7).worldPosition(name), 1e-5);
});

test('a humanoid that is no VRM is mapped by its profile, and its limbs point the same way on an avatar', async () => {
  const source = await loadModel(await mannequinBytes());
  const vrma = await encodeClips('.vrma', source, [sampleClip(source, 'walk')], { profile: autoProfile(source) });
  const [pose, expected] = [await played(vrma, await new Figure('VRMC_vrm').load(), 0.3), poseAt(source, 'walk', 0.3)];
  const line = (one, from, to) => one.worldPosition(to).sub(one.worldPosition(from)).normalize();
  expect(line(pose, 'leftLowerArm', 'leftHand')).toBeNear(line(expected, 'forearm.L', 'hand.L'), 1e-5);
  expect(line(pose, 'rightUpperArm', 'rightLowerArm')).toBeNear(line(expected, 'upper_arm.R', 'forearm.R'), 1e-5);
  // An avatar keeps its own stance, which here is straight.
  expect(line(pose, 'leftLowerLeg', 'leftFoot')).toBeNear(line(expected, 'shin.L', 'foot.L'), 1e-5);
});
