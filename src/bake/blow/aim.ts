/** How to fell a figure of which the recipe says nothing. */

import type { Vec3 } from '../../base/math/vec3';
import type { Random } from '../../base/random';
import { DEGREE } from '../../base/units';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { FigureKind } from '../../ragdoll/auto/figure-kind';
import type { RagdollProfile } from '../../ragdoll/profile/profile';
import type { Figure } from '../fall/figure';
import { draw, pick } from '../ranges';
import { centerOf } from './unbalance';

export interface Aim {
  /** In degrees, as in a recipe. */
  readonly direction: number;
  readonly elevation: number;
  /** What the blow gives a figure of usual height, in m/s, and how fast it tips it, in radians per second. */
  readonly speed: number;
  readonly trip: number;
}

const PERSONS: readonly FigureKind[] = ['humanoid', 'upper body', 'lower body'];

const PUSH = { elevation: [-3, 14], speed: [0.7, 1.5] } as const;
const ROLL_OVER = { ...PUSH, trip: [2.5, 4.5] } as const;
const FLANK_SPREAD = [-35, 35] as const;

/** What is this many times wider than its trunk is high, as a spider is, can only turn over in the air. */
const SPRAWL_RATIO = 3;
const TOSS = { elevation: [Math.atan(2) / DEGREE, Math.atan(4) / DEGREE], speed: [1.8, 3], trip: [3, 8] } as const;

/** Below this share of the height, legs are too short to fall from: the figure would only sit down. */
const SHORT_LEGS = 0.4;
const TRIP_PER_SHORTNESS = 14;

function tripForShortLegs(bodies: readonly GenericRigidBody[], profile: RagdollProfile): number {
  const [hip, knee] = ['upper_leg', 'lower_leg'].map(
    (part) => bodies[profile.bodies.findIndex(({ role }) => role === part)],
  );
  if (hip === undefined || knee === undefined) return 0;
  return (
    TRIP_PER_SHORTNESS * Math.max(0, SHORT_LEGS - (2 * hip.position().distanceTo(knee.position())) / profile.height)
  );
}

function isSprawled(centers: readonly Vec3[], { left, profile }: Figure): boolean {
  const across = centers.map((center) => center.dot(left));
  const clearance = centers[0].y - Math.min(...centers.map(({ y }) => y));
  return Math.max(...across) - Math.min(...across) > SPRAWL_RATIO * (clearance + 0.05 * profile.height);
}

/** A person is pushed any way. An animal is pushed from about its side and rolled, or it would stand like a table. */
export function aimAt(bodies: readonly GenericRigidBody[], figure: Figure, random: Random): Aim {
  if (PERSONS.includes(figure.kind)) {
    return {
      direction: random.between(-180, 180),
      elevation: draw(PUSH.elevation, random),
      speed: draw(PUSH.speed, random),
      trip: tripForShortLegs(bodies, figure.profile),
    };
  }
  const { elevation, speed, trip } = isSprawled(bodies.map(centerOf), figure) ? TOSS : ROLL_OVER;
  return {
    direction: pick([-90, 90], random) + draw(FLANK_SPREAD, random),
    elevation: draw(elevation, random),
    speed: draw(speed, random),
    trip: draw(trip, random),
  };
}
