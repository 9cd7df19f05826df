import { determinant, MATRIX_SIZE, matrixRotation, ROTATION, TRS_SIZE } from '../../base/math/matrix';
import { Quat } from '../../base/math/quat';
import { QUAT_SIZE, relativeRotation } from '../../base/math/quat-arrays';
import { Vec3 } from '../../base/math/vec3';
import type { Bone } from '../../model/skeleton';
import type { SkeletonPose } from '../../model/skeleton-pose';

/** Files give scales of 1 only to about seven digits. */
const SCALE_TOLERANCE = 1e-5;
const INVERSION = new Vec3(-1, -1, -1);
const NO_INVERSION = new Vec3(1, 1, 1);

/** Whether a bone's matrix keeps angles, so that a rotation in model space is also a plain rotation within it. */
export function isConformal({ world }: SkeletonPose, { index }: Bone): boolean {
  const x = index * MATRIX_SIZE;
  const [y, z] = [x + 4, x + 8];
  const dot = (a: number, b: number): number =>
    world[a] * world[b] + world[a + 1] * world[b + 1] + world[a + 2] * world[b + 2];
  const shear = Math.max(Math.abs(dot(x, y)), Math.abs(dot(y, z)), Math.abs(dot(z, x)));
  const size = dot(x, x);
  return Math.max(shear, Math.abs(dot(y, y) - size), Math.abs(dot(z, z) - size)) < SCALE_TOLERANCE * size;
}

/** Of a bone that keeps angles. Flipping all three axes commutes with every rotation, so a mirror is left out that way. */
export function conformalRotation({ world }: SkeletonPose, { index }: Bone): Quat {
  const at = index * MATRIX_SIZE;
  return matrixRotation(world, at, determinant(world, at) < 0 ? INVERSION : NO_INVERSION);
}

/** A bone that hangs at its joint from a limp body, through a parent that keeps angles. */
export interface RotatingBone {
  readonly bone: Bone;
  readonly body: number;
  readonly bodyAbove: number;
}

/**
 * Writeback's fast path, which needs no matrices. Such a bone's local rotation is the turn from the body above to its
 * own, between two rotations that are fixed at release.
 */
export class JointRotations {
  /** For each bone: where the rotations of the body above and of its own are, and where its local one goes. */
  readonly #offsets: number[] = [];
  /** Those two rotations, for each bone. */
  readonly #ends: Float64Array;

  /** Takes the pose at release, and the inverse of each body's rotation then. */
  constructor(bones: readonly RotatingBone[], pose: SkeletonPose, inverseRotations: readonly Quat[]) {
    this.#ends = new Float64Array(2 * QUAT_SIZE * bones.length);
    for (let i = 0; i < bones.length; i++) {
      const { bone, body, bodyAbove } = bones[i];
      const localAt = bone.index * TRS_SIZE + ROTATION;
      const parent = conformalRotation(pose, bone.parent as Bone);
      const left = inverseRotations[bodyAbove].multiply(parent).invert();
      const right = inverseRotations[body].multiply(parent).multiply(Quat.fromArray(pose.local, localAt));
      left.writeTo(this.#ends, 2 * QUAT_SIZE * i);
      right.writeTo(this.#ends, 2 * QUAT_SIZE * i + QUAT_SIZE);
      this.#offsets.push(QUAT_SIZE * bodyAbove, QUAT_SIZE * body, localAt);
    }
  }

  /** Takes each body's rotation. */
  write(rotations: Float64Array, local: Float64Array): void {
    const offsets = this.#offsets;
    for (let i = 0, at = 0; i < offsets.length; i += 3, at += 2 * QUAT_SIZE) {
      relativeRotation(rotations, offsets[i], offsets[i + 1], this.#ends, at, local, offsets[i + 2]);
    }
  }
}
