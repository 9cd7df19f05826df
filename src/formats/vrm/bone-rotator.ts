import { determinant, MATRIX_SIZE, ROTATION, TRS_SIZE } from '../../base/math/matrix';
import { Quat } from '../../base/math/quat';
import type { PoseBuffer } from '../../model/pose-buffer';
import type { Bone } from '../../model/skeleton';
import type { SkeletonPose } from '../../model/skeleton-pose';

const turned = new Quat();

/** A bone's own rotation as a turn from its default pose, about the model's axes as they are in that pose. */
export class BoneRotator {
  readonly #at: number;
  readonly #fromParent: Quat;
  readonly #toParent: Quat;
  readonly #rest: Quat;
  readonly #undoRest: Quat;
  readonly #isMirrored: boolean;

  constructor({ index, parent }: Bone, rest: SkeletonPose) {
    this.#at = index * TRS_SIZE + ROTATION;
    this.#fromParent = parent === null ? new Quat() : rest.worldRotation(parent);
    this.#toParent = this.#fromParent.invert();
    this.#rest = Quat.fromArray(rest.local, this.#at);
    this.#undoRest = this.#rest.invert();
    this.#isMirrored = parent !== null && determinant(rest.world, parent.index * MATRIX_SIZE) < 0;
  }

  read({ local }: PoseBuffer, out: Quat): Quat {
    Quat.fromArray(local, this.#at, out).multiply(this.#undoRest, out);
    return this.#fromParent.multiply(this.#throughMirror(out), out).multiply(this.#toParent, out);
  }

  write(turn: Quat, { local }: PoseBuffer): void {
    this.#toParent.multiply(turn, turned).multiply(this.#fromParent, turned);
    this.#throughMirror(turned).multiply(this.#rest, turned).writeTo(local, this.#at);
  }

  /** `worldRotation` takes a mirror to be in x, and through one a turn about y or z runs backwards. */
  #throughMirror(turn: Quat): Quat {
    return this.#isMirrored ? turn.set(turn.x, -turn.y, -turn.z, turn.w) : turn;
  }
}
