import type { GLTF } from '@gltf-transform/core';
import { checkCount } from '../../base/limits';
import type { MorphTarget } from '../../model/meshes/morph-target';
import type { MorphDefinition } from '../../model/pose-layout';
import type { Skeleton } from '../../model/skeleton';
import { bindExpressions, readExpressions } from '../vrm/expressions';
import type { GltfJson } from './json';
import { fieldsOf, itemsOf, nameOr } from './loose';

const MAX_MORPHS = 100_000;

export interface NodeMorph extends Pick<MorphTarget, 'addedWeight'> {
  /** Into the model's morphs. */
  readonly index: number;
  readonly defaultWeight: number;
}

export interface NodeMorphs {
  readonly definitions: readonly MorphDefinition[];
  /** In the order of its mesh's targets. */
  ofNode(node: number): readonly NodeMorph[];
}

/** The JSON pointer of the weight, as glTF's own object model has it. */
export function morphId(node: number, target: number): string {
  return `/nodes/${node}/weights/${target}`;
}

/** By convention they are in the mesh's extras, but some exporters put them in a primitive's. */
function targetNames({ extras, primitives = [] }: GLTF.IMesh): readonly unknown[] {
  return itemsOf(fieldsOf(extras).targetNames ?? fieldsOf(primitives[0]?.extras).targetNames);
}

function targetCount({ primitives = [] }: GLTF.IMesh): number {
  return primitives.reduce((most, { targets = [] }) => Math.max(most, targets.length), 0);
}

/** Each node that shows a mesh has its own morphs. A default weight is the node's, else the mesh's, else 0. */
export function readMorphs(json: GltfJson, skeleton: Skeleton): NodeMorphs {
  const { nodes = [], meshes = [] } = json;
  const expressions = readExpressions(json);
  checkCount(expressions.length, MAX_MORPHS, 'morphs');
  const addedWeightOf = bindExpressions(expressions);
  const definitions: MorphDefinition[] = expressions.map(({ name }) => ({ name }));
  const counts = meshes.map(targetCount);
  const byNode = nodes.map(({ mesh, weights }, node): NodeMorph[] => {
    if (mesh === undefined) return [];
    checkCount(definitions.length + counts[mesh], MAX_MORPHS, 'morphs');
    const names = targetNames(meshes[mesh]);
    const bone = skeleton.boneAtSource(node).index;
    return Array.from({ length: counts[mesh] }, (_, target) => {
      const id = morphId(node, target);
      const defaultWeight = (weights ?? meshes[mesh].weights)?.[target] ?? 0;
      const index = definitions.push({ name: nameOr(names[target], id), id, defaultWeight, bone }) - 1;
      return { index, defaultWeight, addedWeight: addedWeightOf(node, mesh, target) };
    });
  });
  return { definitions, ofNode: (node) => byNode[node] ?? [] };
}
