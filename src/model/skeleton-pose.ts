import { Frame } from '../base/frame';
import {
  composeMatrix,
  determinant,
  MATRIX_SIZE,
  matrixPosition,
  matrixRotation,
  multiplyMatrices,
  ROTATION,
  TRS_SIZE,
} from '../base/matrix';
import { Quat } from '../base/quat';
import { Vec3 } from '../base/vec3';
import type { Model } from './model';
import { PoseBuffer } from './pose-buffer';
import type { Bone, Skeleton } from './skeleton';

const PLAIN = new Vec3(1, 1, 1);
const MIRRORED = new Vec3(-1, 1, 1);

/** A pose with its bones' places in model space, which `updateWorld` derives from `local`. */
export class SkeletonPose extends PoseBuffer {
  /** For each bone: a 4x4 matrix by columns, in model space. */
  readonly world: Float64Array;

  constructor(source: Model | Skeleton) {
    super(source);
    this.world = new Float64Array(this.skeleton.bones.length * MATRIX_SIZE);
    this.updateWorld();
  }

  updateWorld(): void {
    for (const bone of this.skeleton.bones) this.updateBone(bone);
  }

  /** @internal */
  updateBone({ index, parent }: Bone): void {
    const { world } = this;
    const at = index * MATRIX_SIZE;
    composeMatrix(this.local, index * TRS_SIZE, world, at);
    if (parent !== null) multiplyMatrices(world, parent.index * MATRIX_SIZE, world, at, world, at);
  }

  worldPosition(bone: Bone | string, out = new Vec3()): Vec3 {
    return matrixPosition(this.world, this.skeleton.resolve(bone).index * MATRIX_SIZE, out);
  }

  /** With scale removed. A mirrored bone is taken to have its x axis flipped. */
  worldRotation(bone: Bone | string, out = new Quat()): Quat {
    const at = this.skeleton.resolve(bone).index * MATRIX_SIZE;
    return matrixRotation(this.world, at, determinant(this.world, at) < 0 ? MIRRORED : PLAIN, out);
  }

  /** @internal The cosine of half the angle by which a bone has turned from the default pose. */
  closenessToRest({ index }: Bone): number {
    const at = index * TRS_SIZE + ROTATION;
    return Math.abs(Quat.fromArray(this.local, at).dot(Quat.fromArray(this.skeleton.restPose, at)));
  }

  /** @internal */
  frameInMetres(bone: Bone, metresPerUnit: number): Frame {
    return new Frame(this.worldPosition(bone).scale(metresPerUnit), this.worldRotation(bone));
  }
}
