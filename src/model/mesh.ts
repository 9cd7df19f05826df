import { MATRIX_SIZE, multiplyMatrices } from '../base/matrix';
import type { SkeletonPose } from './skeleton-pose';

export interface Skin {
  /** Indices into the skeleton's bones. */
  readonly bones: Int32Array;
  /** A 4x4 matrix for each of them. */
  readonly inverseBinds: Float64Array;
}

export interface SkinWeights {
  readonly skin: Skin;
  /** How many entries of `joints` and `weights` each vertex has. */
  readonly influences: number;
  /** Indices into the skin's bones. */
  readonly joints: Uint16Array;
  readonly weights: Float32Array;
}

export interface Mesh {
  /** The index of the bone that carries it. A skinned mesh ignores that bone's transform. */
  readonly bone: number;
  readonly positions: Float32Array;
  /** Three vertex indices each; empty for points and lines. */
  readonly triangles: Uint32Array;
  readonly skinning: SkinWeights | null;
}

export function vertexCount(mesh: Mesh): number {
  return mesh.positions.length / 3;
}

function skinMatrices({ bones, inverseBinds }: Skin, pose: SkeletonPose): Float64Array {
  const matrices = new Float64Array(inverseBinds.length);
  for (let joint = 0, at = 0; joint < bones.length; joint++, at += MATRIX_SIZE) {
    multiplyMatrices(pose.world, bones[joint] * MATRIX_SIZE, inverseBinds, at, matrices, at);
  }
  return matrices;
}

/** Every `stride`th vertex in model space, as x, y, z. */
export function poseVertices({ bone, positions, skinning }: Mesh, pose: SkeletonPose, stride = 1): Float64Array {
  const m = skinning === null ? pose.world : skinMatrices(skinning.skin, pose);
  const influences = skinning?.influences ?? 1;
  const posed = new Float64Array(3 * Math.ceil(positions.length / 3 / stride));
  for (let to = 0, vertex = 0; to < posed.length; to += 3, vertex += stride) {
    const x = positions[3 * vertex];
    const y = positions[3 * vertex + 1];
    const z = positions[3 * vertex + 2];
    for (let i = vertex * influences; i < (vertex + 1) * influences; i++) {
      const weight = skinning === null ? 1 : skinning.weights[i];
      if (weight === 0) continue;
      const at = MATRIX_SIZE * (skinning === null ? bone : skinning.joints[i]);
      posed[to] += weight * (m[at] * x + m[at + 4] * y + m[at + 8] * z + m[at + 12]);
      posed[to + 1] += weight * (m[at + 1] * x + m[at + 5] * y + m[at + 9] * z + m[at + 13]);
      posed[to + 2] += weight * (m[at + 2] * x + m[at + 6] * y + m[at + 10] * z + m[at + 14]);
    }
  }
  return posed;
}
