/** Options and steps that several commands share. */
import { Option } from 'commander';
import { checkInteger, checkNumber, invalidArgument } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { printable } from '../base/text';
import { type Dimension, LENGTH, parseQuantity } from '../base/units';
import { MAX_HEIGHT, MIN_HEIGHT } from '../ragdoll/auto/auto-profile';

export function wholeNumber(flag: string, low: number, high: number): (text: string) => number {
  return (text) => {
    if (!/^\s*\+?\d+\s*$/.test(text)) throw invalidArgument(flag, `a whole number from ${low} to ${high}`, text);
    return checkInteger(Number(text), flag, low, high);
  };
}

export function quantity(flag: string, of: Dimension, low: number, high?: number): (text: string) => number {
  return (text) => checkNumber(parseQuantity(text, flag, of), `${flag} (in ${of.unit})`, low, high);
}

export interface ModelOptions {
  height?: number;
  allowOutsideFiles?: boolean;
  json?: boolean;
}

export function heightOption(): Option {
  const description = 'the figure\'s true height, such as 1.8 or "6 ft" (default: inferred)';
  return new Option('--height <metres>', description).argParser(quantity('--height', LENGTH, MIN_HEIGHT, MAX_HEIGHT));
}

export function outsideFilesOption(): Option {
  return new Option('--allow-outside-files', 'let a glTF refer to files outside its own folder');
}

export function jsonOption(): Option {
  return new Option('--json', 'print one JSON value instead of text');
}

/** The library does not know which file a model came from, and the user needs to. */
export function aboutFile<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    if (!(cause instanceof TumbleboneError)) throw cause;
    throw new TumbleboneError(cause.code, `${printable(file)}: ${cause.message}`, { cause });
  }
}
