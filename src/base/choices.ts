import { checkObject, invalidArgument } from './checks';
import { TumbleboneError } from './errors';
import { suggestion } from './text';

export function checkChoice<Choice extends string>(value: unknown, name: string, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  const { code, message } = invalidArgument(name, `one of ${choices.join(', ')}`, value);
  throw new TumbleboneError(code, message + (typeof value === 'string' ? suggestion(value, choices) : ''));
}

/** A misspelt option would otherwise do nothing, and say nothing. */
export function checkKeys<Options extends object>(
  options: Options,
  name: string,
  keys: readonly (keyof Options & string)[],
): Options {
  for (const key of Object.keys(checkObject(options, name))) checkChoice(key, `each key of ${name}`, keys);
  return options;
}
