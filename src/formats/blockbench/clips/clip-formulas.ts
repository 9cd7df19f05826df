import { messageOf, TumbleboneError } from '../../../base/errors';
import type { Tally } from '../../../base/limits';
import { quote } from '../../../base/text';
import { isAbsent } from '../fields';
import { compileMolang, type Formula } from '../molang/compile';
import { Machine, type Variable } from '../molang/machine';

/** The tokens that all the loops of a clip may run through together. */
const MAX_LOOP_WORK = 1_000_000;
const MAX_SHOWN = 60;
const MAX_WARNINGS = 1000;

function excerpt(text: string): string {
  return quote(text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text);
}

/** A list or an object is only hinted at, since it may nest deeper than the stack. It is a broken formula either way. */
export function formulaText(written: unknown): string {
  if (isAbsent(written)) return '';
  if (typeof written !== 'object') return String(written).trim();
  return Array.isArray(written) ? '[…]' : '{…}';
}

/** Compiles the formulas of one clip, which share their variables and a limit on their loops. */
export class ClipFormulas {
  readonly machine = new Machine();
  readonly inputs = new Set<Variable>();
  #loopWork = 0;

  constructor(
    private readonly clip: string,
    private readonly warnings: string[],
    private readonly addCharacters: Tally,
  ) {}

  warn(place: string, problem: string): void {
    const warning = `Clip ${quote(this.clip)}, ${place}: ${problem}.`;
    const { warnings } = this;
    if (warnings.length < MAX_WARNINGS && warnings.at(-1) !== warning) warnings.push(warning);
    else if (warnings.length === MAX_WARNINGS) warnings.push('Further warnings about the clips are left out.');
  }

  /** Null if it is blank or broken. A broken one is reported, unless it has no place. */
  compile(written: unknown, place: string | null): Formula | null {
    const text = formulaText(written);
    this.addCharacters(text.length);
    if (text === '') return null;
    try {
      return this.#admit(compileMolang(text, this.machine));
    } catch (error) {
      if (!(error instanceof TumbleboneError)) throw error;
      if (place !== null) this.warn(place, `the formula ${excerpt(text)} is ignored, because ${messageOf(error)}`);
      return null;
    }
  }

  #admit(formula: Formula): Formula {
    if (!(this.#loopWork + formula.loopWork <= MAX_LOOP_WORK)) {
      throw new TumbleboneError('LIMIT_EXCEEDED', `the clip's loops could pass the limit of ${MAX_LOOP_WORK} steps`);
    }
    this.#loopWork += formula.loopWork;
    for (const input of formula.inputs) this.inputs.add(input);
    return formula;
  }
}
