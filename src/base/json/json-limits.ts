/** Parsed JSON takes many times the room of its text, so the text is measured first. */

import { TumbleboneError } from '../errors';
import { MEBIBYTE, pastLimit } from '../limits';

export interface JsonLimits {
  readonly bytes: number;
  readonly depth: number;
  /** Ten million unless it is given. */
  readonly values?: number;
}

/** V8 holds no string of 512 MiB. */
export const MAX_JSON_BYTES = 500 * MEBIBYTE;
const MAX_VALUES = 10_000_000;

function indexOrEnd(text: string, wanted: string, from: number): number {
  const at = text.indexOf(wanted, from);
  return at < 0 ? text.length : at;
}

function closingQuote(text: string, opening: number): number {
  for (let at = opening; ; ) {
    at = indexOrEnd(text, text[opening], at + 1);
    let backslashes = 0;
    while (text[at - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0 || at === text.length) return at;
  }
}

/** JSON5 ends a line at any of these. */
const LINE_END = /[\n\r\u2028\u2029]|$/g;

function endOfComment(text: string, slash: number): number {
  if (text[slash + 1] === '*') return indexOrEnd(text, '*/', slash + 2) + 1;
  if (text[slash + 1] !== '/') return slash;
  LINE_END.lastIndex = slash;
  return LINE_END.exec(text)?.index ?? text.length;
}

export function checkJsonText(text: string, limits: JsonLimits): void {
  const { values: maxValues = MAX_VALUES } = limits;
  for (let at = 0, depth = 0, values = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"' || character === "'") at = closingQuote(text, at);
    else if (character === '/') at = endOfComment(text, at);
    else if (character === ']' || character === '}') depth--;
    else if (character === ',' || character === '[' || character === '{') {
      if (++values > maxValues) throw pastLimit(maxValues, 'values');
      if (character !== ',' && ++depth > limits.depth) throw tooDeep(limits.depth);
    }
  }
}

export function tooDeep(depth: number): TumbleboneError {
  return new TumbleboneError('LIMIT_EXCEEDED', `it nests deeper than the limit of ${depth}`);
}
