import { TumbleboneError } from '../../base/errors';
import { best } from '../../base/lists';
import { closestName, quote } from '../../base/text';

/** The message is made to follow a file's name and a colon. */
export function invalidProfile(problem: string): TumbleboneError {
  return new TumbleboneError('INVALID_PROFILE', problem);
}

const NAMES_SHOWN = 6;

/** Exporters add prefixes, as in "mixamorig:Hips". */
const withoutPrefix = (name: string): string => name.slice(Math.max(name.lastIndexOf(':'), name.lastIndexOf('|')) + 1);

/** To end a message with. */
export function nearestName(given: string, known: readonly string[]): string {
  const typed = withoutPrefix(given);
  const bare = known.map(withoutPrefix);
  const holders = bare.filter((name) => name.toLowerCase().includes(typed.toLowerCase()));
  const meant = best(holders, ({ length }) => -length) ?? closestName(typed, bare);
  if (meant !== null) return `; did you mean ${quote(known[bare.indexOf(meant)])}?`;
  const some = known.slice(0, NAMES_SHOWN).map(quote).join(', ');
  return `; the choices ${known.length > NAMES_SHOWN ? 'include' : 'are'} ${some}`;
}
