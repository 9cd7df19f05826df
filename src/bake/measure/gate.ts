/** Decides whether a fall is sound. */

import { clamp } from '../../base/math/scalar';
import { paceOf } from '../../ragdoll/profile/stature';
import type { GateLimits } from '../recipe';
import type { Quality, Rejection } from '../take';

export function gateLimits(spec: Partial<GateLimits>, height: number): GateLimits {
  return {
    penetration: spec.penetration ?? 0.04 * height,
    jointGap: spec.jointGap ?? 0.04 * height,
    limitViolation: spec.limitViolation ?? 45,
    seconds: spec.seconds ?? 12 * clamp(paceOf(height), 1, 4),
  };
}

const millimetres = (metres: number): string => `${Number((1000 * metres).toFixed(1))} mm`;
const degrees = (angle: number): string => `${Number(angle.toFixed(1))}°`;

const CHECKS = [
  { reason: 'sinks', figure: 'penetration', what: 'A body sinks into the scenery', show: millimetres },
  { reason: 'tears', figure: 'jointGap', what: 'A joint comes apart', show: millimetres },
  { reason: 'breaks-limit', figure: 'limitViolation', what: 'A joint passes its limit', show: degrees },
] as const;

/** Null for a fall that passes. A measurement of NaN fails. */
export function rejectionOf(quality: Quality, hasRested: boolean, limits: GateLimits): Rejection | null {
  const failed = CHECKS.find(({ figure: measure }) => !(quality[measure] <= limits[measure]));
  if (failed !== undefined) {
    const { reason, figure: measure, what, show } = failed;
    return { reason, message: `${what} by ${show(quality[measure])}, and the gate allows ${show(limits[measure])}` };
  }
  if (hasRested) return null;
  return { reason: 'never-rests', message: `It is still moving after ${Number(limits.seconds.toFixed(1))} s` };
}
