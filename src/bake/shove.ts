import { sum } from '../base/lists';
import type { Random } from '../base/random';
import { Vec3 } from '../base/vec3';
import type { RagdollProfile } from '../ragdoll/profile';
import { centroidOf } from '../ragdoll/shape-geometry';
import type { SkeletonRagdoll } from '../ragdoll/skeleton-ragdoll';

export interface Shove {
  /** In N·s. */
  readonly impulse: Vec3;
  /** In metres. */
  readonly point: Vec3;
}

/** The speed that an unasked-for shove gives a whole figure of 1.75 m, in m/s. */
const USUAL_SPEEDS = [0.7, 1.5] as const;

/** As a share of the height. A hand on the chest moves the whole torso, not one vertebra. */
const SPREAD = 0.22;

/** In radians per second. Straight legs would otherwise stay locked, and every figure would fall like a plank. */
const KNEE_BUCKLE = [0.3, 3.5] as const;

function buckleKnees(ragdoll: SkeletonRagdoll, profile: RagdollProfile, random: Random): void {
  for (const { bone, role, joint } of profile.bodies) {
    const [shin, thigh] = [ragdoll.body(bone), joint && ragdoll.body(joint.parent)];
    if (role !== 'lower_leg' || !joint || !shin || !thigh) continue;
    const spin = shin
      .rotation()
      .multiply(joint.frame)
      .rotate(Vec3.Z)
      .scale(random.between(...KNEE_BUCKLE));
    shin.setAngularVelocity(shin.angularVelocity().add(spin));
    thigh.setAngularVelocity(thigh.angularVelocity().sub(spin));
  }
}

/** Pushes the upper body in a random direction. The momentum that the ragdoll gains is exactly the impulse. */
export function shove(ragdoll: SkeletonRagdoll, profile: RagdollProfile, random: Random, strength?: number): Shove {
  const { height } = profile;
  const bodies = ragdoll.bodies();
  const centers = bodies.map((body) => body.toWorldPoint(centroidOf(body.collisionShapes())));
  const [heading, rise] = [random.between(0, 2 * Math.PI), random.between(-0.05, 0.25)];
  const direction = new Vec3(Math.cos(heading), rise, Math.sin(heading)).normalize();
  const usual = sum(bodies.map((body) => body.mass())) * Math.sqrt(height / 1.75) * random.between(...USUAL_SPEEDS);
  const impulse = direction.scale(strength ?? usual);

  const chest =
    centers[
      Math.max(
        0,
        profile.bodies.findIndex(({ role }) => role === 'chest'),
      )
    ];
  const offCentre = direction.cross(Vec3.Y).scale(height * random.between(-0.12, 0.12));
  const point = centers[0].lerp(chest, random.between(0.3, 1.3)).add(offCentre);
  const shares = bodies.map(
    (body, i) => body.mass() * (1e-3 + Math.exp(-0.5 * (centers[i].distanceTo(point) / (SPREAD * height)) ** 2)),
  );
  for (const [i, body] of bodies.entries()) {
    // Off its centre, the push also spins the trunk.
    const isTrunk = ['pelvis', 'spine', 'chest'].includes(profile.bodies[i].role);
    ragdoll.applyImpulse(
      body,
      impulse.scale(shares[i] / sum(shares)),
      centers[i].addScaled(offCentre, isTrunk ? 0.3 : 0),
    );
  }
  buckleKnees(ragdoll, profile, random);
  return { impulse, point };
}
