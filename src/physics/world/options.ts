import type { EngineOptions } from '../../../binding/choose-engine';
import { checkBoolean } from '../../base/checks';
import { checkKeys } from '../../base/choices';
import type { Vec3Like } from '../../base/math/vec3';
import type { GenericRigidBody } from '../generic-rigid-body';
import type { WorldSettings } from './settings';
import { checkSetting, DEFAULT_SETTINGS } from './settings';

export interface WorldOptions extends EngineOptions {
  /** Fixed steps in a second; by default 120. */
  readonly hertz?: number;
  readonly substepCount?: number;
  /** How many threads share a step; by default 1. Results do not depend on it. */
  readonly threads?: number;
  /** Whether to report begin, end and hit events; by default not. */
  readonly contactEvents?: boolean;
  /** How many past ticks to keep for queries; by default none. */
  readonly historyLength?: number;
  /**
   * The world reaches 100 km from this point, and is most precise near it; by default zero. Vectors are in world space
   * whatever it is, but the points in a Float32Array are measured from it.
   */
  readonly origin?: Vec3Like;
}

const OPTION_KEYS = [
  'engine',
  'simd',
  'hertz',
  'substepCount',
  'threads',
  'contactEvents',
  'historyLength',
  'origin',
] as const;

/** A lone body in place of a list is a mistake, and must not pass for options. */
export function isOptions(value: WorldOptions | readonly GenericRigidBody[]): value is WorldOptions {
  return Object.prototype.toString.call(value) === '[object Object]' && value.constructor?.name === 'Object';
}

export function checkOptionKeys(options: WorldOptions): WorldOptions {
  return checkKeys(options, 'options', OPTION_KEYS);
}

export function readWorldSettings(
  substepCount: number,
  { hertz = DEFAULT_SETTINGS.hertz, threads = 1, contactEvents = false, historyLength = 0 }: WorldOptions,
): WorldSettings {
  return {
    ...DEFAULT_SETTINGS,
    hertz: checkSetting('hertz', hertz),
    substepCount: checkSetting('substepCount', substepCount),
    threadCount: checkSetting('threadCount', threads, 'threads'),
    historyLength: checkSetting('historyLength', historyLength),
    enableContactEvents: checkBoolean(contactEvents, 'contactEvents'),
  };
}
