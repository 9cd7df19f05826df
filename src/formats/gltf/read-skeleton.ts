import type { GLTF } from '@gltf-transform/core';
import { TumbleboneError } from '../../base/errors';
import { isSaneNumber, MAX_FILE_NUMBER } from '../../base/limits';
import { determinant, MATRIX_SIZE, matrixPosition, matrixRotation } from '../../base/math/matrix';
import { Vec3 } from '../../base/math/vec3';
import { type Bone, type BoneDefinition, type LocalTransform, Skeleton } from '../../model/skeleton';
import { SkeletonPose } from '../../model/skeleton-pose';
import { invalidFile } from '../file-errors';
import { readHumanoidRoles } from '../vrm/read-humanoid';
import type { GltfJson } from './json';
import { textOf } from './loose';

function localTransformOf({ matrix, translation, rotation, scale }: GLTF.INode, index: number): LocalTransform {
  if (matrix === undefined) return { translation, rotation, scale };
  if (!Array.isArray(matrix) || matrix.length !== 16 || !matrix.every(Number.isFinite)) {
    throw invalidFile(`nodes[${index}].matrix is not 16 numbers`);
  }
  const [x, y, z] = [0, 4, 8].map((column) => Vec3.fromArray(matrix, column).length());
  const scales = new Vec3(determinant(matrix, 0) < 0 ? -x : x, y, z);
  return { translation: matrixPosition(matrix, 0), rotation: matrixRotation(matrix, 0, scales), scale: scales };
}

/** Scales multiply down the hierarchy, so that modest ones can overflow together. */
function checkWorldTransforms(skeleton: Skeleton): void {
  const at = new SkeletonPose(skeleton).world.findIndex((value) => !isSaneNumber(value));
  if (at < 0) return;
  const { sourceIndex } = skeleton.bones[Math.floor(at / MATRIX_SIZE)];
  const problem = `nodes[${sourceIndex}] is placed or scaled past the limit of ${MAX_FILE_NUMBER.toExponential()}`;
  throw new TumbleboneError('LIMIT_EXCEEDED', problem);
}

/** For an index that has not been checked. */
export function boneOfNode(skeleton: Skeleton, node: unknown): Bone | null {
  return (Number.isInteger(node) && skeleton.boneAtSource(node as number)) || null;
}

/**
 * Every node becomes a bone, so that skins, rigid parts and clips all refer to one hierarchy. A scale is one more bone
 * above them all, so that clips, those that are written back too, stay in the file's own units.
 */
export function readSkeleton(json: GltfJson, scale: Readonly<Vec3>): Skeleton {
  const { nodes = [], skins = [] } = json;
  const parents = new Map(nodes.flatMap(({ children = [] }, parent) => children.map((child) => [child, parent])));
  const joints = new Set(skins.flatMap((skin) => skin.joints ?? []));
  const roles = readHumanoidRoles(json);
  const scaleBone = scale.toArray().every((factor) => factor === 1) ? null : nodes.length;
  const bones = nodes.map(
    (node, index): BoneDefinition => ({
      name: textOf(node.name),
      parent: parents.get(index) ?? scaleBone,
      isJoint: joints.has(index),
      humanoidRole: roles.get(index),
      ...localTransformOf(node, index),
    }),
  );
  if (scaleBone !== null) bones.push({ name: 'model_scale', isJoint: false, scale });
  const skeleton = new Skeleton(bones);
  checkWorldTransforms(skeleton);
  return skeleton;
}
