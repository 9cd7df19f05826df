// Shows that the embedded engine gives the same bits on arm64, under qemu, as on this x64 machine.
// It needs Debian's gcc-aarch64-linux-gnu and qemu-user, and builds the engine twice, so CI leaves it out.
import { execFileSync, spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CROSS_COMPILER = 'aarch64-linux-gnu-gcc';
const EMULATOR = 'qemu-aarch64';
const SOURCES = ['test/native/hash-scenes.c', 'test/native/scenes.c'];
const root = fileURLToPath(new URL('..', import.meta.url));

/** @param {string} program @param {string[]} args */
const run = (program, ...args) => execFileSync(program, args, { cwd: root, encoding: 'utf8' });

/** Builds with the addon's own CMake project and flags. @param {string} compiler @param {string} processor */
function buildHasher(compiler, processor) {
  const folder = join(root, 'build', processor);
  const target = ['-DCMAKE_SYSTEM_NAME=Linux', `-DCMAKE_SYSTEM_PROCESSOR=${processor}`];
  run('cmake', '-B', folder, '-DCMAKE_BUILD_TYPE=Release', `-DCMAKE_C_COMPILER=${compiler}`, ...target);
  run('cmake', '--build', folder, '--target', 'engine', '--parallel', String(availableParallelism()));
  const [engine, program] = [join(folder, 'libengine.a'), join(folder, 'hash-scenes')];
  run(compiler, '-O1', '-ffp-contract=off', '-Ibox3d', ...SOURCES, engine, '-static', '-pthread', '-lm', '-o', program);
  return program;
}

const missing = [CROSS_COMPILER, EMULATOR].filter((program) => spawnSync(program, ['--version']).error);
if (process.arch !== 'x64' || missing.length > 0) {
  console.log(`Skipped: it needs ${missing.join(' and ') || 'an x64 machine'}.`);
  process.exit(0);
}

const output = run(buildHasher('cc', 'x86_64')) + run(EMULATOR, buildHasher(CROSS_COMPILER, 'aarch64'));
const results = output
  .trim()
  .split('\n')
  .map((line) => line.split(' '));

for (const scene of new Set(results.map(([name]) => name))) {
  const runs = results.filter(([name]) => name === scene);
  const levels = new Set(runs.map(([, , level]) => level));
  if (levels.has('neon') && new Set(runs.map(([, hash]) => hash)).size === 1) {
    console.log(`${scene}: ${runs[0][1]} on ${[...levels].join(', ')}`);
  } else {
    console.log(`${scene} DIFFERS:\n${runs.map((each) => `  ${each.slice(1).join(' ')}`).join('\n')}`);
    process.exitCode = 1;
  }
}
