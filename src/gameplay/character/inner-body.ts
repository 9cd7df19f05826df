/** The kinematic body that stands for a character in rays, sensors and contacts. Its origin is at the feet. */

import { Layer } from '../../physics/collision-filter';
import { GenericRigidBody } from '../../physics/generic-rigid-body';
import { BodyShape, type ConvexShape } from '../../physics/shapes/body-shape';
import type { WorldCore } from '../../physics/world/world-core';

/** Nothing stops a kinematic body, so it must not touch what the character merely walks into. */
const INSET = 0.02;

function innerShape(height: number, radius: number): ConvexShape {
  return new BodyShape.Capsule([0, radius, 0], [0, height - radius, 0], radius - Math.min(INSET, radius / 5));
}

export function makeInnerBody(height: number, radius: number): GenericRigidBody {
  return GenericRigidBody.kinematic([innerShape(height, radius)]).layer(Layer.CHARACTER);
}

/** Shapes cannot change in a world, so it leaves and comes back, with its joints and a new id. */
export function resizeInnerBody({ contents }: WorldCore, body: GenericRigidBody, height: number, radius: number): void {
  const joints = [...body.joints];
  contents.removeBody(body);
  body.remake([innerShape(height, radius)], 0);
  contents.addBody(body);
  for (const joint of joints) contents.addJoint(joint);
}
