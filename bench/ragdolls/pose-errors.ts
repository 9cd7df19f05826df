import { add, conjugate, distance, multiply, RADIANS_PER_DEGREE, rotate } from '../math.js';
import type { Transform } from '../transforms.js';
import type { RigJoint } from './rig.js';

/** Metres between the joint's anchor on the parent and on the child. */
export function jointGap(joint: RigJoint, parent: Transform, child: Transform): number {
  return distance(
    add(parent.position, rotate(parent.rotation, joint.frameA.p)),
    add(child.position, rotate(child.rotation, joint.frameB.p)),
  );
}

/** Degrees past the swing or the twist limit, whichever is more. A hinge is a joint whose cone is zero. */
export function limitViolation(joint: RigJoint, parent: Transform, child: Transform): number {
  const frameA = multiply(parent.rotation, joint.frameA.q);
  const frameB = multiply(child.rotation, joint.frameB.q);
  const [x, y, z, w] = multiply(conjugate(frameA), frameB);
  const swing = (2 * Math.atan2(Math.sqrt(x * x + y * y), Math.sqrt(z * z + w * w))) / RADIANS_PER_DEGREE;
  const twist = (2 * Math.atan2(z, w)) / RADIANS_PER_DEGREE;

  // Measured from the middle of the range, so that an angle past 180° is charged to the nearer limit.
  const fromMiddle = twist - (joint.lowerDeg + joint.upperDeg) / 2;
  const wrapped = fromMiddle - 360 * Math.round(fromMiddle / 360);
  const twistExcess = Math.abs(wrapped) - (joint.upperDeg - joint.lowerDeg) / 2;
  const swingExcess = swing - (joint.type === 'ball' ? joint.coneDeg : 0);
  return Math.max(0, swingExcess, twistExcess);
}
