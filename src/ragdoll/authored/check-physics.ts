/** Names the body or the joint that cannot be simulated, whether it came from a file or from code. */

import { checkInstance, checkInteger, checkList, checkNumber, checkObject, invalidArgument } from '../../base/checks';
import { checkChoice } from '../../base/choices';
import { Frame, readFrame } from '../../base/math/frame';
import { readVec3, Vec3 } from '../../base/math/vec3';
import { quote } from '../../base/text';
import type {
  AuthoredBody,
  AuthoredJoint,
  AuthoredPhysics,
  AuthoredShape,
} from '../../model/dynamics/authored-physics';
import type { Skeleton } from '../../model/skeleton';
import { MIN_SIZE } from '../../physics/limits';

/** Far more than any model has, and near enough that a joint is within the world's reach of its bodies. */
const MAX_LENGTH = 1e4;
const MODES = ['kinematic', 'dynamic', 'rotation'];

function checkFrame(frame: Frame, of: string): void {
  readFrame(checkInstance(frame, `the frame of ${of}`, Frame), `the frame of ${of}`, MAX_LENGTH);
}

function sizesOf(shape: AuthoredShape, of: string): number[] {
  if (shape?.type === 'box') return checkInstance<Vec3>(shape.halfExtents, `the size of ${of}`, Vec3).toArray();
  if (shape?.type === 'capsule') return [shape.radius, shape.height];
  if (shape?.type === 'sphere') return [shape.radius];
  throw invalidArgument(`the shape of ${of}`, 'a sphere, a box or a capsule', shape);
}

function checkBody(body: AuthoredBody, skeleton: Skeleton): void {
  const of = `rigid body ${quote(String(checkObject(body, 'each rigid body').name))}`;
  if (body.bone !== null && skeleton.bones[body.bone?.index] !== body.bone) {
    throw invalidArgument(`the bone of ${of}`, "one of the model's, or null", body.bone);
  }
  checkChoice(body.mode, `the mode of ${of}`, MODES);
  for (const size of sizesOf(body.shape, of)) checkNumber(size, `the size of ${of}`, 0, MAX_LENGTH);
  checkFrame(body.frame, of);
  for (const key of ['mass', 'friction', 'restitution'] as const) checkNumber(body[key], `the ${key} of ${of}`, 0);
  for (const key of ['linearDamping', 'angularDamping'] as const) checkNumber(body[key], `the ${key} of ${of}`, 0, 1);
  checkInteger(body.group, `the group of ${of}`, 0, 15);
  checkInteger(body.ignoredGroups, `the ignoredGroups of ${of}`, 0, 0xffff);
}

function checkJoint(joint: AuthoredJoint, bodyCount: number): void {
  const of = `joint ${quote(String(checkObject(joint, 'each joint').name))}`;
  for (const key of ['bodyA', 'bodyB'] as const) checkInteger(joint[key], `${key} of ${of}`, 0, bodyCount - 1);
  if (joint.bodyA === joint.bodyB) throw invalidArgument(`bodyB of ${of}`, 'another body than bodyA', joint.bodyB);
  checkFrame(joint.frame, of);
  for (const kind of ['linear', 'angular'] as const) {
    for (const key of ['lower', 'upper', 'stiffness'] as const) {
      const name = `${kind}.${key} of ${of}`;
      readVec3(checkInstance<Vec3>(joint[kind]?.[key], name, Vec3), name);
    }
  }
}

export function checkPhysics({ bodies, joints, tunedUnit }: AuthoredPhysics, skeleton: Skeleton): void {
  checkNumber(tunedUnit, "the unit of the model's physics", MIN_SIZE, MAX_LENGTH);
  for (const body of checkList(bodies, "the model's rigid bodies")) checkBody(body, skeleton);
  for (const joint of checkList(joints, "the model's joints")) checkJoint(joint, bodies.length);
}
