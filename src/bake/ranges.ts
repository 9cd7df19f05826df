/** The ranges and lists from which a take draws its parameters. */
import { invalidArgument } from '../base/checks';
import { type JsonType, listOf, listUpTo, quantityIn } from '../base/json/json-type';
import type { Random } from '../base/random';
import { ANGLE, DEGREE, type Dimension } from '../base/units';

/** One value, or the ends between which each take draws its own. */
export type NumberRange = number | readonly [low: number, high: number];

const MAX_CHOICES = 1000;

const IN_DEGREES: Dimension = {
  unit: 'deg',
  example: ANGLE.example,
  common: new Map([...ANGLE.common].map(([unit, radians]) => [unit, radians / DEGREE])),
};

/** An angle that is read in degrees, so that what has been read can be read again. */
export function degreesIn(minimum: number, maximum: number): JsonType<number> {
  return quantityIn(IN_DEGREES, minimum, maximum);
}

export function rangeOf(value: JsonType<number>): JsonType<NumberRange> {
  const pair = listOf(value, 2);
  return {
    schema: { anyOf: [value.schema, pair.schema] },
    read(given, path, warn) {
      if (!Array.isArray(given)) return value.read(given, path, warn);
      const [low, high] = pair.read(given, path, warn);
      if (low > high) throw invalidArgument(path, 'a range with its lower end first', given);
      return [low, high];
    },
  };
}

/** A list, for which its one item may stand. */
export function choiceOf<T>(item: JsonType<T>): JsonType<T[]> {
  const list = listUpTo(item, MAX_CHOICES, 1);
  return {
    schema: { anyOf: [item.schema, list.schema] },
    read: (given, path, warn) => (Array.isArray(given) ? list.read(given, path, warn) : [item.read(given, path, warn)]),
  };
}

export function endsOf(range: NumberRange): readonly [low: number, high: number] {
  return typeof range === 'number' ? [range, range] : range;
}

export function draw(range: NumberRange, random: Random): number {
  return random.between(...endsOf(range));
}

export function drawInteger(range: NumberRange, random: Random): number {
  const [low, high] = endsOf(range);
  return Math.floor(random.between(low, high + 1));
}

export function pick<T>(choices: readonly T[], random: Random): T {
  return choices[drawInteger([0, choices.length - 1], random)];
}
