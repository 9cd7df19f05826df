import { checkBoolean, checkList, checkNumber, checkObject } from '../base/checks';
import { messageOf, TumbleboneError } from '../base/errors';
import { readQuat } from '../base/quat';
import { quote } from '../base/text';
import type { Skeleton } from '../model/skeleton';
import { MAX_MASS, MAX_PUSH, MAX_TWIST, MIN_MASS } from '../physics/limits';
import { checkPrimitive } from '../physics/shapes/primitives';
import type { ProfileBody, ProfileJoint, RagdollProfile } from './profile';

function checkJoint(joint: ProfileJoint, earlier: ReadonlySet<string>): void {
  if (!earlier.has(joint.parent)) throw new Error(`its parent ${quote(String(joint.parent))} is not an earlier body`);
  if (joint.type !== 'ball' && joint.type !== 'hinge') throw new Error('its joint type must be "ball" or "hinge"');
  readQuat(joint.parentFrame, 'parentFrame');
  readQuat(joint.frame, 'frame');
  checkNumber(joint.maxSwing, 'maxSwing', 0, Math.PI);
  checkNumber(joint.maxTwist, 'maxTwist', checkNumber(joint.minTwist, 'minTwist', -MAX_TWIST, MAX_TWIST), MAX_TWIST);
  checkNumber(joint.friction, 'friction', 0, MAX_PUSH);
}

function checkBody(body: ProfileBody, skeleton: Skeleton, earlier: ReadonlySet<string>, driven: Set<string>): void {
  for (const bone of [checkObject(body, 'it').bone, ...checkList(body.followers, 'followers')]) {
    if (skeleton.bone(bone) === null) throw new Error(`the model has no bone ${quote(String(bone))}`);
    if (driven.has(bone)) throw new Error(`the bone ${quote(bone)} is used twice`);
    driven.add(bone);
  }
  checkNumber(body.mass, 'mass', 2 * MIN_MASS, MAX_MASS);
  if (checkList(body.shapes, 'shapes').length === 0) throw new Error('it has no shapes');
  for (const shape of body.shapes) checkPrimitive(shape, 'each shape');
  for (const trim of checkList(body.trims, 'trims')) {
    skeleton.resolve(checkObject(trim, 'each trim').bone);
    checkPrimitive(trim.shape, "each trim's shape");
  }
  checkList(body.ignores, 'ignores');
  if ((body.joint === null) !== (earlier.size === 0))
    throw new Error('the first body, and no other, must have no joint');
  if (body.joint !== null) checkJoint(checkObject(body.joint, 'joint'), earlier);
}

export function checkProfile(profile: RagdollProfile, skeleton: Skeleton): void {
  let place = 'The ragdoll profile';
  try {
    checkNumber(checkObject(profile, 'it').metresPerUnit, 'metresPerUnit', Number.MIN_VALUE);
    checkBoolean(profile.selfCollision, 'selfCollision');
    if (checkList(profile.bodies, 'bodies').length === 0) throw new Error('it has no bodies');
    const [bodies, driven] = [new Set<string>(), new Set<string>()];
    for (const [index, body] of profile.bodies.entries()) {
      place = `The ragdoll profile's bodies[${index}]`;
      checkBody(body, skeleton, bodies, driven);
      bodies.add(body.bone);
    }
  } catch (cause) {
    throw new TumbleboneError('INVALID_PROFILE', `${place}: ${messageOf(cause)}`, { cause });
  }
}
