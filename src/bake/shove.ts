import { sum } from '../base/lists';
import type { Random } from '../base/random';
import { DEGREE } from '../base/units';
import { Vec3 } from '../base/vec3';
import type { GenericRigidBody } from '../physics/generic-rigid-body';
import { isPrimitive } from '../physics/shapes/primitives';
import { figureKindOf } from '../ragdoll/auto/figure-kind';
import { meanOf, spreadOf } from '../ragdoll/auto/spread';
import type { RagdollProfile, Side } from '../ragdoll/profile';
import { centroidOf } from '../ragdoll/shape-geometry';
import type { SkeletonRagdoll } from '../ragdoll/skeleton-ragdoll';
import { paceOf } from '../ragdoll/stature';

export interface Shove {
  /** In N·s. */
  readonly impulse: Vec3;
  /** In metres. */
  readonly point: Vec3;
}

export interface ShoveSettings {
  readonly random: Random;
  /** In N·s; by default it suits the figure's mass. */
  readonly strength: number | undefined;
  /** How many earlier shoves left the figure sitting or propped up. Each makes this one trip it harder. */
  readonly failures: number;
}

/** What a shove of unstated strength gives a figure of usual height, in m/s. */
const USUAL_SPEEDS = [0.7, 1.5] as const;

/** As a share of the height. A hand on the chest moves the whole torso, not one vertebra. */
const SPREAD = 0.22;

/** These are in radians per second. Without the buckle, straight legs stay locked and figures fall like planks. */
const KNEE_BUCKLE = [0.3, 3.5] as const;
const YAW = [-1.2, 1.2] as const;
const TRIP_PER_FAILURE = 1.2;

/** An animal is pushed from about its side and rolled, or it would stand like a table or sink onto its belly. */
const OFF_THE_FLANK = 35 * DEGREE;
const KEEL = [2.5, 4.5] as const;

/** In m/s. */
const JOLT = 1.2;

function centerOf(body: GenericRigidBody): Vec3 {
  return body.toWorldPoint(centroidOf(body.collisionShapes().filter(isPrimitive)));
}

function addSpin(body: GenericRigidBody, spin: Vec3): void {
  body.setAngularVelocity(body.angularVelocity().add(spin));
}

function buckleKnees(ragdoll: SkeletonRagdoll, profile: RagdollProfile, rate: () => number): void {
  for (const { bone, role, joint } of profile.bodies) {
    const [shin, thigh] = [ragdoll.body(bone), joint && ragdoll.body(joint.parent)];
    if (role !== 'lower_leg' || joint?.type !== 'hinge' || !shin || !thigh) continue;
    const spin = shin.rotation().multiply(joint.frame).rotate(Vec3.Z).scale(rate());
    addSpin(shin, spin);
    addSpin(thigh, spin.scale(-1));
  }
}

/** Below this share of the height, legs are too short to fall from: the figure would only sit down. */
const SHORT_LEGS = 0.4;
const TRIP_PER_SHORTNESS = 14;

function tripForShortLegs(ragdoll: SkeletonRagdoll, { bodies, height }: RagdollProfile): number {
  const [hip, knee] = ['upper_leg', 'lower_leg'].map((part) =>
    ragdoll.body(bodies.findIndex(({ role }) => role === part)),
  );
  if (hip === null || knee === null) return 0;
  return TRIP_PER_SHORTNESS * Math.max(0, SHORT_LEGS - (2 * hip.position().distanceTo(knee.position())) / height);
}

/** About the centre of mass, which adds no linear momentum. */
function spinWhole(bodies: readonly GenericRigidBody[], spin: Vec3): void {
  const mass = sum(bodies.map((body) => body.mass()));
  const center = bodies.reduce((total, body) => total.addScaled(centerOf(body), body.mass() / mass), new Vec3());
  for (const body of bodies) {
    addSpin(body, spin);
    body.setLinearVelocity(body.linearVelocity().add(spin.cross(centerOf(body).sub(center))));
  }
}

/** Which way a creature that stands on more than two legs, or on none, lies across; null for one that can fall any way. */
function flankOf(ragdoll: SkeletonRagdoll, profile: RagdollProfile): Vec3 | null {
  if (['humanoid', 'upper body', 'lower body'].includes(figureKindOf(profile))) return null;
  const centers = ragdoll.bodies().map(centerOf);
  const sided = (side: Side): Vec3[] => centers.filter((_, i) => profile.bodies[i].side === side);
  const [left, right] = [sided('left'), sided('right')];
  const across =
    left.length > 0 && right.length > 0
      ? meanOf(left).sub(meanOf(right))
      : spreadOf(centers).axes.rotate(Vec3.Z).cross(Vec3.Y);
  return across.reject(Vec3.Y).normalize(Vec3.X);
}

function headingFor(flank: Vec3 | null, random: Random): number {
  if (flank === null) return random.between(0, 2 * Math.PI);
  const side = random.between(0, 1) < 0.5 ? 0 : Math.PI;
  return Math.atan2(flank.z, flank.x) + side + random.between(-OFF_THE_FLANK, OFF_THE_FLANK);
}

/** Sets each body off its own way, adding no momentum, so that a snake writhes and limbs with no knees fly apart. */
function jolt(bodies: readonly GenericRigidBody[], random: Random, speed: number): void {
  const kicks = bodies.map(() => new Vec3(random.between(-1, 1), random.between(-0.3, 0.3), random.between(-1, 1)));
  const mass = sum(bodies.map((body) => body.mass()));
  const drift = kicks.reduce((total, kick, i) => total.addScaled(kick, bodies[i].mass() / mass), new Vec3());
  for (const [i, body] of bodies.entries())
    body.setLinearVelocity(body.linearVelocity().addScaled(kicks[i].sub(drift), speed));
}

function spreadImpulse(ragdoll: SkeletonRagdoll, { impulse, point }: Shove, spread: number): void {
  const bodies = ragdoll.bodies();
  const shares = bodies.map(
    (body) => body.mass() * (1e-3 + Math.exp(-0.5 * (centerOf(body).distanceTo(point) / spread) ** 2)),
  );
  const total = sum(shares);
  for (const [i, body] of bodies.entries()) ragdoll.applyImpulse(body, impulse.scale(shares[i] / total));
}

/** Pushes the upper body in a random direction. The momentum that the ragdoll gains is exactly the impulse. */
export function shove(
  ragdoll: SkeletonRagdoll,
  profile: RagdollProfile,
  { random, strength, failures }: ShoveSettings,
): Shove {
  const { height } = profile;
  const bodies = ragdoll.bodies();
  const pace = paceOf(height);
  const flank = flankOf(ragdoll, profile);
  const [heading, rise] = [headingFor(flank, random), random.between(-0.05, 0.25)];
  const direction = new Vec3(Math.cos(heading), rise, Math.sin(heading)).normalize();
  const usualStrength = sum(bodies.map((body) => body.mass())) * pace * random.between(...USUAL_SPEEDS);
  const chest = bodies.find((_, i) => profile.bodies[i].role === 'chest') ?? bodies[0];
  const given = {
    impulse: direction.scale(strength ?? usualStrength),
    point: centerOf(bodies[0]).lerp(centerOf(chest), random.between(0.3, 1.5)),
  };

  spreadImpulse(ragdoll, given, SPREAD * height);
  const yaw = Vec3.Y.scale(random.between(...YAW) * Math.min(1, given.impulse.length() / usualStrength));
  const trip = flank === null ? tripForShortLegs(ragdoll, profile) : random.between(...KEEL);
  spinWhole(bodies, yaw.addScaled(Vec3.Y.cross(direction), failures * TRIP_PER_FAILURE + trip).scale(1 / pace));
  buckleKnees(ragdoll, profile, () => random.between(...KNEE_BUCKLE) / pace);
  if (!profile.bodies.some(({ role }) => role === 'lower_leg') || figureKindOf(profile) !== 'humanoid')
    jolt(bodies, random, JOLT * pace * (1 + 0.5 * failures));
  return given;
}
