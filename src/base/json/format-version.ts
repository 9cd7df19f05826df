import { TumbleboneError } from '../errors';
import { lenientNumber, valueAt } from './lenient-json';

/** Made to follow a file's name and a colon. Null if the version is the readable one. */
export function versionProblem(stated: unknown, readable: number): string | null {
  const version = lenientNumber(stated);
  if (version === readable) return null;
  return `its version is ${version ?? 'not a number'}, and this release reads ${readable}`;
}

/** Call it before reading anything else, since a later format's other faults would only mislead. */
export function checkFormatVersion(json: unknown, readable: number): void {
  const problem = versionProblem(valueAt(json, 'version') ?? readable, readable);
  if (problem !== null) throw new TumbleboneError('UNSUPPORTED_FILE', problem);
}
