/**
 * Lays definitions out as cpp/record.cpp reads them. Every function returns the same array, which is good until
 * the next call.
 */
import { STATE_SIZE } from '../../binding/addon';
import type { Quat } from '../base/quat';
import type { Vec3 } from '../base/vec3';
import type { BodyShape, PlaneShape } from './body-shape';
import type { CollisionFilter } from './collision-filter';
import type { BodyDefinition, BodyProperties, BodyType, JointDefinition, WorldSettings } from './definitions';
import { MAX_SHAPES_PER_BODY } from './limits';

const BODY_TYPES = { static: 0, kinematic: 1, dynamic: 2 };
const SHAPE_TYPES = { sphere: 0, capsule: 1, box: 2, plane: 3 };
const JOINT_TYPES = { ball: 0, hinge: 1, filter: 2 };

const LONGEST_SHAPE = 16;
const record = new Float64Array(32 + LONGEST_SHAPE * MAX_SHAPES_PER_BODY);
let length = 0;

function put(value: number | boolean): void {
  record[length++] = Number(value);
}

function putVector({ x, y, z }: Vec3): void {
  put(x);
  put(y);
  put(z);
}

function putTransform(position: Vec3, { x, y, z, w }: Quat): void {
  putVector(position);
  put(x);
  put(y);
  put(z);
  put(w);
}

function putProperties(properties: BodyProperties): void {
  put(properties.friction);
  put(properties.restitution);
  put(properties.rollingResistance);
  put(properties.linearDamping);
  put(properties.angularDamping);
  put(properties.gravityScale);
}

function putFilter(filter: CollisionFilter, type: BodyType, settings: WorldSettings): void {
  put(filter.group);
  put(settings.enableCollisions ? ~filter.ignoredLow >>> 0 : 0);
  put(settings.enableCollisions ? ~filter.ignoredHigh >>> 0 : 0);
  // Bodies of one family pass through each other.
  put(!settings.enableSelfCollisions && type !== 'static');
}

function putGeometry(shape: BodyShape | PlaneShape): void {
  put(SHAPE_TYPES[shape.type]);
  switch (shape.type) {
    case 'sphere':
      putVector(shape.center);
      put(shape.radius);
      break;
    case 'capsule':
      putVector(shape.centerA);
      putVector(shape.centerB);
      put(shape.radius);
      break;
    case 'box':
      putTransform(shape.center, shape.rotation);
      putVector(shape.halfExtents);
      break;
    case 'plane':
      putVector(shape.normal);
      put(shape.offset);
  }
}

function finish(): Float64Array {
  length = 0;
  return record;
}

export function settingsRecord(settings: WorldSettings): Float64Array {
  putVector(settings.gravity);
  put(settings.hertz);
  put(settings.substepCount);
  put(settings.jointHertz);
  put(settings.jointDampingRatio);
  put(settings.maxLinearSpeed);
  put(settings.maxAngularSpeed);
  put(settings.restitutionThreshold);
  put(settings.sleepLinearSpeed);
  put(settings.sleepAngularSpeed);
  put(settings.enableSleep);
  put(settings.enableContinuous);
  return finish();
}

export function bodyRecord(body: BodyDefinition, state: ArrayLike<number>, settings: WorldSettings): Float64Array {
  put(BODY_TYPES[body.type]);
  for (let i = 0; i < STATE_SIZE; i++) put(state[i]);
  putProperties(body.properties);
  put(body.mass);
  put(body.shapes.length + body.trims.length);
  for (const shape of body.shapes) {
    putGeometry(shape);
    putFilter(body.filter, body.type, settings);
    put(false);
  }
  for (const { shape, filter } of body.trims) {
    putGeometry(shape);
    putFilter(filter, body.type, settings);
    put(true);
  }
  return finish();
}

export function jointRecord(joint: JointDefinition): Float64Array {
  put(JOINT_TYPES[joint.type]);
  putTransform(joint.localFrameA.position, joint.localFrameA.rotation);
  putTransform(joint.localFrameB.position, joint.localFrameB.rotation);
  put(joint.collideConnected);
  put(joint.maxSwing !== null);
  put(joint.twist !== null);
  put(joint.maxSwing ?? 0);
  put(joint.twist?.[0] ?? 0);
  put(joint.twist?.[1] ?? 0);
  put(joint.frictionTorque);
  return finish();
}

export function propertiesRecord(properties: BodyProperties): Float64Array {
  putProperties(properties);
  return finish();
}

export function filterRecord(filter: CollisionFilter, type: BodyType, settings: WorldSettings): Float64Array {
  putFilter(filter, type, settings);
  return finish();
}

export function transformRecord(position: Vec3, rotation: Quat): Float64Array {
  putTransform(position, rotation);
  return finish();
}

export function velocityRecord(linear: Vec3, angular: Vec3): Float64Array {
  putVector(linear);
  putVector(angular);
  return finish();
}

/** An impulse, a force or a torque. */
export function pushRecord(amount: Vec3, point: Vec3 | null): Float64Array {
  putVector(amount);
  put(point !== null);
  if (point !== null) putVector(point);
  return finish();
}
