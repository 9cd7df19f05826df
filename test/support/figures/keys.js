/** Clips made from formulas, and ways to compare what they do. */
const { KeyframeSampler, Quat, SkeletonPose, Vec3 } = require('tumblebone');

const turn = (axis, angle) => Quat.fromAxisAngle(new Vec3(...axis).normalize(), angle);

/** `tracks` is a list of [bone's name, path, value at a time]. */
function clipOf(model, name, duration, tracks, { rate = 30, interpolation = 'LINEAR' } = {}) {
  const times = Float32Array.from({ length: Math.round(duration * rate) + 1 }, (_, key) => key / rate);
  const channels = tracks.map(([bone, path, valueAt]) => ({
    bone: model.getSkeleton().bone(bone).index,
    path,
    interpolation,
    times,
    values: Float32Array.from([...times].flatMap((seconds) => valueAt(seconds).toArray())),
  }));
  return { name, duration: times.at(-1), channels };
}

/** `clip` is keys, or the name of one of the model's clips. */
function poseAt(model, clip, seconds) {
  const pose = new SkeletonPose(model);
  if (typeof clip === 'string') model.getAnimations().get(clip).sampleInto(pose, seconds);
  else KeyframeSampler.sample(clip, seconds, pose, null);
  return pose;
}

const timesUpTo = (duration, count) => Array.from({ length: count + 1 }, (_, i) => (duration * i) / count);

/** The farthest that a bone of one pose is from its namesake in the other. */
const gapBetween = (pose, other) =>
  Math.max(...pose.skeleton.bones.map(({ name }) => pose.worldPosition(name).distanceTo(other.worldPosition(name))));

const angleBetween = (a, b) => a.invert().multiply(b).toRotationVector().length();

/** The least dot product of two neighbouring quaternions. */
const leastAgreement = (q) =>
  Math.min(
    ...Array.from({ length: q.length / 4 - 1 }, (_, key) =>
      Quat.fromArray(q, 4 * key).dot(Quat.fromArray(q, 4 * key + 4)),
    ),
  );

module.exports = { angleBetween, clipOf, gapBetween, leastAgreement, poseAt, timesUpTo, turn };
