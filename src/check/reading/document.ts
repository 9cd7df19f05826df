/** Reads a typed file into plain data, and remembers the line of each value. */
import { stat } from 'node:fs/promises';
import { messageOf } from '../../base/errors';
import { decodeText, isJsonObject, nestingDepth, parseLenientJson } from '../../base/lenient-json';
import { readWholeFile } from '../../formats/files';
import { Fault, pathTo } from './fault';
import { jsonLines } from './json-lines';

const MAX_BYTES = 2 ** 20;
const MAX_DEPTH = 32;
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
    if (depth > MAX_DEPTH) throw new Fault(path, `it nests more than ${MAX_DEPTH} deep`, 'LIMIT_EXCEEDED');
    if (++count > MAX_VALUES) throw new Fault('', `it holds more than ${MAX_VALUES} values`, 'LIMIT_EXCEEDED');
    const entries = Array.isArray(value) ? value.entries() : isJsonObject(value) ? Object.entries(value) : [];
    for (const [key, each] of entries) visit(each, pathTo(path, key), depth + 1);
  };
  visit(tree, '', 0);
}

function parseJson(text: string): Document {
  if (nestingDepth(text) > MAX_DEPTH) throw new Fault('', `it nests more than ${MAX_DEPTH} deep`, 'LIMIT_EXCEEDED');
  let tree: unknown;
  try {
    tree = parseLenientJson(text);
  } catch (error) {
    const message = messageOf(error);
    throw new Fault(Number(/ at line (\d+)/.exec(message)?.[1] ?? 1), message);
  }
  const lines = jsonLines(text);
  return { tree, lineOf: (path) => nearestLine(lines, path) };
}

export async function readText(file: string, maxBytes = MAX_BYTES): Promise<string> {
  if (((await stat(file).catch(() => null))?.size ?? 0) > maxBytes)
    throw new Fault('', `it is larger than the limit of ${maxBytes / 2 ** 20} MiB`, 'LIMIT_EXCEEDED');
  return decodeText(await readWholeFile(file)).replace(/\r\n?/g, '\n');
}

export async function readDocument(file: string, maxBytes?: number): Promise<Document> {
  const text = await readText(file, maxBytes);
  if (text.trim() === '') throw new Fault('', 'the file is empty');
  if (!/\.ya?ml$/i.test(file)) return parseJson(text);
  const { tree, lines } = (await import('./yaml')).parseYaml(text);
  return { tree, lineOf: (path) => nearestLine(lines, path) };
}
