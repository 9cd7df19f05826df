/** The strict cousins of base/json-type: here an unknown key is an error, and every error knows its place. */
import { resolve } from 'node:path';
import { invalidArgument } from '../../base/checks';
import { type JsonType, listOf, numberIn, objectOf, quantityIn, type Read, word } from '../../base/json/json-type';
import { isJsonObject, lenientNumber } from '../../base/json/lenient-json';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import { quote } from '../../base/text';
import { ANGLE, type Dimension, LENGTH, TIME } from '../../base/units';
import { Layer } from '../../physics/collision-filter';
import { isAngular, PLAIN } from './dimensions';
import { at, Fault, pathTo, refusal, unknownName } from './fault';

const MAX_NAMES = 2000;

/** Of a thing, a quantity or a parameter. Many scripts need the marks. */
export const NAME = String.raw`[\p{L}_][\p{L}\p{M}\d_]*`;
const WHOLE_NAME = new RegExp(`^${NAME}$`, 'u');

/** Of the keys that start with `_` or `$`, only these are notes: no other typo may switch a check off. */
export const NOTE = /^(?:\$schema|[$_]comment.*)$/;

function refuseWarning(message: string): never {
  throw refusal(message);
}

export function read<T>(shape: JsonType<T>, value: unknown, path: string): T {
  return at(path, () => shape.read(value, path, refuseWarning));
}

export function converted<T, U>(shape: JsonType<T>, convert: (value: T) => U): JsonType<U> {
  return { ...shape, read: (value, path) => at(path, () => convert(read(shape, value, path))) };
}

export function fields<Fields extends Record<string, JsonType<unknown>>>(
  shapes: Fields,
): JsonType<{ [Key in keyof Fields]: Read<Fields[Key]> }> {
  const keys = Object.keys(shapes);
  return {
    schema: { ...objectOf(shapes).schema, patternProperties: { [NOTE.source]: {} } },
    read(value, path) {
      if (!isJsonObject(value)) throw invalidArgument(path || 'it', 'an object', value);
      const unknown = Object.keys(value).find((key) => !keys.includes(key) && !NOTE.test(key));
      if (unknown !== undefined) {
        const { message } = unknownName('key', unknown, keys);
        throw new Fault(pathTo(path, unknown), path === '' ? message : `${path}: ${message}`);
      }
      const missing = keys.find((key) => value[key] === undefined && !shapes[key].isOptional);
      if (missing !== undefined) throw new Fault(path, `${path || 'it'} needs the key ${quote(missing)}`);
      return Object.fromEntries(keys.map((key) => [key, read(shapes[key], value[key], pathTo(path, key))])) as {
        [Key in keyof Fields]: Read<Fields[Key]>;
      };
    },
  };
}

/** An object whose keys are its author's to choose. */
export function keyed<T>(item: JsonType<T>, checkKey: (key: string) => unknown = String): JsonType<Map<string, T>> {
  return {
    schema: { type: 'object', additionalProperties: item.schema, patternProperties: { [NOTE.source]: {} } },
    read(value, path) {
      if (!isJsonObject(value)) throw invalidArgument(path, 'an object that gives each a name', value);
      const keys = Object.keys(value).filter((key) => !NOTE.test(key));
      if (keys.length > MAX_NAMES)
        throw new Fault(path, `${path} has ${keys.length} entries, and the limit is ${MAX_NAMES}`, 'LIMIT_EXCEEDED');
      for (const key of keys) at(pathTo(path, key), () => checkKey(key));
      return new Map(keys.map((key) => [key, read(item, value[key], pathTo(path, key))]));
    },
  };
}

export function checkThingName(name: string): void {
  if (!WHOLE_NAME.test(name))
    throw refusal(`the name ${quote(name)} must be letters, digits and underscores, as in "left_door"`);
}

/** Names are held to what an expression can use. */
export function named<T>(item: JsonType<T>): JsonType<Map<string, T>> {
  return keyed(item, checkThingName);
}

/** An object is read by `full`, and anything else by `short`. */
export function shortOr<T, U>(short: JsonType<T>, full: JsonType<U>): JsonType<T | U> {
  return {
    schema: { anyOf: [short.schema, full.schema] },
    read: (value, path) => read<T | U>(isJsonObject(value) ? full : short, value, path),
  };
}

/** The one key of those that was given. */
export function onlyKey<Key extends string>(given: Partial<Record<Key, unknown>>, keys: readonly Key[]): Key {
  const present = keys.filter((key) => given[key] !== undefined);
  if (present.length === 1) return present[0];
  if (present.length === 0) throw refusal(`it needs one of ${keys.map(quote).join(', ')}`);
  throw refusal(`it cannot have both ${quote(present[0])} and ${quote(present[1])}`);
}

/** In SI units. An angle needs its unit, since the API's are radians and most files' are degrees. */
export function amount(of: Dimension, minimum?: number, maximum?: number): JsonType<number> {
  if (of === PLAIN) return numberIn(minimum, maximum);
  const shape = quantityIn(of, minimum, maximum);
  if (!isAngular(of)) return shape;
  return {
    ...shape,
    read(value, path) {
      const bare = lenientNumber(value);
      const [degrees, radians] = [`"${bare} ${of.unit.replace('rad', 'deg')}"`, `"${bare} ${of.unit}"`];
      if (bare !== null && bare !== 0) throw refusal(`${path} needs a unit: ${degrees} or ${radians}`);
      return read(shape, value, path);
    },
  };
}

export function vector(of: Dimension): JsonType<Vec3> {
  return converted(listOf(amount(of), 3), (values) => Vec3.fromArray(values));
}

export const point = vector(LENGTH);
export const seconds = amount(TIME, 0);
export const count = (minimum: number, maximum: number): JsonType<number> => numberIn(minimum, maximum, 'integer');

export const direction = converted(vector(PLAIN), (given) => {
  if (given.length() === 0) throw refusal('a direction cannot be zero');
  return given.normalize();
});

/** Turns about x, then y, then z of the world; or one turn about an axis. */
export const rotation = shortOr(
  converted(vector(ANGLE), ({ x, y, z }) =>
    Quat.fromAxisAngle(Vec3.Z, z).multiply(Quat.fromAxisAngle(Vec3.Y, y)).multiply(Quat.fromAxisAngle(Vec3.X, x)),
  ),
  converted(fields({ axis: direction, angle: amount(ANGLE) }), ({ axis, angle }) => Quat.fromAxisAngle(axis, angle)),
);

const layerName = word(Object.keys(Layer).map((name) => name.toLowerCase()));
const layerNumber = count(0, 63);

export const layer: JsonType<number> = {
  schema: { anyOf: [layerNumber.schema, layerName.schema] },
  read(value, path) {
    if (lenientNumber(value) !== null) return read(layerNumber, value, path);
    return Layer[read(layerName, value, path).toUpperCase() as keyof typeof Layer];
  },
};

/** The value of an action that takes none. */
export const yes: JsonType<true> = {
  schema: { const: true },
  read(value, path) {
    if (value !== true) throw invalidArgument(path, 'true', value);
    return value;
  },
};

/** A scenario's paths start from its own folder, and may have been typed on Windows. */
export function fileFrom(folder: string, path: string): string {
  return resolve(folder, path.replaceAll('\\', '/'));
}
