/** One stride of a walk that really travels, so that a release from it has momentum. */
import { Quat, Vec3 } from 'tumblebone';

export const STRIDE_SECONDS = 1.1;
export const WALKING_SPEED = 1.3;

const KEYS = 34;

export interface WalkTrack {
  readonly joint: string;
  readonly path: 'translation' | 'rotation';
  readonly values: number[];
}

export const WALK_TIMES = Array.from({ length: KEYS }, (_, key) => (STRIDE_SECONDS * key) / (KEYS - 1));

function turn(axis: Vec3, degrees: number): Quat {
  return Quat.fromAxisAngle(axis, (degrees * Math.PI) / 180);
}

/** `phase` runs once round the circle in a stride. */
function track(joint: string, at: (phase: number, seconds: number) => Vec3 | Quat): WalkTrack {
  const keys = WALK_TIMES.map((seconds) => at((2 * Math.PI * seconds) / STRIDE_SECONDS, seconds));
  return {
    joint,
    path: keys[0] instanceof Quat ? 'rotation' : 'translation',
    values: keys.flatMap((key) => key.toArray()),
  };
}

/** At phase 0 the left leg is ahead. */
function sideTracks(side: string, sign: number): WalkTrack[] {
  const ahead = (phase: number): number => sign * Math.cos(phase);
  const swinging = (phase: number): number => Math.max(0, -sign * Math.sin(phase + 0.4)) ** 2;
  return [
    track(`thigh.${side}`, (phase) => turn(Vec3.X, -5 - 22 * ahead(phase) - 12 * swinging(phase))),
    track(`shin.${side}`, (phase) => turn(Vec3.X, 8 + 55 * swinging(phase))),
    track(`foot.${side}`, (phase) => turn(Vec3.X, -3 + 10 * ahead(phase) - 12 * swinging(phase))),
    track(`upper_arm.${side}`, (phase) => turn(Vec3.X, 20 * ahead(phase)).multiply(turn(Vec3.Z, -76 * sign))),
    track(`forearm.${side}`, (phase) => turn(Vec3.Y, -sign * (22 - 10 * ahead(phase)))),
  ];
}

export const WALK: readonly WalkTrack[] = [
  track('root', (_, seconds) => new Vec3(0, 0, WALKING_SPEED * seconds)),
  track('hips', (phase) => new Vec3(0, 0.955 - 0.015 * Math.cos(2 * phase), 0)),
  track('chest', (phase) => turn(Vec3.Y, 6 * Math.cos(phase)).multiply(turn(Vec3.X, 3))),
  ...sideTracks('L', 1),
  ...sideTracks('R', -1),
];
