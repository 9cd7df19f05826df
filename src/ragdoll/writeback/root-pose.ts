import { IDENTITY_MATRIX, invertMatrix, MATRIX_SIZE, ROTATION, TRS_SIZE } from '../../base/math/matrix';
import { Quat } from '../../base/math/quat';
import { multiplyQuaternions } from '../../base/math/quat-arrays';
import { normalizeQuaternion } from '../../base/math/slerp';
import type { Vec3 } from '../../base/math/vec3';
import type { Bone } from '../../model/skeleton';
import type { SkeletonPose } from '../../model/skeleton-pose';
import { conformalRotation } from './joint-rotations';

/** The rotations on either side of the body's, and the matrix from metres in model space to the bone's parent. */
const [LEFT, RIGHT, TO_PARENT] = [0, 4, 8];

/** Writeback's fast path for the first body's bone, under a parent that keeps angles and stays as it was at release. */
export class RootPose {
  readonly #data = new Float64Array(TO_PARENT + MATRIX_SIZE);
  readonly #at: number;

  /** Takes the pose at release, and the inverse of the body's rotation then. */
  constructor({ index, parent }: Bone, pose: SkeletonPose, inverseRotation: Quat, metresPerUnit: number) {
    const data = this.#data;
    this.#at = index * TRS_SIZE;
    const above = parent === null ? Quat.IDENTITY : conformalRotation(pose, parent);
    const local = Quat.fromArray(pose.local, this.#at + ROTATION);
    above.invert().writeTo(data, LEFT);
    inverseRotation.multiply(above).multiply(local).writeTo(data, RIGHT);
    if (parent === null) data.set(IDENTITY_MATRIX, TO_PARENT);
    else invertMatrix(pose.world, parent.index * MATRIX_SIZE, data, TO_PARENT);
    for (let i = TO_PARENT; i < TO_PARENT + 12; i++) data[i] /= metresPerUnit;
  }

  /** Takes the body's position in metres, and its rotation at the start of the list. */
  write({ x, y, z }: Vec3, rotations: Float64Array, local: Float64Array): void {
    const data = this.#data;
    for (let row = 0, m = TO_PARENT; row < 3; row++, m++) {
      local[this.#at + row] = data[m] * x + data[m + 4] * y + data[m + 8] * z + data[m + 12];
    }
    const at = this.#at + ROTATION;
    multiplyQuaternions(data, LEFT, rotations, 0, local, at);
    multiplyQuaternions(local, at, data, RIGHT, local, at);
    normalizeQuaternion(local, at);
  }
}
