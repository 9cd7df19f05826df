#!/usr/bin/env node
// Builds the addon into build/Release. Only what changed is compiled again.
// It also stands in for node-gyp under prebuildify, whose arguments it ignores.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const cmakeJs = createRequire(import.meta.url).resolve('cmake-js/bin/cmake-js');
// node-gyp-build loads the addon from under TUMBLEBONE_PREBUILD, so a sanitized build can lie beside the usual one.
const { BOX3D_ROOT, TUMBLEBONE_PREBUILD = '.', TUMBLEBONE_SANITIZE, TUMBLEBONE_STRICT } = process.env;
const out = resolve(root, TUMBLEBONE_PREBUILD, 'build');

// cmake-js would choose Visual Studio, which cannot compile the solver.
const toolchain = process.platform === 'win32' ? ['--generator=Ninja', '--cc=clang', '--cxx=clang++'] : [];

/** @param {string[]} args */
function runCmakeJs(...args) {
  const { status } = spawnSync(
    process.execPath,
    [cmakeJs, ...args, ...toolchain, `--out=${out}`, '--log-level=error'],
    {
      cwd: root,
      stdio: ['ignore', process.stderr, process.stderr],
    },
  );
  if (status !== 0) process.exit(1);
}

// `build` alone would ignore a changed option. cmake-js drops an empty value, which would leave the last one in force.
runCmakeJs(
  'configure',
  `--CDBOX3D_ROOT:PATH=${BOX3D_ROOT ? resolve(process.env.INIT_CWD ?? '.', BOX3D_ROOT) : 'OFF'}`,
  `--CDTUMBLEBONE_SANITIZE=${TUMBLEBONE_SANITIZE || 'OFF'}`,
  `--CDTUMBLEBONE_STRICT=${TUMBLEBONE_STRICT ? 'ON' : 'OFF'}`,
);
runCmakeJs('build', `--parallel=${availableParallelism()}`);
