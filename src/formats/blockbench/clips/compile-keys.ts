import { lenientNumber } from '../../../base/json/lenient-json';
import type { EasingCurve } from '../../../base/math/easing';
import { plainSpelling, quote } from '../../../base/text';
import { MAX_MAGNITUDE } from '../fields';
import type { Step } from '../molang/machine';
import type { KeySource } from './animation-source';
import type { ClipFormulas } from './clip-formulas';
import { geckoEasing } from './gecko-easings';
import type { Interpolation, Key, Value } from './track';

const INTERPOLATIONS: readonly Interpolation[] = ['linear', 'step', 'catmullrom', 'bezier'];

/** The channel whose keys these are. */
interface KeyContext {
  readonly formulas: ClipFormulas;
  readonly place: string;
  /** The value that changes nothing. */
  readonly neutral: number;
}

/** Null if it is blank or of no use. Exporters write "NaN" where their own arithmetic failed. */
function compileAxis(written: unknown, { formulas, place }: KeyContext): number | Step | null {
  const number = lenientNumber(written);
  if (number !== null && Math.abs(number) <= MAX_MAGNITUDE) return number;
  if (number === null && typeof written !== 'number' && written !== 'NaN') {
    return formulas.compile(written, place)?.run ?? null;
  }
  formulas.warn(place, `the value ${number ?? written} is ignored`);
  return null;
}

function compileValue(written: readonly unknown[], context: KeyContext): Value {
  const axes = written.map((axis) => compileAxis(axis, context));
  const formulas = axes.map((axis) => (typeof axis === 'function' ? axis : null));
  return {
    numbers: axes.map((axis) => (typeof axis === 'number' ? axis : context.neutral)),
    formulas: formulas.some(Boolean) ? formulas : null,
  };
}

/** GeckoLib and AzureLib name the two curves as easings. */
function curveNamed(easing: string): Interpolation | null {
  const spelling = plainSpelling(easing);
  return spelling === 'catmullrom' || spelling === 'bezier' ? spelling : null;
}

function interpolationOf({ interpolation, easing }: KeySource, { formulas, place }: KeyContext): Interpolation {
  const known = INTERPOLATIONS.find((name) => name === (plainSpelling(interpolation) || 'linear'));
  if (known === undefined) {
    formulas.warn(place, `the unknown interpolation ${quote(interpolation)} is played as linear`);
  }
  return curveNamed(easing) ?? known ?? 'linear';
}

function easingOf({ easing, easingArgument }: KeySource, { formulas, place }: KeyContext): EasingCurve | null {
  if (easing === '' || easing === 'none' || curveNamed(easing) !== null) return null;
  const curve = geckoEasing(easing, lenientNumber(easingArgument));
  if (curve === null) formulas.warn(place, `the unknown easing ${quote(easing)} is played as linear`);
  return curve;
}

function compileKey(source: KeySource, context: KeyContext): Key {
  const { time, left, right } = source;
  const post = compileValue(source.post, context);
  const isSame = (axis: unknown, i: number): boolean =>
    (lenientNumber(axis) ?? axis) === (lenientNumber(source.post[i]) ?? source.post[i]);
  const pre = source.pre.every(isSame) ? post : compileValue(source.pre, context);
  const interpolation = interpolationOf(source, context);
  return { time, pre, post, interpolation, easing: easingOf(source, context), left, right };
}

export function compileKeys(sources: readonly KeySource[], context: KeyContext): Key[] {
  return sources.map((source) => compileKey(source, context)).sort((a, b) => a.time - b.time);
}
