import {
  composeMatrix,
  IDENTITY_MATRIX,
  invertMatrix,
  MATRIX_SIZE,
  matrixRotation,
  multiplyMatrices,
  ROTATION,
  SCALE,
  TRS_SIZE,
} from '../../base/math/matrix';
import { Quat } from '../../base/math/quat';
import { QUAT_SIZE } from '../../base/math/quat-arrays';
import { Fraction } from '../../base/math/slerp';
import { blendTrs, copyTrs, IDENTITY_TRS } from '../../base/math/trs';
import { Vec3 } from '../../base/math/vec3';
import { SkeletonPose } from '../../model/skeleton-pose';
import { JointRotations } from './joint-rotations';
import type { BodyBone, Carriers, WritebackBody } from './plan';
import { findCarriers, findHeldBones, planWriteback } from './plan';
import { RootPose } from './root-pose';

/** Up to this many are set aside while the whole pose is copied, which is much faster than a bone at a time. */
const FEW_FREE_BONES = 16;
const setAside = new Float64Array(FEW_FREE_BONES * TRS_SIZE);

const scratch = { trs: IDENTITY_TRS.slice(), matrix: new Float64Array(2 * MATRIX_SIZE) };
const rotation = new Quat();
const point = new Vec3();
const signs = new Vec3();
const fraction = new Fraction();

/**
 * Poses a skeleton from the limp bodies of its ragdoll.
 *
 * Only the first body's position is used. Every other body gives its rotation and is hung from its parent at the
 * joint, so bones keep their lengths however far a hard landing pulls the joints apart. Scales are never written.
 * A limp limb hangs from where the animation has put it.
 */
export class Writeback {
  readonly drivenBones: readonly BodyBone[];
  /** The indices of the bones that it does not hold. */
  readonly freeBones: readonly number[];
  readonly #bodies: readonly WritebackBody[];
  readonly #metresPerUnit: number;
  #released: { readonly local: Float64Array; readonly world: Float64Array };
  /** Once `follow` has been called: the true pose of release, and the one that stands in for it. */
  #following: { readonly from: Float64Array; readonly pose: SkeletonPose } | null = null;
  readonly #carriers: Carriers;
  readonly #isHeld: readonly boolean[];
  /** For each body, the inverse of its rotation at release. */
  readonly #inverseRotations: readonly Quat[];
  /** For each body, the matrix that takes it from where it was released to where it is, in file units. */
  readonly #movements: Float64Array;
  /** The driven bones that the fast paths leave to be posed by matrices, parents first. */
  #matrixBones: readonly BodyBone[];
  /** The bodies whose movements those need, parents first. */
  #matrixBodies: readonly number[];
  #jointRotations: JointRotations | null;
  #root: RootPose | null;

  constructor(bodies: readonly WritebackBody[], pose: SkeletonPose, metresPerUnit: number) {
    this.#bodies = bodies;
    this.#metresPerUnit = metresPerUnit;
    this.#released = { local: pose.local.slice(), world: pose.world.slice() };
    this.#inverseRotations = bodies.map(({ bone }) => pose.worldRotation(bone).invert());
    this.#movements = new Float64Array(bodies.length * MATRIX_SIZE);

    this.#carriers = findCarriers(bodies, pose.skeleton);

    const { driven, root, rotating, byMatrix } = planWriteback(bodies, this.#carriers, pose);
    this.drivenBones = driven;
    this.#root = root && new RootPose(root, pose, this.#inverseRotations[0], metresPerUnit);
    this.#jointRotations = new JointRotations(rotating, pose, this.#inverseRotations);
    this.#matrixBones = byMatrix;
    this.#matrixBodies = this.#bodiesNeededBy(byMatrix);
    this.#isHeld = findHeldBones(bodies, this.#carriers, pose.skeleton);
    this.freeBones = pose.skeleton.bones.filter(({ index }) => !this.#isHeld[index]).map(({ index }) => index);
  }

  /** Whether `apply` sets the bone of this index. */
  holds(bone: number): boolean {
    return this.#isHeld[bone];
  }

  /** Lets bones that have no body, such as fingers and clavicles, go on with the animation: each by its carrier's weight. */
  follow(animation: SkeletonPose, weights: readonly number[]): void {
    if (this.#following === null) {
      this.#following = { from: this.#released.local, pose: new SkeletonPose(animation.layout) };
      // The fast paths rely on the bones without bodies staying as they were.
      this.#jointRotations = this.#root = null;
      this.#matrixBones = this.drivenBones;
      this.#matrixBodies = this.#bodiesNeededBy(this.#matrixBones);
    }
    const { from, pose } = this.#following;
    for (const { index, parent } of pose.skeleton.bones) {
      const at = index * TRS_SIZE;
      fraction.value = weights[this.#carriers[parent?.index ?? index] ?? 0];
      copyTrs(pose.local, at, fraction.value < 1 ? from : animation.local, at);
      if (fraction.value > 0 && fraction.value < 1) blendTrs(pose.local, at, animation.local, at, fraction);
    }
    pose.updateWorld();
    for (let body = 0; body < this.#bodies.length; body++) {
      pose.worldRotation(this.#bodies[body].bone, rotation).invert(this.#inverseRotations[body]);
    }
    this.#released = pose;
  }

  /** Takes each body's rotation, and the first body's position in metres. */
  apply(pose: SkeletonPose, rootPosition: Vec3, rotations: Float64Array): void {
    for (const body of this.#matrixBodies) this.#findMovement(pose, body, rootPosition, rotations);
    if (pose.lastWriter !== this || this.#following !== null) this.#restoreHeldBones(pose.local);
    this.#root?.write(rootPosition, rotations, pose.local);
    this.#jointRotations?.write(rotations, pose.local);
    pose.isWorldStale = false;
    const { bones } = pose.skeleton;
    let next = 0;
    for (const driven of this.#matrixBones) {
      while (next < driven.bone.index) pose.updateBone(bones[next++]);
      this.#drive(pose, driven);
    }
    // The rest of the matrices cost as much as all of this, and a bake or a server seldom reads them.
    pose.markChanged(this);
  }

  #restoreHeldBones(local: Float64Array): void {
    const { freeBones } = this;
    const released = this.#released.local;
    if (freeBones.length > FEW_FREE_BONES) {
      for (let bone = 0, at = 0; at < local.length; bone++, at += TRS_SIZE) {
        if (this.#isHeld[bone]) copyTrs(local, at, released, at);
      }
      return;
    }
    for (let i = 0; i < freeBones.length; i++) copyTrs(setAside, i * TRS_SIZE, local, freeBones[i] * TRS_SIZE);
    local.set(released);
    for (let i = 0; i < freeBones.length; i++) copyTrs(local, freeBones[i] * TRS_SIZE, setAside, i * TRS_SIZE);
  }

  #bodiesNeededBy(bones: readonly BodyBone[]): number[] {
    const needed = new Set<number>();
    for (const driven of bones) {
      for (let { body } = driven; this.#bodies[body]?.isLimp; body = this.#bodies[body].parent) needed.add(body);
    }
    return [...needed].sort((a, b) => a - b);
  }

  #findMovement(pose: SkeletonPose, body: number, rootPosition: Vec3, rotations: Float64Array): void {
    const { parent, bone } = this.#bodies[body];
    const { trs, matrix } = scratch;
    const released = this.#released.world;
    const origin = bone.index * MATRIX_SIZE + 12;
    if (parent < 0) {
      const scale = 1 / this.#metresPerUnit;
      matrix[12] = rootPosition.x * scale;
      matrix[13] = rootPosition.y * scale;
      matrix[14] = rootPosition.z * scale;
    } else if (this.#bodies[parent].isLimp) {
      multiplyMatrices(this.#movements, parent * MATRIX_SIZE, released, bone.index * MATRIX_SIZE, matrix, 0);
    } else {
      for (let axis = 0; axis < 3; axis++) matrix[12 + axis] = pose.world[origin + axis];
    }
    Quat.fromArray(rotations, QUAT_SIZE * body, rotation)
      .multiply(this.#inverseRotations[body], rotation)
      .normalize(rotation);
    rotation.rotate(point.set(released[origin], released[origin + 1], released[origin + 2]), point);
    trs[0] = matrix[12] - point.x;
    trs[1] = matrix[13] - point.y;
    trs[2] = matrix[14] - point.z;
    rotation.writeTo(trs, ROTATION);
    composeMatrix(trs, 0, this.#movements, body * MATRIX_SIZE);
  }

  #drive({ local, world }: SkeletonPose, { bone, body, translates }: BodyBone): void {
    const { matrix } = scratch;
    const start = bone.index * TRS_SIZE;
    if (bone.parent === null) matrix.set(IDENTITY_MATRIX, MATRIX_SIZE);
    // Under a parent of zero scale nothing shows, and no local transform could place the bone.
    else if (!invertMatrix(world, bone.parent.index * MATRIX_SIZE, matrix, MATRIX_SIZE)) return;
    multiplyMatrices(this.#movements, body * MATRIX_SIZE, this.#released.world, bone.index * MATRIX_SIZE, matrix, 0);
    multiplyMatrices(matrix, MATRIX_SIZE, matrix, 0, matrix, 0);

    signs.set(local[start + SCALE], local[start + SCALE + 1], local[start + SCALE + 2]);
    matrixRotation(matrix, 0, signs, rotation).writeTo(local, start + ROTATION);
    if (translates) for (let axis = 0; axis < 3; axis++) local[start + axis] = matrix[12 + axis];
  }
}
