import { messageOf, TumbleboneError } from '../base/errors';
import { printable } from '../base/text';

/** Whatever goes wrong inside a file is reported as that file's fault, by name. */
export function blame(path: string | null, cause: unknown): TumbleboneError {
  const label = path === null ? 'The model' : printable(path);
  const isOurs = cause instanceof TumbleboneError;
  const code = isOurs && cause.code !== 'INVALID_ARGUMENT' ? cause.code : 'INVALID_FILE';
  const problem = isOurs ? cause.message : `it is not a valid model (${printable(messageOf(cause))})`;
  return new TumbleboneError(code, `${label}: ${problem}`, { cause });
}

export async function blameFile<T>(path: string | null, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw blame(path, cause);
  }
}
