/** The operators and functions of expressions. mathjs carries the units; nothing is coerced. */
import type { Unit } from 'mathjs';
import { getOrAdd } from '../../base/lists';
import { mathjs } from '../../base/mathjs';
import { refusal } from '../reading/fault';

type MathJs = ReturnType<typeof mathjs>;
type Scalar = number | Unit;
export type Value = boolean | string | Scalar | Scalar[];
type Operation = (...values: Value[]) => Value;

/** Results are named in these where they fit, and otherwise in base units. */
const USUAL_UNITS = ['m', 's', 'kg', 'rad', 'm/s', 'm/s^2', 'rad/s', 'N', 'N s', 'J'];

const parsedUnits = new Map<string, Unit>();

function unitNamed(name: string): Unit {
  return getOrAdd(parsedUnits, name, () => mathjs().unit(1, name));
}

export function withUnit(name: string): (size: number) => Scalar {
  if (name === '') return (size) => size;
  const unit = unitNamed(name);
  return (size) => mathjs().multiply(unit, size) as Unit;
}

function checkScalar(value: Value): Scalar {
  if (typeof value === 'number' || mathjs().isUnit(value)) return value;
  if (Array.isArray(value)) throw refusal('a vector stands where a number is needed; use its x, y, z or length');
  throw refusal(`${typeof value === 'string' ? 'a name' : 'true or false'} stands where a number is needed`);
}

/** In SI units. A complex result is NaN. */
export function sizeOf(value: Value): number {
  if (mathjs().isComplex(value)) return Number.NaN;
  const scalar = checkScalar(value);
  const size: unknown = typeof scalar === 'number' ? scalar : scalar.value;
  return typeof size === 'number' ? size : Number.NaN;
}

/** Empty for a plain number. */
export function unitOf(value: Value): string {
  const scalar = checkScalar(value);
  if (typeof scalar === 'number') return '';
  return USUAL_UNITS.find((name) => unitNamed(name).equalBase(scalar)) ?? scalar.toSI().formatUnits();
}

export function truthOf(value: Value): boolean {
  if (typeof value === 'boolean') return value;
  throw refusal('"and", "or" and "not" need true or false; to deny a comparison, bracket it: not (a > b)');
}

/** A plain number beside a measure is in SI units, as it is elsewhere in a scenario, unless that is an angle. */
function alike(values: readonly Value[]): Scalar[] {
  const scalars = values.map(checkScalar);
  const measure = scalars.find(mathjs().isUnit);
  if (measure === undefined) return scalars;
  return scalars.map((scalar) => {
    if (typeof scalar !== 'number') {
      if (scalar.equalBase(measure)) return scalar;
      throw refusal(`it mixes ${unitOf(measure)} with ${unitOf(scalar)}`);
    }
    const unit = unitOf(measure);
    if (scalar !== 0 && unit.includes('rad')) throw refusal(`${scalar} stands beside an angle, and needs deg or rad`);
    return withUnit(unit)(scalar);
  });
}

function ofMathjs(name: keyof MathJs): Operation {
  return (...values) => {
    for (const value of values.flat()) checkScalar(value);
    const result = (mathjs()[name] as Operation)(...values);
    return mathjs().isComplex(result) ? Number.NaN : result;
  };
}

function termwise(name: 'add' | 'subtract'): Operation {
  return (a, b) => {
    const combine = (left: Value, right: Value): Value => ofMathjs(name)(...alike([left, right]));
    return Array.isArray(a) && Array.isArray(b) ? a.map((each, i) => combine(each, b[i]) as Scalar) : combine(a, b);
  };
}

function comparison(holds: (a: number, b: number) => boolean): Operation {
  return (...values) => {
    const [a, b] = alike(values).map(sizeOf);
    return holds(a, b);
  };
}

function equal(a: Value, b: Value): boolean {
  if ([a, b].some((value) => typeof value === 'object' || (typeof value === 'number' && !Number.isInteger(value))))
    throw refusal('measures are never exactly equal; give a tolerance, as in abs(a - b) < 1 mm');
  if (typeof a !== typeof b) throw refusal(`it compares a ${typeof a} with a ${typeof b}`);
  return a === b;
}

function vector(value: Value): Scalar[] {
  if (Array.isArray(value)) return alike(value);
  throw refusal('a number stands where a vector is needed');
}

function norm(value: Value): Scalar {
  const parts = vector(value);
  return withUnit(unitOf(parts[0]))(Math.hypot(...parts.map(sizeOf)));
}

const subtract = termwise('subtract');

function toAngle(name: 'asin' | 'acos' | 'atan' | 'atan2'): Operation {
  return (...values) =>
    withUnit('rad')(sizeOf(ofMathjs(name)(...(name === 'atan2' ? alike(values).map(sizeOf) : values))));
}

/** By the names that the parser of mathjs gives them. */
export const OPERATORS: ReadonlyMap<string, Operation> = new Map<string, Operation>([
  ['add', termwise('add')],
  ['subtract', subtract],
  ...(['multiply', 'divide', 'pow', 'unaryMinus', 'unaryPlus'] as const).map((name) => [name, ofMathjs(name)] as const),
  ['smaller', comparison((a, b) => a < b)],
  ['smallerEq', comparison((a, b) => a <= b)],
  ['larger', comparison((a, b) => a > b)],
  ['largerEq', comparison((a, b) => a >= b)],
  ['equal', equal],
  ['unequal', (a, b) => !equal(a, b)],
  ['not', (value) => !truthOf(value)],
]);

export const FUNCTIONS: ReadonlyMap<string, Operation> = new Map<string, Operation>([
  ...(['abs', 'sqrt', 'exp', 'log', 'sin', 'cos', 'tan'] as const).map((name) => [name, ofMathjs(name)] as const),
  ...(['asin', 'acos', 'atan', 'atan2'] as const).map((name) => [name, toAngle(name)] as const),
  ['min', (...values) => ofMathjs('min')(...alike(values))],
  ['max', (...values) => ofMathjs('max')(...alike(values))],
  ['norm', norm],
  ['distance', (a, b) => norm(subtract(a, b))],
  [
    'dot',
    (a, b) =>
      vector(a).reduce<Value>((sum, each, i) => termwise('add')(sum, ofMathjs('multiply')(each, vector(b)[i])), 0),
  ],
]);
