import { isUint8Array } from 'node:util/types';
import { checkInstance, checkNumber } from '../../base/checks';
import { checkKeys } from '../../base/choices';
import { TumbleboneError } from '../../base/errors';
import { checkFormatVersion } from '../../base/json/format-version';
import { MAX_TYPED_BYTES, parseTypedJson } from '../../base/json/typed-text';
import { printable } from '../../base/text';
import { limitUnknownKeys } from '../../base/warnings';
import { Model } from '../../model/model';
import { MAX_HEIGHT, MIN_HEIGHT } from '../../ragdoll/auto/auto-profile';
import { Anatomy } from '../../ragdoll/config/anatomy';
import { checkProfile } from '../../ragdoll/profile/check-profile';
import type { RagdollProfile } from '../../ragdoll/profile/profile';
import { openFile } from '../files';
import { FORMAT_VERSION, PROFILE } from './file-format';
import { readBodies } from './read-bodies';
import { readSize } from './read-size';
import { readSettings } from './settings';

export interface ProfileOptions {
  /** The figure's true height in metres. It resizes every length; stated masses and torques stay. */
  readonly height?: number;
}

const MAX_UNKNOWN_KEYS = 2000;
const WARNINGS_SHOWN = 20;

function resolve(source: unknown, model: Model, trueHeight: number | undefined, warnings: string[]): RagdollProfile {
  const warn = limitUnknownKeys((warning) => warnings.push(warning), MAX_UNKNOWN_KEYS);
  const parsed = typeof source === 'string' || isUint8Array(source) ? parseTypedJson(source) : source;
  checkFormatVersion(parsed, FORMAT_VERSION);
  const json = PROFILE.read(parsed, '', warn);
  const anatomy = new Anatomy(model);
  const size = readSize(json, anatomy, trueHeight, warn);
  const profile = {
    metresPerUnit: size.metresPerUnit,
    modelScale: size.modelScale,
    height: size.height,
    selfCollision: json.collision.self_collision,
    includeSecondaryBodies: json.include_secondary_bodies,
    settings: readSettings(json),
    bodies: readBodies(json, anatomy, size),
    warnings,
  };
  checkProfile(profile, model.getSkeleton());
  return profile;
}

/** A misspelt key often shows as a missing one, so a fault comes with the last slip before it. */
function blameProfile<T>(label: string, work: (warnings: string[]) => T): T {
  const warnings: string[] = [];
  try {
    return work(warnings);
  } catch (cause) {
    if (!(cause instanceof TumbleboneError)) throw cause;
    const isKept = cause.code === 'LIMIT_EXCEEDED' || cause.code === 'UNSUPPORTED_FILE';
    const slip = isKept ? undefined : warnings.findLast((warning) => warning.endsWith('?'));
    const message = `${label}: ${cause.message}${slip === undefined ? '' : ` (${slip})`}`;
    throw new TumbleboneError(isKept ? cause.code : 'INVALID_PROFILE', message, { cause });
  }
}

function readProfile(source: unknown, model: Model, options: ProfileOptions, label: string): RagdollProfile {
  checkInstance(model, 'model', Model);
  const { height } = checkKeys(options, 'options', ['height']);
  if (height !== undefined) checkNumber(height, 'height', MIN_HEIGHT, MAX_HEIGHT);
  const profile = blameProfile(label, (warnings) => resolve(source, model, height, warnings));
  const unshown = profile.warnings.length - WARNINGS_SHOWN;
  const warnings = [...profile.warnings.slice(0, WARNINGS_SHOWN), ...(unshown > 0 ? [`and ${unshown} more`] : [])];
  return { ...profile, warnings: warnings.map((warning) => `${label}: ${warning}`) };
}

/** Takes a profile's text, or what JSON.parse makes of it. A Kasuga ragdoll config is one. It needs no addon. */
export function parseProfile(
  source: string | Uint8Array | object,
  model: Model,
  options: ProfileOptions = {},
): RagdollProfile {
  return readProfile(source, model, options, 'The profile');
}

export async function loadProfile(
  file: string | URL,
  model: Model,
  options: ProfileOptions = {},
): Promise<RagdollProfile> {
  const { path, bytes } = await openFile(file, 'file', MAX_TYPED_BYTES);
  return readProfile(bytes, model, options, printable(path ?? 'The profile'));
}
