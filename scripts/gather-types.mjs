import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { posix } from 'node:path';

const OUT = 'dist/types';
const RELATIVE_IMPORT = /(?:from |import |import\()['"](\.[^'"]*)['"]/g;

/** Copies the declarations that the entry points reach to dist/types. The others describe inner parts, and are not shipped. */
export function gatherTypes() {
  /** @type {(string | { types: string })[]} */
  const entries = Object.values(JSON.parse(readFileSync('package.json', 'utf8')).exports);
  const files = new Set(
    entries.flatMap((entry) => (typeof entry === 'string' ? [] : posix.relative(OUT, entry.types))),
  );
  rmSync(OUT, { recursive: true, force: true });
  for (const file of files) {
    cpSync(`dist/${file}`, `${OUT}/${file}`);
    for (const [, specifier] of readFileSync(`dist/${file}`, 'utf8').matchAll(RELATIVE_IMPORT)) {
      const path = posix.join(posix.dirname(file), specifier);
      files.add(existsSync(`dist/${path}.d.ts`) ? `${path}.d.ts` : posix.join(path, 'index.d.ts'));
    }
  }
}
