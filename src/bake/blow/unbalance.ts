/** Ways to unbalance a ragdoll that add no linear momentum. */
import { sum } from '../../base/lists';
import { Vec3 } from '../../base/math/vec3';
import type { Random } from '../../base/random';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { RagdollProfile } from '../../ragdoll/profile/profile';
import { localCenterOf } from '../../ragdoll/rig/make-body';
import type { SkeletonRagdoll } from '../../ragdoll/skeleton-ragdoll';

export function centerOf(body: GenericRigidBody): Vec3 {
  return body.toWorldPoint(localCenterOf(body));
}

function meanByMass(bodies: readonly GenericRigidBody[], values: readonly Vec3[]): Vec3 {
  const mass = sum(bodies.map((body) => body.mass()));
  return bodies.reduce((total, body, i) => total.addScaled(values[i], body.mass() / mass), new Vec3());
}

function addSpin(body: GenericRigidBody, spin: Vec3): void {
  body.setAngularVelocity(body.angularVelocity().add(spin));
}

export function buckleKnees(ragdoll: SkeletonRagdoll, profile: RagdollProfile, rate: () => number): void {
  for (const { bone, role, joint } of profile.bodies) {
    const shin = ragdoll.body(bone);
    const thigh = joint && ragdoll.body(joint.parent);
    if (role !== 'lower_leg' || joint?.type !== 'hinge' || !shin || !thigh) continue;
    const spin = shin.rotation().multiply(joint.frame).rotate(Vec3.Z).scale(rate());
    addSpin(shin, spin);
    addSpin(thigh, spin.scale(-1));
  }
}

/** About the centre of mass. */
export function spinWhole(bodies: readonly GenericRigidBody[], spin: Vec3): void {
  const center = meanByMass(bodies, bodies.map(centerOf));
  for (const body of bodies) {
    addSpin(body, spin);
    body.setLinearVelocity(body.linearVelocity().add(spin.cross(centerOf(body).sub(center))));
  }
}

/** Sends a wave of level speed through the bodies, in their order, so that a snake writhes and stiff limbs fly apart. */
export function jolt(bodies: readonly GenericRigidBody[], random: Random, speed: number): void {
  const [x, z] = [0, 1].map(() => ({ phase: random.between(0, 2 * Math.PI), step: random.between(0.6, 1.5) }));
  const kicks = bodies.map((_, i) => new Vec3(Math.sin(x.phase + i * x.step), 0, Math.sin(z.phase + i * z.step)));
  const drift = meanByMass(bodies, kicks);
  for (const [i, body] of bodies.entries()) {
    body.setLinearVelocity(body.linearVelocity().addScaled(kicks[i].sub(drift), speed));
  }
}
