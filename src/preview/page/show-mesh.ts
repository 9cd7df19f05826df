/** A mesh in the form that a GPU takes. */
import { range, sum } from '../../base/lists';
import { type Mesh, type SkinWeights, vertexCount } from '../../model/meshes/mesh';
import type { SkeletonPose } from '../../model/skeleton-pose';
import { isMirrored } from '../framing';
import type { Finish } from '../textures';
import type { ShowMesh, ShowSkin } from './show';

const INFLUENCES = 4;

/** Each vertex keeps its heaviest joints, which share the weight of the rest. */
function showSkin({ skin, influences, joints, weights }: SkinWeights, count: number): ShowSkin {
  const bound = { bones: skin.bones, inverseBinds: Float32Array.from(skin.inverseBinds) };
  if (influences === INFLUENCES) return { ...bound, joints, weights };
  const kept = { joints: new Uint16Array(INFLUENCES * count), weights: new Float32Array(INFLUENCES * count) };
  for (let vertex = 0; vertex < count; vertex++) {
    const entries = range(influences).map((i) => vertex * influences + i);
    const heaviest = entries.sort((a, b) => weights[b] - weights[a]).slice(0, INFLUENCES);
    const total = sum(heaviest.map((entry) => weights[entry])) || 1;
    for (const [i, entry] of heaviest.entries()) {
      kept.joints[INFLUENCES * vertex + i] = joints[entry];
      kept.weights[INFLUENCES * vertex + i] = weights[entry] / total;
    }
  }
  return { ...bound, ...kept };
}

export function showMesh(mesh: Mesh, finish: Finish<number>, morphs: ShowMesh['morphs'], rest: SkeletonPose): ShowMesh {
  const { bone, positions, triangles, skinning, attributes, material } = mesh;
  const colours = attributes?.get('COLOR_0');
  return {
    bone,
    positions,
    normals: attributes?.get('NORMAL')?.values ?? null,
    // three.js allows for a mirror in a mesh's own transform, but not in its skin.
    triangles: skinning !== null && isMirrored(mesh, rest) ? triangles.toReversed() : triangles,
    colour: finish.colour,
    texture: finish.mapping,
    vertexColours: colours === undefined ? null : { size: colours.size, values: colours.values },
    alphaMode: material?.alphaMode ?? 'OPAQUE',
    alphaCutoff: material?.alphaCutoff ?? 0,
    doubleSided: material?.doubleSided ?? true,
    skin: skinning && showSkin(skinning, vertexCount(mesh)),
    morphs,
  };
}
