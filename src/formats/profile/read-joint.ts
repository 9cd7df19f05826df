import { Quat } from '../../base/math/quat';
import { clamp } from '../../base/math/scalar';
import { MAX_TWIST } from '../../physics/limits';
import type { Anatomy } from '../../ragdoll/config/anatomy';
import { segmentOf } from '../../ragdoll/config/capsules';
import type { ProfileJoint } from '../../ragdoll/profile/profile';
import type { Entry } from './body-tree';
import type { Limit } from './read-limits';

type Frames = Pick<ProfileJoint, 'parentFrame' | 'frame'>;

const CENTRING_SPRING = { hertz: 2, dampingRatio: 0.7 } as const;

/** In model space. */
function ballFrames(entry: Entry): Frames {
  const limb = segmentOf(entry).normalize();
  const middle = entry.json.joint.axis ?? limb;
  const parentFrame = Quat.fromZAndX(middle, middle.perpendicular());
  return { parentFrame, frame: Quat.between(middle, limb).multiply(parentFrame) };
}

/** In model space. The bend is counted from straight, however the limb was modelled. */
function hingeFrames(entry: Entry, parent: Entry, anatomy: Anatomy): Frames {
  const lower = segmentOf(entry).normalize();
  const upper = entry.frame.position.sub(parent.frame.position).normalize(lower);
  const axis = entry.json.joint.axis ?? anatomy.hingeAxis(entry, upper);
  return { parentFrame: Quat.fromZAndX(axis, upper), frame: Quat.fromZAndX(axis, lower) };
}

/** A frame that is stated alone has its fellow where it lies in the default pose. */
function framesOf(entry: Entry, parent: Entry, type: ProfileJoint['type'], anatomy: Anatomy): Frames {
  const { frame, parent_frame: parentFrame } = entry.json.joint;
  const above = parent.frame.rotation;
  const below = entry.frame.rotation;
  if (frame) return { parentFrame: parentFrame ?? above.invert().multiply(below).multiply(frame), frame };
  if (parentFrame) return { parentFrame, frame: below.invert().multiply(above).multiply(parentFrame) };
  const derived = type === 'hinge' ? hingeFrames(entry, parent, anatomy) : ballFrames(entry);
  return { parentFrame: above.invert().multiply(derived.parentFrame), frame: below.invert().multiply(derived.frame) };
}

/** A stiffness stands for both friction and a spring, so a joint that states either has only what it states. */
function resistanceOf(
  entry: Entry,
  stiffness: number,
  fullFriction: number,
): Pick<ProfileJoint, 'friction' | 'spring'> {
  const { friction, spring } = entry.json.joint;
  if (spring !== undefined) {
    return { friction: friction ?? 0, spring: { hertz: spring.hertz, dampingRatio: spring.damping_ratio } };
  }
  if (friction !== undefined || stiffness === 0) return { friction: friction ?? 0 };
  return { friction: stiffness * fullFriction, spring: CENTRING_SPRING };
}

/** `fullFriction` is that of a stiffness of 1, in N·m. */
export function readJoint(entry: Entry, limit: Limit, anatomy: Anatomy, fullFriction: number): ProfileJoint | null {
  if (entry.parent === null) return null;
  return {
    type: limit.type,
    parent: entry.parent.bone.name,
    ...framesOf(entry, entry.parent, limit.type, anatomy),
    maxSwing: limit.maxSwing,
    minTwist: clamp(limit.minTwist, -MAX_TWIST, MAX_TWIST),
    maxTwist: clamp(limit.maxTwist, -MAX_TWIST, MAX_TWIST),
    ...resistanceOf(entry, limit.stiffness, fullFriction),
  };
}
