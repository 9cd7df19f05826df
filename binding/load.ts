import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, TumbleboneError } from '../src/base/errors';
import { PACKAGE_ROOT } from '../src/base/package-info';
import type { Addon } from './addon';

type Outcome = { addon: Addon; reason: null } | { addon: null; reason: string };

const ADVICE =
  'Install CMake 3.18 or later and GCC or Clang, then run `npm rebuild tumblebone --foreground-scripts` ' +
  '(in a checkout: `npm run setup`).';

const BUNDLED = 'tumblebone was bundled, and cannot find its native addon. Tell the bundler that it is external.';

function attempt(): Outcome {
  try {
    const findAndLoad: (root: string) => Addon = require('node-gyp-build');
    return { addon: findAndLoad(PACKAGE_ROOT), reason: null };
  } catch (error) {
    if (!existsSync(join(PACKAGE_ROOT, 'dist/lib/physics.js'))) return { addon: null, reason: BUNDLED };
    const cause = messageOf(error).startsWith('No native build was found')
      ? `has not been built for ${process.platform}-${process.arch}`
      : `does not load (${messageOf(error)})`;
    return { addon: null, reason: `The native addon ${cause}. ${ADVICE}` };
  }
}

let outcome: Outcome | undefined;

/** Loads on first use, so that a program without physics never pays for it. */
export function loadAddon(): Outcome {
  outcome ??= attempt();
  return outcome;
}

export function requireAddon(): Addon {
  const { addon, reason } = loadAddon();
  if (addon === null) throw new TumbleboneError('PHYSICS_UNAVAILABLE', reason);
  return addon;
}
