import {
  back,
  bounce,
  type EasingCurve,
  easeInOut,
  easeOut,
  easingCurveNamed,
  steps,
  wobble,
} from '../../../base/math/easing';
import { clamp } from '../../../base/math/scalar';
import { plainSpelling } from '../../../base/text';

/** These take an argument. GeckoLib's elastic and bounce are not Penner's: "in" puts their flourish at the end. */
const FAMILIES: ReadonlyMap<string, (argument: number | null) => EasingCurve> = new Map([
  ['back', (overshoot: number | null) => back(overshoot ?? 1)],
  ['elastic', (bounciness: number | null) => wobble(bounciness ?? 1)],
  ['bounce', (bounciness: number | null) => bounce(bounciness ?? 0.5)],
]);

const MAX_ARGUMENT = 1e4;

/** Null if there is none of that name. */
export function geckoEasing(name: string, given: number | null): EasingCurve | null {
  const argument = given === null ? null : clamp(given, -MAX_ARGUMENT, MAX_ARGUMENT);
  const spelling = plainSpelling(name);
  if (spelling === 'step') return steps(Math.max(1, Math.floor(argument ?? 2)));
  const [, direction, family] = /^ease(inout|in|out)(.*)$/.exec(spelling) ?? [];
  const curve = FAMILIES.get(family)?.(argument);
  if (curve === undefined) return easingCurveNamed(name);
  return direction === 'in' ? curve : direction === 'out' ? easeOut(curve) : easeInOut(curve);
}
