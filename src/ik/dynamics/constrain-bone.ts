/** Inheritance and fixed axes on one bone. Both act on its movement from the default pose. */

import { keepAngle, keepTwist, scaleRotation } from '../../base/math/in-place-rotations';
import { MATRIX_SIZE, ROTATION, TRS_SIZE, unmirroredRotation } from '../../base/math/matrix';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { Inheritance, PoseConstraint } from '../../model/dynamics/skeleton-dynamics';
import type { Bone, Skeleton } from '../../model/skeleton';
import { SkeletonPose } from '../../model/skeleton-pose';
import type { CorrectedPose } from '../corrected-pose';

const offset = new Quat();
const rest = new Quat();
/** The share of the source's movement that is inherited. */
const [shift, turn] = [new Vec3(), new Quat()];

const restWorlds = new WeakMap<Skeleton, Float64Array>();

function restWorldOf(skeleton: Skeleton): Float64Array {
  if (!restWorlds.has(skeleton)) restWorlds.set(skeleton, new SkeletonPose(skeleton).world);
  return restWorlds.get(skeleton) as Float64Array;
}

function turnFromRest({ local, skeleton }: SkeletonPose, at: number, out: Quat): Quat {
  Quat.fromArray(skeleton.restPose, at + ROTATION, rest).invert(rest);
  return rest.multiply(Quat.fromArray(local, at + ROTATION, out), out);
}

function setTurnFromRest({ local, skeleton }: SkeletonPose, at: number, value: Quat): void {
  Quat.fromArray(skeleton.restPose, at + ROTATION, rest)
    .multiply(value, value)
    .writeTo(local, at + ROTATION);
}

function findInherited(edits: CorrectedPose, inheritance: Inheritance): void {
  const { pose } = edits;
  const { source, weight, inModelSpace } = inheritance;
  let from = source.index * TRS_SIZE;
  if (inModelSpace) {
    from = edits.ensureWorld(source);
    unmirroredRotation(restWorldOf(pose.skeleton), from, rest).invert(rest);
    unmirroredRotation(pose.world, from, turn).multiply(rest, turn);
    from += MATRIX_SIZE - 4;
  } else turnFromRest(pose, from, turn);
  const now = inModelSpace ? pose.world : pose.local;
  const before = inModelSpace ? restWorldOf(pose.skeleton) : pose.skeleton.restPose;
  const share = inheritance.translation ? weight : 0;
  shift.set(
    share * (now[from] - before[from]),
    share * (now[from + 1] - before[from + 1]),
    share * (now[from + 2] - before[from + 2]),
  );
  if (inheritance.rotation) scaleRotation(turn, inheritance);
  else turn.set(0, 0, 0, 1);
}

/** With `sign` -1, it takes the inheritance away again. */
function inherit(edits: CorrectedPose, bone: Bone, inheritance: Inheritance, sign: 1 | -1): void {
  const { pose } = edits;
  findInherited(edits, inheritance);
  const at = edits.edit(bone);
  pose.local[at] += sign * shift.x;
  pose.local[at + 1] += sign * shift.y;
  pose.local[at + 2] += sign * shift.z;
  if (sign < 0) turn.invert(turn);
  setTurnFromRest(pose, at, turnFromRest(pose, at, offset).multiply(turn, offset));
}

function confine(edits: CorrectedPose, bone: Bone, axis: Vec3, keep: typeof keepTwist): void {
  const at = edits.edit(bone);
  setTurnFromRest(edits.pose, at, keep(turnFromRest(edits.pose, at, offset), axis));
}

export function constrainBone(edits: CorrectedPose, constraint: PoseConstraint): void {
  const { bone, inheritance, fixedAxis, keepsAngle } = constraint;
  if (fixedAxis !== null && keepsAngle) confine(edits, bone, fixedAxis, keepAngle);
  if (inheritance !== null) inherit(edits, bone, inheritance, 1);
  if (fixedAxis !== null && !keepsAngle) confine(edits, bone, fixedAxis, keepTwist);
}

/** What a fixed axis dropped is gone for good. */
export function unconstrainBone(edits: CorrectedPose, { bone, inheritance }: PoseConstraint): void {
  if (inheritance !== null) inherit(edits, bone, inheritance, -1);
}
