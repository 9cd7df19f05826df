import { invertMatrix, MATRIX_SIZE } from '../base/math/matrix';
import type { Mesh } from '../model/meshes/mesh';
import type { Bone, Skeleton } from '../model/skeleton';
import { SkeletonPose } from '../model/skeleton-pose';
import { capsuleSolid } from './solids';

/** As a share of the longest way along the bones. */
const THICKNESS = 0.016;

export function jointsOf({ bones }: Skeleton): readonly Bone[] {
  return bones.some((bone) => bone.isJoint) ? bones.filter((bone) => bone.isJoint) : bones;
}

/** The same bone carries every vertex. */
function rodMesh(pose: SkeletonPose, from: Bone, to: Bone, radius: number): Mesh {
  const { positions, normals, triangles } = capsuleSolid(pose.worldPosition(from), pose.worldPosition(to), radius);
  const skin = { bones: Int32Array.of(from.index), inverseBinds: new Float64Array(MATRIX_SIZE) };
  invertMatrix(pose.world, from.index * MATRIX_SIZE, skin.inverseBinds, 0);
  const count = positions.length / 3;
  return {
    bone: from.index,
    positions,
    triangles,
    skinning: { skin, influences: 1, joints: new Uint16Array(count), weights: new Float32Array(count).fill(1) },
    attributes: new Map([['NORMAL', { size: 3, values: normals }]]),
  };
}

/** Meshes for a model that has none: a rod for each bone, once the skeleton has left the roots that only carry it. */
export function stickFigure(skeleton: Skeleton): Mesh[] {
  const pose = new SkeletonPose(skeleton);
  const joints = new Set(jointsOf(skeleton));
  const branches = (bone: Bone): boolean => bone.children.filter((child) => joints.has(child)).length > 1;
  const isChain = ![...joints].some(branches);
  const reaches = new Map<Bone, number>();
  const rods = [...joints].flatMap((joint) => {
    const { parent } = joint;
    if (parent === null || !joints.has(parent) || !(isChain || reaches.has(parent) || branches(parent))) return [];
    reaches.set(joint, (reaches.get(parent) ?? 0) + pose.worldPosition(parent).distanceTo(pose.worldPosition(joint)));
    return { parent, joint };
  });
  const radius = THICKNESS * [...reaches.values()].reduce((a, b) => Math.max(a, b), 0);
  return rods.map(({ parent, joint }) => rodMesh(pose, parent, joint, radius));
}
