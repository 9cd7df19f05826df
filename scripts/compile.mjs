// Compiles the TypeScript into an empty dist/, so that a deleted source leaves nothing behind.
// tsc's own JavaScript serves the examples, the scripts and tests of inner parts. What is shipped is the bundle.
import { spawnSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

// npm prepares a git URL's scratch clone twice: as it installs there, with this variable set, and again as it packs.
const isScratchClone = process.env._PACOTE_NO_PREPARE_ !== undefined;
const PREPARED = 'dist/prepared';
if (existsSync(PREPARED)) process.exit(0);

rmSync('dist', { recursive: true, force: true });
const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
for (const project of ['.', 'src/preview/page/browser']) {
  const { status } = spawnSync(process.execPath, [tsc, '-p', project], {
    stdio: ['ignore', process.stderr, process.stderr],
  });
  if (status !== 0) process.exit(1);
}
await import('./bundle.mjs');
if (isScratchClone) writeFileSync(PREPARED, '');
