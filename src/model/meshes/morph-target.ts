import type { PoseBuffer } from '../pose-buffer';
import type { Mesh, VertexAttribute } from './mesh';

/** How one morph changes one mesh. */
export interface MorphTarget {
  /** An index into the model's morphs. */
  readonly morph: number;
  /** What a weight of 1 adds to each attribute that it changes, POSITION among them. */
  readonly deltas: ReadonlyMap<string, VertexAttribute>;
  /** What other morphs, such as VRM expressions, add to its weight. */
  readonly addedWeight?: (morphWeights: Float64Array) => number;
}

const NO_TARGETS: readonly MorphTarget[] = [];

/** From the default weight, which the mesh already has. A pose of a bare skeleton has no morphs, and gives 0. */
function offsetOf({ morph, addedWeight }: MorphTarget, { morphWeights, layout }: PoseBuffer): number {
  if (morph >= morphWeights.length) return 0;
  return morphWeights[morph] - layout.defaultWeights[morph] + (addedWeight?.(morphWeights) ?? 0);
}

export function isMorphed({ morphTargets = NO_TARGETS }: Mesh, pose: PoseBuffer): boolean {
  return morphTargets.some((target) => offsetOf(target, pose) !== 0);
}

/** A delta may be shorter than what it changes: a tangent's has no w, and a colour's may have no alpha. */
export function addDeltas(values: Float32Array, size: number, deltas: VertexAttribute, weight: number): void {
  const { size: deltaSize, values: steps } = deltas;
  if (deltaSize === size) {
    for (let i = 0; i < steps.length; i++) values[i] += weight * steps[i];
    return;
  }
  const shared = Math.min(size, deltaSize);
  for (let from = 0, to = 0; from < steps.length; from += deltaSize, to += size) {
    for (let k = 0; k < shared; k++) values[to + k] += weight * steps[from + k];
  }
}

/** Takes an attribute's values from the default shape to the pose's, in place. Idle targets are never unpacked. */
export function addMorphs(
  { morphTargets = NO_TARGETS }: Mesh,
  pose: PoseBuffer,
  attribute: string,
  size: number,
  values: Float32Array,
): Float32Array {
  for (const target of morphTargets) {
    const deltas = target.deltas.get(attribute);
    const offset = deltas === undefined ? 0 : offsetOf(target, pose);
    if (deltas !== undefined && offset !== 0) addDeltas(values, size, deltas, offset);
  }
  return values;
}
