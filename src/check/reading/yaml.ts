import { isMap, isNode, isSeq, Lexer, LineCounter, Parser, parseDocument } from 'yaml';
import { messageOf } from '../../base/errors';
import { tooDeep } from '../../base/json/json-limits';
import { MAX_TYPED_DEPTH } from '../../base/json/typed-text';
import { printable, quote } from '../../base/text';
import { Fault, pathTo } from './fault';

const ADVICE: Readonly<Record<string, string>> = {
  MULTIPLE_DOCS: 'it holds several documents; give each scenario a file of its own',
  TAG_RESOLVE_FAILED: 'a value starts with "!", which makes it a tag; to deny a condition, write "not"',
};

/** The parser's stack also holds the document, and the value that is being read. */
const MAX_STACK = MAX_TYPED_DEPTH + 2;

/** A level takes one byte to write, and hundreds to hold. */
function checkDepth(text: string): void {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > MAX_STACK) throw tooDeep(MAX_TYPED_DEPTH);
  }
}

/** Text that is copied from a web page has these, which look like the spaces that YAML needs and are not. */
function checkSpaces(text: string): void {
  const index = text.split('\n').findIndex((line) => /^[ -]*(\w+:)?\u00a0/.test(line));
  if (index >= 0) throw new Fault(index + 1, 'it has a no-break space (U+00A0) where YAML needs a plain one');
}

export function parseYaml(text: string): { tree: unknown; lines: Map<string, number> } {
  checkSpaces(text);
  checkDepth(text);
  const lineCounter = new LineCounter();
  // The library's own search for repeated keys is quadratic, and does not name them.
  const options = { lineCounter, merge: true, prettyErrors: false, stringKeys: true, uniqueKeys: false };
  const document = parseDocument(text, { ...options, logLevel: 'error' });
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  const [problem] = [...document.errors, ...document.warnings];
  if (problem !== undefined)
    throw new Fault(
      lineAt(problem.pos[0]),
      ADVICE[problem.code] ?? `it is not valid YAML: ${printable(problem.message)}`,
    );

  const lines = new Map<string, number>();
  const note = (path: string, marker: unknown, value: unknown): void => {
    const line = lineAt(isNode(marker) ? marker.range?.[0] : 0);
    const first = lines.get(path);
    if (first !== undefined)
      throw new Fault(line, `the key ${quote(String(marker))} is repeated; it is also on line ${first}`);
    // YAML drops a lone "!" without a word, which would turn `! crate.resting` into its opposite.
    if (isNode(value) && value.tag === '!') throw new Fault(line, ADVICE.TAG_RESOLVE_FAILED);
    lines.set(path, line);
    if (isMap(value)) for (const pair of value.items) note(pathTo(path, String(pair.key)), pair.key, pair.value);
    if (isSeq(value)) for (const [i, item] of value.items.entries()) note(pathTo(path, i), item, item);
  };
  note('', document.contents, document.contents);
  try {
    return { tree: document.toJS(), lines };
  } catch (error) {
    throw new Fault('', `it is not valid YAML: ${printable(messageOf(error))}`);
  }
}
