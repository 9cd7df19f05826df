// Runs at installation. Keeps a prebuilt addon that loads, and otherwise builds one. It never fails, because
// loading models and playing animations work without physics.
import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = dirname(dirname(fileURLToPath(import.meta.url)));

/** @param {string[]} args @param {'ignore' | 'inherit'} stdio */
function succeeds(args, stdio) {
  return spawnSync(process.execPath, args, { cwd: root, stdio }).status === 0;
}

// In a child, so that a binary that crashes on loading counts as absent.
const isReady = !process.env.BOX3D_ROOT && succeeds(['-e', 'require("node-gyp-build")(".")'], 'ignore');

if (!isReady && !succeeds([join(root, 'scripts', 'build-addon.mjs')], 'inherit')) {
  console.warn(
    'tumblebone: the native addon was not built, so physics is off. `tumblebone doctor` says how to mend it.',
  );
}
