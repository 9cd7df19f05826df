import { determinant, MATRIX_SIZE, ROTATION, TRS_SIZE } from '../../base/matrix';
import { Quat } from '../../base/quat';
import type { PoseBuffer } from '../../model/pose-buffer';
import type { Bone } from '../../model/skeleton';
import type { SkeletonPose } from '../../model/skeleton-pose';

const turned = new Quat();

/** Writes a bone's rotation as a turn from its default pose, about the model's axes as they are in that pose. */
export class BoneTurner {
  readonly #at: number;
  readonly #fromParent: Quat;
  readonly #toParent: Quat;
  readonly #rest: Quat;
  readonly #isMirrored: boolean;

  constructor({ index, parent }: Bone, rest: SkeletonPose) {
    this.#at = index * TRS_SIZE + ROTATION;
    this.#fromParent = parent === null ? new Quat() : rest.worldRotation(parent);
    this.#toParent = this.#fromParent.invert();
    this.#rest = Quat.fromArray(rest.local, this.#at);
    this.#isMirrored = parent !== null && determinant(rest.world, parent.index * MATRIX_SIZE) < 0;
  }

  write(turn: Quat, { local }: PoseBuffer): void {
    this.#toParent.multiply(turn, turned).multiply(this.#fromParent, turned);
    // `worldRotation` takes a mirror to be in x, and through one a turn about y or z runs backwards.
    if (this.#isMirrored) turned.set(turned.x, -turned.y, -turned.z, turned.w);
    turned.multiply(this.#rest, turned).writeTo(local, this.#at);
  }
}
