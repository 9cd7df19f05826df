import type { EngineOptions } from '../../binding/choose-engine';
import { checkBoolean, checkInstance, checkNumber } from '../base/checks';
import { checkKeys } from '../base/choices';
import { readVec3, Vec3, type Vec3Like } from '../base/math/vec3';
import { MAX_COORDINATE } from '../physics/limits';
import { RagdollCap } from './ragdoll-cap';

export interface RagdollOptions extends EngineOptions {
  /** Follow the animation until `start`, instead of going limp at once. */
  readonly alive?: boolean;
  /** Shifts every body when it goes limp at once, in metres. */
  readonly offset?: Vec3Like;
  /** What `start` counts it under. By default its scene's, or `RagdollCap.DEFAULT`. */
  readonly cap?: RagdollCap;
  /** The seconds after `start` at which it settles even if it has not come to rest: 4.2 by default, or Infinity. */
  readonly settleAfter?: number;
}

export interface CheckedOptions {
  readonly alive: boolean;
  readonly offset: Vec3;
  readonly cap: RagdollCap | null;
  readonly settleAfter: number;
}

/** Those that do not choose a world, and so hold in a scene too. */
export const ATTACH_KEYS = ['alive', 'offset', 'cap', 'settleAfter'] as const;
const KEYS = [...ATTACH_KEYS, 'engine', 'simd'] as const;

export function checkOptions(options: RagdollOptions): CheckedOptions {
  const { alive = false, offset = Vec3.ZERO, cap, settleAfter = 4.2 } = checkKeys(options, 'options', KEYS);
  return {
    alive: checkBoolean(alive, 'alive'),
    offset: readVec3(offset, 'offset', MAX_COORDINATE),
    cap: cap === undefined ? null : checkInstance(cap, 'cap', RagdollCap),
    settleAfter: settleAfter === Infinity ? settleAfter : checkNumber(settleAfter, 'settleAfter', 0),
  };
}
