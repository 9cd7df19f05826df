import { join } from 'node:path';

/** This file runs from dist/src/base. */
export const PACKAGE_ROOT = join(__dirname, '..', '..', '..');

export function packageVersion(): string {
  return require(join(PACKAGE_ROOT, 'package.json')).version;
}
