import { Frame } from '../base/math/frame';
import {
  composeChildMatrix,
  composeMatrix,
  MATRIX_SIZE,
  matrixPosition,
  ROTATION,
  TRS_SIZE,
  unmirroredRotation,
} from '../base/math/matrix';
import { Quat } from '../base/math/quat';
import { Vec3 } from '../base/math/vec3';
import type { Model } from './model';
import { PoseBuffer } from './pose-buffer';
import type { PoseLayout } from './pose-layout';
import type { Bone, Skeleton } from './skeleton';

/** A pose with its bones' places in model space. */
export class SkeletonPose extends PoseBuffer {
  readonly #world: Float64Array;

  constructor(source: Model | Skeleton);
  /** @internal */
  constructor(source: Model | Skeleton | PoseLayout);
  constructor(source: Model | Skeleton | PoseLayout) {
    super(source);
    this.#world = new Float64Array(this.skeleton.bones.length * MATRIX_SIZE);
    for (let corner = MATRIX_SIZE - 1; corner < this.#world.length; corner += MATRIX_SIZE) this.#world[corner] = 1;
    this.updateWorld();
  }

  /** For each bone: a 4x4 matrix by columns, in model space. After writing to `local` directly, call `updateWorld`. */
  get world(): Float64Array {
    if (this.isWorldStale) this.updateWorld();
    return this.#world;
  }

  updateWorld(): void {
    const { bones } = this.skeleton;
    for (let i = 0; i < bones.length; i++) this.updateBone(bones[i]);
    this.isWorldStale = false;
    this.lastWriter = null;
  }

  /** @internal */
  updateBone({ index, parent }: Bone): void {
    const at = index * MATRIX_SIZE;
    if (parent === null) composeMatrix(this.local, index * TRS_SIZE, this.#world, at);
    else composeChildMatrix(this.local, index * TRS_SIZE, this.#world, parent.index * MATRIX_SIZE, at);
  }

  worldPosition(bone: Bone | string, out = new Vec3()): Vec3 {
    return matrixPosition(this.world, this.skeleton.resolve(bone).index * MATRIX_SIZE, out);
  }

  /** With scale removed. A mirrored bone is taken to have its x axis flipped. */
  worldRotation(bone: Bone | string, out = new Quat()): Quat {
    return unmirroredRotation(this.world, this.skeleton.resolve(bone).index * MATRIX_SIZE, out);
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
