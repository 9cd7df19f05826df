// Runs jest on an addon built with sanitizers: `node scripts/sanitize.mjs address|thread [jest arguments]`.
// With `--build-only` it runs nothing.
// It needs Linux and GCC. Node itself is not built with them, so their runtime is preloaded.
import { execFileSync, spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';

/** @type {Record<string, { checks: string, runtime: string, options: Record<string, string> } | undefined>} */
const SANITIZERS = {
  address: {
    checks: 'address,undefined,float-cast-overflow',
    runtime: 'libasan.so',
    // Node leaks at exit by design; the tests count the engine's own bytes instead.
    options: { ASAN_OPTIONS: 'detect_leaks=0', UBSAN_OPTIONS: 'print_stacktrace=1' },
  },
  thread: {
    checks: 'thread',
    runtime: 'libtsan.so',
    // The sanitizer cannot see Node's own atomics, and would take all that they guard for races.
    options: { TSAN_OPTIONS: 'halt_on_error=1 ignore_noninstrumented_modules=1 ignore_interceptors_accesses=1' },
  },
};

const [name = '', ...jestArguments] = process.argv.slice(2);
const sanitizer = SANITIZERS[name];
if (sanitizer === undefined) {
  console.error(`Usage: sanitize.mjs ${Object.keys(SANITIZERS).join('|')} [jest arguments]`);
  process.exit(2);
}

/** @param {string[]} args @param {Record<string, string>} env */
function runNode(args, env) {
  const { status } = spawnSync(process.execPath, args, { stdio: 'inherit', env: { ...process.env, ...env } });
  if (status !== 0) process.exit(1);
}

/** @param {string} library */
const pathOf = (library) => execFileSync('c++', [`-print-file-name=${library}`], { encoding: 'utf8' }).trim();

const build = { TUMBLEBONE_PREBUILD: resolve('build', name), TUMBLEBONE_SANITIZE: sanitizer.checks };
runNode(['scripts/build-addon.mjs'], build);
if (jestArguments.includes('--build-only')) process.exit(0);
runNode([createRequire(import.meta.url).resolve('jest/bin/jest'), ...jestArguments], {
  ...build,
  ...sanitizer.options,
  LD_PRELOAD: pathOf(sanitizer.runtime),
});
