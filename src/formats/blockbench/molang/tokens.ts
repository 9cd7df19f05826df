import type { TumbleboneError } from '../../../base/errors';
import { quote } from '../../../base/text';
import { invalidFile } from '../../file-errors';

interface Token {
  readonly kind: 'number' | 'name' | 'string' | 'symbol' | 'end';
  /** Names are in lower case, and strings have lost their quotation marks. */
  readonly text: string;
  readonly at: number;
}

const MAX_LENGTH = 16_384;

const NUMBER = /((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)f?/;
const NAME = /([\p{L}_][\p{L}\d_]*(?:(?:\.|->)[\p{L}\d_]+)*)/u;
const STRING = /'([^']*)'/;
const SYMBOL = /(&&|\|\||\?\?|[<>=!]=|\S)/u;
const TOKEN = new RegExp([NUMBER, NAME, STRING, SYMBOL].map((part) => part.source).join('|'), 'giu');

function tokenOf(match: RegExpExecArray): Token {
  const [, number, name, string, symbol] = match;
  const at = match.index;
  if (number !== undefined) return { kind: 'number', text: number, at };
  if (name !== undefined) return { kind: 'name', text: name.toLowerCase(), at };
  return string === undefined ? { kind: 'symbol', text: symbol, at } : { kind: 'string', text: string, at };
}

export class Tokens {
  /** How many have been taken. */
  position = 0;
  readonly #tokens: Token[];

  constructor(text: string) {
    if (text.length > MAX_LENGTH) throw invalidFile(`it is longer than the limit of ${MAX_LENGTH} characters`);
    this.#tokens = [...Array.from(text.matchAll(TOKEN), tokenOf), { kind: 'end', text: '', at: text.length }];
  }

  peek(ahead = 0): Token {
    return this.#tokens[Math.min(this.position + ahead, this.#tokens.length - 1)];
  }

  take(): Token {
    const token = this.peek();
    this.position++;
    return token;
  }

  /** Whether a symbol or a keyword comes next. The end of the formula is the empty text. */
  sees(text: string, ahead = 0): boolean {
    const token = this.peek(ahead);
    return token.text === text && token.kind !== 'string';
  }

  accept(text: string): boolean {
    const isThere = this.sees(text);
    if (isThere) this.position++;
    return isThere;
  }

  expect(text: string): void {
    if (!this.accept(text)) throw this.unexpected();
  }

  unexpected(): TumbleboneError {
    const { kind, text, at } = this.peek();
    return invalidFile(kind === 'end' ? 'it ends too soon' : `${quote(text)} is unexpected at character ${at + 1}`);
  }
}
