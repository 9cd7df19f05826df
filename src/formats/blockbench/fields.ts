/** Reads the values of a parsed file. `place` says where a value stands, for the error. */
import { invalidArgument } from '../../base/checks';
import { type Fields, isJsonObject, lenientNumber } from '../../base/json/lenient-json';
import { Vec3 } from '../../base/math/vec3';

/** Far beyond any model, and small enough that sums and products stay finite in single precision. */
export const MAX_MAGNITUDE = 1e9;

export function isAbsent(value: unknown): value is null | undefined {
  return value === undefined || value === null;
}

export function readFields(value: unknown, place: string): Fields {
  if (isAbsent(value)) return {};
  if (isJsonObject(value)) return value;
  throw invalidArgument(place, 'an object', value);
}

export function readList(value: unknown, place: string): readonly unknown[] {
  if (isAbsent(value)) return [];
  if (Array.isArray(value)) return value;
  throw invalidArgument(place, 'a list', value);
}

export function readObjects(value: unknown, place: string): Fields[] {
  return readList(value, place).map((item) => readFields(item, `each of ${place}`));
}

export function readText(value: unknown, place: string): string {
  if (isAbsent(value)) return '';
  if (typeof value === 'string' || typeof value === 'number') return String(value);
  throw invalidArgument(place, 'text', value);
}

export function readFlag(value: unknown, fallback = false): boolean {
  return isAbsent(value) ? fallback : /^(true|1)$/i.test(typeof value === 'object' ? '' : String(value).trim());
}

/** Without a fallback, the number is required. */
export function readNumber(value: unknown, place: string, fallback?: number): number {
  const number = isAbsent(value) || value === '' ? fallback : lenientNumber(value);
  if (!isAbsent(number) && Math.abs(number) <= MAX_MAGNITUDE) return number;
  throw invalidArgument(place, `a number within ±${MAX_MAGNITUDE.toExponential()}`, value);
}

/** A texture's width or height, which coordinates are divided by. Zero, or nearly, counts as left out. */
export function readDivisor(value: unknown, place: string, fallback: number): number {
  const number = readNumber(value, place, 0);
  return Math.abs(number) * MAX_MAGNITUDE < 1 ? fallback : number;
}

export function readNumbers(value: unknown, place: string, count: number): number[] {
  if (!Array.isArray(value) || value.length !== count) throw invalidArgument(place, `${count} numbers`, value);
  return value.map((item) => readNumber(item, `each value in ${place}`));
}

export function readVector(value: unknown, place: string, fallback: Vec3 = Vec3.ZERO): Vec3 {
  return isAbsent(value) ? fallback : Vec3.fromArray(readNumbers(value, place, 3));
}
