import { checkInstance } from '../../base/checks';
import { Frame } from '../../base/math/frame';
import { GenericRigidBody } from '../generic-rigid-body';
import { checkEnds } from './builder';
import { UNTUNED } from './definition';
import { PhysicsJoint } from './physics-joint';

/** A joint that only keeps its bodies from colliding. */
export function makeExclusion(bodyA: GenericRigidBody, bodyB: GenericRigidBody): PhysicsJoint {
  checkEnds(checkInstance(bodyA, 'bodyA', GenericRigidBody), checkInstance(bodyB, 'bodyB', GenericRigidBody));
  const frames = { localFrameA: new Frame(), localFrameB: new Frame() };
  return new PhysicsJoint(bodyA, bodyB, { type: 'exclusion', ...frames, collideConnected: false, tuning: UNTUNED });
}

export function areExcluded(a: GenericRigidBody, b: GenericRigidBody): boolean {
  const [end, other] = a.joints.length <= b.joints.length ? [a, b] : [b, a];
  return end.joints.some(
    ({ definition, bodyA, bodyB }) => definition.type === 'exclusion' && (bodyA === other || bodyB === other),
  );
}
