import { checkNumber, invalidArgument } from '../../base/checks';
import { add, subtract } from '../../base/math/in-place-vectors';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import { type BoneReference, boneName } from '../../model/bone-reference';
import { type BoneConstraint, readConstraints } from '../../model/dynamics/bone-constraint';
import { ConstraintLimit } from '../chain/constraint-limit';
import { type Axis, clampAngles, onlyFreeAxis } from '../math/euler';
import type { ModifierPose, PoseModifier } from './modifier-pose';

class AngleBox implements BoneConstraint {
  readonly hingeAxis: Axis | null;

  constructor(
    readonly bone: string,
    private readonly min: Vec3,
    private readonly max: Vec3,
  ) {
    this.hingeAxis = onlyFreeAxis(min, max);
  }

  constrain(rotation: Vec3, rest: Vec3): void {
    add(clampAngles(subtract(rotation, rest, rotation), this.min, this.max), rest, rotation);
  }
}

function checkRadians(angle: number, name: string, least?: number): number {
  if (Math.abs(checkNumber(angle, name, least)) <= 2 * Math.PI) return angle;
  throw invalidArgument(name, 'in radians (BlockbenchConstraints takes degrees)', angle);
}

function limit(
  bone: BoneReference,
  minX: number,
  maxX: number,
  minY: number,
  maxY: number,
  minZ: number,
  maxZ: number,
): BoneConstraint {
  return new AngleBox(
    boneName(bone, 'bone'),
    new Vec3(checkRadians(minX, 'minX'), checkRadians(minY, 'minY'), checkRadians(minZ, 'minZ')),
    new Vec3(checkRadians(maxX, 'maxX', minX), checkRadians(maxY, 'maxY', minY), checkRadians(maxZ, 'maxZ', minZ)),
  );
}

const joint = { rotation: new Quat() };

function modifier(...given: BoneConstraint[]): PoseModifier {
  const constraints = readConstraints(given);
  const bind = ({ skeleton }: ModifierPose): ConstraintLimit[] =>
    constraints.flatMap((constraint) => {
      const bone = skeleton.bone(constraint.bone);
      return bone === null ? [] : new ConstraintLimit(constraint, bone, skeleton);
    });
  return {
    apply(pose) {
      for (const bound of pose.state(bind, bind)) {
        pose.rotation(bound.bone, joint.rotation);
        bound.apply(joint);
        pose.writeRotation(bound.bone, joint.rotation);
      }
    },
  };
}

/** Ranges are in radians, for the offsets of a bone's Euler angles (Rz·Ry·Rx) from its default pose's. */
export const BoneConstraints = {
  limit,
  /** A hinge also holds the other two angles at the default pose's. */
  hingeX: (bone: BoneReference, min: number, max: number): BoneConstraint => limit(bone, min, max, 0, 0, 0, 0),
  hingeY: (bone: BoneReference, min: number, max: number): BoneConstraint => limit(bone, 0, 0, min, max, 0, 0),
  hingeZ: (bone: BoneReference, min: number, max: number): BoneConstraint => limit(bone, 0, 0, 0, 0, min, max),
  /** Applies constraints on their own, to whatever the animation and earlier modifiers have made. */
  modifier,
};
