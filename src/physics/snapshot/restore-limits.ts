/** What bytes from elsewhere may ask for. A world keeps a slot for each index up to its highest, used or not. */
import { checkInteger } from '../../base/checks';
import { MAX_BODIES, MAX_JOINTS } from '../limits';
import { badSnapshot } from './bytes';

export interface RestoreLimits {
  /** By default 256 MiB. */
  readonly maxBytes?: number;
  /** The most bodies and colliders that the snapshot's world may have held at once. By default 131,072. */
  readonly maxBodies?: number;
  /** The same for joints. By default 131,072. */
  readonly maxJoints?: number;
}

export type Limits = Required<RestoreLimits>;

/** For a snapshot that the world took itself. */
export const NO_LIMITS: Limits = { maxBytes: Number.MAX_SAFE_INTEGER, maxBodies: MAX_BODIES, maxJoints: MAX_JOINTS };

export function readLimits({ maxBytes = 2 ** 28, maxBodies = 2 ** 17, maxJoints = 2 ** 17 }: RestoreLimits): Limits {
  return {
    maxBytes: checkInteger(maxBytes, 'maxBytes', 0, NO_LIMITS.maxBytes),
    maxBodies: checkInteger(maxBodies, 'maxBodies', 0, MAX_BODIES),
    maxJoints: checkInteger(maxJoints, 'maxJoints', 0, MAX_JOINTS),
  };
}

export function checkLimit(needed: number, limits: Limits, name: keyof Limits): void {
  if (needed > limits[name]) throw badSnapshot(`it needs options.${name} to be ${needed} or more, not ${limits[name]}`);
}
