import type { GLTF } from '@gltf-transform/core';
import { determinant, matrixPosition, matrixRotation } from '../../base/matrix';
import { Vec3 } from '../../base/vec3';
import type { ModelData } from '../../model/model';
import { type LocalTransform, Skeleton } from '../../model/skeleton';
import { type GltfJson, invalidFile } from './json';

interface VrmExtensions {
  VRM?: { humanoid?: { humanBones?: { bone?: unknown; node?: unknown }[] } };
  VRMC_vrm?: VrmHumanoid;
  VRMC_vrm_animation?: VrmHumanoid;
}

interface VrmHumanoid {
  humanoid?: { humanBones?: Record<string, { node?: unknown } | null> };
}

function vrmExtensions(json: GltfJson): VrmExtensions {
  return json.extensions ?? {};
}

export function readModelData(json: GltfJson): ModelData {
  const { VRM, VRMC_vrm } = vrmExtensions(json);
  if (VRMC_vrm) return { format: 'VRM 1.0', facing: 1 };
  return VRM ? { format: 'VRM 0.x', facing: -1 } : { format: 'glTF', facing: 1 };
}

/** Only evidence for the rigger, so a damaged map is ignored rather than refused. */
function readHumanoidRoles(json: GltfJson): Map<unknown, string> {
  const { VRM, VRMC_vrm, VRMC_vrm_animation } = vrmExtensions(json);
  const listed = VRM?.humanoid?.humanBones;
  const named = (VRMC_vrm ?? VRMC_vrm_animation)?.humanoid?.humanBones ?? {};
  return new Map([
    ...(Array.isArray(listed) ? listed : []).map((entry) => [entry?.node, String(entry?.bone)] as const),
    ...Object.entries(named).map(([role, entry]) => [entry?.node, role] as const),
  ]);
}

function localTransformOf({ matrix, translation, rotation, scale }: GLTF.INode, index: number): LocalTransform {
  if (matrix === undefined) return { translation, rotation, scale };
  if (!Array.isArray(matrix) || matrix.length !== 16 || !matrix.every(Number.isFinite)) {
    throw invalidFile(`nodes[${index}].matrix is not 16 numbers`);
  }
  const [x, y, z] = [0, 4, 8].map((column) => Vec3.fromArray(matrix, column).length());
  const scales = new Vec3(determinant(matrix, 0) < 0 ? -x : x, y, z);
  return { translation: matrixPosition(matrix, 0), rotation: matrixRotation(matrix, 0, scales), scale: scales };
}

/** Every node becomes a bone, so that skins, rigid parts and clips all refer to one hierarchy. */
export function readSkeleton(json: GltfJson): Skeleton {
  const { nodes = [], skins = [] } = json;
  const parents = new Map(nodes.flatMap(({ children = [] }, parent) => children.map((child) => [child, parent])));
  const joints = new Set(skins.flatMap((skin) => skin.joints ?? []));
  const roles = readHumanoidRoles(json);
  return new Skeleton(
    nodes.map((node, index) => ({
      name: String(node.name ?? ''),
      parent: parents.get(index),
      isJoint: joints.has(index),
      humanoidRole: roles.get(index),
      ...localTransformOf(node, index),
    })),
  );
}
