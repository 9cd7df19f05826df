/** What an assertion says is so: a quantity and its bounds, or an expression. */
import { aboveZero, described, flag, type JsonType, optional, type Read, text } from '../../base/json/json-type';
import { quote } from '../../base/text';
import { ANGLE, type Dimension } from '../../base/units';
import { isPath } from '../paths';
import { angleBetween, type Quantity, showNumber, showReading, showRotation, showVector } from '../quantity';
import { PLAIN } from '../reading/dimensions';
import { at, oneOf, pathTo, refusal } from '../reading/fault';
import { amount, count, read, rotation, vector } from '../reading/shapes';
import type { Simulation } from '../simulation';
import { compileExpression } from './expression';

/** It is read once the quantity, and so its unit, is known. */
const later = (description: string, ...type: string[]): JsonType<unknown> =>
  optional(described(description, { schema: { type }, read: (value) => value }));

export const COMPARISON = {
  near: later('A number, vector or rotation. It needs "within".', 'number', 'string', 'array', 'object'),
  within: later('The greatest distance or angle from "near".', 'number', 'string'),
  above: later('The quantity is greater than this.', 'number', 'string'),
  below: later('The quantity is less than this.', 'number', 'string'),
  is: later('True, false, a count, or a name such as that of a state.', 'boolean', 'integer', 'string'),
};

export type Comparison = { readonly [Key in keyof typeof COMPARISON]?: Read<(typeof COMPARISON)[Key]> };

export interface Condition {
  /** In words, such as "crate.speed is below 1 m/s". */
  readonly claim: string;
  /** By their paths. */
  readonly quantities: ReadonlyMap<string, Quantity>;
  /** The bounds of its one quantity, in SI units, for a plot. */
  readonly bounds: readonly number[];
  holds(): boolean;
  /** The readings now, in words. */
  actual(): string;
}

interface Test {
  readonly claim: string;
  readonly bounds?: readonly number[];
  holds(): boolean;
  /** To follow the reading. */
  remark?(): string;
}

const USAGE: Readonly<Record<Quantity['type'], string>> = {
  number: 'a number, so it needs "near" and "within", or "above", "below" or both',
  vector: 'a vector, so it needs "near" and "within"; or compare its x, y, z or length',
  rotation: 'a rotation, so it needs "near" and "within"; or compare its angle',
  flag: 'true or false, so it takes only "is"',
  choice: 'a name, so it needs "is"',
};

function nearTest(quantity: Quantity, { near, within }: Comparison, path: string): Test | null {
  const test = (goal: string, dimension: Dimension, distance: () => number, middle: readonly number[]): Test => {
    const tolerance = read(aboveZero(amount(dimension)), within, pathTo(path, 'within'));
    return {
      claim: `is within ${showNumber(tolerance, dimension)} of ${goal}`,
      bounds: middle.length === 1 ? [middle[0] - tolerance, middle[0] + tolerance] : middle,
      holds: () => distance() <= tolerance,
      remark: () => `, which is ${showNumber(distance(), dimension)} away`,
    };
  };
  if (quantity.type === 'rotation') {
    const goal = read(rotation, near, pathTo(path, 'near'));
    return test(showRotation(goal), ANGLE, () => angleBetween(quantity.read(), goal), []);
  }
  if (quantity.type === 'vector') {
    const { dimension } = quantity;
    const goal = read(vector(dimension), near, pathTo(path, 'near'));
    return test(showVector(goal, dimension), dimension, () => quantity.read().distanceTo(goal), goal.toArray());
  }
  if (quantity.type !== 'number') return null;
  const { dimension } = quantity;
  const goal = read(amount(dimension), near, pathTo(path, 'near'));
  return test(showNumber(goal, dimension), dimension, () => Math.abs(quantity.read() - goal), [goal]);
}

function boundsTest(quantity: Quantity, comparison: Comparison, path: string): Test | null {
  if (quantity.type !== 'number') return null;
  const [low, high] = (['above', 'below'] as const).map((key) =>
    read(optional(amount(quantity.dimension)), comparison[key], pathTo(path, key)),
  );
  if (low !== undefined && high !== undefined && low >= high)
    throw refusal('"above" must be less than "below", or no value could meet both');
  const say = (word: string, bound?: number): string[] =>
    bound === undefined ? [] : [`${word} ${showNumber(bound, quantity.dimension)}`];
  return {
    claim: `is ${[...say('above', low), ...say('below', high)].join(' and ')}`,
    bounds: [low, high].filter((bound) => bound !== undefined),
    holds() {
      const value = quantity.read();
      return (low === undefined || value > low) && (high === undefined || value < high);
    },
  };
}

function equalityTest(quantity: Quantity, is: unknown, path: string): Test | null {
  const test = (goal: unknown, shown = String(goal)): Test => ({
    claim: `is ${shown}`,
    holds: () => quantity.read() === goal,
  });
  if (quantity.type === 'flag') return test(read(flag, is, path));
  if (quantity.type === 'number' && quantity.dimension === PLAIN) {
    const goal = read(count(-(2 ** 53), 2 ** 53), is, path);
    const whole = (value: number): number => {
      if (Number.isInteger(value)) return value;
      throw refusal(`"is" suits only a count, and this is ${value}; use "near" and "within"`);
    };
    return { claim: `is ${goal}`, holds: () => whole(quantity.read()) === goal };
  }
  if (quantity.type !== 'choice') return null;
  const goal = at(path, () => oneOf('value', read(text, is, path), quantity.choices));
  return test(goal, quote(goal));
}

function givenKeys(comparison: Comparison): string {
  return (Object.keys(COMPARISON) as (keyof Comparison)[]).filter((key) => comparison[key] !== undefined).join(' ');
}

function testOf(quantity: Quantity, comparison: Comparison, path: string): Test | null {
  const keys = givenKeys(comparison);
  if (keys === 'near within') return nearTest(quantity, comparison, path);
  if (['above', 'below', 'above below'].includes(keys)) return boundsTest(quantity, comparison, path);
  if (keys === 'is') return equalityTest(quantity, comparison.is, pathTo(path, 'is'));
  return keys === '' && quantity.type === 'flag' ? equalityTest(quantity, true, path) : null;
}

export function bindCondition(that: string, comparison: Comparison, path: string, simulation: Simulation): Condition {
  const subject = that.trim();
  const isExpression = !isPath(subject);
  const { quantity, quantities } = isExpression
    ? compileExpression(subject, simulation)
    : { quantity: simulation.quantity(subject), quantities: null };
  const test = testOf(quantity, comparison, path);
  if (test === null) throw refusal(`${quote(subject)} is ${USAGE[quantity.type]}`);

  const isStatement = givenKeys(comparison) === '';
  const own = new Map(isStatement && isExpression ? [] : [[subject, quantity]]);
  const all = new Map([...own, ...(quantities ?? [])]);
  const say = ([name, each]: [string, Quantity]): string => {
    try {
      return `${name} is ${showReading(each)}${each === quantity ? (test.remark?.() ?? '') : ''}`;
    } catch (error) {
      // An expression may have had no need of it.
      return (error as Error).message;
    }
  };
  return {
    claim: isStatement ? subject : `${subject} ${test.claim}`,
    quantities: all,
    bounds: test.bounds ?? [],
    holds: test.holds,
    actual: () => [...all].map(say).join('; '),
  };
}
