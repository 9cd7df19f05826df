import { tallyUpTo } from '../../../base/limits';
import type { VertexAttribute } from '../../../model/meshes/mesh';
import type { MorphTarget } from '../../../model/meshes/morph-target';
import type { MmdDocument, MmdMorph, MmdVertexOffsets } from '../document';
import type { MmdSpace } from '../space';
import { addedWeights } from './morph-weights';
import type { Piece, VertexUse } from './pieces';

/** Materials may share vertices, so that one offset of a morph moves many meshes. */
const MAX_TARGETS = 250_000;
const MAX_MOVED_VERTICES = 50_000_000;

type Uses = readonly (VertexUse | undefined)[];

/** glTF's texture coordinates have two numbers, and MMD's extra sets four, so they go by names of their own. */
export function extraUvName(set: number): string {
  return `_EXTRA_UV_${set + 1}`;
}

function attributeOf({ kind }: MmdVertexOffsets, space: MmdSpace): { name: string; factors: readonly number[] } {
  if (kind === 'vertex') return { name: 'POSITION', factors: space.factors };
  if (kind === 'uv') return { name: 'TEXCOORD_0', factors: [1, 1] };
  return { name: extraUvName(Number(kind[2]) - 1), factors: [1, 1, 1, 1] };
}

/** For each morph. */
function piecesMoved(morphs: readonly MmdMorph[], uses: Uses): Set<number>[] {
  const addTargets = tallyUpTo(MAX_TARGETS, 'morph targets');
  const addVertices = tallyUpTo(MAX_MOVED_VERTICES, 'vertices that morphs move');
  return morphs.map((morph) => {
    const moved = new Set<number>();
    for (const vertex of 'deltas' in morph ? morph.vertices : []) {
      for (let use = uses[vertex]; use; use = use.previous) {
        addVertices(1);
        moved.add(use.piece);
      }
    }
    addTargets(moved.size);
    return moved;
  });
}

/** For each piece. The file lists only the vertices that move, and they are spread out when a morph is first used. */
export function buildMorphTargets(
  { morphs, vertices: { extraUvs } }: MmdDocument,
  pieces: readonly Piece[],
  uses: Uses,
  space: MmdSpace,
): MorphTarget[][] {
  const spread = ({ vertices, deltas }: MmdVertexOffsets, piece: number, factors: readonly number[]): Float32Array => {
    const size = factors.length;
    const stride = deltas.length / vertices.length;
    const values = new Float32Array(size * pieces[piece].vertices.length);
    for (let i = 0; i < vertices.length; i++) {
      let use = uses[vertices[i]];
      while (use && use.piece !== piece) use = use.previous;
      for (let k = 0; use && k < size; k++) values[size * use.vertex + k] += factors[k] * deltas[stride * i + k];
    }
    return values;
  };

  const moved = piecesMoved(morphs, uses);
  const added = addedWeights(morphs);
  const targets = pieces.map((): MorphTarget[] => []);
  for (const [index, morph] of morphs.entries()) {
    if (!('deltas' in morph) || Number(morph.kind[2]) > extraUvs.length) continue;
    const { name, factors } = attributeOf(morph, space);
    for (const piece of moved[index]) {
      let values: Float32Array | undefined;
      const deltas: VertexAttribute = {
        size: factors.length,
        get values() {
          values ??= spread(morph, piece, factors);
          return values;
        },
      };
      targets[piece].push({ morph: index, deltas: new Map([[name, deltas]]), addedWeight: added.get(index) });
    }
  }
  return targets;
}
