/** Describes a value in a hand-written file once, for both its lenient reader and its strict JSON Schema, so that the two cannot drift. */
import { invalidArgument } from '../checks';
import { TumbleboneError } from '../errors';
import { clamp } from '../math/scalar';
import { plainSpelling, quote, suggestion } from '../text';
import { type Dimension, parseQuantity } from '../units';
import type { WarningListener } from '../warnings';
import { isJsonObject, lenientNumber, respelt } from './lenient-json';

export interface JsonType<T> {
  readonly schema: object;
  /** Objects may leave out a key of this type. */
  readonly isOptional?: boolean;
  /** The path is where the value stands in the file, for messages. */
  read(value: unknown, path: string, warn: WarningListener): T;
}

export type Read<Type> = Type extends JsonType<infer T> ? T : never;

function scalar<T>(schema: object, expected: string, convert: (value: unknown) => T | null): JsonType<T> {
  const read = (value: unknown, path: string): T => {
    const converted = convert(value);
    if (converted === null) throw invalidArgument(path, expected, value);
    return converted;
  };
  return { schema, read };
}

export const anything: JsonType<unknown> = { schema: {}, read: (value) => value };

export const text = scalar({ type: 'string' }, 'text', (value) =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : null,
);

export const flag = scalar({ type: 'boolean' }, 'true or false', (value) => {
  const word = typeof value === 'string' || typeof value === 'boolean' ? String(value).trim().toLowerCase() : '';
  return word === 'true' || word === 'false' ? word === 'true' : null;
});

function invalidValue(path: string, expected: string, value: unknown, advice: string): TumbleboneError {
  return new TumbleboneError('INVALID_ARGUMENT', invalidArgument(path, expected, value).message + advice);
}

function describeRange(minimum: number | undefined, maximum: number | undefined): string {
  if (minimum === undefined) return '';
  return maximum === undefined ? ` of at least ${minimum}` : ` from ${minimum} to ${maximum}`;
}

const nearestValid = (nearest: number): string => `; the nearest valid value is ${nearest}`;

export function numberIn(minimum?: number, maximum?: number, type: 'number' | 'integer' = 'number'): JsonType<number> {
  const expected = `a ${type === 'integer' ? 'whole ' : ''}number${describeRange(minimum, maximum)}`;
  const read = (value: unknown, path: string): number => {
    const number = lenientNumber(value);
    if (number === null) throw invalidArgument(path, expected, value);
    const nearest = clamp(type === 'integer' ? Math.round(number) : number, minimum ?? -Infinity, maximum ?? Infinity);
    if (nearest !== number) throw invalidValue(path, expected, value, nearestValid(nearest));
    return number;
  };
  return { schema: { type, minimum, maximum }, read };
}

/** A number, or text that gives a number and its unit. It is read in SI units; the bounds are in a bare number's. */
export function quantityIn(of: Dimension, minimum?: number, maximum?: number): JsonType<number> {
  const bareUnit = of.common.get('') ?? 1;
  const low = minimum ?? -Infinity;
  const high = maximum ?? Infinity;
  const read = (value: unknown, path: string): number => {
    if (typeof value !== 'string' && !Number.isFinite(value)) {
      throw invalidArgument(path, `a number such as ${of.example}`, value);
    }
    const amount = typeof value === 'string' ? parseQuantity(value, path, of) : Number(value) * bareUnit;
    if (amount >= low * bareUnit && amount <= high * bareUnit) return amount;
    const nearest = amount < low * bareUnit ? low : high;
    throw invalidValue(path, `a number${describeRange(minimum, maximum)}`, value, nearestValid(nearest));
  };
  return { schema: { type: ['number', 'string'], minimum, maximum }, read };
}

export function aboveZero(type: JsonType<number>): JsonType<number> {
  const read = (value: unknown, path: string, warn: WarningListener): number => {
    const number = type.read(value, path, warn);
    if (number <= 0) throw invalidArgument(path, 'above 0', value);
    return number;
  };
  return { schema: { ...type.schema, exclusiveMinimum: 0 }, read };
}

/** In any case, with or without underscores. With a fallback, an unknown word is only a warning. */
export function word<const Word extends string>(words: readonly Word[], fallback?: Word): JsonType<Word> {
  const read = (value: unknown, path: string, warn: WarningListener): Word => {
    const given = value === undefined ? '' : text.read(value, path, warn);
    const found = words.find((each) => plainSpelling(each) === plainSpelling(given));
    if (found !== undefined) return found;
    if (fallback === undefined) throw invalidValue(path, `one of ${words.join(', ')}`, value, suggestion(given, words));
    warn(`${path} is the unknown ${quote(given)}, so ${fallback} is used${suggestion(given, words)}`);
    return fallback;
  };
  return { schema: { enum: words }, read };
}

export function listOf<T>(item: JsonType<T>, length?: number): JsonType<T[]> {
  const read = (value: unknown, path: string, warn: WarningListener): T[] => {
    if (!Array.isArray(value) || value.length !== (length ?? value.length)) {
      throw invalidArgument(path, length === undefined ? 'a list' : `a list of ${length}`, value);
    }
    return value.map((each, i) => item.read(each, `${path}[${i}]`, warn));
  };
  return { schema: { type: 'array', items: item.schema, minItems: length, maxItems: length }, read };
}

/** A long list is refused before any of it is read. */
export function listUpTo<T>(item: JsonType<T>, maxLength: number, minLength = 0): JsonType<T[]> {
  const list = listOf(item);
  const read = (value: unknown, path: string, warn: WarningListener): T[] => {
    if (Array.isArray(value) && value.length > maxLength) {
      throw new TumbleboneError('LIMIT_EXCEEDED', `${path} has ${value.length} entries, and the limit is ${maxLength}`);
    }
    if (Array.isArray(value) && value.length < minLength) {
      throw invalidArgument(path, `a list of ${minLength} or more`, value);
    }
    return list.read(value, path, warn);
  };
  return { schema: { ...list.schema, minItems: minLength, maxItems: maxLength }, read };
}

export function mapOf<T>(item: JsonType<T>): JsonType<Map<string, T>> {
  const read = (value: unknown, path: string, warn: WarningListener): Map<string, T> => {
    if (!isJsonObject(value)) throw invalidArgument(path, 'an object', value);
    return new Map(Object.entries(value).map(([key, each]) => [key, item.read(each, `${path}[${quote(key)}]`, warn)]));
  };
  return { schema: { type: 'object', additionalProperties: item.schema }, read };
}

/** Keys may be in any case, and an unknown one is only a warning. Those that start with `_` or `$` are notes, and pass unremarked. */
export function objectOf<Fields extends Record<string, JsonType<unknown>>>(
  fields: Fields,
): JsonType<{ [Key in keyof Fields]: Read<Fields[Key]> }> {
  const keys = Object.keys(fields);
  const read = (typed: unknown, path: string, warn: WarningListener) => {
    if (!isJsonObject(typed)) throw invalidArgument(path || 'it', 'an object', typed);
    const value = respelt(typed, keys);
    for (const key of Object.keys(value)) {
      if (keys.includes(key) || /^[_$]/.test(key)) continue;
      warn(`${path || 'it'} has the unknown key ${quote(key.slice(0, 100))}, which is ignored${suggestion(key, keys)}`);
    }
    const entries = keys.map((key) => [key, fields[key].read(value[key], path ? `${path}.${key}` : key, warn)]);
    return Object.fromEntries(entries);
  };
  const required = keys.filter((key) => !fields[key].isOptional);
  const schema = {
    type: 'object',
    properties: Object.fromEntries(keys.map((key) => [key, fields[key].schema])),
    required: required.length > 0 ? required : undefined,
    patternProperties: { '^[_$]': {} },
    additionalProperties: false,
  };
  return { schema, read };
}

/** Null counts as left out. The default is given as it would stand in the file. */
export function optional<T>(type: JsonType<T>): JsonType<T | undefined>;
export function optional<T>(type: JsonType<T>, fallback: NonNullable<unknown>): JsonType<T>;
export function optional<T>(type: JsonType<T>, fallback?: unknown): JsonType<T | undefined> {
  return {
    schema: { ...type.schema, default: fallback },
    isOptional: true,
    read: (value, path, warn) =>
      (value ?? fallback) === undefined ? undefined : type.read(value ?? fallback, path, warn),
  };
}

/** Text may stand for the full form. */
export function orShort<T>(full: JsonType<T>, expand: (short: string) => unknown): JsonType<T> {
  return {
    schema: { anyOf: [text.schema, full.schema] },
    read: (value, path, warn) => full.read(typeof value === 'string' ? expand(value) : value, path, warn),
  };
}

export function described<T>(description: string, type: JsonType<T>): JsonType<T> {
  return { ...type, schema: { description, ...type.schema } };
}
