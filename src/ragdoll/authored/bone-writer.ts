import { Frame } from '../../base/math/frame';
import { blendFrames, composeFrames, relateFrames } from '../../base/math/in-place-frames';
import {
  IDENTITY_MATRIX,
  invertMatrix,
  MATRIX_SIZE,
  ROTATION,
  TRS_SIZE,
  unmirroredRotation,
} from '../../base/math/matrix';
import { Quat } from '../../base/math/quat';
import type { Bone, Skeleton } from '../../model/skeleton';
import type { SkeletonPose } from '../../model/skeleton-pose';
import { Placement } from '../placement';
import { attachmentInWorld } from '../rig/body-attachment';
import type { DrivenBone } from '../rig/rig';
import type { Assembly } from './assembly';
import { makeFrames, readFrameOf } from './frames';
import { NO_ANCHOR } from './plan';

interface BodyBone extends DrivenBone {
  readonly body: number;
  /** The bone's frame within the body's. */
  readonly offset: Frame;
}

const MODEL_SPACE = new Placement();
const current = new Frame();
const boneFrame = new Frame();
const parentRotation = new Quat();
const inverse = new Float64Array(MATRIX_SIZE);

/**
 * Poses bones from an assembly's dynamic bodies. The simulation is up to two steps behind the animation, so each body is
 * shown as it stands to its anchor, and hair never trails off a head that moves fast.
 */
export class BoneWriter {
  readonly drivenBones: readonly DrivenBone[];
  readonly #byBone: (BodyBone | undefined)[];
  /** The driven bones and all below them, parents first. */
  readonly #moved: readonly Bone[];
  readonly #anchors: readonly number[];
  /** The bodies that are read: the driving ones and their anchors. */
  readonly #read: readonly number[];
  /** By body: before the last fixed step; as it is to be shown; and for an anchor, where the pose has it. */
  readonly #previous: readonly Frame[];
  readonly #blended: readonly Frame[];
  readonly #posedAnchors: readonly Frame[];

  constructor(
    private readonly assembly: Assembly,
    skeleton: Skeleton,
  ) {
    const { bodies, isSecondary } = assembly.plan;
    this.#byBone = skeleton.bones.map(() => undefined);
    // Of several bodies on one bone, the last wins.
    for (const [body, { bone, offset, isSimulated, authored }] of bodies.entries()) {
      if (bone === null || !isSimulated) continue;
      const translates = authored.mode === 'dynamic' && !isSecondary;
      this.#byBone[bone.index] = { bone, body, translates, offset: offset.relate(new Frame()) };
    }
    const driven = this.#byBone.filter((each) => each !== undefined);
    const moved = new Set<Bone | null>();
    for (const bone of skeleton.bones) if (this.#byBone[bone.index] || moved.has(bone.parent)) moved.add(bone);
    this.drivenBones = driven;
    this.#moved = skeleton.bones.filter((bone) => moved.has(bone));
    this.#anchors = [...new Set(driven.map(({ body }) => bodies[body].anchor))].filter((each) => each !== NO_ANCHOR);
    this.#read = [...driven.map(({ body }) => body), ...this.#anchors];
    this.#previous = makeFrames(bodies.length);
    this.#blended = makeFrames(bodies.length);
    this.#posedAnchors = makeFrames(bodies.length);
  }

  holds(bone: number): boolean {
    const driven = this.#byBone[bone];
    return driven !== undefined && this.assembly.isDynamic(driven.body);
  }

  /** Call it before each fixed step. */
  remember(): void {
    for (const body of this.#read) readFrameOf(this.assembly.bodies[body], this.#previous[body]);
  }

  /** An alpha of 0 is the state before the last fixed step, and 1 the state after it. */
  write(pose: SkeletonPose, placement: Placement, alpha: number): void {
    const { bodies, plan } = this.assembly;
    for (const body of this.#read) {
      blendFrames(this.#previous[body], readFrameOf(bodies[body], current), alpha, this.#blended[body]);
    }
    for (const body of this.#anchors) {
      attachmentInWorld(plan.bodies[body], pose, plan.metresPerUnit, MODEL_SPACE, this.#posedAnchors[body]);
    }
    for (const bone of this.#moved) {
      if (this.holds(bone.index)) this.#drive(pose, placement, this.#byBone[bone.index] as BodyBone);
      pose.updateBone(bone);
    }
  }

  #drive({ local, world }: SkeletonPose, placement: Placement, { bone, body, offset, translates }: BodyBone): void {
    const { bodies, metresPerUnit } = this.assembly.plan;
    const { anchor } = bodies[body];
    const { position, rotation } = composeFrames(this.#blended[body], offset, boneFrame);
    if (anchor === NO_ANCHOR) {
      placement.pointToModel(position);
      placement.rotationToModel(rotation);
    } else {
      composeFrames(this.#posedAnchors[anchor], relateFrames(this.#blended[anchor], boneFrame, boneFrame), boneFrame);
    }

    const start = bone.index * TRS_SIZE;
    const parent = bone.parent === null ? -1 : bone.parent.index * MATRIX_SIZE;
    if (parent >= 0) {
      unmirroredRotation(world, parent, parentRotation).invert(parentRotation).multiply(rotation, rotation);
    }
    rotation.normalize(rotation).writeTo(local, start + ROTATION);
    if (!translates) return;
    if (parent < 0) inverse.set(IDENTITY_MATRIX);
    // Under a parent of zero scale nothing shows, and no local transform could place the bone.
    else if (!invertMatrix(world, parent, inverse, 0)) return;
    for (let axis = 0; axis < 3; axis++) {
      const along = inverse[axis] * position.x + inverse[4 + axis] * position.y + inverse[8 + axis] * position.z;
      local[start + axis] = along / metresPerUnit + inverse[12 + axis];
    }
  }
}
