/** Maps progress from 0 to 1 onto a share that also starts at 0 and ends at 1, but may overshoot in between. */
export type Easing = (t: number) => number;

/** Overshoots by a tenth. */
const BACK_PULL = 1.70158;

/** Draws back before it sets off. */
export function back(overshoot = 1): Easing {
  const pull = overshoot * BACK_PULL;
  return (t) => t * t * ((pull + 1) * t - pull);
}

/** Swings about its end as it settles, more often the bouncier it is. */
export function elastic(bounciness = 1): Easing {
  return (t) => 1 - Math.cos((t * Math.PI) / 2) ** 3 * Math.cos(t * bounciness * Math.PI);
}

/** Falls to its end and rebounds three times, each time to `rebound` of the height before. */
export function bounce(rebound = 0.25): Easing {
  return (t) => {
    const elevenths = 11 * t;
    if (elevenths < 4) return (elevenths / 4) ** 2;
    if (elevenths < 8) return 1 - rebound * (1 - ((elevenths - 6) / 2) ** 2);
    if (elevenths < 10) return 1 - rebound ** 2 * (1 - (elevenths - 9) ** 2);
    return 1 - rebound ** 3 * (1 - (2 * elevenths - 21) ** 2);
  };
}

export function steps(count: number): Easing {
  return (t) => Math.floor(t * count) / count;
}

/** The same curve, run from its end. */
export function easeOut(easeIn: Easing): Easing {
  return (t) => 1 - easeIn(1 - t);
}

export function easeInOut(easeIn: Easing): Easing {
  return (t) => (t < 0.5 ? easeIn(2 * t) / 2 : 1 - easeIn(2 - 2 * t) / 2);
}

export const linear: Easing = (t) => t;

const EASE_IN: Readonly<Record<string, Easing>> = {
  sine: (t) => 1 - Math.cos((t * Math.PI) / 2),
  quad: (t) => t * t,
  cubic: (t) => t * t * t,
  quart: (t) => t ** 4,
  quint: (t) => t ** 5,
  expo: (t) => (t === 0 ? 0 : 2 ** (10 * t - 10)),
  circ: (t) => 1 - Math.sqrt(Math.max(0, 1 - t * t)),
  back: back(),
  elastic: (t) => (t === 0 ? 0 : 2 ** (10 * t - 10) * Math.cos(((t - 1) * 2 * Math.PI) / 0.3)),
  bounce: easeOut(bounce()),
};

/** Robert Penner's curves. A bare `back`, `elastic` or `bounce` has its flourish at the end. */
const EASINGS: ReadonlyMap<string, Easing> = new Map([
  ['linear', linear],
  ...Object.entries(EASE_IN).flatMap(([family, curve]): [string, Easing][] => [
    [`ease_in_${family}`, curve],
    [`ease_out_${family}`, easeOut(curve)],
    [`ease_in_out_${family}`, easeInOut(curve)],
  ]),
  ...['back', 'elastic', 'bounce'].map((family): [string, Easing] => [family, easeOut(EASE_IN[family])]),
]);

export const EASING_NAMES: readonly string[] = [...EASINGS.keys()];

const spelling = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');
const BY_SPELLING = new Map([...EASINGS].map(([name, easing]) => [spelling(name), easing]));

/** `ease_in_quad` and `easeInQuad` are the same. Null if there is none of that name. */
export function easingNamed(name: string): Easing | null {
  return BY_SPELLING.get(spelling(name)) ?? null;
}
