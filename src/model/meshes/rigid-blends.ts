/** Two ways to skin a vertex that keep a joint's volume, where blending matrices would pinch it. */
import { composeMatrix, MATRIX_SIZE, ROTATION, TRS_SIZE, unmirroredRotation } from '../../base/math/matrix';
import { Quat } from '../../base/math/quat';
import { Fraction, normalizeQuaternion, slerp } from '../../base/math/slerp';
import { IDENTITY_TRS } from '../../base/math/trs';
import type { SkinWeights } from './mesh';

/** The last two are MMD's SDEF and QDEF. */
export const Blend = Object.freeze({ LINEAR: 0, SPHERICAL: 1, DUAL_QUATERNION: 2 } as const);

export interface RigidBlends {
  /** For each vertex: 0 for linear skinning, 1 for spherical (SDEF), 2 for dual quaternions (QDEF). */
  readonly kinds: Uint8Array;
  /** Nine numbers for each vertex: SDEF's centre, and its points R0 and R1. Null if no vertex is spherical. */
  readonly spheres: Float32Array | null;
}

const trs = IDENTITY_TRS.slice(0, TRS_SIZE);
const rotation = new Quat();
const fraction = new Fraction();
const second = new Float64Array(4);
const dual = new Float64Array(4);

/** The vertex turns about the centre, which each bone carries by a point of its own. */
function blendSpherically(skinning: SkinWeights, m: Float64Array, vertex: number, out: Float64Array): void {
  const { joints, weights, influences } = skinning;
  const spheres = skinning.rigidBlends?.spheres as Float32Array;
  const first = vertex * influences;
  unmirroredRotation(m, MATRIX_SIZE * joints[first], rotation).writeTo(trs, ROTATION);
  unmirroredRotation(m, MATRIX_SIZE * joints[first + 1], rotation).writeTo(second, 0);
  fraction.value = weights[first + 1];
  slerp(trs, ROTATION, second, 0, fraction, trs, ROTATION);
  trs.fill(0, 0, ROTATION);
  composeMatrix(trs, 0, out, 0);

  for (let side = 0; side < 2; side++) {
    const at = MATRIX_SIZE * joints[first + side];
    const weight = weights[first + side];
    for (let axis = 0, from = 9 * vertex; axis < 3; axis++, from++) {
      const mean = weights[first] * spheres[from + 3] + weights[first + 1] * spheres[from + 6];
      const carried = spheres[from] + (spheres[from + 3 + 3 * side] - mean) / 2;
      for (let row = 0; row < 3; row++) {
        out[12 + row] += weight * (m[at + 4 * axis + row] * carried - out[4 * axis + row] * spheres[from]);
      }
      out[12 + axis] += weight * m[at + 12 + axis];
    }
  }
}

/** Kavan, Collins, Žára and O'Sullivan, "Skinning with Dual Quaternions". */
function blendDualQuaternions(
  { joints, weights, influences }: SkinWeights,
  m: Float64Array,
  vertex: number,
  out: Float64Array,
): void {
  const real = trs.fill(0, ROTATION, ROTATION + 4);
  dual.fill(0);
  for (let i = vertex * influences; i < (vertex + 1) * influences; i++) {
    if (weights[i] === 0) continue;
    const at = MATRIX_SIZE * joints[i];
    const { x, y, z, w } = unmirroredRotation(m, at, rotation);
    const agreement = x * real[ROTATION] + y * real[ROTATION + 1] + z * real[ROTATION + 2] + w * real[ROTATION + 3];
    const weight = agreement < 0 ? -weights[i] : weights[i];
    rotation.writeTo(second, 0);
    for (let k = 0; k < 4; k++) real[ROTATION + k] += weight * second[k];
    dual[0] += weight * (m[at + 12] * w + m[at + 13] * z - m[at + 14] * y);
    dual[1] += weight * (m[at + 13] * w + m[at + 14] * x - m[at + 12] * z);
    dual[2] += weight * (m[at + 14] * w + m[at + 12] * y - m[at + 13] * x);
    dual[3] -= weight * (m[at + 12] * x + m[at + 13] * y + m[at + 14] * z);
  }
  const { x, y, z, w } = Quat.fromArray(real, ROTATION, rotation);
  const lengthSquared = x * x + y * y + z * z + w * w;
  trs[0] = (w * dual[0] - x * dual[3] + y * dual[2] - z * dual[1]) / lengthSquared;
  trs[1] = (w * dual[1] - y * dual[3] + z * dual[0] - x * dual[2]) / lengthSquared;
  trs[2] = (w * dual[2] - z * dual[3] + x * dual[1] - y * dual[0]) / lengthSquared;
  normalizeQuaternion(trs, ROTATION);
  composeMatrix(trs, 0, out, 0);
}

/** Writes one vertex's matrix, given those of the skin's joints. Returns false for a vertex that is skinned linearly. */
export function blendRigidly(
  skinning: SkinWeights,
  matrices: Float64Array,
  vertex: number,
  out: Float64Array,
): boolean {
  const kind = skinning.rigidBlends?.kinds[vertex] ?? Blend.LINEAR;
  if (kind === Blend.SPHERICAL) blendSpherically(skinning, matrices, vertex, out);
  else if (kind === Blend.DUAL_QUATERNION) blendDualQuaternions(skinning, matrices, vertex, out);
  return kind !== Blend.LINEAR;
}
