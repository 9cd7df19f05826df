import { type ErrorCode, TumbleboneError } from '../../base/errors';
import { quote, suggestion } from '../../base/text';

/** What is wrong with a scenario, and where: a path such as `bodies.crate.mass`, or else a line. */
export class Fault extends TumbleboneError {
  constructor(
    readonly place: string | number,
    message: string,
    code: ErrorCode = 'INVALID_FILE',
  ) {
    super(code, message);
  }
}

/** For where the place is not known. Whoever does know it adds it. */
export function refusal(message: string): TumbleboneError {
  return new TumbleboneError('INVALID_ARGUMENT', message);
}

const MOST_LISTED = 24;

export function unknownName(what: string, given: string, known: readonly string[]): TumbleboneError {
  const listed = known.slice(0, MOST_LISTED).map(quote).join(', ') + (known.length > MOST_LISTED ? ' and more' : '');
  const advice =
    suggestion(given, known) || (known.length === 0 ? '; there is none at all' : `; choose from ${listed}`);
  return refusal(`there is no ${what} ${quote(given.slice(0, 100))}${advice}`);
}

export function oneOf(what: string, given: string, known: readonly string[]): string {
  if (known.includes(given)) return given;
  throw unknownName(what, given, known);
}

/** The innermost place wins. */
export function placed(path: string, error: unknown): unknown {
  if (error instanceof Fault || !(error instanceof TumbleboneError)) return error;
  const message = error.message.startsWith(path) ? error.message : `${path}: ${error.message}`;
  return new Fault(path, message, error.code === 'INVALID_ARGUMENT' ? 'INVALID_FILE' : error.code);
}

export function at<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw placed(path, error);
  }
}

export async function atAsync<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw placed(path, error);
  }
}

export function pathTo(parent: string, key: string | number): string {
  if (typeof key === 'number') return `${parent}[${key}]`;
  return parent === '' ? key : `${parent}.${key}`;
}
