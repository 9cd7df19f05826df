/** What Molang can compute. Each operation takes its operands from `a`, `b` and `c`. Angles are in degrees. */
import { EASING_CURVES, type EasingCurve } from '../../../base/math/easing';
import { DEGREE } from '../../../base/units';
import type { Machine, Step } from './machine';

export const MAX_DICE = 64;

// biome-ignore format: one operation to a line
/** From the loosest binding to the tightest. `%` and `^` are GeckoLib's. */
export const BINARY_OPERATORS: readonly ReadonlyMap<string, Step>[] = [
  new Map<string, Step>([
    ['==', (m) => { m.a = m.a === m.b ? 1 : 0; }],
    ['!=', (m) => { m.a = m.a !== m.b ? 1 : 0; }],
  ]),
  new Map<string, Step>([
    ['<', (m) => { m.a = m.a < m.b ? 1 : 0; }],
    ['<=', (m) => { m.a = m.a <= m.b ? 1 : 0; }],
    ['>', (m) => { m.a = m.a > m.b ? 1 : 0; }],
    ['>=', (m) => { m.a = m.a >= m.b ? 1 : 0; }],
  ]),
  new Map<string, Step>([
    ['+', (m) => { m.a += m.b; }],
    ['-', (m) => { m.a -= m.b; }],
  ]),
  new Map<string, Step>([
    ['*', (m) => { m.a *= m.b; }],
    ['/', (m) => { m.a = m.b === 0 ? 0 : m.a / m.b; }],
    ['%', remainder],
  ]),
  new Map<string, Step>([['^', power]]),
];

// biome-ignore format: one operation to a line
export const UNARY_OPERATORS: ReadonlyMap<string, Step> = new Map<string, Step>([
  ['+', () => undefined],
  ['-', (m) => { m.a = -m.a; }],
  ['!', (m) => { m.a = m.a === 0 ? 1 : 0; }],
]);

function remainder(m: Machine): void {
  m.a = m.b === 0 ? 0 : m.a % m.b;
}

function power(m: Machine): void {
  m.a **= m.b;
}

function wrapAngle(m: Machine): void {
  m.a -= 360 * Math.floor((m.a + 180) / 360);
}

function lerpAngle(m: Machine): void {
  const start = m.a;
  m.a = m.b - start;
  wrapAngle(m);
  m.a = start + m.a * m.c;
}

function random(m: Machine): void {
  m.a += (m.b - m.a) * m.random.between(0, 1);
}

function randomInteger(m: Machine): void {
  m.a = Math.round(m.a) + Math.floor((Math.round(m.b) - Math.round(m.a) + 1) * m.random.between(0, 1));
}

function dice(roll: Step): Step {
  return (m) => {
    const count = Math.min(m.a, MAX_DICE);
    const low = m.b;
    m.b = m.c;
    m.c = 0;
    for (let die = 1; die <= count; die++) {
      m.a = low;
      roll(m);
      m.c += m.a;
    }
    m.a = m.c;
  };
}

function ease(curve: EasingCurve): Step {
  const progress = { t: 0 };
  return (m) => {
    progress.t = m.c;
    curve(progress);
    m.a += (m.b - m.a) * progress.t;
  };
}

interface MathFunction {
  readonly arity: number;
  readonly operation: Step;
}

// biome-ignore format: one operation to a line
const BY_ARITY: readonly Readonly<Record<string, Step>>[] = [
  {
    e(m) { m.a = Math.E; },
    pi(m) { m.a = Math.PI; },
  },
  {
    abs(m) { m.a = Math.abs(m.a); },
    acos(m) { m.a = Math.acos(m.a) / DEGREE; },
    asin(m) { m.a = Math.asin(m.a) / DEGREE; },
    atan(m) { m.a = Math.atan(m.a) / DEGREE; },
    ceil(m) { m.a = Math.ceil(m.a); },
    cos(m) { m.a = Math.cos(m.a * DEGREE); },
    exp(m) { m.a = Math.exp(m.a); },
    floor(m) { m.a = Math.floor(m.a); },
    hermite_blend(m) { m.a = m.a * m.a * (3 - 2 * m.a); },
    ln(m) { m.a = Math.log(m.a); },
    min_angle: wrapAngle,
    round(m) { m.a = Math.sign(m.a) * Math.round(Math.abs(m.a)); },
    sign(m) { m.a = m.a < 0 ? -1 : 1; },
    sin(m) { m.a = Math.sin(m.a * DEGREE); },
    sqrt(m) { m.a = Math.sqrt(m.a); },
    to_deg(m) { m.a /= DEGREE; },
    to_rad(m) { m.a *= DEGREE; },
    trunc(m) { m.a = Math.trunc(m.a); },
  },
  {
    atan2(m) { m.a = Math.atan2(m.a, m.b) / DEGREE; },
    copy_sign(m) { m.a = m.b < 0 ? -Math.abs(m.a) : Math.abs(m.a); },
    max(m) { m.a = Math.max(m.a, m.b); },
    min(m) { m.a = Math.min(m.a, m.b); },
    mod: remainder,
    pow: power,
    random,
    random_integer: randomInteger,
  },
  {
    clamp(m) { m.a = Math.min(Math.max(m.a, m.b), m.c); },
    die_roll: dice(random),
    die_roll_integer: dice(randomInteger),
    inverse_lerp(m) { m.a = m.a === m.b ? 0 : (m.c - m.a) / (m.b - m.a); },
    lerp(m) { m.a += (m.b - m.a) * m.c; },
    lerprotate: lerpAngle,
    ...Object.fromEntries(
      [...EASING_CURVES].filter(([name]) => name.startsWith('ease_')).map(([name, curve]) => [name, ease(curve)]),
    ),
  },
];

export const MATH_FUNCTIONS: ReadonlyMap<string, MathFunction> = new Map(
  BY_ARITY.flatMap((operations, arity) =>
    Object.entries(operations).map(([name, operation]) => [`math.${name}`, { arity, operation }] as const),
  ),
);
