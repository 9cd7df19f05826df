import { TumbleboneError } from '../base/errors';
import { nameList, quote, suggestion } from '../base/text';
import type { AnimationLibrary } from './animation-library';

/** Someone who asks for "walk" is best helped by "Walking_A", which is too far from it to be a misspelling. */
export function unknownClip(name: string, library: AnimationLibrary): TumbleboneError {
  const names = [...library.clips().keys()];
  const holders = names.filter((each) => each.toLowerCase().includes(name.toLowerCase()));
  const help =
    holders.length > 0
      ? `; did you mean ${nameList(holders)}?`
      : suggestion(name, names) || `. The model has ${nameList(names)}`;
  return new TumbleboneError('UNKNOWN_CLIP', `There is no clip ${quote(name)}${help}`);
}
