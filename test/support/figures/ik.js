const { Model, ModelInstance, Quat, Skeleton, SkeletonDynamics, Vec3 } = require('tumblebone');
const { DEGREE, FRAME } = require('../numbers');

/** Bones as `[name, parent's name, translation, the rest of the definition]`. */
function skeletonOf(...rows) {
  const indexOf = (name) => (name === null ? null : rows.findIndex((row) => row[0] === name));
  return new Skeleton(
    rows.map(([name, parent, translation, rest]) => ({ name, parent: indexOf(parent), translation, ...rest })),
  );
}

/** Bones b0, b1, ... one below the other, b0 at the origin; and "goal", which stands apart. */
function lineOf(...offsets) {
  const bones = offsets.map((offset, i) => [`b${i + 1}`, `b${i}`, offset]);
  return skeletonOf(['b0', null, [0, 0, 0]], ...bones, ['goal', null, [0, 0, 0]]);
}

function instanceOf(skeleton, define = null, data = null) {
  if (define !== null) skeleton.setDynamics(define(SkeletonDynamics.builder(skeleton)).build());
  return new ModelInstance(new Model(skeleton, [], data));
}

const positionOf = (instance, bone) => instance.getSkeleton().worldPosition(bone);
const segmentOf = (instance, from, to) => positionOf(instance, to).sub(positionOf(instance, from));

function localRotationOf(instance, bone) {
  const pose = instance.getSkeleton();
  return Quat.fromArray(pose.local, 10 * pose.skeleton.bone(bone).index + 3);
}

const about = (axis, degrees) => Quat.fromAxisAngle(axis, degrees * DEGREE);

const turn = (instance, bone, rotation) => instance.getSkeleton().setLocal(bone, { rotation });

/** Aims the chain called "chain", ticks, and gives its result. */
function reach(instance, target, weight) {
  instance.getSkeleton().setIkTarget('chain', target, weight);
  instance.tick(FRAME);
  return instance.getSkeleton().ikSolveResults().get('chain');
}

function seeded(seed) {
  let state = (seed * 2654435761) % 2147483647;
  const between = (low, high) => {
    state = (state * 48271) % 2147483647;
    return low + ((high - low) * state) / 2147483647;
  };
  const direction = () => new Vec3(between(-1, 1), between(-1, 1), between(-1, 1)).normalize();
  return { between, direction, rotation: (most = Math.PI) => Quat.fromAxisAngle(direction(), between(0, most)) };
}

module.exports = {
  about,
  instanceOf,
  lineOf,
  localRotationOf,
  positionOf,
  reach,
  seeded,
  segmentOf,
  skeletonOf,
  turn,
};
