import { checkList, checkNumber, checkObject, invalidArgument } from '../base/checks';
import { EASING_NAMES, type Easing, easingNamed, linear } from '../base/math/easing';
import { Fraction } from '../base/math/slerp';
import type { Playhead } from '../model/animation-library';
import { keyAt } from './key-table';

export interface EasedKey {
  /** In seconds. */
  readonly time: number;
  /** Shapes the way to the next key. A name such as `ease_in_quad`, or a function. */
  readonly easing?: string | Easing;
}

function readEasing({ easing = linear }: EasedKey, name: string): Easing {
  const found = typeof easing === 'string' ? easingNamed(easing) : easing;
  if (typeof found === 'function') return found;
  throw invalidArgument(`an easing of ${name}`, `a function, or one of ${EASING_NAMES.join(', ')}`, easing);
}

/** Keys in order of time. After `seek`, the time lies `fraction` of the way from the value `from` to the value `to`. */
export class EasedKeys<Key extends EasedKey, Value> {
  readonly fraction = new Fraction();
  from: Value;
  to: Value;
  readonly #times: Float64Array;
  readonly #values: readonly Value[];
  readonly #easings: readonly Easing[];

  constructor(given: readonly Key[], name: string, readValue: (key: Key) => Value) {
    if (checkList(given, `the keyframes of ${name}`).length === 0) {
      throw invalidArgument(`the keyframes of ${name}`, 'one or more', given);
    }
    for (const key of given) checkNumber(checkObject(key, `a keyframe of ${name}`).time, `a time of ${name}`);
    const keys = given.toSorted((a, b) => a.time - b.time);
    this.#times = Float64Array.from(keys, (key) => key.time);
    this.#values = keys.map(readValue);
    this.#easings = keys.map((key) => readEasing(key, name));
    this.from = this.to = this.#values[0];
  }

  seek(playhead: Playhead): void {
    const times = this.#times;
    const key = keyAt(times, playhead);
    const isHeld = key === times.length - 1 || playhead.seconds <= times[key];
    this.from = this.#values[key];
    this.to = this.#values[isHeld ? key : key + 1];
    this.fraction.value = isHeld ? 0 : (playhead.seconds - times[key]) / (times[key + 1] - times[key]);
    if (!isHeld && this.#easings[key] !== linear) this.fraction.value = this.#easings[key](this.fraction.value);
  }
}
