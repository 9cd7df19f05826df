import { sum } from '../../base/lists';
import { type PrimitiveShape, primitiveVolume } from '../../physics/shapes/primitives';
import type { BodyRole } from '../profile/profile';
import { ROLE_DEFAULTS } from './roles';

export interface Weighed {
  readonly role: BodyRole;
  readonly shapes: readonly PrimitiveShape[];
  /** Where the profile states one. */
  readonly mass: number | undefined;
}

/** Bodies of one role divide its share by volume. The shares add up to 1, whichever roles are missing. */
function sharesOf(bodies: readonly Weighed[]): number[] {
  const volumes = bodies.map(({ shapes }) => sum(shapes.map(primitiveVolume)));
  const volumeOf = (role: BodyRole): number => sum(volumes.filter((_, i) => bodies[i].role === role));
  const shares = bodies.map(({ role }, i) => (ROLE_DEFAULTS[role].massShare * volumes[i]) / volumeOf(role));
  const whole = sum(shares);
  return shares.map((share) => share / whole);
}

/**
 * Stated masses stand, and the other bodies take their anatomical shares: of what is left of a stated total, or else
 * of the usual one. Where every mass is stated, a total scales them all.
 */
export function shareMass(bodies: readonly Weighed[], total: number | undefined, usualTotal: number): number[] {
  const shares = sharesOf(bodies);
  if (total === undefined) return bodies.map(({ mass }, i) => mass ?? shares[i] * usualTotal);
  const stated = sum(bodies.map(({ mass }) => mass ?? 0));
  const open = sum(shares.filter((_, i) => bodies[i].mass === undefined));
  if (open === 0) return bodies.map(({ mass = 0 }) => (mass * total) / stated);
  return bodies.map(({ mass }, i) => mass ?? ((total - stated) * shares[i]) / open);
}
