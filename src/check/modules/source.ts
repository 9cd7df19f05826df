import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../../base/errors';
import { isJsonObject } from '../../base/json/lenient-json';
import { printable } from '../../base/text';
import { type Document, readText } from '../reading/document';
import { Fault } from '../reading/fault';
import type { Source } from '../run-scenario';

/** The compiler would turn a plain `import()` into `require`, which cannot load an ES module. */
const importModule = new Function('url', 'return import(url)') as (url: string) => Promise<{ default?: unknown }>;

/** A module's values have no places, so this finds the line that spells out the most of one's text. */
function guessLine(lines: readonly string[], tree: unknown, path: string): number | null {
  const keys = path.split(/[.[\]]+/).filter(Boolean);
  if (keys[0] === 'build') return lines.findIndex((line) => /\bbuild\b/.test(line)) + 1 || null;
  const entry = keys.slice(0, 2).reduce((value, key) => Object(value)[key], tree);
  const texts = (JSON.stringify(entry) ?? '').match(/(?<=")[^"]+(?="[,\]}])/g) ?? [];
  const scores = lines.map((line) => texts.filter((text) => line.includes(text)).length);
  const top = scores.reduce((a, b) => Math.max(a, b), 0);
  return top > 0 && scores.indexOf(top) === scores.lastIndexOf(top) ? scores.indexOf(top) + 1 : null;
}

export function moduleSource(file: string): Required<Source> {
  const url = pathToFileURL(resolve(file)).href;
  return {
    file,
    async load(): Promise<Document> {
      const lines = (await readText(file)).split('\n');
      const exported = (await importModule(url)).default;
      // This is how a compiler writes `export default` as CommonJS.
      const tree = isJsonObject(exported) && exported.__esModule ? exported.default : exported;
      if (!isJsonObject(tree))
        throw new Fault('', 'its default export must be a scenario, with "duration" and "expect"');
      return { tree, lineOf: (path) => guessLine(lines, tree, path) };
    },
    blame(error) {
      const stack = String(Object(error).stack);
      const after = [url, resolve(file)].map((name) => stack.split(`${name}:`)[1]).find(Boolean);
      const line = Number.parseInt(after ?? '', 10) || null;
      return { code: 'MODULE_FAILED', message: `it threw: ${printable(messageOf(error))}`, line };
    },
  };
}
