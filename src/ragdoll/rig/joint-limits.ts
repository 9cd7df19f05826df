import { checkNumber } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import { MAX_TWIST } from '../../physics/limits';
import type { ProfileJoint } from '../profile/profile';

function readAngle(angle: number | null, name: string, limit: number): number | null {
  return angle === null || angle === -1 ? null : checkNumber(angle, `${name} (in radians)`, 0, limit);
}

/** A profile's joint with GANDER's two limits. A hinge's swing is its largest bend, and it has no twist. */
export function withLimits(joint: ProfileJoint | null, swing: number | null, twist: number | null): ProfileJoint {
  if (joint === null) throw new TumbleboneError('INVALID_ARGUMENT', "The ragdoll's first body has no joint to limit");
  const cone = readAngle(swing, 'swing', joint.type === 'hinge' ? MAX_TWIST : Math.PI);
  const turn = readAngle(twist, 'twist', MAX_TWIST);
  if (joint.type === 'hinge') {
    return cone === null ? joint : { ...joint, minTwist: Math.min(joint.minTwist, cone), maxTwist: cone };
  }
  return {
    ...joint,
    ...(cone !== null && { maxSwing: cone }),
    ...(turn !== null && { minTwist: -turn, maxTwist: turn }),
  };
}
