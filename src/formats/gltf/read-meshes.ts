import type { GLTF } from '@gltf-transform/core';
import { getOrAdd } from '../../base/lists';
import type { Material } from '../../model/meshes/material';
import type { Mesh, Skin } from '../../model/meshes/mesh';
import type { Bone, Skeleton } from '../../model/skeleton';
import type { Accessors } from './accessors';
import { checkScene } from './check-scene';
import { type GltfJson, namedAccessors } from './json';
import { itemAt, nameOr } from './loose';
import { PrimitiveReader } from './primitive-reader';
import type { NodeMorphs } from './read-morphs';
import { readSkin } from './read-skins';
import type { GltfSource } from './source';

interface MeshContext {
  readonly source: GltfSource;
  readonly accessors: Accessors;
  readonly skeleton: Skeleton;
  readonly materials: readonly Material[];
  readonly morphs: NodeMorphs;
}

function bonesInScene(json: GltfJson, skeleton: Skeleton): Bone[] {
  const scene = json.scenes?.[json.scene ?? 0];
  if (scene === undefined) return [...skeleton.bones];
  const shown = new Set(scene.nodes?.map((node) => skeleton.boneAtSource(node)));
  for (const bone of skeleton.bones) if (bone.parent !== null && shown.has(bone.parent)) shown.add(bone);
  return skeleton.bones.filter((bone) => shown.has(bone));
}

/** One mesh for each primitive that the default scene shows. Nodes that show one primitive share what they can. */
export function readMeshes({ source, accessors, skeleton, materials, morphs }: MeshContext): Mesh[] {
  const { json } = source;
  const bones = bonesInScene(json, skeleton);
  checkScene(
    json,
    bones.map((bone) => bone.sourceIndex),
    morphs,
  );
  const skins = (json.skins ?? []).map((skin, index) => readSkin(skin, index, accessors, skeleton));
  const readers = new Map<GLTF.IMeshPrimitive, PrimitiveReader>();

  return bones.flatMap((bone) => {
    const { mesh: meshIndex, skin: skinIndex = -1 } = json.nodes?.[bone.sourceIndex] ?? {};
    const { name, primitives = [] } = itemAt(json.meshes ?? [], meshIndex) ?? {};
    const skin: Skin | undefined = skins[skinIndex];
    return primitives.flatMap((primitive, index): Mesh[] => {
      if (!namedAccessors(primitive.attributes).has('POSITION')) return [];
      const place = `meshes[${meshIndex}].primitives[${index}]`;
      const reader = getOrAdd(readers, primitive, () => new PrimitiveReader(source, accessors, primitive, place));
      const mesh = {
        name: nameOr(name, `mesh_${meshIndex}`),
        bone: bone.index,
        ...reader.verticesWith(morphs.ofNode(bone.sourceIndex)),
        ...reader.topology,
        skinning: skin === undefined ? null : reader.weightsFor(skin),
        material: itemAt(materials, primitive.material) ?? null,
      };
      return [mesh];
    });
  });
}
