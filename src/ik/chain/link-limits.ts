/** The limits of a chain's definition, as they act on a joint. */

import {
  between,
  fromRotationVector,
  keepTwist,
  toRotationVector,
  turnAbout,
} from '../../base/math/in-place-rotations';
import { copy, negate, normalize, reject } from '../../base/math/in-place-vectors';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { Hinge, RotationLimit, Rotor } from '../../model/dynamics/link-limits';
import { clampAngles, fromEuler, onlyFreeAxis, toEuler, unitAlong } from '../math/euler';
import type { ChainJoint, HingeAxis, JointLimit } from './chain-joint';

const axis = new Vec3();
const direction = new Vec3();
const centre = new Vec3();
const turn = new Vec3();
const correction = new Quat();
const swing = new Quat();

/** The rotation that follows `start` to give the joint's present one. */
function correctionOf({ start, rotation }: ChainJoint): Quat {
  return start.invert(correction).multiply(rotation, correction);
}

export class RotorLimit implements JointLimit {
  readonly hinge = null;

  constructor(
    private readonly rotor: Rotor,
    /** The link before, if there is one. */
    private readonly previous: ChainJoint | null,
  ) {}

  apply(joint: ChainJoint): void {
    joint.rotation.rotate(joint.segment, direction);
    if (!normalize(direction)) return;
    if (!this.#findPreviousSegment(joint)) normalize(joint.start.rotate(joint.segment, centre));
    const { x, y, z } = toRotationVector(between(direction, centre, swing), turn);
    const excess = 1 - this.rotor.angle / Math.sqrt(x * x + y * y + z * z);
    if (excess > 0) joint.rotate(fromRotationVector(turn.set(x * excess, y * excess, z * excess), swing));
  }

  /** Leaves its direction, in the parent's space, in `centre`. Returns false if there is none. */
  #findPreviousSegment(joint: ChainJoint): boolean {
    if (this.previous === null) return false;
    pointFromAncestor(this.previous, joint.parent as ChainJoint, centre.set(0, 0, 0));
    const { x, y, z } = joint.translation;
    return normalize(centre.set(x - centre.x, y - centre.y, z - centre.z));
  }
}

/** Takes a point from the own space of `above` to that of `joint`. */
function pointFromAncestor(above: ChainJoint, joint: ChainJoint, point: Vec3): Vec3 {
  return joint === above ? point : joint.pointFromParent(pointFromAncestor(above, joint.parent as ChainJoint, point));
}

export class HingeLimit implements JointLimit {
  readonly hinge: HingeAxis = (joint, out) => joint.start.rotate(this.#axis(joint, out), out);

  constructor(private readonly definition: Hinge) {}

  apply(joint: ChainJoint): void {
    const { min, max } = this.definition;
    const { x, y, z } = this.#axis(joint, axis);
    const reference = mirrored(this.definition.reference, joint.scale, centre);
    // The segment is first laid in the hinge's plane, should the bone not lie in it already.
    if (!normalize(reject(copy(joint.segment, direction), axis))) copy(reference, direction);
    between(joint.segment, direction, swing);
    turnAbout(axis, reference, direction, turn);
    const resting = turn.x * x + turn.y * y + turn.z * z;
    toRotationVector(keepTwist(correctionOf(joint), axis), turn);
    turn.set(resting + turn.x * x + turn.y * y + turn.z * z, 0, 0);
    const angle = clampAngles(turn, direction.set(min, 0, 0), centre.set(max, 0, 0)).x - resting;
    fromRotationVector(turn.set(x * angle, y * angle, z * angle), correction).multiply(swing, correction);
    joint.start.multiply(correction, joint.rotation);
  }

  /** An axis of rotation reverses in a mirror. */
  #axis({ scale }: ChainJoint, out: Vec3): Vec3 {
    mirrored(this.definition.axis, scale, out);
    return scale.x * scale.y * scale.z < 0 ? negate(out) : out;
  }
}

function mirrored({ x, y, z }: Vec3, scale: Vec3, out: Vec3): Vec3 {
  return out.set(scale.x < 0 ? -x : x, scale.y < 0 ? -y : y, scale.z < 0 ? -z : z);
}

/** The inverse of Rx·Ry·Rz is Rz·Ry·Rx with its angles negated, so this clamps the inverse to the negated box. */
export class CorrectionLimit implements JointLimit {
  readonly hinge: HingeAxis | null;
  readonly #min: Vec3;
  readonly #max: Vec3;
  readonly #middle: Vec3;

  constructor({ min, max }: RotationLimit) {
    const free = onlyFreeAxis(min, max);
    const unit = free && unitAlong(free);
    this.hinge = unit && (({ start }, out) => start.rotate(unit, out));
    this.#min = max.scale(-1);
    this.#max = min.scale(-1);
    this.#middle = this.#min.lerp(this.#max, 0.5);
  }

  apply(joint: ChainJoint): void {
    toEuler(correctionOf(joint).invert(correction), this.#middle, turn);
    fromEuler(clampAngles(turn, this.#min, this.#max), correction).invert(correction);
    joint.start.multiply(correction, joint.rotation);
  }
}
