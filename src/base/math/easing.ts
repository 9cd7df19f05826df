import { plainSpelling } from '../text';

/** Maps progress from 0 to 1 onto a share that also starts at 0 and ends at 1, but may overshoot in between. */
export type Easing = (t: number) => number;

/** An easing that works in place, for per-frame code: V8 allocates for a number that crosses a call it cannot inline. */
export type EasingCurve = (progress: { t: number }) => void;

/** Overshoots by a tenth. */
const BACK_PULL = 1.70158;
const ELASTIC_PERIOD = 0.3;

/** Draws back before it sets off. */
export function back(overshoot: number): EasingCurve {
  const pull = overshoot * BACK_PULL;
  return (p) => {
    p.t = p.t * p.t * ((pull + 1) * p.t - pull);
  };
}

/** Swings about its end as it settles, more often the bouncier it is. */
export function wobble(bounciness: number): EasingCurve {
  return (p) => {
    p.t = 1 - Math.cos((p.t * Math.PI) / 2) ** 3 * Math.cos(p.t * bounciness * Math.PI);
  };
}

/** Falls to its end and rebounds three times, each time to `rebound` of the height before. */
export function bounce(rebound: number): EasingCurve {
  return (p) => {
    const elevenths = 11 * p.t;
    if (elevenths < 4) p.t = (elevenths / 4) ** 2;
    else if (elevenths < 8) p.t = 1 - rebound * (1 - ((elevenths - 6) / 2) ** 2);
    else if (elevenths < 10) p.t = 1 - rebound ** 2 * (1 - (elevenths - 9) ** 2);
    else p.t = 1 - rebound ** 3 * (1 - (2 * elevenths - 21) ** 2);
  };
}

export function steps(count: number): EasingCurve {
  return (p) => {
    p.t = Math.floor(p.t * count) / count;
  };
}

function power(exponent: number): EasingCurve {
  return (p) => {
    p.t **= exponent;
  };
}

/** The same curve, run from its end. */
export function easeOut(easeIn: EasingCurve): EasingCurve {
  return (p) => {
    p.t = 1 - p.t;
    easeIn(p);
    p.t = 1 - p.t;
  };
}

export function easeInOut(easeIn: EasingCurve): EasingCurve {
  return (p) => {
    const isEarly = p.t < 0.5;
    p.t = isEarly ? 2 * p.t : 2 - 2 * p.t;
    easeIn(p);
    p.t = isEarly ? p.t / 2 : 1 - p.t / 2;
  };
}

const EASE_IN: Readonly<Record<string, EasingCurve>> = {
  quad: power(2),
  cubic: power(3),
  quart: power(4),
  quint: power(5),
  back: back(1),
  bounce: easeOut(bounce(0.25)),
  sine(p) {
    p.t = 1 - Math.cos((p.t * Math.PI) / 2);
  },
  circ(p) {
    p.t = 1 - Math.sqrt(Math.max(0, 1 - p.t * p.t));
  },
  expo(p) {
    if (p.t !== 0) p.t = 2 ** (10 * p.t - 10);
  },
  elastic(p) {
    if (p.t !== 0) p.t = 2 ** (10 * p.t - 10) * Math.cos(((p.t - 1) * 2 * Math.PI) / ELASTIC_PERIOD);
  },
};

/** Robert Penner's curves. A bare `back`, `elastic` or `bounce` has its flourish at the end. */
export const EASING_CURVES: ReadonlyMap<string, EasingCurve> = new Map([
  ['linear', () => undefined],
  ...Object.entries(EASE_IN).flatMap(([family, curve]): [string, EasingCurve][] => [
    [`ease_in_${family}`, curve],
    [`ease_out_${family}`, easeOut(curve)],
    [`ease_in_out_${family}`, easeInOut(curve)],
  ]),
  ...['back', 'elastic', 'bounce'].map((family): [string, EasingCurve] => [family, easeOut(EASE_IN[family])]),
]);

export const EASING_NAMES: readonly string[] = [...EASING_CURVES.keys()];

const BY_SPELLING = new Map([...EASING_CURVES].map(([name, curve]) => [plainSpelling(name), curve]));

/** Null if there is none of that name, however it is spelt. */
export function easingCurveNamed(name: string): EasingCurve | null {
  return BY_SPELLING.get(plainSpelling(name)) ?? null;
}

export const linear: Easing = (t) => t;

export function easingNamed(name: string): Easing | null {
  const curve = easingCurveNamed(name);
  if (curve === null) return null;
  const progress = { t: 0 };
  return (t) => {
    progress.t = t;
    curve(progress);
    return progress.t;
  };
}
