/** A module's own readings and actions: an object of functions, such as `{ score: () => game.score }`. */
import { text } from '../../base/json/json-type';
import { isJsonObject } from '../../base/json/lenient-json';
import { action, type Kind, type Thing, thing } from '../feature';
import { flagOf, numberOf, type Quantity, Unavailable } from '../quantity';
import { PLAIN } from '../reading/dimensions';
import { oneOf, refusal } from '../reading/fault';

type Functions = Readonly<Record<string, () => unknown>>;

/** Its type is that of its first result. */
function quantityOf(name: string, call: () => unknown): Quantity {
  const type = typeof call();
  if (type !== 'number' && type !== 'boolean') throw refusal(`${name}() must return a number, or true or false`);
  const read = (): unknown => {
    const value = call();
    if (typeof value !== type) throw new Unavailable(`${name}() returned ${typeof value}, not a ${type}`);
    return value;
  };
  return type === 'number' ? numberOf(PLAIN, () => Number(read())) : flagOf(() => read() === true);
}

export const FUNCTIONS: Kind<Functions> = {
  noun: 'set of functions',
  members(functions) {
    // Getters, so that only a function that an assertion names is ever called to learn its type.
    const getters = Object.keys(functions).map((name) => [
      name,
      { enumerable: true, get: () => quantityOf(name, () => functions[name]()) },
    ]);
    return Object.defineProperties({}, Object.fromEntries(getters));
  },
  actions: {
    call: action(text, (functions, name) => void functions[oneOf('function', name, Object.keys(functions))]()),
  },
};

export function adoptFunctions(object: unknown): Thing | null {
  const values = isJsonObject(object) ? Object.values(object) : [];
  return values.length > 0 && values.every((value) => typeof value === 'function')
    ? thing(FUNCTIONS, object as Functions)
    : null;
}
