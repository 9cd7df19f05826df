// Joins the sources into dist/lib, about a file for each room, since Node takes longer to find and wrap hundreds of
// modules than to run them. The root only names the exports, and loads a room when one of its own is first read.
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isAbsolute, resolve, sep } from 'node:path';
import { build } from 'rolldown';
import { bundlePage } from './bundle-page.mjs';
import { gatherTypes } from './gather-types.mjs';

const OUT = 'dist/lib';
const PROGRAMS = {
  cli: 'src/cli/main.ts',
  'bake-thread': 'src/bake/batch/thread.ts',
  physics: 'src/physics/standalone.ts',
  testing: 'src/testing/index.ts',
  'check-module': 'src/check/modules/child.ts',
};
/**
 * These have no part that is loaded on demand, so each can be one file. Lower rooms come first, except that physics
 * takes what it needs from those below it, so that a server loads no more.
 */
const WHOLE_ROOMS = {
  physics: ['src/physics', 'binding'],
  base: ['src/base'],
  model: ['src/model'],
  animation: ['src/animation'],
  ik: ['src/ik'],
  ragdoll: ['src/ragdoll'],
  gameplay: ['src/gameplay'],
  runtime: ['src/runtime'],
};

const publicRooms = [...readFileSync('src/index.ts', 'utf8').matchAll(/^export \* from '\.\/(.+)';$/gm)].map(
  ([, room]) => room,
);

/** A group also takes whatever its modules import, unless a group of higher priority has it. */
const groups = Object.entries(WHOLE_ROOMS).map(([name, folders], index, all) => ({
  name,
  priority: all.length - index,
  test: (/** @type {string} */ path) => folders.some((folder) => path.startsWith(resolve(folder) + sep)),
}));

/** @param {{ fileName: string, exports: string[] }[]} rooms */
function lazyRoot(rooms) {
  const lines = rooms.flatMap(({ fileName, exports }, index) => [
    `let room${index};`,
    ...exports.map((name) => `define('${name}', () => (room${index} ??= require('./${fileName}')).${name});`),
  ]);
  return `'use strict';
const define = (name, get) => Object.defineProperty(exports, name, { get, enumerable: true, configurable: true });
Object.defineProperty(exports, '__esModule', { value: true });
${lines.join('\n')}
// This never runs: it is where Node finds the names for \`import\`.
0 && (module.exports = { ${rooms.flatMap(({ exports }) => exports).join(', ')} });
`;
}

rmSync(OUT, { recursive: true, force: true });
const { output } = await build({
  input: { ...PROGRAMS, ...Object.fromEntries(publicRooms.map((room) => [`exports/${room}`, `src/${room}/index.ts`])) },
  platform: 'node',
  preserveEntrySignatures: 'strict',
  external: (id, importer) => importer !== undefined && !id.startsWith('.') && !isAbsolute(id),
  output: {
    dir: OUT,
    format: 'cjs',
    strict: true,
    comments: false,
    dynamicImportInCjs: false,
    chunkFileNames: 'rooms/[name].js',
    codeSplitting: { groups },
  },
  experimental: { attachDebugInfo: 'none' },
});

const entries = output.filter((chunk) => chunk.type === 'chunk').filter(({ name }) => name.startsWith('exports/'));
writeFileSync(`${OUT}/index.js`, lazyRoot(entries));
chmodSync(`${OUT}/cli.js`, 0o755);
await bundlePage();
gatherTypes();
