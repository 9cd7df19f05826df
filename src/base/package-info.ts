import { join } from 'node:path';

/** This file runs from dist/src/base, or bundled from dist/lib/rooms. */
export const PACKAGE_ROOT = join(__dirname, '..', '..', '..');

export function packageVersion(): string {
  return require(join(PACKAGE_ROOT, 'package.json')).version;
}

/** The package's root loads a room when one of its exports is first read. */
export function loadEveryRoom(): void {
  Object.values(require(PACKAGE_ROOT));
}
