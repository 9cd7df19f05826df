import { Quat } from '../../base/math/quat';
import type { Vec3 } from '../../base/math/vec3';
import { DEGREE } from '../../base/units';
import type { PlannedJoint } from './body-plan';

/** A cone about `middle`, with the limb's twist counted from how it lies now. */
export function planBall(middle: Vec3, limb: Vec3, swingDegrees: number, twistDegrees: number): PlannedJoint {
  const parentFrame = Quat.fromZAndX(middle, middle.perpendicular());
  return {
    type: 'ball',
    parentFrame,
    frame: Quat.between(middle, limb).multiply(parentFrame),
    maxSwing: swingDegrees * DEGREE,
    minTwist: -twistDegrees * DEGREE,
    maxTwist: twistDegrees * DEGREE,
  };
}

/** A limb that is modelled well bent shows its own hinge, so long as that is near the one that anatomy expects. */
export const TELLING_BEND = 15 * DEGREE;

/** A little short of straight, since a limit gives slightly under a hard landing. */
const LEAST_BEND = 3 * DEGREE;

/** No knee or elbow folds farther. */
export const FULLEST_FOLD = 145 * DEGREE;

/** A hinge that bends `lower` away from `upper` about the expected axis, by the right-hand rule. */
export function planHinge(upper: Vec3, lower: Vec3, expectedAxis: Vec3, bendDegrees: number): PlannedJoint {
  const expected = expectedAxis.reject(upper).normalize(upper.perpendicular());
  const shown = upper.cross(lower).normalize();
  const axis = upper.angleTo(lower) > TELLING_BEND && shown.dot(expected) > 0.7 ? shown : expected;
  return {
    type: 'hinge',
    parentFrame: Quat.fromZAndX(axis, upper),
    frame: Quat.fromZAndX(axis.reject(lower).normalize(lower.perpendicular()), lower),
    maxSwing: 0,
    minTwist: LEAST_BEND,
    maxTwist: bendDegrees * DEGREE,
  };
}
