import { checkObject, invalidArgument } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { suggestion } from '../base/text';

/** A misspelt option would otherwise do nothing, and say nothing. */
export function checkKeys<Options extends object>(
  options: Options,
  name: string,
  keys: readonly (keyof Options & string)[],
): Options {
  const stray = Object.keys(checkObject(options, name)).find((key) => !keys.some((known) => known === key));
  if (stray === undefined) return options;
  const { code, message } = invalidArgument(`each key of ${name}`, `one of ${keys.join(', ')}`, stray);
  throw new TumbleboneError(code, message + suggestion(stray, keys));
}
