import { Quat } from '../../../base/math/quat';
import type { Vec3 } from '../../../base/math/vec3';
import type { SkeletonPose } from '../../../model/skeleton-pose';
import type { Side } from '../../profile/profile';
import type { PlannedBody, PlannedJoint } from '../body-plan';
import type { Bearings } from '../facing';
import type { Figure } from '../figure';
import { planBall } from '../joint-plans';
import type { Branches } from './branches';
import { formOf, type Stretch } from './stretches';

/** What planning any part needs to know of the whole. */
export interface Setting {
  readonly figure: Figure;
  readonly branches: Branches;
  readonly bearings: Bearings;
  /** A point midway between the sides. */
  readonly middle: Vec3;
  /** Insects and spiders die with their legs drawn in. */
  readonly curlsUp: boolean;
  clipPoses(): readonly SkeletonPose[];
}

export type Choices = Pick<PlannedBody, 'role' | 'joint' | 'reason' | 'doubt' | 'held'> & { readonly side?: Side };

export function planBody(
  { figure, bearings: { left, up, forward } }: Setting,
  stretch: Stretch,
  choices: Choices,
): PlannedBody {
  const { node, start, end } = stretch;
  return {
    ...choices,
    ...formOf(figure, stretch, Quat.fromAxes(left, up, forward)),
    node,
    bone: node.bone,
    side: choices.side ?? null,
    massIndex: null,
    start,
    end,
    usualRadius: 0.02,
  };
}

/** A cone about the way that the stretch lies now. */
export function ballAbout({ direction }: Stretch, swingDegrees: number, twistDegrees: number): PlannedJoint {
  return planBall(direction, direction, swingDegrees, twistDegrees);
}
