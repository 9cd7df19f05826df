import { sum } from '../../base/lists';
import { poseVertices, vertexCount } from '../../model/meshes/mesh';
import type { Model } from '../../model/model';
import type { SkeletonPose } from '../../model/skeleton-pose';
import { figureMeshes } from '../../ragdoll/auto/flesh';

/** The heights of the figure's vertices, or without a mesh of its joints, in the file's units. */
export function skinHeights(
  model: Model,
  pose: SkeletonPose,
  maxVertices = Infinity,
): { lowest: number; mean: number } {
  const meshes = figureMeshes(model);
  const stride = Math.max(1, Math.ceil(sum(meshes.map(vertexCount)) / maxVertices));
  const { bones } = pose.skeleton;
  const joints = bones.some((bone) => bone.isJoint) ? bones.filter((bone) => bone.isJoint) : bones;
  const clouds =
    meshes.length > 0
      ? meshes.map((mesh) => poseVertices(mesh, pose, stride))
      : joints.map((joint) => pose.worldPosition(joint).toArray());

  let lowest = Infinity;
  let total = 0;
  let count = 0;
  for (const cloud of clouds) {
    for (let y = 1; y < cloud.length; y += 3, count++) {
      lowest = Math.min(lowest, cloud[y]);
      total += cloud[y];
    }
  }
  return count === 0 ? { lowest: 0, mean: 0 } : { lowest, mean: total / count };
}
