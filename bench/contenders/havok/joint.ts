import type { ConstraintAxis, HavokPhysicsWithBindings as Havok, HP_BodyId, HP_ConstraintId } from '@babylonjs/havok';
import { RADIANS_PER_DEGREE, rotate, type Vec3 } from '../../math.js';
import type { JointFrame, RigJoint } from '../../ragdolls/rig.js';

/** Havok twists about a frame's x, the rig about its z. */
function anchor({ p, q }: JointFrame): [pivot: Vec3, axisX: Vec3, axisY: Vec3] {
  return [p, rotate(q, [0, 0, 1]), rotate(q, [1, 0, 0])];
}

export function addJoint(havok: Havok, joint: RigJoint, parent: HP_BodyId, child: HP_BodyId): HP_ConstraintId {
  const { LINEAR_X, LINEAR_Y, LINEAR_Z, ANGULAR_X, ANGULAR_Y, ANGULAR_Z } = havok.ConstraintAxis;
  const [, constraint] = havok.HP_Constraint_Create();
  const lock = (axis: ConstraintAxis): void => {
    havok.HP_Constraint_SetAxisMode(constraint, axis, havok.ConstraintAxisLimitMode.LOCKED);
  };
  const limit = (axis: ConstraintAxis, lowerDeg: number, upperDeg: number): void => {
    havok.HP_Constraint_SetAxisMode(constraint, axis, havok.ConstraintAxisLimitMode.LIMITED);
    havok.HP_Constraint_SetAxisMinLimit(constraint, axis, lowerDeg * RADIANS_PER_DEGREE);
    havok.HP_Constraint_SetAxisMaxLimit(constraint, axis, upperDeg * RADIANS_PER_DEGREE);
  };
  havok.HP_Constraint_SetParentBody(constraint, parent);
  havok.HP_Constraint_SetChildBody(constraint, child);
  havok.HP_Constraint_SetAnchorInParent(constraint, ...anchor(joint.frameA));
  havok.HP_Constraint_SetAnchorInChild(constraint, ...anchor(joint.frameB));
  for (const axis of [LINEAR_X, LINEAR_Y, LINEAR_Z]) lock(axis);
  limit(ANGULAR_X, joint.lowerDeg, joint.upperDeg);
  for (const axis of [ANGULAR_Y, ANGULAR_Z]) {
    if (joint.type === 'ball') limit(axis, -joint.coneDeg, joint.coneDeg);
    else lock(axis);
  }
  havok.HP_Constraint_SetEnabled(constraint, 1);
  return constraint;
}
