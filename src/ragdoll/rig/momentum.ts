/** What a body keeps of the animation's motion as it goes limp. */

import type { Frame } from '../../base/math/frame';
import { Vec3 } from '../../base/math/vec3';
import type { SkeletonPose } from '../../model/skeleton-pose';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { Placement } from '../placement';
import type { ProfileBody } from '../profile/profile';
import type { RecentMotion, Travel } from '../subject';
import { JUMP_SPEED } from './body-targets';
import { localCenterOf } from './make-body';

export interface Momentum {
  readonly motion: RecentMotion | null;
  readonly travel: Travel;
  readonly placement: Placement;
  readonly metresPerUnit: number;
}

function animatedVelocity(bone: string, center: Vec3, { motion, metresPerUnit }: Momentum): Travel {
  const still = { velocity: Vec3.ZERO, spin: Vec3.ZERO };
  if (motion === null) return still;
  const frameIn = (pose: SkeletonPose): Frame => pose.frameInMetres(pose.skeleton.resolve(bone), metresPerUnit);
  const before = frameIn(motion.before);
  const after = frameIn(motion.after);
  const displacement = after.toWorld(center).sub(before.toWorld(center));
  const velocity = displacement.scale(1 / motion.seconds);
  const turn = after.rotation.multiply(before.rotation.invert()).toRotationVector();
  return velocity.length() > JUMP_SPEED ? still : { velocity, spin: turn.scale(1 / motion.seconds) };
}

/** Gives a body, already in its place, the animation's motion on top of the model's own through the world. */
export function giveMomentum(body: GenericRigidBody, { bone }: ProfileBody, momentum: Momentum): void {
  const { travel, placement } = momentum;
  const center = localCenterOf(body);
  const { velocity, spin } = animatedVelocity(bone, center, momentum);
  const arm = body.position().sub(placement.position).add(body.rotation().rotate(center));
  body.setLinearVelocity(placement.rotation.rotate(velocity).add(travel.velocity).add(travel.spin.cross(arm)));
  body.setAngularVelocity(placement.rotation.rotate(spin).add(travel.spin));
}
