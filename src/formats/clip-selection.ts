import { checkName, invalidArgument } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { nameList, quote } from '../base/text';

/** All clips, none, or those of these names. */
export type ClipSelection = boolean | Iterable<string>;

export function checkClipSelection(selection: ClipSelection): boolean | ReadonlySet<string> {
  if (typeof selection === 'boolean') return selection;
  if (typeof selection !== 'object' || typeof selection?.[Symbol.iterator] !== 'function') {
    throw invalidArgument('animations', 'true, false, or an array or a set of names', selection);
  }
  return new Set([...selection].map((name) => checkName(name, 'each of animations')));
}

export function selectClips(names: readonly string[], selection: boolean | ReadonlySet<string>): readonly string[] {
  if (typeof selection === 'boolean') return selection ? names : [];
  const known = new Set(names);
  const missing = [...selection].find((name) => !known.has(name));
  if (missing === undefined) return names.filter((name) => selection.has(name));
  throw new TumbleboneError('UNKNOWN_CLIP', `it has no clip ${quote(missing)}; it has ${nameList(names)}`);
}
