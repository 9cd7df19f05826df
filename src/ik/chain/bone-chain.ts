import { checkInstance, checkInteger, checkNumber } from '../../base/checks';
import { between, copyRotation, readRotation, scaleRotation } from '../../base/math/in-place-rotations';
import { readPoint, subtract, transformPoint } from '../../base/math/in-place-vectors';
import { IDENTITY_MATRIX, invertMatrix, MATRIX_SIZE } from '../../base/math/matrix';
import { Quat, type QuatLike } from '../../base/math/quat';
import { Vec3, type Vec3Like } from '../../base/math/vec3';
import { type BoneReference, chainNames, isBelow } from '../../model/bone-reference';
import type { Bone } from '../../model/skeleton';
import { ModifierPose } from '../modifiers/modifier-pose';
import { ChainJoint } from './chain-joint';

const INVERSE = MATRIX_SIZE;
const start = new Vec3();
const end = new Vec3();
const change = new Quat();
const share = { weight: 1 };

function jointsAlong(links: readonly Bone[], last: Bone): ChainJoint[] {
  const path = [last];
  while (path[path.length - 1] !== links[0]) path.push(path[path.length - 1].parent as Bone);
  const isLink = new Set(links);
  let parent: ChainJoint | null = null;
  return path.reverse().map((bone) => {
    parent = new ChainJoint(bone, parent, isLink.has(bone));
    return parent;
  });
}

/**
 * A working copy of some bones' rotations: `reset` loads it, and the pose does not change until `apply`. Points are in
 * model space. Internally there is also base space, which is that of the first bone's parent.
 */
export class BoneChain {
  /** @internal Every bone from the first link to the end, links or not. */
  readonly joints: readonly ChainJoint[];
  /** @internal */
  readonly links: readonly ChainJoint[];
  /** @internal The last joint. */
  readonly end: ChainJoint;
  /** Base space to model space, and its inverse. */
  readonly #base = new Float64Array(2 * MATRIX_SIZE);

  private constructor(
    /** @internal The instance that it works on. */
    public pose: ModifierPose,
    links: readonly Bone[],
    last: Bone,
  ) {
    this.joints = jointsAlong(links, last);
    this.links = this.joints.filter(({ isLink }) => isLink);
    this.end = this.joints[this.joints.length - 1];
    this.#base.set(IDENTITY_MATRIX);
    this.#base.set(IDENTITY_MATRIX, INVERSE);
    this.reset();
  }

  /** Takes bones from the root down. Null if one is missing, or is not below the one before. */
  static resolve(pose: ModifierPose, ...bones: BoneReference[]): BoneChain | null {
    const names = chainNames(bones, 'bones');
    return BoneChain.reaching(checkInstance(pose, 'pose', ModifierPose), names, names[names.length - 1]);
  }

  /** @internal A chain that goes on past its links, down to `last`. */
  static reaching(pose: ModifierPose, links: readonly string[], last: string): BoneChain | null {
    const bones: Bone[] = [];
    for (const name of last === links[links.length - 1] ? links : [...links, last]) {
      const bone = pose.skeleton.bone(name);
      if (bone === null || (bones.length > 0 && !isBelow(bone, bones[bones.length - 1]))) return null;
      bones.push(bone);
    }
    return new BoneChain(pose, bones.slice(0, links.length), bones[bones.length - 1]);
  }

  size(): number {
    return this.links.length;
  }

  bone(index: number): Bone {
    return this.link(index).bone;
  }

  /** Loads the pose as it is now. */
  reset(): void {
    const { pose, edits } = this.pose.context;
    for (const joint of this.joints) joint.load(pose.local);
    const { parent } = this.joints[0].bone;
    if (parent === null) return;
    const at = edits.ensureWorld(parent);
    const { world } = pose;
    for (let i = 0; i < MATRIX_SIZE; i++) this.#base[i] = world[at + i];
    // Under a parent of zero scale nothing shows, so any finite answer will do.
    if (!invertMatrix(this.#base, 0, this.#base, INVERSE)) this.#base.fill(0, INVERSE);
  }

  /** Where a bone's pivot is. */
  joint(index: number, out = new Vec3()): Vec3 {
    return this.toModel(this.link(index), out.set(0, 0, 0));
  }

  /** Where a point is that is given on a bone's own axes. */
  pointOnBone(index: number, offset: Vec3Like, out = new Vec3()): Vec3 {
    return this.toModel(this.link(index), readPoint(offset, 'offset', out));
  }

  /** Relative to the bone's parent. */
  rotation(index: number, out = new Quat()): Quat {
    return copyRotation(this.link(index).rotation, out);
  }

  setRotation(index: number, rotation: QuatLike): void {
    readRotation(rotation, 'rotation', this.link(index).rotation);
  }

  /** Turns a bone about its pivot, so that the point `from` swings a share of the way toward `to`. */
  aim(index: number, from: Vec3Like, to: Vec3Like, weight = 1): void {
    const link = this.link(index);
    share.weight = checkNumber(weight, 'weight', 0, 1);
    this.toArm(link, readPoint(from, 'from', start));
    this.toArm(link, readPoint(to, 'to', end));
    link.rotate(scaleRotation(between(start, end, change), share));
  }

  /** Writes the rotations to the pose, scaled by the modifier's weight. */
  apply(): void {
    for (const { bone, rotation } of this.links) this.pose.writeRotation(bone, rotation);
  }

  // Conversions between spaces, each in place.

  /** @internal */
  modelToBase(point: Vec3): Vec3 {
    return transformPoint(this.#base, INVERSE, point);
  }

  /** @internal */
  baseToModel(point: Vec3): Vec3 {
    return transformPoint(this.#base, 0, point);
  }

  /** @internal From a joint's own space. */
  toBase(joint: ChainJoint, point: Vec3): Vec3 {
    for (let above: ChainJoint | null = joint; above !== null; above = above.parent) above.pointToParent(point);
    return point;
  }

  /** @internal From a joint's own space. */
  toModel(joint: ChainJoint, point: Vec3): Vec3 {
    return this.baseToModel(this.toBase(joint, point));
  }

  /** @internal From base space to an arm: the vector from a joint's pivot, in its parent's space. */
  baseToArm(joint: ChainJoint, point: Vec3): Vec3 {
    for (let i = 0; this.joints[i] !== joint; i++) this.joints[i].pointFromParent(point);
    return subtract(point, joint.translation, point);
  }

  /** @internal From model space to an arm. */
  toArm(joint: ChainJoint, point: Vec3): Vec3 {
    return this.baseToArm(joint, this.modelToBase(point));
  }

  /** @internal From the own space of a joint at or below `joint`, to an arm. */
  descendantToArm(joint: ChainJoint, below: ChainJoint, point: Vec3): Vec3 {
    for (let above = below; above !== joint; above = above.parent as ChainJoint) above.pointToParent(point);
    return joint.vectorToParent(point);
  }

  /** @internal */
  link(index: number): ChainJoint {
    return this.links[checkInteger(index, 'index', 0, this.links.length - 1)];
  }
}
