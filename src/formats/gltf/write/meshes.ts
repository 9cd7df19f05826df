import type { GLTF } from '@gltf-transform/core';
import { getOrAdd } from '../../../base/lists';
import type { WarningListener } from '../../../base/warnings';
import type { Mesh, Skin } from '../../../model/meshes/mesh';
import type { Model } from '../../../model/model';
import type { GlbBuilder } from './glb-builder';
import { MaterialWriter } from './materials';
import type { MorphedNode } from './morph-tracks';
import { PrimitiveWriter, topologiesOf } from './primitives';

function drawnMeshes(model: Model): Mesh[] {
  return model.getMeshes().filter((mesh) => topologiesOf(mesh).length > 0);
}

export function skinsOf(model: Model): Skin[] {
  return [...new Set(drawnMeshes(model).flatMap(({ skinning }) => skinning?.skin ?? []))];
}

/** The meshes that each node shows. A skin's morphed meshes are apart, so that the others carry no empty targets. */
function groupMeshes(model: Model, skins: readonly Skin[]): Mesh[][] {
  const groups = new Map<string, Mesh[]>();
  for (const mesh of drawnMeshes(model)) {
    const { bone, skinning, morphTargets = [] } = mesh;
    const key = skinning === null ? `bone ${bone}` : `skin ${skins.indexOf(skinning.skin)} ${morphTargets.length > 0}`;
    getOrAdd(groups, key, () => []).push(mesh);
  }
  return [...groups.values()];
}

function targetsOf(meshes: readonly Mesh[]): MorphedNode['targets'] {
  const byMorph = new Map(meshes.flatMap(({ morphTargets = [] }) => morphTargets.map((one) => [one.morph, one])));
  return [...byMorph.values()].sort((a, b) => a.morph - b.morph);
}

/** Adds the model's meshes to a builder that has its skeleton and `skinsOf(model)`. */
export async function writeMeshes(builder: GlbBuilder, model: Model, warn: WarningListener): Promise<MorphedNode[]> {
  const { nodes = [], scenes = [] } = builder.json;
  const skins = skinsOf(model);
  const primitiveWriter = new PrimitiveWriter(builder, model.getMorphs());
  const materialWriter = new MaterialWriter(builder, warn);
  const morphed: MorphedNode[] = [];

  for (const meshes of groupMeshes(model, skins)) {
    const targets = targetsOf(meshes);
    const morphIndices = targets.map(({ morph }) => morph);
    const morphs = morphIndices.map((index) => model.getMorphs()[index]);
    const primitives: GLTF.IMeshPrimitive[] = [];
    for (const mesh of meshes) {
      const material = mesh.material ? await materialWriter.write(mesh.material) : undefined;
      primitives.push(...primitiveWriter.write(mesh, morphIndices, material));
    }
    const [{ name, bone, skinning }] = meshes;
    const weights = morphs.map(({ defaultWeight }) => defaultWeight);
    const extras = { targetNames: morphs.map((morph) => morph.name) };
    const mesh = builder.add('meshes', { name, primitives, ...(morphs.length > 0 && { weights, extras }) });

    let node = model.getSkeleton().bones[bone].sourceIndex;
    if (skinning === null) {
      nodes[node].mesh = mesh;
    } else {
      // A skinned mesh ignores its node's transform, so glTF wants it at the top of the scene.
      node = builder.add('nodes', { name: `mesh_${mesh}`, mesh, skin: skins.indexOf(skinning.skin) });
      scenes[0].nodes.push(node);
    }
    if (targets.length > 0) morphed.push({ node, targets });
  }
  return morphed;
}
