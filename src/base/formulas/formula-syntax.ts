/** Rewrites a formula in the syntax of mathjs. No name that its author chose gets through, so none can reach a built-in. */
import { TumbleboneError } from '../errors';
import { quote } from '../text';

const MAX_LENGTH = 1000;
const MAX_DEPTH = 32;

const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[\p{L}_][\p{L}\d_]*(?:\.[\p{L}\d_]+)*|\*\*|<>|[<>=!]=|\S/giu;
const NAME = /^[\p{L}_]/u;
const NUMBER_OR_OPERATOR = /^(?:\.?\d.*|[-+*/^(),<>]|[<>=!]=|and|or|not)$/;

/** `%` would otherwise be read as per cent. */
const SPELLINGS: ReadonlyMap<string, string> = new Map([
  ['**', '^'],
  ['<>', '!='],
  ['%', 'mod'],
]);

interface Translation {
  /** Calls variable i `v<i>`, and function i `f<i>`. */
  readonly source: string;
  readonly variables: readonly string[];
  readonly functions: readonly string[];
}

export function invalidFormula(problem: string): TumbleboneError {
  return new TumbleboneError('INVALID_ARGUMENT', problem);
}

/** mathjs binds `not` tightly, but `not a > b` is meant to deny the comparison. This checks the brackets too. */
function bracketNegations(tokens: readonly string[]): string[] {
  const open: string[] = [];
  const result: string[] = [];
  const closeNegations = (): void => {
    for (; open.at(-1) === 'not'; open.pop()) result.push(')');
  };
  for (const token of tokens) {
    if (['and', 'or', ',', ')'].includes(token)) closeNegations();
    if (token === ')' && open.pop() === undefined) throw invalidFormula('a bracket is closed that was not opened');
    if (token === '(' || token === 'not') open.push(token);
    if (open.length > MAX_DEPTH) throw invalidFormula(`it nests more than ${MAX_DEPTH} deep`);
    result.push(token === 'not' ? 'not (' : token);
  }
  closeNegations();
  if (open.length > 0) throw invalidFormula('a bracket is not closed');
  return result;
}

export function translateFormula(text: string): Translation {
  if (text.length > MAX_LENGTH) throw invalidFormula(`it is longer than ${MAX_LENGTH} characters`);
  const variables: string[] = [];
  const functions: string[] = [];
  const tokens = (text.match(TOKEN) ?? []).map((token, i, all) => {
    if (NUMBER_OR_OPERATOR.test(token) || SPELLINGS.has(token)) return SPELLINGS.get(token) ?? token;
    if (!NAME.test(token)) throw invalidFormula(`${quote(token)} has no meaning in a formula`);
    const [prefix, names] = all[i + 1] === '(' ? ['f', functions] : ['v', variables];
    return prefix + (names.includes(token) ? names.indexOf(token) : names.push(token) - 1);
  });
  return { source: bracketNegations(tokens).join(' '), variables, functions };
}
