/** A small file can show one large mesh many times, so these limits count each node that shows it. */
import type { GLTF } from '@gltf-transform/core';
import { tallyUpTo } from '../../base/limits';
import { type GltfJson, namedAccessors } from './json';
import { itemAt } from './loose';
import type { NodeMorphs } from './read-morphs';
import { subsetLimit } from './vertex-subset';

const MAX_VERTICES = 10_000_000;
const MAX_DEFAULT_DELTAS = 200_000_000;
const MAX_WEIGHTS = 200_000_000;
const MAX_MESHES_AND_TARGETS = 1_000_000;
const MAX_ATTRIBUTES = 2_000_000;
/** Of a closed surface. A mesh with more counts as having more vertices. */
const INDICES_PER_VERTEX = 6;

interface MeshSize {
  vertices: number;
  verticesByIndices: number;
  primitivesAndTargets: number;
  attributes: number;
  weights: number;
}

function measure(json: GltfJson, { primitives = [] }: GLTF.IMesh): MeshSize {
  const countOf = (accessor: unknown): number => itemAt(json.accessors ?? [], accessor)?.count ?? 0;
  const size = { vertices: 0, verticesByIndices: 0, primitivesAndTargets: 0, attributes: 0, weights: 0 };
  for (const primitive of primitives) {
    const { attributes, indices, targets = [] } = primitive;
    const kept = subsetLimit(json, primitive);
    const vertices = kept ?? countOf(attributes?.POSITION);
    size.vertices += vertices;
    size.verticesByIndices += Math.max(vertices, countOf(indices) / INDICES_PER_VERTEX);
    size.primitivesAndTargets += 1 + targets.length;
    size.attributes += Object.keys(attributes ?? {}).length;
    for (const [name, index] of namedAccessors(attributes)) {
      if (name.startsWith('WEIGHTS_')) size.weights += 4 * (kept ?? countOf(index));
    }
  }
  return size;
}

export function checkScene(json: GltfJson, nodes: readonly number[], morphs: NodeMorphs): void {
  const addVertices = tallyUpTo(MAX_VERTICES, 'vertices');
  const addDeltas = tallyUpTo(MAX_DEFAULT_DELTAS, 'vertices of morph targets that have a default weight');
  const addMeshes = tallyUpTo(MAX_MESHES_AND_TARGETS, 'meshes and morph targets');
  const addAttributes = tallyUpTo(MAX_ATTRIBUTES, 'attributes in its scene');
  const addWeights = tallyUpTo(MAX_WEIGHTS, 'skin weights');
  const sizes = (json.meshes ?? []).map((mesh) => measure(json, mesh));
  for (const node of nodes) {
    const size = itemAt(sizes, json.nodes?.[node]?.mesh);
    if (size === undefined) continue;
    const weighted = morphs.ofNode(node).filter(({ defaultWeight }) => defaultWeight !== 0).length;
    addMeshes(size.primitivesAndTargets);
    addVertices(size.verticesByIndices);
    addDeltas(weighted * size.vertices);
    addAttributes(size.attributes);
    addWeights(size.weights);
  }
}
