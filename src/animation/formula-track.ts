import { checkName } from '../base/checks';
import { checkChoice, checkKeys } from '../base/choices';
import { messageOf } from '../base/errors';
import { Formula } from '../base/formulas/formula';
import { Namespace } from '../base/formulas/namespace';
import { printable, quote } from '../base/text';
import type { WarningListener } from '../base/warnings';
import { TYPED_CHANNELS, type TypedChannel, writeTypedChannel } from './typed-channels';

/** Drives one channel of a bone by a formula for each axis. An axis with none stays at 0, or at 1 for scale. */
export interface FormulaTrackDefinition {
  readonly bone: string;
  readonly channel: TypedChannel;
  readonly x?: string | number;
  readonly y?: string | number;
  readonly z?: string | number;
}

const AXES = ['x', 'y', 'z'] as const;
const SHOWN_LENGTH = 60;

/** Far past any real value, and small enough for the products down a skeleton to stay finite. */
const MAX_VALUE = 1e12;

const ownVariables = new Namespace();
const xyz = new Float64Array(3);

/** A broken formula is reported once, and its axis stays neutral whenever it fails. */
export class FormulaTrack {
  readonly #channel: TypedChannel;
  readonly #formulas: readonly (Formula | null)[];
  readonly #isReported = AXES.map(() => false);

  constructor(
    private readonly definition: FormulaTrackDefinition,
    private readonly clipId: string,
    known: Namespace | null,
    private readonly warn: WarningListener,
  ) {
    checkName(checkKeys(definition, 'a function', ['bone', 'channel', ...AXES]).bone, "a function's bone");
    checkChoice(definition.channel, "a function's channel", TYPED_CHANNELS);
    this.#channel = definition.channel;
    this.#formulas = AXES.map((_, axis) => this.#compile(axis, known));
  }

  write(seconds: number, namespace: Namespace, trs: Float64Array): void {
    ownVariables.set('query.anim_time', seconds);
    for (let axis = 0; axis < 3; axis++) {
      xyz[axis] = this.#evaluate(axis, namespace) ?? (this.#channel === 'scale' ? 1 : 0);
    }
    writeTypedChannel(this.#channel, xyz, trs);
  }

  #text(axis: number): string {
    return String(this.definition[AXES[axis]] ?? '').trim();
  }

  #compile(axis: number, known: Namespace | null): Formula | null {
    try {
      return this.#text(axis) === '' ? null : new Formula(this.#text(axis), known);
    } catch (error) {
      return this.#report(axis, messageOf(error));
    }
  }

  #evaluate(axis: number, namespace: Namespace): number | null {
    let value: number | undefined;
    try {
      value = this.#formulas[axis]?.evaluate(namespace, ownVariables);
    } catch (error) {
      return this.#report(axis, printable(messageOf(error)));
    }
    if (value === undefined) return null;
    return Math.abs(value) <= MAX_VALUE ? value : this.#report(axis, `it gave ${value}`);
  }

  #report(axis: number, problem: string): null {
    if (this.#isReported[axis]) return null;
    this.#isReported[axis] = true;
    const text = this.#text(axis);
    const shown = quote(text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text);
    const place = `clip ${quote(this.clipId)}, bone ${quote(this.definition.bone)}, ${this.#channel} ${AXES[axis]}`;
    this.warn(`${place}: the formula ${shown} is broken: ${problem}`);
    return null;
  }
}
