import {
  determinant,
  IDENTITY_MATRIX,
  invertMatrix,
  MATRIX_SIZE,
  matrixRotation,
  multiplyMatrices,
  ROTATION,
  SCALE,
  TRS_SIZE,
} from '../../base/math/matrix';
import { Vec3 } from '../../base/math/vec3';
import type { Skin } from '../../model/meshes/mesh';
import type { Model } from '../../model/model';
import { SkeletonPose } from '../../model/skeleton-pose';

/** Exporters leave the identity, or zeros, for joints that they never bound. */
function isBound({ inverseBinds }: Skin, at: number): boolean {
  const isIdentity = inverseBinds.subarray(at, at + MATRIX_SIZE).every((value, i) => value === IDENTITY_MATRIX[i]);
  return !isIdentity && determinant(inverseBinds, at) !== 0;
}

function applySkin(skin: Skin, pose: SkeletonPose): void {
  const places = new Map([...skin.bones].map((bone, joint) => [bone, joint * MATRIX_SIZE]));
  const matrix = new Float64Array(MATRIX_SIZE);
  for (const [index, at] of places) {
    const parentAt = places.get(pose.skeleton.bones[index].parent?.index ?? -1);
    if (parentAt === undefined || !isBound(skin, at) || !isBound(skin, parentAt)) continue;
    invertMatrix(skin.inverseBinds, at, matrix, 0);
    multiplyMatrices(skin.inverseBinds, parentAt, matrix, 0, matrix, 0);
    const start = index * TRS_SIZE;
    pose.local.set(matrix.subarray(12, 15), start);
    matrixRotation(matrix, 0, Vec3.fromArray(pose.local, start + SCALE)).writeTo(pose.local, start + ROTATION);
  }
}

/**
 * The pose in which the skin was bound, which is usually upright and straight-limbed even when the default pose is
 * not. Each bone is set relative to its parent, so the figure keeps its place and its units.
 * Null if no joint turns by more than a degree from the default pose.
 */
export function distinctBindPose(model: Model): SkeletonPose | null {
  const pose = new SkeletonPose(model.getSkeleton());
  const skins = new Set(model.getMeshes().flatMap(({ skinning }) => (skinning === null ? [] : [skinning.skin])));
  for (const skin of [...skins].sort((a, b) => a.bones.length - b.bones.length)) applySkin(skin, pose);
  pose.updateWorld();

  const hasTurned = pose.skeleton.bones.some((bone) => pose.closenessToRest(bone) < 0.99996);
  return hasTurned ? pose : null;
}
