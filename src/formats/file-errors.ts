/** A reader's message is made to follow the file's name and a colon, which `blame` puts before it. */
import { TumbleboneError } from '../base/errors';

export function invalidFile(problem: string): TumbleboneError {
  return new TumbleboneError('INVALID_FILE', problem);
}

export function unsupportedFile(problem: string): TumbleboneError {
  return new TumbleboneError('UNSUPPORTED_FILE', problem);
}
