/** What an assertion can measure. */
import { TumbleboneError } from '../base/errors';
import type { Quat } from '../base/math/quat';
import type { Vec3 } from '../base/math/vec3';
import { quote } from '../base/text';
import { ANGLE, DEGREE, type Dimension } from '../base/units';
import { isAngular } from './reading/dimensions';

interface Reader<Type, Value> {
  readonly type: Type;
  /** In SI units. It throws `Unavailable` when there is nothing to read. */
  read(): Value;
  /** For one that has a memory. Once something uses it, this runs after every step. */
  update?(): void;
  /** Whether it can be read once its thing has left the world. */
  outlastsItsThing?(): boolean;
}

export type Quantity =
  | (Reader<'number', number> & { readonly dimension: Dimension })
  | (Reader<'vector', Vec3> & { readonly dimension: Dimension })
  | Reader<'rotation', Quat>
  | Reader<'flag', boolean>
  | (Reader<'choice', string> & { readonly choices: readonly string[] });

export const numberOf = (dimension: Dimension, read: () => number): Quantity => ({ type: 'number', dimension, read });
export const vectorOf = (dimension: Dimension, read: () => Vec3): Quantity => ({ type: 'vector', dimension, read });
export const rotationOf = (read: () => Quat): Quantity => ({ type: 'rotation', read });
export const flagOf = (read: () => boolean): Quantity => ({ type: 'flag', read });

/** Every value is listed, so that an assertion about a misspelt one is refused. */
export const choiceOf = (choices: readonly string[], read: () => string): Quantity => ({
  type: 'choice',
  choices,
  read,
});

/** A reading that cannot be taken now, as of a removed body. It is neither true nor false, so it satisfies nothing. */
export class Unavailable extends TumbleboneError {
  constructor(reason: string) {
    super('INVALID_STATE', reason);
  }
}

/** A reading that is NaN, which even an assertion that is waiting does not wait out. */
export class NotANumber extends Unavailable {}

/** A reading of something that is not in the world. It says nothing of how that thing was. */
export class Absent extends Unavailable {}

export function angleBetween(a: Quat, b: Quat): number {
  return a.invert().multiply(b).toRotationVector().length();
}

function showSize(size: number, dimension: Dimension): string {
  const shown = isAngular(dimension) ? size / DEGREE : size;
  // Far from zero, significant digits alone would hide the millimetres.
  return String(Number(Math.abs(shown) >= 10 ? shown.toFixed(4) : Number(shown.toFixed(9)).toPrecision(5)));
}

export function shownUnit({ unit }: Dimension): string {
  return unit.replace('rad', 'deg');
}

export function showNumber(size: number, dimension: Dimension): string {
  return `${showSize(size, dimension)} ${shownUnit(dimension)}`.trimEnd();
}

export function showVector(vector: Vec3, dimension: Dimension): string {
  const sizes = vector.toArray().map((size) => showSize(Math.abs(size) < 1e-6 ? 0 : size, dimension));
  return `[${sizes.join(', ')}] ${shownUnit(dimension)}`.trimEnd();
}

export function showRotation(rotation: Quat): string {
  const turn = rotation.toRotationVector();
  const axis = turn.normalize().toArray();
  const about = turn.length() < 1e-6 ? '' : ` about [${axis.map((each) => Number(each.toFixed(3))).join(', ')}]`;
  return showNumber(turn.length(), ANGLE) + about;
}

export function showReading(quantity: Quantity): string {
  if (quantity.type === 'number') return showNumber(quantity.read(), quantity.dimension);
  if (quantity.type === 'vector') return showVector(quantity.read(), quantity.dimension);
  if (quantity.type === 'rotation') return showRotation(quantity.read());
  return quantity.type === 'choice' ? quote(quantity.read()) : String(quantity.read());
}

/** A reading as numbers. A flag is 0 or 1, and a choice is its place in the list. */
export function numbersOf(quantity: Quantity): number[] {
  if (quantity.type === 'choice') return [quantity.choices.indexOf(quantity.read())];
  const value = quantity.read();
  return typeof value === 'object' ? value.toArray() : [Number(value)];
}
