import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';

const OUT = 'dist/types';
const RELATIVE_IMPORT = /(?:from |import |import\()['"](\.[^'"]*)['"]/g;
/** No `target` but esnext has it. */
const DISPOSABLE = '/// <reference lib="esnext.disposable" />\n';

/** Copies the declarations that the entry points reach to dist/types. The others describe inner parts, and are not shipped. */
export function gatherTypes() {
  /** @type {(string | { types: string })[]} */
  const entries = Object.values(JSON.parse(readFileSync('package.json', 'utf8')).exports);
  const files = new Set(
    entries.flatMap((entry) => (typeof entry === 'string' ? [] : posix.relative(OUT, entry.types))),
  );
  rmSync(OUT, { recursive: true, force: true });
  for (const file of files) {
    const text = readFileSync(`dist/${file}`, 'utf8');
    mkdirSync(posix.dirname(`${OUT}/${file}`), { recursive: true });
    writeFileSync(`${OUT}/${file}`, text.includes('Symbol.dispose') ? DISPOSABLE + text : text);
    for (const [, specifier] of text.matchAll(RELATIVE_IMPORT)) {
      const path = posix.join(posix.dirname(file), specifier);
      files.add(existsSync(`dist/${path}.d.ts`) ? `${path}.d.ts` : posix.join(path, 'index.d.ts'));
    }
  }
}
