/** Options and steps that several commands share. */
import { Option } from 'commander';
import { MAX_JOBS } from '../bake/batch/thread-count';
import { checkInteger, checkNumber, invalidArgument } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { printable } from '../base/text';
import { type Dimension, LENGTH, parseQuantity } from '../base/units';
import { chooseProfile } from '../formats/profile/choose-profile';
import type { Model } from '../model/model';
import { MAX_HEIGHT, MIN_HEIGHT } from '../ragdoll/auto/auto-profile';
import type { RagdollProfile } from '../ragdoll/profile/profile';

export function wholeNumber(flag: string, low: number, high: number): (text: string) => number {
  return (text) => {
    if (!/^\s*\+?\d+\s*$/.test(text)) throw invalidArgument(flag, `a whole number from ${low} to ${high}`, text);
    return checkInteger(Number(text), flag, low, high);
  };
}

export function quantity(flag: string, of: Dimension, low: number, high?: number): (text: string) => number {
  return (text) => checkNumber(parseQuantity(text, flag, of), `${flag} (in ${of.unit})`, low, high);
}

export interface ModelOptions {
  height?: number;
  allowOutsideFiles?: boolean;
  json?: boolean;
}

export interface ProfileOptions extends ModelOptions {
  profile?: string;
  resources?: string;
}

export function profileOption(): Option {
  return new Option('--profile <file>', "a ragdoll profile (default: the one in the model's manifest, or automatic)");
}

export function resourcesOption(): Option {
  return new Option('--resources <folder>', "where a manifest's namespace:path is found (default: near the model)");
}

export function heightOption(): Option {
  const description = 'the figure\'s true height, such as 1.8 or "6 ft" (default: inferred)';
  return new Option('--height <metres>', description).argParser(quantity('--height', LENGTH, MIN_HEIGHT, MAX_HEIGHT));
}

export function outsideFilesOption(): Option {
  return new Option('--allow-outside-files', 'let a glTF refer to files outside its own folder');
}

export function jobsOption(): Option {
  const description = 'the most threads to use (default: one for each core)';
  return new Option('--jobs <n>', description).argParser(wholeNumber('--jobs', 1, MAX_JOBS));
}

export function jsonOption(): Option {
  return new Option('--json', 'print one JSON value instead of text');
}

/** The library does not know which file a model came from, and the user needs to. */
export function blame(file: string, cause: unknown): unknown {
  if (!(cause instanceof TumbleboneError)) return cause;
  return new TumbleboneError(cause.code, `${printable(file)}: ${cause.message}`, { cause });
}

export function aboutFile<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw blame(file, cause);
  }
}

/** The path is that of the profile's file, if it has one. */
export function profileFor(
  file: string,
  model: Model,
  { profile, height, resources }: ProfileOptions,
): Promise<{ profile: RagdollProfile; path: string | null }> {
  return chooseProfile(model, { profile, height, resourceFolder: resources }).catch((cause: unknown) => {
    // Only the rigger's errors name no file.
    const isRiggers = cause instanceof TumbleboneError && ['NO_SKELETON', 'LIMIT_EXCEEDED'].includes(cause.code);
    throw isRiggers ? blame(file, cause) : cause;
  });
}
