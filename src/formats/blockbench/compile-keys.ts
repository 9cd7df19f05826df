import { type EasingCurve, plainSpelling } from '../../base/easing';
import { lenientNumber } from '../../base/lenient-json';
import { quote } from '../../base/text';
import type { KeySource } from './animation-source';
import type { ClipFormulas } from './clip-formulas';
import { MAX_MAGNITUDE } from './fields';
import { geckoEasing } from './gecko-easings';
import type { Interpolation, Key, Value } from './track';

const INTERPOLATIONS: readonly Interpolation[] = ['linear', 'step', 'catmullrom', 'bezier'];

/** The channel whose keys these are. */
export interface KeyContext {
  readonly formulas: ClipFormulas;
  readonly place: string;
  /** The value that changes nothing. */
  readonly neutral: number;
}

function compileValue(axes: readonly unknown[], { formulas, place, neutral }: KeyContext): Value {
  const numbers = axes
    .map(lenientNumber)
    .map((value) => (value !== null && Math.abs(value) <= MAX_MAGNITUDE ? value : null));
  const steps = axes.map((axis, i) => (numbers[i] === null ? (formulas.compile(axis, place)?.run ?? null) : null));
  return { numbers: numbers.map((value) => value ?? neutral), formulas: steps.some(Boolean) ? steps : null };
}

/** GeckoLib and AzureLib name the two curves as easings. */
function curveNamed(easing: string): Interpolation | null {
  const spelling = plainSpelling(easing);
  return spelling === 'catmullrom' || spelling === 'bezier' ? spelling : null;
}

function interpolationOf({ interpolation, easing }: KeySource, { formulas, place }: KeyContext): Interpolation {
  const known = INTERPOLATIONS.find((name) => name === (plainSpelling(interpolation) || 'linear'));
  if (known === undefined)
    formulas.warn(place, `the unknown interpolation ${quote(interpolation)} is played as linear`);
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
