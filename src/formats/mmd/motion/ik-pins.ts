import { IDENTITY_MATRIX, invertMatrix, MATRIX_SIZE, TRS_SIZE } from '../../../base/math/matrix';
import type { Bone, Skeleton } from '../../../model/skeleton';
import type { SkeletonPose } from '../../../model/skeleton-pose';

const inverse = new Float64Array(MATRIX_SIZE);

/**
 * Puts each IK bone where its effector is, so that its chain has nothing to correct. A VPD cannot switch IK off, and
 * some players ignore a VMD's IK track.
 */
export class IkPins {
  /** Of all the chains. */
  readonly controllers: readonly Bone[];
  /** Those that it moves, parents first. One that carries part of a chain would take that along. */
  readonly bones: readonly Bone[];
  readonly #effectors = new Map<Bone, Bone>();

  constructor(skeleton: Skeleton) {
    for (const { controller, effector } of skeleton.getDynamics().ikChains) {
      if (controller !== null) this.#effectors.set(skeleton.resolve(controller), skeleton.resolve(effector));
    }
    const carriers = new Set<Bone>();
    for (const effector of this.#effectors.values()) {
      for (let bone: Bone | null = effector; bone !== null; bone = bone.parent) carriers.add(bone);
    }
    this.controllers = [...this.#effectors.keys()];
    this.bones = this.controllers.filter((bone) => !carriers.has(bone)).sort((a, b) => a.index - b.index);
  }

  apply(pose: SkeletonPose): SkeletonPose {
    for (const bone of this.bones) {
      const { x, y, z } = pose.worldPosition(this.#effectors.get(bone) as Bone);
      if (bone.parent === null) inverse.set(IDENTITY_MATRIX);
      else if (!invertMatrix(pose.world, bone.parent.index * MATRIX_SIZE, inverse, 0)) continue;
      for (let axis = 0; axis < 3; axis++) {
        pose.local[bone.index * TRS_SIZE + axis] =
          inverse[axis] * x + inverse[4 + axis] * y + inverse[8 + axis] * z + inverse[12 + axis];
      }
      pose.markChanged();
    }
    return pose;
  }
}
