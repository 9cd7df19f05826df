import { messageOf, TumbleboneError } from '../errors';
import { checkSize, MEBIBYTE } from '../limits';
import { printable } from '../text';
import { checkJsonText, type JsonLimits } from './json-limits';

/** JSON5 takes over 30 bytes of memory for each character of a string. */
const MAX_LENIENT_BYTES = 4 * MEBIBYTE;

/** Comments are matched too, so that a quotation mark in one does not open a string. */
const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"[^"\\]*(?:\\[\s\S][^"\\]*)*"?/g;

/** JSON should be plain UTF-8, but Windows tools also save it as UTF-16. */
export function encodingOf(bytes: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  const isLittleEndian = (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] !== 0 && bytes[1] === 0);
  const isBigEndian = (bytes[0] === 0xfe && bytes[1] === 0xff) || (bytes[0] === 0 && bytes[1] !== 0);
  return isLittleEndian ? 'utf-16le' : isBigEndian ? 'utf-16be' : 'utf-8';
}

/** A byte-order mark is dropped. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/** Whether it starts with an object or a comment. */
export function looksLikeJson(bytes: Uint8Array): boolean {
  return /^\s*(\{|\/[/*])/.test(decodeText(bytes.subarray(0, 1024)));
}

/** Minecraft lets a string span lines. JSON5's continuations allow that, and keep the lines' numbers. */
function continueStrings(text: string): string {
  return text.replace(COMMENT_OR_STRING, (token) => (token[0] === '"' ? token.replace(/\r?\n/g, '\\n\\\n') : token));
}

function syntaxError(cause: unknown): TumbleboneError {
  const { lineNumber, columnNumber } = cause as { lineNumber?: number; columnNumber?: number };
  const place = lineNumber === undefined ? '' : ` at line ${lineNumber}, column ${columnNumber}`;
  const problem = printable(messageOf(cause).replace(/^JSON5: | at \d+:\d+$/g, ''));
  return new TumbleboneError('INVALID_FILE', `it is not valid JSON${place}: ${problem}`, { cause });
}

function parseJson5(text: string): unknown {
  const { parse }: typeof import('json5') = require('json5');
  try {
    return parse(continueStrings(text));
  } catch (cause) {
    throw syntaxError(cause);
  }
}

/**
 * Parses JSON as people type it: with a byte-order mark, comments, trailing commas and the rest of JSON5, so its numbers
 * may be NaN or infinite. The message of an error is made to follow a file's name and a colon.
 */
export function parseLenientJson(source: string | Uint8Array, limits: JsonLimits): unknown {
  checkSize(source.length, limits.bytes);
  const text = typeof source === 'string' ? source.replace(/^\ufeff/, '') : decodeText(source);
  checkJsonText(text, limits);
  try {
    // Most files are strict, and the built-in parser is far faster.
    return JSON.parse(text);
  } catch (cause) {
    if (text.length <= MAX_LENIENT_BYTES) return parseJson5(text);
    const problem = `it is not strict JSON, as a file over ${MAX_LENIENT_BYTES / MEBIBYTE} MiB must be`;
    throw new TumbleboneError('INVALID_FILE', `${problem}: ${printable(messageOf(cause))}`, { cause });
  }
}

export type Fields = Readonly<Record<string, unknown>>;

export function isJsonObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Gives the object's keys the letter case of `keys`. A key that is there in two cases keeps its second as it was written. */
export function respelt(object: Fields, keys: readonly string[]): Fields {
  if (Object.keys(object).every((key) => keys.includes(key))) return object;
  const free = new Map(keys.filter((key) => !Object.hasOwn(object, key)).map((key) => [key.toLowerCase(), key]));
  const entries = Object.entries(object).map(([typed, value]) => {
    const key = free.get(typed.toLowerCase()) ?? typed;
    free.delete(typed.toLowerCase());
    return [key, value];
  });
  return Object.fromEntries(entries);
}

/** Of a key in any letter case. Undefined unless it is an object that has it. */
export function valueAt(json: unknown, key: string): unknown {
  return isJsonObject(json) ? respelt(json, [key])[key] : undefined;
}

/** A finite number, or one written in a string; null for anything else. */
export function lenientNumber(value: unknown): number | null {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number : null;
}
