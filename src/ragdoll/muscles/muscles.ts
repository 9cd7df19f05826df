import { checkInteger, checkList, checkNumber, invalidArgument } from '../../base/checks';
import { checkKeys } from '../../base/choices';
import { Random } from '../../base/random';
import type { PartReference } from '../parts';
import type { StrengthKey } from './curve';
import type { Musculature } from './musculature';
import type { Segment } from './segment';
import { checkStyle, directorFor, type FallStyle } from './styles/styles';

export interface PinOptions {
  /** From 0 to 1, which is the default. */
  readonly strength?: number;
  /** In newtons. The pin lets go once it has had to pull harder than this. */
  readonly breakForce?: number;
  /** In metres. The pin lets go once its body is farther than this from the animation. */
  readonly breakDistance?: number;
}

const PIN_KEYS = ['strength', 'breakForce', 'breakDistance'] as const;

const checkStrength = (value: unknown, name = 'strength'): number => checkNumber(value, name, 0, 1);
const checkThreshold = (value: unknown, name: string): number =>
  value === Infinity ? value : checkNumber(value, name, 0);

function readKeys(keys: readonly StrengthKey[]): StrengthKey[] {
  if (checkList(keys, 'keys').length === 0) throw invalidArgument('keys', 'at least one [seconds, strength]', keys);
  let latest = 0;
  return Array.from(keys, (key, i) => {
    if (!Array.isArray(key) || key.length !== 2) throw invalidArgument(`keys[${i}]`, '[seconds, strength]', key);
    latest = checkNumber(key[0], `the seconds of keys[${i}]`, latest);
    return [latest, checkStrength(key[1], `the strength of keys[${i}]`)];
  });
}

/**
 * Muscles turn a ragdoll's limp joints toward the animation, and pins hold its limp bodies where the animation has them.
 * A strength runs from 0 to 1. A part stands for its own joint and all that hangs from it, and no part for the whole.
 */
export class Muscles {
  readonly #musculature: Musculature;
  #style: FallStyle = 'limp';

  /** @internal */
  constructor(musculature: Musculature) {
    this.#musculature = musculature;
  }

  /** Of the part's own joint. */
  strength(part?: PartReference): number {
    return this.#musculature.segments[this.#indexOf(part)].strength.value;
  }

  setStrength(strength: number, part?: PartReference): void {
    this.fadeTo(strength, 0, part);
  }

  fadeTo(strength: number, seconds: number, part?: PartReference): void {
    this.setCurve([[checkNumber(seconds, 'seconds', 0), checkStrength(strength)]], part);
  }

  /** Goes in straight lines from the present strength through the keys, whose times count from now. */
  setCurve(keys: readonly StrengthKey[], part?: PartReference): void {
    const checked = readKeys(keys);
    const isInBranch = this.#musculature.rig.parts.branchFrom(this.#indexOf(part));
    for (const [i, { strength }] of this.#takeOver().entries()) if (isInBranch[i]) strength.follow(checked);
  }

  /** Holds that one body, in place of any pin that it had. */
  pin(part: PartReference, options: PinOptions = {}): void {
    const index = this.#musculature.rig.parts.resolve(part);
    const { strength = 1, breakForce = Infinity, breakDistance = Infinity } = checkKeys(options, 'options', PIN_KEYS);
    checkStrength(strength);
    const thresholds = {
      breakForce: checkThreshold(breakForce, 'breakForce'),
      breakDistance: checkThreshold(breakDistance, 'breakDistance'),
    };
    Object.assign(this.#takeOver()[index], thresholds).pinStrength.fadeTo(strength);
  }

  /** Fades out that one body's pin, or with no part all of them. */
  unpin(part?: PartReference, seconds = 0): void {
    const index = this.#indexOf(part);
    checkNumber(seconds, 'seconds', 0);
    for (const [i, { pinStrength }] of this.#takeOver().entries()) {
      if (part === undefined || i === index) pinStrength.fadeTo(0, seconds);
    }
  }

  /** Zero if the body has no pin, or that has broken. */
  pinStrength(part: PartReference): number {
    return this.#musculature.segments[this.#musculature.rig.parts.resolve(part)].pinStrength.value;
  }

  /**
   * Gives the strengths and the pins over to a style of falling, which ends limp. Setting either stops it. Returns false
   * unless the ragdoll is falling.
   */
  play(style: FallStyle, seed = 0): boolean {
    const musculature = this.#musculature;
    checkStyle(style, 'style');
    const random = new Random(checkInteger(seed, 'seed', 0, 2 ** 32 - 1));
    musculature.activate();
    if (!musculature.isFalling()) return false;
    this.setStrength(0);
    this.unpin();
    this.#style = style;
    musculature.direct(directorFor(style, musculature, random));
    return true;
  }

  /** The style that is playing; `limp` once it has ended. */
  style(): FallStyle {
    return this.#musculature.director === null || !this.#musculature.isFalling() ? 'limp' : this.#style;
  }

  #indexOf(part: PartReference | undefined): number {
    return part === undefined ? 0 : this.#musculature.rig.parts.resolve(part);
  }

  #takeOver(): readonly Segment[] {
    this.#musculature.activate();
    this.#musculature.direct(null);
    return this.#musculature.segments;
  }
}
