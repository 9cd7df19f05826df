let loaded: typeof import('mathjs') | undefined;

/** mathjs is slow to load, so it is loaded at first use, and from its single-file build. */
export function mathjs(): typeof import('mathjs') {
  loaded ??= require('mathjs/lib/browser/math.js') as typeof import('mathjs');
  return loaded;
}
