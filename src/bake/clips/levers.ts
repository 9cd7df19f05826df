/** How far an error in one channel can move the figure. Lengths are in model space, and are upper bounds. */
import { invertMatrix, MATRIX_SIZE, SCALE, TRS_SIZE } from '../../base/math/matrix';
import type { Channel, ChannelPath } from '../../model/keyframes';
import { type Mesh, poseVertices } from '../../model/meshes/mesh';
import type { Model } from '../../model/model';
import { SkeletonPose } from '../../model/skeleton-pose';

export type Levers = Readonly<Record<ChannelPath, Float64Array>>;

/** In metres. Without it, nothing would hold the rotation of a bone that carries no skin and no other bone. */
const MIN_RADIUS = 0.05;

const radiiByModel = new WeakMap<Model, Float64Array>();

function dominantBone({ bone, skinning }: Mesh, vertex: number): number {
  if (skinning === null) return bone;
  const { influences, weights, joints, skin } = skinning;
  let strongest = vertex * influences;
  for (let i = strongest + 1; i < (vertex + 1) * influences; i++) if (weights[i] > weights[strongest]) strongest = i;
  return skin.bones[joints[strongest]];
}

/** For each bone, in its own units, the distance of the farthest vertex that follows it more than any other. */
function measureRadii(model: Model): Float64Array {
  const rest = new SkeletonPose(model);
  const radii = new Float64Array(rest.skeleton.bones.length);
  const m = new Float64Array(rest.world.length);
  for (let at = 0; at < m.length; at += MATRIX_SIZE) invertMatrix(rest.world, at, m, at);
  for (const mesh of model.getMeshes()) {
    const points = poseVertices(mesh, rest);
    for (let i = 0; i < points.length; i += 3) {
      const bone = dominantBone(mesh, i / 3);
      let squared = 0;
      for (let at = bone * MATRIX_SIZE, end = at + 3; at < end; at++) {
        squared += (m[at] * points[i] + m[at + 4] * points[i + 1] + m[at + 8] * points[i + 2] + m[at + 12]) ** 2;
      }
      radii[bone] = Math.max(radii[bone], Math.sqrt(squared));
    }
  }
  radiiByModel.set(model, radii);
  return radii;
}

const lengthAt = (v: ArrayLike<number>, at: number): number => Math.sqrt(v[at] ** 2 + v[at + 1] ** 2 + v[at + 2] ** 2);
const stretchAt = (v: ArrayLike<number>, at: number): number =>
  Math.max(Math.abs(v[at]), Math.abs(v[at + 1]), Math.abs(v[at + 2]));

function greatest({ interpolation, times, values }: Channel, measure: typeof lengthAt): number {
  let most = 0;
  for (let at = 0; at < values.length; at += 3) most = Math.max(most, measure(values, at));
  // A spline overshoots by at most a quarter of a tangent times the gap between its keys.
  return interpolation === 'CUBICSPLINE' ? most * (1 + times[times.length - 1] / 4) : most;
}

/** For each path and bone, the most that a point moves when the value is off by 1; for a rotation, by a radian. */
export function leversOf(model: Model, channels: readonly Channel[], metresPerUnit: number): Levers {
  const { bones, restPose } = model.getSkeleton();
  const radii = radiiByModel.get(model) ?? measureRadii(model);
  const perBone = (): Float64Array => new Float64Array(bones.length);
  const lengths = perBone();
  const stretches = perBone();
  for (const { index } of bones) {
    lengths[index] = lengthAt(restPose, index * TRS_SIZE);
    stretches[index] = stretchAt(restPose, index * TRS_SIZE + SCALE);
  }
  for (const channel of channels) {
    if (channel.path === 'translation') lengths[channel.bone] = greatest(channel, lengthAt);
    if (channel.path === 'scale') stretches[channel.bone] = greatest(channel, stretchAt);
  }

  const reaches = perBone();
  const translation = perBone();
  const rotation = perBone();
  const scale = perBone();
  for (const { index, parent } of bones) {
    translation[index] = parent === null ? 1 : translation[parent.index] * stretches[parent.index];
    const minReach = MIN_RADIUS / (metresPerUnit * translation[index] * stretches[index] || 1);
    reaches[index] = Math.max(radii[index], minReach);
  }
  for (let index = bones.length - 1; index >= 0; index--) {
    const { parent } = bones[index];
    scale[index] = translation[index] * reaches[index];
    rotation[index] = scale[index] * stretches[index];
    if (parent === null) continue;
    reaches[parent.index] = Math.max(reaches[parent.index], lengths[index] + stretches[index] * reaches[index]);
  }
  return { translation, rotation, scale };
}
