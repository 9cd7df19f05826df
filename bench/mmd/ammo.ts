import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type Ammo from 'babylon-mmd/esm/Runtime/Physics/External/ammo.wasm.js';

export type AmmoModule = typeof Ammo;

/** The build of Bullet that babylon-mmd ships. It is made for browsers, and in Node expects CommonJS's globals. */
export async function loadAmmo(): Promise<AmmoModule> {
  const require = createRequire(import.meta.url);
  const binary = require.resolve('babylon-mmd/esm/Runtime/Physics/External/ammo.wasm.wasm');
  Object.assign(globalThis, { require, __dirname: dirname(binary) });
  const { default: start } = await import('babylon-mmd/esm/Runtime/Physics/External/ammo.wasm.js');
  return start({
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) {
      WebAssembly.instantiate(readFileSync(binary), imports).then(({ instance }) => done(instance));
      return {};
    },
  });
}
