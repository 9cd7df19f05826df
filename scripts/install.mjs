// Runs at installation. Keeps a prebuilt addon that loads, and otherwise builds one. Loading models and playing
// animations work without physics, so it fails only if it was asked to link Box3D and could not.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = dirname(dirname(fileURLToPath(import.meta.url)));

/** @param {string[]} args @param {'ignore' | 'inherit'} stdio */
function succeeds(args, stdio) {
  return spawnSync(process.execPath, args, { cwd: root, stdio }).status === 0;
}

// npm installs a git URL in a scratch clone, where it sets this, and then for good. Only the second needs the addon.
const { BOX3D_ROOT, _PACOTE_NO_PREPARE_ } = process.env;
const isScratchClone = _PACOTE_NO_PREPARE_ !== undefined && existsSync(join(root, 'src'));
// In a child, so that a binary that crashes on loading counts as absent.
const loads = () => succeeds(['-e', 'require("node-gyp-build")(".")'], 'ignore');
const isReady = isScratchClone || (!BOX3D_ROOT && loads());

if (!isReady && !succeeds([join(root, 'scripts', 'build-addon.mjs')], 'inherit')) {
  if (BOX3D_ROOT) {
    console.error('tumblebone: Box3D was not linked. Mend the fault above, or unset BOX3D_ROOT.');
    process.exit(1);
  }
  console.warn(
    'tumblebone: the native addon was not built, so physics is off. `tumblebone doctor` says how to mend it.',
  );
}
