import { parseTypedJson } from '../../base/json/typed-text';
import { quote } from '../../base/text';
import { Fault, pathTo } from './fault';

const TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|"[^"\\]*(?:\\[\s\S][^"\\]*)*"|'[^'\\]*(?:\\[\s\S][^'\\]*)*'|[^\s,:[\]{}/]+|[\n[\]{}]/g;

interface Container {
  readonly path: string;
  readonly isList: boolean;
  count: number;
  /** In an object, the path of the value that comes next; null when a key does. */
  pending: string | null;
}

function keyOf(token: string): string {
  if (!/^["']/.test(token)) return token;
  return token.includes('\\') ? String(parseTypedJson(token)) : token.slice(1, -1);
}

/**
 * The line of each value in text that is known to parse. It refuses a repeated key, of which a parser keeps only the
 * last, so that a whole list of assertions could vanish.
 */
export function jsonLines(text: string): Map<string, number> {
  const lines = new Map<string, number>();
  const open: Container[] = [];
  let line = 1;
  for (const [token] of text.matchAll(TOKEN)) {
    const container = open.at(-1);
    if (token === ']' || token === '}') {
      open.pop();
    } else if (token === '\n' || token[0] === '/') {
      // Only its lines count.
    } else if (container?.isList === false && container.pending === null) {
      const key = keyOf(token);
      container.pending = pathTo(container.path, key);
      const first = lines.get(container.pending);
      if (first !== undefined) throw new Fault(line, `the key ${quote(key)} is repeated; it is also on line ${first}`);
      lines.set(container.pending, line);
    } else {
      const path = container?.isList ? pathTo(container.path, container.count++) : (container?.pending ?? '');
      if (container?.isList) lines.set(path, line);
      else if (container) container.pending = null;
      if (token === '[' || token === '{') open.push({ path, isList: token === '[', count: 0, pending: null });
    }
    for (let at = token.indexOf('\n'); at >= 0; at = token.indexOf('\n', at + 1)) line++;
  }
  return lines;
}
