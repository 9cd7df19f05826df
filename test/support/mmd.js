const { execFileSync } = require('node:child_process');
const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { KeyframeSampler, ModelInstance, Quat, SkeletonPose, Vec3 } = require('tumblebone');

/** Globals are slow to reach from inside jest. */
const { hypot } = Math;

/** In MMD's own axes, for a key. */
const turn = (axis, angle) => Quat.fromAxisAngle(new Vec3(...axis).normalize(), angle).toArray();

/** From keys by bone: `{ frame, move, turn, curve, physicsOff }`. One curve serves all four channels. */
function vmdMotion(bones = {}, { morphs = {}, ik = {} } = {}) {
  return {
    model: { name: '人形' },
    bones: Object.entries(bones).map(([name, keys]) => ({
      name,
      frames: Uint32Array.from(keys, ({ frame = 0 }) => frame),
      translations: Float32Array.from(keys.flatMap(({ move = [0, 0, 0] }) => move)),
      rotations: Float32Array.from(keys.flatMap(({ turn = [0, 0, 0, 1] }) => turn)),
      curves: Uint8Array.from(keys.flatMap(({ curve = [20, 20, 107, 107] }) => [curve, curve, curve, curve].flat())),
      physicsOff: Uint8Array.from(keys, ({ physicsOff = false }) => Number(physicsOff)),
    })),
    morphs: Object.entries(morphs).map(([name, weights]) => ({
      name,
      frames: Uint32Array.from(Object.keys(weights)),
      weights: Float32Array.from(Object.values(weights)),
    })),
    properties: Object.entries(ik).map(([frame, switches]) => ({
      frame: Number(frame),
      visible: true,
      ik: Object.entries(switches).map(([name, enabled]) => ({ name, enabled })),
    })),
  };
}

/** Gives a function that evaluates the clip at a frame, IK and all, and returns the instance's skeleton. */
function player(model, clip) {
  const instance = new ModelInstance(model);
  instance.getPosing().play(clip, false);
  return (frame) => {
    instance.getPosing().seek(frame / 30);
    instance.evaluatePhysicsFrame(1, 0);
    return instance.getSkeleton();
  };
}

/** In metres: the farthest that a player has any of the chosen bones, in any frame, from where plain keys have it. */
function widestGap(model, keyframes, at, isChosen = () => true) {
  const [keyed, bones] = [new SkeletonPose(model), model.getSkeleton().bones.filter(isChosen)];
  expect(bones).not.toHaveLength(0);
  let widest = 0;
  for (let frame = 0; frame <= Math.round(keyframes.duration * 30); frame++) {
    keyed.reset();
    KeyframeSampler.sample(keyframes, frame / 30, keyed, null);
    const shown = at(frame);
    for (const bone of bones)
      widest = Math.max(widest, shown.worldPosition(bone).distanceTo(keyed.worldPosition(bone)));
  }
  return widest;
}

function askBabylon(folder, questions) {
  const file = join(folder, 'questions.json');
  writeFileSync(file, JSON.stringify(questions));
  return JSON.parse(
    execFileSync(process.execPath, [join(__dirname, 'oracles/ask-babylon-mmd.mjs'), file], { maxBuffer: 2 ** 29 }),
  );
}

const matricesOf = (answer) => new Float32Array(new Uint8Array(Buffer.from(answer, 'base64')).buffer);

/** For each bone, in metres: how far its origin, and a point one MMD unit along each axis, are from babylon-mmd's. */
function gapsFromBabylon(pose, theirs) {
  const ours = pose.world;
  return pose.skeleton.bones.map(({ name, index, sourceIndex }) => {
    const gapAt = (x, y, z) => {
      const [a, b] = [16 * index, 16 * sourceIndex];
      const along = (row, sign) =>
        (x * ours[a + row] + y * ours[a + 4 + row] - z * ours[a + 8 + row]) / 12 +
        ours[a + 12 + row] -
        (sign * (x * theirs[b + row] + y * theirs[b + 4 + row] + z * theirs[b + 8 + row] + theirs[b + 12 + row])) / 12;
      return hypot(along(0, 1), along(1, 1), along(2, -1));
    };
    return { name, position: gapAt(0, 0, 0), axes: Math.max(gapAt(1, 0, 0), gapAt(0, 1, 0), gapAt(0, 0, 1)) };
  });
}

module.exports = { turn, vmdMotion, player, widestGap, askBabylon, matricesOf, gapsFromBabylon };
