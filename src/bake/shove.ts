import { sum } from '../base/lists';
import type { Random } from '../base/random';
import { DEGREE } from '../base/units';
import { Vec3 } from '../base/vec3';
import { type FigureKind, figureKindOf } from '../ragdoll/auto/figure-kind';
import { meanOf, spanAlong, spreadOf } from '../ragdoll/auto/spread';
import type { RagdollProfile } from '../ragdoll/profile';
import type { SkeletonRagdoll } from '../ragdoll/skeleton-ragdoll';
import { paceOf } from '../ragdoll/stature';
import { buckleKnees, centerOf, jolt, spinWhole } from './upset';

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

/** Over the run, for a shove that does not lift. */
const RISE = [-0.05, 0.25] as const;

const OFF_THE_FLANK = 35 * DEGREE;
const KEEL = { rise: RISE, speeds: USUAL_SPEEDS, spin: [2.5, 4.5] } as const;

/** What is this many times wider than its trunk is high, as a spider is, can only turn over in the air. */
const SPRAWL = 3;
const TOSS = { rise: [2, 4], speeds: [1.8, 3], spin: [3, 8] } as const;

/** In m/s. */
const JOLT = 1.5;

const PERSONS: readonly FigureKind[] = ['humanoid', 'upper body', 'lower body'];

interface Aim {
  /** In radians, about y. */
  readonly heading: number;
  readonly rise: number;
  /** What the shove gives a figure of usual height, in m/s, and how fast it tips it, in radians per second. */
  readonly speed: number;
  readonly trip: number;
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

/** The level line from one side of a creature to the other. */
function flankOf(centers: readonly Vec3[], { bodies }: RagdollProfile): Vec3 {
  const [left, right] = ['left', 'right'].map((side) => centers.filter((_, i) => bodies[i].side === side));
  const across =
    left.length > 0 && right.length > 0
      ? meanOf(left).sub(meanOf(right))
      : spreadOf(centers).axes.rotate(Vec3.Z).cross(Vec3.Y);
  return across.reject(Vec3.Y).normalize(Vec3.X);
}

function aimAtPerson(ragdoll: SkeletonRagdoll, profile: RagdollProfile, random: Random): Aim {
  const [heading, rise] = [random.between(0, 2 * Math.PI), random.between(...RISE)];
  return { heading, rise, speed: random.between(...USUAL_SPEEDS), trip: tripForShortLegs(ragdoll, profile) };
}

/** An animal is pushed from about its side and rolled, or it would stand like a table or sink onto its belly. */
function aimAtAnimal(ragdoll: SkeletonRagdoll, profile: RagdollProfile, random: Random): Aim {
  const centers = ragdoll.bodies().map(centerOf);
  const flank = flankOf(centers, profile).scale(random.between(0, 1) < 0.5 ? 1 : -1);
  const heading = Math.atan2(flank.z, flank.x) + random.between(-OFF_THE_FLANK, OFF_THE_FLANK);
  const [near, far] = spanAlong(centers, flank);
  const isSprawled =
    far - near > SPRAWL * (centers[0].y - Math.min(...centers.map(({ y }) => y)) + 0.05 * profile.height);
  const between = ([low, high]: readonly [number, number]): number => random.between(low, high);
  const { rise, speeds, spin } = isSprawled ? TOSS : KEEL;
  return { heading, rise: between(rise), speed: between(speeds), trip: between(spin) };
}

function spreadImpulse(ragdoll: SkeletonRagdoll, { impulse, point }: Shove, spread: number): void {
  const bodies = ragdoll.bodies();
  const shares = bodies.map(
    (body) => body.mass() * (1e-3 + Math.exp(-0.5 * (centerOf(body).distanceTo(point) / spread) ** 2)),
  );
  const total = sum(shares);
  for (const [i, body] of bodies.entries()) ragdoll.applyImpulse(body, impulse.scale(shares[i] / total));
}

/** Pushes a person's upper body any way, and an animal's side. The momentum that the ragdoll gains is exactly the impulse. */
export function shove(
  ragdoll: SkeletonRagdoll,
  profile: RagdollProfile,
  { random, strength, failures }: ShoveSettings,
): Shove {
  const { height } = profile;
  const bodies = ragdoll.bodies();
  const pace = paceOf(height);
  const kind = figureKindOf(profile);
  const { heading, rise, speed, trip } = (PERSONS.includes(kind) ? aimAtPerson : aimAtAnimal)(ragdoll, profile, random);
  const direction = new Vec3(Math.cos(heading), rise, Math.sin(heading)).normalize();
  const usualStrength = sum(bodies.map((body) => body.mass())) * pace * speed;
  const chest = bodies.find((_, i) => profile.bodies[i].role === 'chest') ?? bodies[0];
  const given = {
    impulse: direction.scale(strength ?? usualStrength),
    point: centerOf(bodies[0]).lerp(centerOf(chest), random.between(0.3, 1.5)),
  };

  spreadImpulse(ragdoll, given, SPREAD * height);
  const yaw = Vec3.Y.scale(random.between(...YAW) * Math.min(1, given.impulse.length() / usualStrength));
  spinWhole(
    bodies,
    yaw.addScaled(Vec3.Y.cross(direction).normalize(), failures * TRIP_PER_FAILURE + trip).scale(1 / pace),
  );
  buckleKnees(ragdoll, profile, () => random.between(...KNEE_BUCKLE) / pace);
  if (kind !== 'humanoid' || !profile.bodies.some(({ role }) => role === 'lower_leg'))
    jolt(bodies, random, JOLT * pace * (1 + 0.5 * failures));
  return given;
}
