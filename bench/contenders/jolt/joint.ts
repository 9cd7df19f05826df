import type Jolt from 'jolt-physics/wasm-multithread';
import { RADIANS_PER_DEGREE, rotate, type Vec3 } from '../../math.js';
import type { RigJoint } from '../../ragdolls/rig.js';

export function describeJoint(jolt: typeof Jolt, joint: RigJoint): Jolt.TwoBodyConstraintSettings {
  const { frameA, frameB } = joint;
  const axis: Vec3 = [0, 0, 1];
  const normal: Vec3 = [1, 0, 0];
  if (joint.type === 'hinge') {
    const hinge = new jolt.HingeConstraintSettings();
    hinge.mSpace = jolt.EConstraintSpace_LocalToBodyCOM;
    hinge.mPoint1.Set(...frameA.p);
    hinge.mHingeAxis1.Set(...rotate(frameA.q, axis));
    hinge.mNormalAxis1.Set(...rotate(frameA.q, normal));
    hinge.mPoint2.Set(...frameB.p);
    hinge.mHingeAxis2.Set(...rotate(frameB.q, axis));
    hinge.mNormalAxis2.Set(...rotate(frameB.q, normal));
    hinge.mLimitsMin = joint.lowerDeg * RADIANS_PER_DEGREE;
    hinge.mLimitsMax = joint.upperDeg * RADIANS_PER_DEGREE;
    return hinge;
  }
  const ball = new jolt.SwingTwistConstraintSettings();
  ball.mSpace = jolt.EConstraintSpace_LocalToBodyCOM;
  ball.mPosition1.Set(...frameA.p);
  ball.mTwistAxis1.Set(...rotate(frameA.q, axis));
  ball.mPlaneAxis1.Set(...rotate(frameA.q, normal));
  ball.mPosition2.Set(...frameB.p);
  ball.mTwistAxis2.Set(...rotate(frameB.q, axis));
  ball.mPlaneAxis2.Set(...rotate(frameB.q, normal));
  ball.mNormalHalfConeAngle = joint.coneDeg * RADIANS_PER_DEGREE;
  ball.mPlaneHalfConeAngle = joint.coneDeg * RADIANS_PER_DEGREE;
  ball.mTwistMinAngle = joint.lowerDeg * RADIANS_PER_DEGREE;
  ball.mTwistMaxAngle = joint.upperDeg * RADIANS_PER_DEGREE;
  return ball;
}
