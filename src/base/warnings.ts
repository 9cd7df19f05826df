import { invalidArgument } from './checks';
import { tallyUpTo } from './limits';
import { nameList } from './text';

export type WarningListener = (message: string) => void;

/** For a file's unknown keys, since finding what each one meant takes time. */
export function limitUnknownKeys(warn: WarningListener, limit: number): WarningListener {
  const tally = tallyUpTo(limit, 'unknown keys');
  return (message) => {
    tally(1);
    warn(message);
  };
}

/** Without a listener, a warning goes to Node's own channel, so that none is lost. */
export function warningListener(given: WarningListener | undefined): WarningListener {
  if (given === undefined) return (message) => process.emitWarning(message, 'TumbleboneWarning');
  if (typeof given === 'function') return given;
  throw invalidArgument('onWarning', 'a function', given);
}

/** No warning if there are no names. */
export function warningAbout(problem: string, names: readonly string[]): string[] {
  return names.length === 0 ? [] : [`${problem}: ${nameList(names)}`];
}
