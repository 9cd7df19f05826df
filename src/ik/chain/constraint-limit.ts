import { keepTwist, toRotationVector } from '../../base/math/in-place-rotations';
import { readPoint } from '../../base/math/in-place-vectors';
import { ROTATION, TRS_SIZE } from '../../base/math/matrix';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { BoneConstraint } from '../../model/dynamics/bone-constraint';
import type { Bone, Skeleton } from '../../model/skeleton';
import { type Axis, fromEuler, toEuler, unitAlong } from '../math/euler';
import type { HingeAxis, JointLimit } from './chain-joint';

const angles = new Vec3();
const offset = new Quat();

/** In Rz·Ry·Rx, an angle's axis is carried by the rotations to its left. */
function eulerAxisInParent(axis: Axis, { y, z }: Vec3): Vec3 {
  return fromEuler(new Vec3(0, axis === 'x' ? y : 0, z), new Quat()).rotate(unitAlong(axis));
}

/** A bone constraint, bound to a bone's default pose. */
export class ConstraintLimit implements JointLimit {
  readonly hinge: HingeAxis | null;
  readonly #rest: Vec3;
  readonly #inverseRest: Quat;
  readonly #axes: { readonly inParent: Vec3; readonly inAngles: Vec3 } | null;

  constructor(
    private readonly constraint: BoneConstraint,
    readonly bone: Bone,
    { restPose }: Skeleton,
  ) {
    const rest = Quat.fromArray(restPose, bone.index * TRS_SIZE + ROTATION);
    this.#rest = toEuler(rest, new Vec3(), new Vec3());
    this.#inverseRest = rest.invert();
    const free = constraint.hingeAxis ?? null;
    const axes = free && { inParent: eulerAxisInParent(free, this.#rest), inAngles: unitAlong(free) };
    this.#axes = axes;
    this.hinge = axes && ((_, out) => out.set(axes.inParent.x, axes.inParent.y, axes.inParent.z));
  }

  apply({ rotation }: { readonly rotation: Quat }): void {
    this.constraint.constrain(this.#anglesOf(rotation), this.#rest);
    fromEuler(readPoint(angles, "a constraint's rotation", angles), rotation);
  }

  /** A hinge's angle is taken from the twist, which stays well defined where Euler angles do not. */
  #anglesOf(rotation: Quat): Vec3 {
    const rest = this.#rest;
    if (this.#axes === null) return toEuler(rotation, rest, angles);
    const { inParent, inAngles } = this.#axes;
    const { x, y, z } = toRotationVector(keepTwist(rotation.multiply(this.#inverseRest, offset), inParent), angles);
    const angle = x * inParent.x + y * inParent.y + z * inParent.z;
    return angles.set(rest.x + inAngles.x * angle, rest.y + inAngles.y * angle, rest.z + inAngles.z * angle);
  }
}
