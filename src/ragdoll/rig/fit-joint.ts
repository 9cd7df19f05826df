/**
 * A pose that an animator made may break a profile's limits, or bend an elbow off its hinge. A joint made as the
 * profile says would snap it back in the first step, so the joint gives way just enough to start at ease.
 */

import { Frame } from '../../base/math/frame';
import { Quat, readQuat } from '../../base/math/quat';
import { clamp } from '../../base/math/scalar';
import { Vec3 } from '../../base/math/vec3';
import { DEGREE } from '../../base/units';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { BallJoint } from '../../physics/joints/ball-joint';
import { swingAndTwist } from '../../physics/joints/physics-joint';
import { RevoluteJoint } from '../../physics/joints/revolute-joint';
import { MAX_TWIST } from '../../physics/limits';
import type { ProfileJoint } from '../profile/profile';

/** Past this, the plane in which a limb is bent says more about its hinge than the profile can. */
const CLEAR_BEND = 25 * DEGREE;

/** The widest cone that both engines honour. */
const MAX_CONE_ANGLE = Math.PI / 2;

/** The rotations of the two joint frames in world space, and the limits between them. */
interface JointFit {
  readonly frameA: Quat;
  readonly frameB: Quat;
  readonly maxSwing: number;
  readonly minTwist: number;
  readonly maxTwist: number;
}

function fitHinge({ frameA, frameB, minTwist, maxTwist }: JointFit): JointFit {
  const upper = frameA.rotate(Vec3.X);
  const lower = frameB.rotate(Vec3.X);
  const intended = frameA.rotate(Vec3.Z);
  const plane = upper.cross(lower).normalize();
  const isClearlyBent = upper.angleTo(lower) > CLEAR_BEND && plane.dot(intended) > 0.3;
  const axis = isClearlyBent ? plane : intended.reject(lower).normalize(lower.perpendicular());
  const fittedA = Quat.fromZAndX(axis, upper);
  const fittedB = Quat.fromZAndX(axis, lower);
  const bend = clamp(swingAndTwist(fittedA.invert().multiply(fittedB)).twist, -MAX_TWIST, MAX_TWIST);
  return {
    frameA: fittedA,
    frameB: fittedB,
    maxSwing: 0,
    minTwist: Math.min(minTwist, bend),
    maxTwist: Math.max(maxTwist, bend),
  };
}

/** The cone widens and leans toward the limb by half the excess each, which keeps its far side where it was. */
function fitBall({ frameA, frameB, maxSwing, minTwist, maxTwist }: JointFit): JointFit {
  const middle = frameA.rotate(Vec3.Z);
  const limb = frameB.rotate(Vec3.Z);
  const swing = middle.angleTo(limb);
  const cone = clamp((maxSwing + swing) / 2, maxSwing, Math.max(maxSwing, MAX_CONE_ANGLE));
  const excess = cone === Math.PI ? 0 : Math.max(0, swing - Math.min(cone, MAX_CONE_ANGLE));
  const lean = Quat.fromAxisAngle(middle.cross(limb).normalize(middle.perpendicular()), excess);
  const leaning = lean.multiply(frameA);
  // The twist range slides whole, since a wide one would reach the angle at which twist wraps.
  const { twist } = swingAndTwist(leaning.invert().multiply(frameB));
  const untwist = Quat.fromAxisAngle(Vec3.Z, clamp(twist, minTwist, maxTwist) - twist);
  return { frameA: leaning, frameB: frameB.multiply(untwist), maxSwing: cone, minTwist, maxTwist };
}

/** Joins two bodies, as they now stand, at the child's origin. */
export function fitJoint(
  joint: ProfileJoint,
  parent: GenericRigidBody,
  child: GenericRigidBody,
): BallJoint | RevoluteJoint {
  const fit = (joint.type === 'hinge' ? fitHinge : fitBall)({
    ...joint,
    frameA: parent.rotation().multiply(readQuat(joint.parentFrame, 'parentFrame')),
    frameB: child.rotation().multiply(readQuat(joint.frame, 'frame')),
  });
  const builder =
    joint.type === 'hinge'
      ? RevoluteJoint.between(parent, child).limits(true, fit.minTwist, fit.maxTwist)
      : BallJoint.between(parent, child).swingLimit(fit.maxSwing).twistLimits(fit.minTwist, fit.maxTwist);
  const within = (body: GenericRigidBody, rotation: Quat): Frame =>
    body.frame().relate(new Frame(child.position(), rotation));
  if (joint.spring !== undefined) builder.spring(true, joint.spring.hertz, joint.spring.dampingRatio);
  return builder.localFrames(within(parent, fit.frameA), within(child, fit.frameB)).friction(joint.friction).build();
}
