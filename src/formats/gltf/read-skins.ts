import type { GLTF } from '@gltf-transform/core';
import { IDENTITY_MATRIX, MATRIX_SIZE } from '../../base/math/matrix';
import type { Skin, SkinWeights } from '../../model/meshes/mesh';
import type { Skeleton } from '../../model/skeleton';
import { invalidFile } from '../file-errors';
import type { Accessors } from './accessors';

export function readSkin(
  { joints = [], inverseBindMatrices }: GLTF.ISkin,
  index: number,
  accessors: Accessors,
  skeleton: Skeleton,
): Skin {
  const inverseBinds = new Float64Array(joints.length * MATRIX_SIZE);
  if (inverseBindMatrices === undefined) {
    for (let at = 0; at < inverseBinds.length; at += MATRIX_SIZE) inverseBinds.set(IDENTITY_MATRIX, at);
  } else {
    const stored = accessors.floats(inverseBindMatrices, MATRIX_SIZE, `skins[${index}].inverseBindMatrices`);
    if (stored.length < inverseBinds.length) {
      throw invalidFile(`skins[${index}] has fewer inverse bind matrices than joints`);
    }
    inverseBinds.set(stored.subarray(0, inverseBinds.length));
  }
  return { bones: Int32Array.from(joints, (node) => skeleton.boneAtSource(node).index), inverseBinds };
}

/** JOINTS_n and WEIGHTS_n: four influences for each vertex. */
export interface WeightSet {
  readonly joints: Float32Array;
  readonly weights: Float32Array;
}

export function mergeWeights(sets: readonly WeightSet[], skin: Skin, place: string): SkinWeights | null {
  if (sets.length === 0) return null;
  const vertexCount = sets[0].weights.length / 4;
  const influences = 4 * sets.length;
  const joints = new Uint16Array(vertexCount * influences);
  const weights = new Float32Array(vertexCount * influences);
  for (let vertex = 0, first = 0; vertex < vertexCount; vertex++, first += influences) {
    let total = 0;
    for (let i = 0; i < influences; i++) {
      const set = sets[i >> 2];
      const joint = set.joints[4 * vertex + (i & 3)];
      const weight = set.weights[4 * vertex + (i & 3)];
      if (weight <= 0) continue;
      if (skin.bones[joint] === undefined) {
        throw invalidFile(`${place} weights vertex ${vertex} to a joint that its skin lacks`);
      }
      joints[first + i] = joint;
      weights[first + i] = weight;
      total += weight;
    }
    // Viewers normalise weights, and give a vertex with none to the first joint.
    if (total === 0) weights[first] = 1;
    else for (let i = first; i < first + influences; i++) weights[i] /= total;
  }
  return skin.bones.length > 0 ? { skin, influences, joints, weights } : null;
}
