import { invalidArgument } from './checks';

export type WarningListener = (message: string) => void;

/** Without a listener, a warning goes to Node's own channel, so that none is lost. */
export function warningListener(given: WarningListener | undefined): WarningListener {
  if (given === undefined) return (message) => process.emitWarning(message, 'TumbleboneWarning');
  if (typeof given === 'function') return given;
  throw invalidArgument('onWarning', 'a function', given);
}
