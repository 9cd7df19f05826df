/** Refusals of a file that is past a limit of docs/limits.md. Their messages follow its name and a colon. */
import { TumbleboneError } from './errors';

export const MEBIBYTE = 2 ** 20;
const GIBIBYTE = 2 ** 30;

/** Of a number in a model or a motion. The product of two still fits in single precision. */
export const MAX_FILE_NUMBER = 1e15;

/** False for NaN too. */
export function isSaneNumber(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= MAX_FILE_NUMBER;
}

export function pastLimit(limit: number, what: string): TumbleboneError {
  const shown = limit % 1e6 === 0 ? `${limit / 1e6} million` : limit;
  return new TumbleboneError('LIMIT_EXCEEDED', `it has more than the limit of ${shown} ${what}`);
}

export function checkCount(count: number, limit: number, what: string): void {
  if (count > limit) throw pastLimit(limit, what);
}

/** Keeps a running total, and throws as soon as that passes the limit. */
export type Tally = (more: number) => void;

export function tallyUpTo(limit: number, what: string): Tally {
  let total = 0;
  return (more) => {
    total += more;
    checkCount(total, limit, what);
  };
}

export function checkSize(bytes: number, limit: number, subject = 'it'): void {
  if (bytes <= limit) return;
  const shown = limit < GIBIBYTE ? `${limit / MEBIBYTE} MiB` : `${limit / GIBIBYTE} GiB`;
  throw new TumbleboneError('LIMIT_EXCEEDED', `${subject} is larger than the limit of ${shown}`);
}
