/**
 * Lays definitions out as cpp/definitions.cpp reads them. Every function returns the same array, good until
 * the next call.
 */
import { type AddonGeometry, STATE_SIZE } from '../../binding/addon';
import type { Frame } from '../base/math/frame';
import type { Quat } from '../base/math/quat';
import type { Vec3 } from '../base/math/vec3';
import type { BodyDefinition, BodyProperties } from './bodies/body-definition';
import { type CollisionFilter, type GroupBits, Layer } from './collision-filter';
import type { AxisTuning, JointDefinition, JointTuning, Spring } from './joints/definition';
import { MAX_SHAPES_PER_BODY } from './limits';
import type { AnyShape } from './shapes/body-shape';
import type { WorldSettings } from './world/settings';

const BODY_TYPES = { static: 0, kinematic: 1, dynamic: 2 };
const SHAPE_TYPES = { sphere: 0, capsule: 1, box: 2, plane: 3, hull: 4, cylinder: 4, mesh: 5, heightField: 5 };
const JOINT_TYPES = {
  ball: 0,
  drag: 0,
  mainDrag: 0,
  hinge: 1,
  exclusion: 2,
  weld: 3,
  distance: 4,
  slider: 5,
  sixAxis: 6,
};

const MAX_SHAPE_FIELDS = 16;
const record = new Float64Array(32 + MAX_SHAPE_FIELDS * MAX_SHAPES_PER_BODY);
let length = 0;

export interface QueryFilter {
  readonly mask: GroupBits;
  readonly seesSensors: boolean;
  readonly ticksAgo: number;
  readonly ignoredIds: readonly number[];
}

function put(value: number | boolean): void {
  record[length++] = Number(value);
}

/** These two do not call `put`, because V8 boxes a fraction that it passes in a real call. */
function putVector(vector: Vec3): void {
  record[length++] = vector.x;
  record[length++] = vector.y;
  record[length++] = vector.z;
}

function putRotation(rotation: Quat): void {
  record[length++] = rotation.x;
  record[length++] = rotation.y;
  record[length++] = rotation.z;
  record[length++] = rotation.w;
}

function putTransform(position: Vec3, rotation: Quat): void {
  putVector(position);
  putRotation(rotation);
}

function putProperties(properties: BodyProperties): void {
  put(properties.mass);
  put(properties.friction);
  put(properties.restitution);
  put(properties.rollingResistance);
  put(properties.linearDamping);
  put(properties.angularDamping);
  put(properties.gravityScale);
  put(properties.locks);
  put(properties.isBullet);
  put(properties.isSensor);
}

function putFilter(
  { group, ignored, family = 0 }: CollisionFilter,
  { type, properties }: BodyDefinition,
  settings: WorldSettings,
): void {
  const allowed = settings.layers.rows[group];
  const terrain = properties.passesTerrain ? 1 << (Layer.STATIC - 32) : 0;
  put(group);
  put(settings.enableCollisions ? (allowed.low & ~ignored.low) >>> 0 : 0);
  put(settings.enableCollisions ? (allowed.high & ~(ignored.high | terrain)) >>> 0 : 0);
  put(settings.enableSelfCollisions || type === 'static' ? family : 1);
}

function putGeometry(shape: AnyShape): void {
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

function putSpring({ enabled, hertz, dampingRatio }: Spring): void {
  put(enabled);
  put(hertz);
  put(dampingRatio);
}

function putCoordinateTuning(tuning: JointTuning): void {
  const { limit, motor, cone } = tuning;
  put(limit.enabled);
  put(limit.lower);
  put(limit.upper);
  put(motor.enabled);
  put(motor.speed);
  put(motor.maxEffort);
  putSpring(tuning.spring);
  put(tuning.rest);
  putRotation(tuning.restRotation);
  putSpring(tuning.anchorSpring);
  put(Math.min(cone.x, cone.y) < Math.PI);
  put(cone.x);
  put(cone.y);
  put(tuning.frictionTorque);
}

function putAxis({ lower, upper, stiffness, damping, rest }: AxisTuning): void {
  put(lower);
  put(upper);
  put(stiffness);
  put(damping);
  put(rest);
}

function putQueryFilter({ mask, seesSensors, ticksAgo, ignoredIds }: QueryFilter): void {
  record[length++] = mask.low;
  record[length++] = mask.high;
  put(seesSensors);
  put(ticksAgo);
  put(ignoredIds.length);
  for (let i = 0; i < ignoredIds.length; i++) record[length++] = ignoredIds[i];
}

function finish(): Float64Array {
  length = 0;
  return record;
}

/** The hulls and meshes that go along with a record of these shapes. */
export function geometriesOf(shapes: readonly AnyShape[]): AddonGeometry[] {
  const geometries: AddonGeometry[] = [];
  for (const shape of shapes) if ('native' in shape) geometries.push(shape.native());
  return geometries;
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
  put(settings.enableContactEvents);
  put(settings.hitSpeed);
  put(settings.historyLength);
  put(settings.threadCount);
  return finish();
}

export function bodyRecord(body: BodyDefinition, state: ArrayLike<number>, settings: WorldSettings): Float64Array {
  put(BODY_TYPES[body.type]);
  for (let i = 0; i < STATE_SIZE; i++) put(state[i]);
  putProperties(body.properties);
  put(body.shapes.length + body.trims.length);
  for (const shape of body.shapes) {
    putGeometry(shape);
    putFilter(body.properties.filter, body, settings);
    put(false);
  }
  for (const { shape, filter } of body.trims) {
    putGeometry(shape);
    putFilter(filter, body, settings);
    put(true);
  }
  return finish();
}

export function jointRecord({
  type,
  localFrameA,
  localFrameB,
  collideConnected,
  tuning,
}: JointDefinition): Float64Array {
  put(JOINT_TYPES[type]);
  putTransform(localFrameA.position, localFrameA.rotation);
  putTransform(localFrameB.position, localFrameB.rotation);
  put(collideConnected);
  if (type === 'sixAxis') tuning.axes.forEach(putAxis);
  else putCoordinateTuning(tuning);
  put(tuning.breakForce);
  put(tuning.breakTorque);
  return finish();
}

export function propertiesRecord(properties: BodyProperties): Float64Array {
  putProperties(properties);
  return finish();
}

export function filtersRecord(body: BodyDefinition, settings: WorldSettings): Float64Array {
  for (let i = 0; i < body.shapes.length; i++) putFilter(body.properties.filter, body, settings);
  for (const trim of body.trims) putFilter(trim.filter, body, settings);
  return finish();
}

export function transformRecord(position: Vec3, rotation: Quat): Float64Array {
  putTransform(position, rotation);
  return finish();
}

export function moveRecord(position: Vec3, rotation: Quat, seconds: number): Float64Array {
  putTransform(position, rotation);
  put(seconds);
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

export function rayRecord(filter: QueryFilter, origin: Vec3, direction: Vec3, distance: number): Float64Array {
  putQueryFilter(filter);
  putVector(origin);
  putVector(direction);
  put(distance);
  return finish();
}

export function raysRecord(filter: QueryFilter): Float64Array {
  putQueryFilter(filter);
  return finish();
}

export function overlapRecord(filter: QueryFilter, shape: AnyShape, { position, rotation }: Frame): Float64Array {
  putQueryFilter(filter);
  putGeometry(shape);
  putTransform(position, rotation);
  return finish();
}

export function castRecord(
  filter: QueryFilter,
  shape: AnyShape,
  start: Frame,
  direction: Vec3,
  distance: number,
): Float64Array {
  putQueryFilter(filter);
  putGeometry(shape);
  putTransform(start.position, start.rotation);
  putVector(direction);
  put(distance);
  return finish();
}
