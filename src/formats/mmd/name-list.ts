import { quote } from '../../base/text';

const MOST_SHOWN = 12;

/** For a warning, which stays one line however many things it is about. */
export function nameList(names: readonly string[]): string {
  const shown = names.slice(0, MOST_SHOWN).map(quote).join(', ');
  return names.length > MOST_SHOWN ? `${shown} and ${names.length - MOST_SHOWN} more` : shown;
}

/** No warning if there are no names. */
export function warningAbout(problem: string, names: readonly string[]): string[] {
  return names.length === 0 ? [] : [`${problem}: ${nameList(names)}`];
}
