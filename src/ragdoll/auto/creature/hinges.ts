/** Whether a joint within a limb bends one way only, by how it is modelled and how it is animated. */

import { sum } from '../../../base/lists';
import { clamp } from '../../../base/math/scalar';
import { Vec3 } from '../../../base/math/vec3';
import { DEGREE } from '../../../base/units';
import type { SkeletonPose } from '../../../model/skeleton-pose';
import type { PlannedJoint } from '../body-plan';
import { carry } from '../clip-poses';
import { FULLEST_FOLD, planHinge, TELLING_BEND } from '../joint-plans';
import type { Stretch } from './stretches';

export interface Hinge {
  readonly joint: PlannedJoint;
  /** The angle that it is modelled at, within its limits. */
  readonly modelled: number;
  readonly evidence: string;
}

/** How nearly all the bends that are seen must share one axis, from 0 to 1. */
const LEAST_AGREEMENT = 0.8;

/** How far a limp joint goes past the pose that it was modelled in. */
const OPENS = 30 * DEGREE;
const FOLDS = 70 * DEGREE;

/** The axis of the turn from one direction to another, times its angle. */
function bendBetween(upper: Vec3, lower: Vec3): Vec3 {
  return upper.cross(lower).normalize().scale(upper.angleTo(lower));
}

/** Null where nothing shows one. `rest` is the pose that the stretches are in. */
export function findHinge(
  upper: Stretch,
  lower: Stretch,
  rest: SkeletonPose,
  clipPoses: readonly SkeletonPose[],
): Hinge | null {
  const modelled = bendBetween(upper.direction, lower.direction);
  const animated = clipPoses.map((pose) =>
    bendBetween(
      upper.direction,
      carry(carry(lower.direction, lower.node.bone, rest, pose), (lower.node.parent ?? upper.node).bone, pose, rest),
    ),
  );
  const bends = [modelled, ...animated].filter((bend) => bend.length() > TELLING_BEND);
  const total = bends.reduce((all, bend) => all.add(bend), new Vec3());
  if (total.length() <= LEAST_AGREEMENT * sum(bends.map((bend) => bend.length()))) return null;

  const axis = total.normalize();
  const angles = [modelled, ...animated].map((bend) => bend.dot(axis));
  const joint = planHinge(upper.direction, lower.direction, axis, 0);
  const least = Math.max(joint.minTwist, Math.min(angles[0] - OPENS, ...angles));
  const isAnimated = Math.max(...angles) - Math.min(...angles) > TELLING_BEND;
  return {
    joint: {
      ...joint,
      minTwist: Math.min(least, FULLEST_FOLD),
      maxTwist: clamp(Math.max(angles[0] + FOLDS, ...angles), 90 * DEGREE, FULLEST_FOLD),
    },
    modelled: Math.min(angles[0], FULLEST_FOLD),
    evidence: isAnimated ? 'its clips bend it one way' : 'it is modelled bent',
  };
}
