import { checkObject, invalidArgument } from '../base/checks';

/** A misspelt option would otherwise do nothing, and say nothing. */
export function checkKeys<Options extends object>(
  options: Options,
  name: string,
  keys: readonly (keyof Options & string)[],
): Options {
  const stray = Object.keys(checkObject(options, name)).find((key) => !keys.some((known) => known === key));
  if (stray === undefined) return options;
  throw invalidArgument(`each key of ${name}`, `one of ${keys.join(', ')}`, stray);
}
