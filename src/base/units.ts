import { TumbleboneError } from './errors';
import { mathjs } from './mathjs';
import { quote } from './text';

export const DEGREE = Math.PI / 180;

export interface Dimension {
  /** The SI unit, as mathjs spells it. */
  readonly unit: string;
  readonly example: string;
  /** mathjs is slow to load, so the usual units are listed here. */
  readonly common: ReadonlyMap<string, number>;
}

function dimension(unit: string, example: string, common: Record<string, number>): Dimension {
  return { unit, example, common: new Map([['', 1], [unit, 1], ...Object.entries(common)]) };
}

export const LENGTH = dimension('m', '1.8 or "180 cm"', { cm: 0.01, mm: 0.001, ft: 0.3048, in: 0.0254 });
export const TIME = dimension('s', '0.5 or "500 ms"', { ms: 0.001 });
export const IMPULSE = dimension('N s', '60 or "60 N s"', { Ns: 1 });

const QUANTITY = /^([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)\s*([a-z][a-z\d /^-]{0,30})?$/i;

function unitInSi(unit: string, { unit: si }: Dimension): number {
  const math = mathjs();
  try {
    return math.unit(1, unit).toNumber(si);
  } catch {
    return Number.NaN;
  }
}

/** Reads a number with an optional unit, and gives it in SI units. */
export function parseQuantity(text: string, name: string, of: Dimension): number {
  const [, amount, unit = ''] = QUANTITY.exec(text.trim().replace(/\s*[·*]\s*/g, ' ')) ?? [];
  const value = Number(amount) * (of.common.get(unit) ?? unitInSi(unit, of));
  if (Number.isFinite(value)) return value;
  throw new TumbleboneError('INVALID_ARGUMENT', `${name} must be a number such as ${of.example}, not ${quote(text)}`);
}
