import type { GLTF } from '@gltf-transform/core';
import { tallyUpTo } from '../../base/limits';
import { getOrAdd } from '../../base/lists';
import type { Material } from '../../model/meshes/material';
import type { Mesh, Skin } from '../../model/meshes/mesh';
import type { Bone, Skeleton } from '../../model/skeleton';
import type { Accessors } from './accessors';
import { type GltfJson, namedAccessors } from './json';
import { itemAt, textOr } from './loose';
import { PrimitiveReader } from './primitive-reader';
import type { NodeMorphs } from './read-morphs';
import { readSkin } from './read-skins';
import type { GltfSource } from './source';

/** These count each node that shows a mesh, since a small file can show a large one many times. */
const MAX_VERTICES = 10_000_000;
const MAX_DEFAULT_DELTAS = 200_000_000;
const MAX_WEIGHTS = 200_000_000;
const MAX_MESHES_AND_TARGETS = 1_000_000;

export interface MeshContext {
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

function checkLimits(bones: readonly Bone[], { source: { json }, morphs }: MeshContext): void {
  const addVertices = tallyUpTo(MAX_VERTICES, 'vertices');
  const addDeltas = tallyUpTo(MAX_DEFAULT_DELTAS, 'vertices of morph targets that have a default weight');
  const addParts = tallyUpTo(MAX_MESHES_AND_TARGETS, 'meshes and morph targets');
  const addWeights = tallyUpTo(MAX_WEIGHTS, 'skin weights');
  const countOf = (accessor: unknown): number => itemAt(json.accessors ?? [], accessor)?.count ?? 0;
  for (const { sourceIndex } of bones) {
    const weighted = morphs.ofNode(sourceIndex).filter(({ defaultWeight }) => defaultWeight !== 0).length;
    for (const { attributes, indices, targets } of meshOf(json, sourceIndex)?.primitives ?? []) {
      addParts(1 + (targets?.length ?? 0));
      addVertices(Math.max(countOf(attributes?.POSITION), countOf(indices) / 6));
      addDeltas(weighted * countOf(attributes?.POSITION));
      for (const [name, index] of namedAccessors(attributes)) {
        if (name.startsWith('WEIGHTS_')) addWeights(4 * countOf(index));
      }
    }
  }
}

function meshOf({ nodes, meshes }: GltfJson, node: number): GLTF.IMesh | undefined {
  return meshes?.[nodes?.[node]?.mesh ?? -1];
}

/** One mesh for each primitive that the default scene shows. Nodes that show one primitive share what they can. */
export function readMeshes(context: MeshContext): Mesh[] {
  const { source, accessors, skeleton, materials, morphs } = context;
  const { json } = source;
  const bones = bonesInScene(json, skeleton);
  checkLimits(bones, context);
  const skins = (json.skins ?? []).map((skin, index) => readSkin(skin, index, accessors, skeleton));
  const readers = new Map<GLTF.IMeshPrimitive, PrimitiveReader>();

  return bones.flatMap((bone) => {
    const { mesh: meshIndex, skin: skinIndex = -1 } = json.nodes?.[bone.sourceIndex] ?? {};
    const { name, primitives = [] } = meshOf(json, bone.sourceIndex) ?? {};
    const skin: Skin | undefined = skins[skinIndex];
    return primitives.flatMap((primitive, index): Mesh[] => {
      if (!namedAccessors(primitive.attributes).has('POSITION')) return [];
      const place = `meshes[${meshIndex}].primitives[${index}]`;
      const reader = getOrAdd(readers, primitive, () => new PrimitiveReader(source, accessors, primitive, place));
      const mesh = {
        name: textOr(name, `mesh_${meshIndex}`),
        bone: bone.index,
        ...reader.shapeWith(morphs.ofNode(bone.sourceIndex)),
        ...reader.topology,
        skinning: skin === undefined ? null : reader.weightsFor(skin),
        material: itemAt(materials, primitive.material) ?? null,
      };
      return [mesh];
    });
  });
}
