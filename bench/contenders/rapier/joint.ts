import RAPIER from '@dimforge/rapier3d-simd-compat';
import { multiply, type Quat, RADIANS_PER_DEGREE } from '../../math.js';
import type { RigJoint } from '../../ragdolls/rig.js';
import { toRotation, toVector } from './vectors.js';

/** Rapier twists about a frame's x, the rig about its z. */
const X_ONTO_Z: Quat = [0, -Math.SQRT1_2, 0, Math.SQRT1_2];

export function addJoint(
  world: RAPIER.World,
  joint: RigJoint,
  parent: RAPIER.RigidBody,
  child: RAPIER.RigidBody,
): void {
  const anchorA = toVector(joint.frameA.p);
  const anchorB = toVector(joint.frameB.p);
  const data =
    joint.type === 'ball'
      ? RAPIER.JointData.spherical(anchorA, anchorB)
      : RAPIER.JointData.revolute(anchorA, anchorB, toVector([1, 0, 0]));
  const created = world.createImpulseJoint(data, parent, child, true);
  created.setFrameX1(toRotation(multiply(joint.frameA.q, X_ONTO_Z)));
  created.setFrameX2(toRotation(multiply(joint.frameB.q, X_ONTO_Z)));

  // The typed API has no limits on ball joints. The raw one numbers its axes like JointAxis.
  const limit = (axis: number, lowerDeg: number, upperDeg: number): void =>
    world.impulseJoints.raw.jointSetLimits(
      created.handle,
      axis,
      lowerDeg * RADIANS_PER_DEGREE,
      upperDeg * RADIANS_PER_DEGREE,
    );
  limit(RAPIER.JointAxis.AngX, joint.lowerDeg, joint.upperDeg);
  if (joint.type === 'ball') {
    limit(RAPIER.JointAxis.AngY, -joint.coneDeg, joint.coneDeg);
    limit(RAPIER.JointAxis.AngZ, -joint.coneDeg, joint.coneDeg);
  }
}
