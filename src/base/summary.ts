import { type InspectOptions, inspect } from 'node:util';
import { messageOf } from './errors';

/** The method that `console.log` and the REPL call. */
export const INSPECT: unique symbol = Symbol.for('nodejs.util.inspect.custom');

/** Shows an object as its class and some fields, in place of its internals. Logging must not throw, even during a step. */
export function summarize(item: object, readFields: () => object, options: InspectOptions): string {
  const { name } = item.constructor;
  try {
    return `${name} ${inspect(readFields(), { ...options, depth: 1 })}`;
  } catch (error) {
    return `${name} <${messageOf(error)}>`;
  }
}
