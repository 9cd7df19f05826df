import { TumbleboneError } from '../../base/errors';
import { best } from '../../base/lists';
import { quote, suggestion } from '../../base/text';

/** The message is made to follow a file's name and a colon. */
export function invalidProfile(problem: string): TumbleboneError {
  return new TumbleboneError('INVALID_PROFILE', problem);
}

const NAMES_SHOWN = 6;

/** To end a message with. Exporters add prefixes such as "mixamorig:", so a name that holds the given one is near. */
export function nearestName(given: string, known: readonly string[]): string {
  const holders = known.filter((name) => name.toLowerCase().includes(given.toLowerCase()));
  const holder = best(holders, ({ length }) => -length);
  if (holder !== null) return `; did you mean ${quote(holder)}?`;
  const some = known.slice(0, NAMES_SHOWN).map(quote).join(', ');
  return suggestion(given, known) || `; the choices ${known.length > NAMES_SHOWN ? 'include' : 'are'} ${some}`;
}
