/** Reads a typed file into plain data, and remembers the line of each value. */
import { messageOf, TumbleboneError } from '../../base/errors';
import { tooDeep } from '../../base/json/json-limits';
import { isJsonObject } from '../../base/json/lenient-json';
import { decodeTypedText, MAX_TYPED_BYTES, MAX_TYPED_DEPTH, parseTypedJson } from '../../base/json/typed-text';
import { readWholeFile } from '../../formats/files';
import { Fault, pathTo } from './fault';
import { jsonLines } from './json-lines';

const MAX_VALUES = 200_000;

export interface Document {
  readonly tree: unknown;
  /** Of that value, or else of the nearest that holds it. */
  lineOf(path: string): number | null;
}

function nearestLine(lines: ReadonlyMap<string, number>, path: string): number | null {
  for (let rest = path; rest !== ''; rest = rest.slice(0, Math.max(0, rest.lastIndexOf('.'), rest.lastIndexOf('[')))) {
    const line = lines.get(rest);
    if (line !== undefined) return line;
  }
  return null;
}

/** A key with no value is refused, since a bound that counted as left out would let anything pass. */
export function checkTree(tree: unknown): void {
  let count = 0;
  const visit = (value: unknown, path: string, depth: number): void => {
    if (value === null || value === undefined) throw new Fault(path, `${path || 'it'} has no value`);
    if (depth > MAX_TYPED_DEPTH) throw new Fault(path, tooDeep(MAX_TYPED_DEPTH).message, 'LIMIT_EXCEEDED');
    if (++count > MAX_VALUES) throw new Fault('', `it holds more than ${MAX_VALUES} values`, 'LIMIT_EXCEEDED');
    const entries = Array.isArray(value) ? value.entries() : isJsonObject(value) ? Object.entries(value) : [];
    for (const [key, each] of entries) visit(each, pathTo(path, key), depth + 1);
  };
  visit(tree, '', 0);
}

function parseJson(text: string, bytes: number): Document {
  let tree: unknown;
  try {
    tree = parseTypedJson(text, bytes);
  } catch (error) {
    if (error instanceof TumbleboneError && error.code === 'LIMIT_EXCEEDED') throw error;
    const message = messageOf(error);
    throw new Fault(Number(/ at line (\d+)/.exec(message)?.[1] ?? 1), message);
  }
  const lines = jsonLines(text);
  return { tree, lineOf: (path) => nearestLine(lines, path) };
}

export async function readText(file: string, maxBytes = MAX_TYPED_BYTES): Promise<string> {
  return decodeTypedText(await readWholeFile(file, maxBytes)).replace(/\r\n?/g, '\n');
}

export async function readDocument(file: string, maxBytes = MAX_TYPED_BYTES): Promise<Document> {
  const text = await readText(file, maxBytes);
  if (text.trim() === '') throw new Fault('', 'the file is empty');
  if (!/\.ya?ml$/i.test(file)) return parseJson(text, maxBytes);
  const { tree, lines } = (await import('./yaml')).parseYaml(text);
  return { tree, lineOf: (path) => nearestLine(lines, path) };
}
