/**
 * Reads the parts of a file that only dress a model, such as materials and spring bones. Exporters are careless with
 * them, so a value of the wrong kind gives the default instead of stopping the load.
 */

import { type Fields, isJsonObject, lenientNumber } from '../../base/json/lenient-json';

const MAX_MAGNITUDE = 1e9;
/** Each node that shows a mesh has a copy of its morphs' names. */
const MAX_NAME_LENGTH = 256;

export function fieldsOf(value: unknown): Fields {
  return isJsonObject(value) ? value : {};
}

export function itemsOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function numberOr(value: unknown, fallback: number): number {
  const number = lenientNumber(value);
  return number !== null && Math.abs(number) <= MAX_MAGNITUDE ? number : fallback;
}

export function numbersOr(value: unknown, fallbacks: readonly number[]): number[] {
  return fallbacks.map((fallback, i) => numberOr(itemsOf(value)[i], fallback));
}

export function nameOr(value: unknown, fallback: string): string {
  return typeof value === 'string' && value.length <= MAX_NAME_LENGTH && value.trim() !== '' ? value : fallback;
}

/** Of text or a number. Empty for an object, which `String` may fail on. */
export function textOf(value: unknown): string {
  return typeof value === 'object' || value === undefined ? '' : String(value);
}

/** Undefined unless the index is one of the list's. */
export function itemAt<T>(list: readonly T[], index: unknown): T | undefined {
  return Number.isInteger(index) ? list[index as number] : undefined;
}
