import {
  between,
  copyRotation,
  fromRotationVector,
  toRotationVector,
  turnAbout,
  unrotate,
} from '../../base/math/in-place-rotations';
import { add, copy, load, project, subtract } from '../../base/math/in-place-vectors';
import { ROTATION, SCALE, TRANSLATION, TRS_SIZE } from '../../base/math/matrix';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { Bone } from '../../model/skeleton';

/** Finds the one axis that a joint may turn about, in its parent's space. */
export type HingeAxis = (joint: ChainJoint, out: Vec3) => Vec3;

export interface JointLimit {
  /** Null unless it leaves the joint just one axis. */
  readonly hinge: HingeAxis | null;
  /** Brings the joint's rotation within range. */
  apply(joint: ChainJoint): void;
}

/** Meeting one limit can break another, so several take turns. */
const ROUNDS_FOR_SEVERAL_LIMITS = 8;
const NO_LIMITS: readonly JointLimit[] = [];

const step = new Vec3();
const axis = new Vec3();
const change = new Quat();

/**
 * A working copy of one bone's local transform. Chains turn their joints in each one's parent's space, where a turn is
 * a true rotation however the bones above are scaled or mirrored.
 */
export class ChainJoint {
  readonly translation = new Vec3();
  readonly rotation = new Quat();
  readonly scale = new Vec3();
  /** The rotation before any correction. */
  readonly start = new Quat();
  /** For a solver's own use. */
  readonly point = new Vec3();
  /** From here to the next link or the effector, before this joint's rotation. `ChainConstraints` measures it. */
  readonly segment = new Vec3();
  limits = NO_LIMITS;
  hinge: HingeAxis | null = null;
  maxStep = Math.PI;

  constructor(
    readonly bone: Bone,
    /** Null for the chain's first. */
    readonly parent: ChainJoint | null,
    /** False for a bone that is only carried along. */
    readonly isLink: boolean,
  ) {}

  load(transforms: Float64Array): void {
    const at = this.bone.index * TRS_SIZE;
    load(transforms, at + TRANSLATION, this.translation);
    load(transforms, at + SCALE, this.scale);
    copyRotation(Quat.fromArray(transforms, at + ROTATION, this.start), this.rotation);
  }

  /** From the joint's own space to its parent's. */
  vectorToParent(v: Vec3): Vec3 {
    const { scale } = this;
    return this.rotation.rotate(v.set(v.x * scale.x, v.y * scale.y, v.z * scale.z), v);
  }

  pointToParent(point: Vec3): Vec3 {
    return add(this.vectorToParent(point), this.translation, point);
  }

  /** From the parent's space to the joint's own. An axis of zero scale gives 0. */
  pointFromParent(point: Vec3): Vec3 {
    const { x, y, z } = unrotate(this.rotation, subtract(point, this.translation, point));
    const { scale } = this;
    return point.set(scale.x === 0 ? 0 : x / scale.x, scale.y === 0 ? 0 : y / scale.y, scale.z === 0 ? 0 : z / scale.z);
  }

  /** Turns, whatever the limits, by a rotation in the parent's space. */
  rotate(rotation: Quat): void {
    rotation.multiply(this.rotation, this.rotation).normalize(this.rotation);
  }

  /** Turns one direction toward another, as far as the limits let it. */
  align(from: Vec3, to: Vec3): void {
    if (this.hinge !== null) this.turn(turnAbout(this.hinge(this, axis), from, to, step));
    else if (this.maxStep < Math.PI) this.turn(toRotationVector(between(from, to, change), step));
    else {
      this.rotate(between(from, to, change));
      this.constrain();
    }
  }

  /** Turns by a rotation vector, as far as the limits let it. */
  turn(turn: Vec3): void {
    copy(turn, step);
    if (this.hinge !== null) project(step, this.hinge(this, axis));
    const excess = Math.sqrt(step.x * step.x + step.y * step.y + step.z * step.z) / this.maxStep;
    if (excess > 1) step.set(step.x / excess, step.y / excess, step.z / excess);
    this.rotate(fromRotationVector(step, change));
    this.constrain();
  }

  constrain(): void {
    const { limits } = this;
    const count = limits.length > 1 ? limits.length * ROUNDS_FOR_SEVERAL_LIMITS : limits.length;
    for (let i = 0; i < count; i++) limits[i % limits.length].apply(this);
  }
}
