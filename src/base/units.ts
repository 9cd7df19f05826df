import { TumbleboneError } from './errors';
import { mathjs } from './mathjs';
import { quote } from './text';

export const DEGREE = Math.PI / 180;

/** In m/s². */
export const STANDARD_GRAVITY = 9.80665;

export interface Dimension {
  /** The SI unit, as mathjs spells it. */
  readonly unit: string;
  readonly example: string;
  /** mathjs is slow to load, so the usual units are listed here. */
  readonly common: ReadonlyMap<string, number>;
}

export function dimension(unit: string, example: string, common: Record<string, number>): Dimension {
  return { unit, example, common: new Map([['', 1], [unit, 1], ...Object.entries(common)]) };
}

export const LENGTH = dimension('m', '1.8 or "180 cm"', { cm: 0.01, mm: 0.001, ft: 0.3048, in: 0.0254 });
export const TIME = dimension('s', '0.5 or "500 ms"', { ms: 0.001 });
export const IMPULSE = dimension('N s', '60 or "60 N s"', { Ns: 1 });
export const MASS = dimension('kg', '70 or "154 lb"', { g: 0.001, lb: 0.45359237, lbs: 0.45359237 });
export const TORQUE = dimension('N m', '5 or "5 N m"', { Nm: 1 });
export const FREQUENCY = dimension('Hz', '60 or "60 Hz"', { hz: 1 });
export const SPEED = dimension('m/s', '2 or "7 km/h"', { 'km/h': 1 / 3.6, mph: 0.44704 });
export const ACCELERATION = dimension('m/s^2', '9.8 or "32 ft/s^2"', { 'm/s²': 1 });
export const ANGULAR_SPEED = dimension('rad/s', '3 or "180 deg/s"', { 'deg/s': DEGREE, '°/s': DEGREE });
/** A bare number is in degrees. */
export const ANGLE = dimension('rad', '45 or "0.8 rad"', { '': DEGREE, deg: DEGREE, '°': DEGREE });

const QUANTITY = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)\s*([a-z°][a-z\d /^²-]{0,30})?$/i;

function unitInSi(unit: string, { unit: si }: Dimension): number {
  const math = mathjs();
  try {
    return math.unit(1, unit).toNumber(si);
  } catch {
    return Number.NaN;
  }
}

/** Reads a number with an optional unit, and gives it in SI units. */
export function parseQuantity(text: string, name: string, of: Dimension): number {
  const [, amount, unit = ''] = QUANTITY.exec(text.replace(/[\s·*]+/g, ' ').trim()) ?? [];
  const value = Number(amount) * (of.common.get(unit) ?? unitInSi(unit, of));
  if (Number.isFinite(value)) return value;
  throw new TumbleboneError(
    'INVALID_ARGUMENT',
    `${name} must be a number such as ${of.example}, not ${quote(text.slice(0, 40))}`,
  );
}
