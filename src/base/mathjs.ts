/** mathjs is slow to load, so it is loaded at first use, and from its single-file build. */
export function mathjs(): typeof import('mathjs') {
  return require('mathjs/lib/browser/math.js');
}
