import { messageOf, TumbleboneError } from './errors';
import { printable } from './text';

/** Comments are matched too, so that a quotation mark in one does not open a string. */
const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"[^"\\]*(?:\\[\s\S][^"\\]*)*"?/g;

/** JSON should be plain UTF-8, but Windows tools also save it as UTF-16. A byte-order mark is dropped. */
export function decodeText(bytes: Uint8Array): string {
  const isLittleEndian = (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] !== 0 && bytes[1] === 0);
  const isBigEndian = (bytes[0] === 0xfe && bytes[1] === 0xff) || (bytes[0] === 0 && bytes[1] !== 0);
  return new TextDecoder(isLittleEndian ? 'utf-16le' : isBigEndian ? 'utf-16be' : 'utf-8').decode(bytes);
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
 * may be NaN or infinite. The message of an INVALID_FILE error is made to follow a file's name and a colon.
 */
export function parseLenientJson(source: string | Uint8Array): unknown {
  const text = typeof source === 'string' ? source : decodeText(source);
  try {
    // Most files are strict, and the built-in parser is far faster.
    return JSON.parse(text);
  } catch {
    return parseJson5(text);
  }
}

/** How deeply its lists and objects nest, found without parsing it. */
export function nestingDepth(text: string): number {
  let [depth, deepest] = [0, 0];
  for (const character of text.replace(COMMENT_OR_STRING, '')) {
    if (character === '[' || character === '{') deepest = Math.max(deepest, ++depth);
    else if (character === ']' || character === '}') depth--;
  }
  return deepest;
}

export function isJsonObject(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A finite number, or one written in a string; null for anything else. */
export function lenientNumber(value: unknown): number | null {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number : null;
}
