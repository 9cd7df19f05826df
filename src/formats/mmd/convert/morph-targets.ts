import { tallyUpTo } from '../../../base/limits';
import { getOrAdd } from '../../../base/lists';
import type { VertexAttribute } from '../../../model/meshes/mesh';
import type { MorphTarget } from '../../../model/meshes/morph-target';
import type { MmdDocument, MmdMorph, MmdVertexOffsets } from '../document';
import type { MmdSpace } from '../space';
import { addedWeights } from './morph-weights';
import type { Submesh, VertexUse } from './submeshes';

/** Materials may share vertices, so that one offset of a morph moves many meshes. */
const MAX_TARGETS = 250_000;
const MAX_MOVED_VERTICES = 50_000_000;

type Uses = readonly (VertexUse | undefined)[];

/** glTF's texture coordinates have two numbers, and MMD's extra sets four, so they go by names of their own. */
export function extraUvName(set: number): string {
  return `_EXTRA_UV_${set + 1}`;
}

/** From 0; -1 for a morph that moves none of the extra sets. */
function extraUvSetOf({ kind }: MmdVertexOffsets): number {
  return ['uv1', 'uv2', 'uv3', 'uv4'].indexOf(kind);
}

function attributeOf(morph: MmdVertexOffsets, space: MmdSpace): { name: string; factors: readonly number[] } {
  if (morph.kind === 'vertex') return { name: 'POSITION', factors: space.factors };
  if (morph.kind === 'uv') return { name: 'TEXCOORD_0', factors: [1, 1] };
  return { name: extraUvName(extraUvSetOf(morph)), factors: [1, 1, 1, 1] };
}

/** For each morph. */
function submeshesMoved(morphs: readonly MmdMorph[], uses: Uses): Set<number>[] {
  const addTargets = tallyUpTo(MAX_TARGETS, 'morph targets');
  const addVertices = tallyUpTo(MAX_MOVED_VERTICES, 'vertices that morphs move');
  return morphs.map((morph) => {
    const moved = new Set<number>();
    for (const vertex of 'deltas' in morph ? morph.vertices : []) {
      for (let use = uses[vertex]; use; use = use.previous) {
        addVertices(1);
        moved.add(use.submesh);
      }
    }
    addTargets(moved.size);
    return moved;
  });
}

/** A morph's deltas for every vertex of each submesh that it moves. */
function spread(
  { vertices, deltas }: MmdVertexOffsets,
  factors: readonly number[],
  submeshes: readonly Submesh[],
  uses: Uses,
): Map<number, Float32Array> {
  const size = factors.length;
  const stride = deltas.length / vertices.length;
  const bySubmesh = new Map<number, Float32Array>();
  for (let i = 0; i < vertices.length; i++) {
    for (let use = uses[vertices[i]]; use; use = use.previous) {
      const { submesh, vertex } = use;
      const values = getOrAdd(bySubmesh, submesh, () => new Float32Array(size * submeshes[submesh].vertices.length));
      for (let k = 0; k < size; k++) values[size * vertex + k] += factors[k] * deltas[stride * i + k];
    }
  }
  return bySubmesh;
}

/** For each submesh. The file lists only the vertices that move, and they are spread out when a morph is first used. */
export function buildMorphTargets(
  { morphs, vertices: { extraUvs } }: MmdDocument,
  submeshes: readonly Submesh[],
  uses: Uses,
  space: MmdSpace,
): MorphTarget[][] {
  const moved = submeshesMoved(morphs, uses);
  const addedWeightOf = addedWeights(morphs);
  const targets = submeshes.map((): MorphTarget[] => []);
  for (const [index, morph] of morphs.entries()) {
    if (!('deltas' in morph) || extraUvSetOf(morph) >= extraUvs.length) continue;
    const { name, factors } = attributeOf(morph, space);
    let bySubmesh: Map<number, Float32Array> | undefined;
    for (const submesh of moved[index]) {
      const deltas: VertexAttribute = {
        size: factors.length,
        get values() {
          bySubmesh ??= spread(morph, factors, submeshes, uses);
          return bySubmesh.get(submesh) as Float32Array;
        },
      };
      targets[submesh].push({ morph: index, deltas: new Map([[name, deltas]]), addedWeight: addedWeightOf(index) });
    }
  }
  return targets;
}
