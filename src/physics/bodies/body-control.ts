/** Pushes and the like. Each returns false if the body is not a dynamic body of the world, or a number is not finite. */
import { checkBoolean, checkInstance } from '../../base/checks';
import { isFiniteVec3, readAnyVec3, readVec3, type Vec3Like } from '../../base/math/vec3';
import { GenericRigidBody } from '../generic-rigid-body';
import { MAX_PUSH } from '../limits';
import { pushRecord } from '../records';
import type { BodyLink } from '../world/native-world';
import type { WorldCore } from '../world/world-core';

const PUSH_NAMES = {
  applyImpulse: 'impulse',
  applyAngularImpulse: 'angularImpulse',
  applyForce: 'force',
  applyTorque: 'torque',
};

export function dynamicLink({ native, contents }: WorldCore, body: GenericRigidBody): BodyLink | null {
  native.open();
  return checkInstance(body, 'body', GenericRigidBody).type() === 'dynamic' ? contents.linkOf(body) : null;
}

export function push(
  core: WorldCore,
  method: keyof typeof PUSH_NAMES,
  body: GenericRigidBody,
  vector: Vec3Like,
  worldPoint?: Vec3Like,
): boolean {
  const name = PUSH_NAMES[method];
  const amount = readAnyVec3(vector, name);
  const point = worldPoint === undefined ? null : readAnyVec3(worldPoint, 'worldPoint');
  const link = dynamicLink(core, body);
  if (link === null || !isFiniteVec3(amount) || !isFiniteVec3(point ?? amount)) return false;
  const record = pushRecord(
    readVec3(amount, name, MAX_PUSH),
    point && core.native.origin.readLocal(point, 'worldPoint'),
  );
  core.native.open()[method](link.id, record);
  return true;
}

export function setGravityScale(core: WorldCore, body: GenericRigidBody, scale: number): boolean {
  if (dynamicLink(core, body) === null || (typeof scale === 'number' && !Number.isFinite(scale))) return false;
  body.gravityScale(scale);
  return true;
}

export function setAwake(core: WorldCore, body: GenericRigidBody, awake: boolean): boolean {
  const link = dynamicLink(core, body);
  if (link !== null) core.native.open().setAwake(link.id, checkBoolean(awake, 'awake'));
  return link !== null;
}

export function isAwake(core: WorldCore, body: GenericRigidBody): boolean {
  const link = dynamicLink(core, body);
  return link !== null && core.native.open().isAwake(link.id);
}
