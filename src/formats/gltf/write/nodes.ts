import type { GLTF } from '@gltf-transform/core';
import { MATRIX_SIZE, TRS_SIZE } from '../../../base/math/matrix';
import { IDENTITY_TRS } from '../../../base/math/trs';
import { PATH_LAYOUT } from '../../../model/keyframes';
import type { Skin } from '../../../model/meshes/mesh';
import type { Bone, Skeleton } from '../../../model/skeleton';
import type { GltfAsset } from '../asset';
import { FLOAT } from '../json';
import { readSkin } from '../read-skins';
import { GlbBuilder } from './glb-builder';

export function restTransformOf({ index }: Bone, { restPose }: Skeleton): GLTF.INode {
  const parts = Object.entries(PATH_LAYOUT).flatMap(([path, { offset, size }]) => {
    const values = [...restPose.subarray(index * TRS_SIZE + offset, index * TRS_SIZE + offset + size)];
    return values.every((value, i) => value === IDENTITY_TRS[offset + i]) ? [] : [[path, values]];
  });
  return Object.fromEntries(parts);
}

function addSkin(builder: GlbBuilder, skeleton: Skeleton, { bones, inverseBinds }: Skin, given?: GLTF.ISkin): void {
  const bufferView = builder.addView([Float32Array.from(inverseBinds)]);
  const count = inverseBinds.length / MATRIX_SIZE;
  builder.add('skins', {
    name: given?.name,
    skeleton: given?.skeleton,
    joints: Array.from(bones, (bone) => skeleton.bones[bone].sourceIndex),
    inverseBindMatrices: builder.add('accessors', { bufferView, componentType: FLOAT, type: 'MAT4', count }),
  });
}

/** A node for each bone, at its `sourceIndex`, and the skins in their order. */
export function writeSkeleton(skeleton: Skeleton, skins: readonly Skin[]): GlbBuilder {
  const builder = new GlbBuilder();
  const nodesOf = (bones: readonly Bone[]): number[] | undefined =>
    bones.length === 0 ? undefined : bones.map((bone) => bone.sourceIndex);
  for (const bone of skeleton.bones.toSorted((a, b) => a.sourceIndex - b.sourceIndex)) {
    builder.add('nodes', { name: bone.name, children: nodesOf(bone.children), ...restTransformOf(bone, skeleton) });
  }
  const roots = nodesOf(skeleton.bones.filter((bone) => bone.parent === null));
  // A skin's joints must have one root.
  const needsRoot = skins.length > 0 && roots !== undefined && roots.length > 1;
  const nodes = needsRoot ? [builder.add('nodes', { name: 'Armature', children: roots })] : roots;
  if (nodes !== undefined) builder.json.scene = builder.add('scenes', { nodes });
  for (const skin of skins) addSkin(builder, skeleton, skin);
  return builder;
}

/** A glTF file's nodes, bare. Its skins stay, since from them Blender makes the bones that an action is relative to. */
export function copySkeleton({ source: { json }, accessors }: GltfAsset, skeleton: Skeleton): GlbBuilder {
  const builder = new GlbBuilder();
  for (const { name, children, matrix, translation, rotation, scale } of json.nodes ?? []) {
    builder.add('nodes', { name, children, matrix, translation, rotation, scale });
  }
  for (const { name, nodes } of json.scenes ?? []) builder.add('scenes', { name, nodes });
  builder.json.scene = json.scene;
  for (const [index, skin] of (json.skins ?? []).entries()) {
    if (skin.joints?.length > 0) addSkin(builder, skeleton, readSkin(skin, index, accessors, skeleton), skin);
  }
  return builder;
}
