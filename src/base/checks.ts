import { inspect } from 'node:util';
import { isFloat32Array, isFloat64Array } from 'node:util/types';
import { TumbleboneError } from './errors';

/** `inspect` has no limit on an object's keys, and a snapshot that went through JSON has one for each byte. */
const MAX_VALUE_LENGTH = 200;

export function invalidArgument(name: string, expected: string, value: unknown): TumbleboneError {
  const whole = inspect(value, { depth: 0, breakLength: Infinity, maxArrayLength: 5, maxStringLength: 40 });
  const shown = whole.length > MAX_VALUE_LENGTH ? `${whole.slice(0, MAX_VALUE_LENGTH)}...` : whole;
  return new TumbleboneError('INVALID_ARGUMENT', `${name} must be ${expected}, not ${shown}`);
}

function describeRange(low: number, high: number): string {
  if (high === Number.MAX_VALUE) return low === -high ? '' : ` of at least ${low}`;
  return ` from ${Number(low.toPrecision(10))} to ${Number(high.toPrecision(10))}`;
}

export function checkNumber(value: unknown, name: string, low = -Number.MAX_VALUE, high = Number.MAX_VALUE): number {
  if (typeof value === 'number' && value >= low && value <= high) return value;
  throw invalidArgument(name, `a finite number${describeRange(low, high)}`, value);
}

export function checkInteger(value: unknown, name: string, low: number, high: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= low && value <= high) return value;
  throw invalidArgument(name, `a whole number${describeRange(low, high)}`, value);
}

export function checkBoolean(value: unknown, name: string): boolean {
  if (typeof value === 'boolean') return value;
  throw invalidArgument(name, 'true or false', value);
}

export function checkName(value: unknown, name: string): string {
  if (typeof value === 'string' && value.trim() !== '') return value;
  throw invalidArgument(name, 'a name that is not blank', value);
}

export function checkObject<T>(value: T, name: string): T {
  if (typeof value === 'object' && value !== null) return value;
  throw invalidArgument(name, 'an object', value);
}

export function checkList<T>(value: readonly T[], name: string): readonly T[] {
  if (Array.isArray(value)) return value;
  throw invalidArgument(name, 'an array', value);
}

/** Takes classes whose constructors are private too. */
export function checkInstance<T>(value: unknown, name: string, type: { prototype: T; name: string }): T {
  if (Object.prototype.isPrototypeOf.call(type.prototype, value as object)) return value as T;
  throw invalidArgument(name, `a ${type.name}`, value);
}

export function checkFunction<T>(value: T, name: string): T {
  if (typeof value === 'function') return value;
  throw invalidArgument(name, 'a function', value);
}

export function checkMethod<T>(value: T, name: string, method: keyof T & string): T {
  if (typeof value?.[method] === 'function') return value;
  throw invalidArgument(name, `an object with a ${method} method`, value);
}

/** These two do not use `instanceof`, which fails across jest's sandbox. */
export function checkFloats(value: Float32Array, name: string, minLength: number): Float32Array {
  if (isFloat32Array(value) && value.length >= minLength) return value;
  throw invalidArgument(name, `a Float32Array of at least ${minLength}`, value);
}

export function checkDoubles(value: Float64Array, name: string, minLength: number): Float64Array {
  if (isFloat64Array(value) && value.length >= minLength) return value;
  throw invalidArgument(name, `a Float64Array of at least ${minLength}`, value);
}
