import { TumbleboneError } from '../base/errors';
import { quote, suggestion } from '../base/text';
import type { AnimationLibrary } from './animation-library';

const MOST_NAMES_LISTED = 12;

function listed(names: readonly string[]): string {
  const more = names.length > MOST_NAMES_LISTED ? ` and ${names.length - MOST_NAMES_LISTED} more` : '';
  return names.length === 0 ? 'none' : names.slice(0, MOST_NAMES_LISTED).map(quote).join(', ') + more;
}

/** Someone who asks for "walk" is best helped by "Walking_A", which is too far from it to be a misspelling. */
export function unknownClip(name: string, library: AnimationLibrary): TumbleboneError {
  const names = [...library.clips().keys()];
  const holders = names.filter((each) => each.toLowerCase().includes(name.toLowerCase()));
  const help =
    holders.length > 0
      ? `; did you mean ${listed(holders)}?`
      : suggestion(name, names) || `. The model has ${listed(names)}`;
  return new TumbleboneError('UNKNOWN_CLIP', `There is no clip ${quote(name)}${help}`);
}
