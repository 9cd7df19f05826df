import { invalidArgument } from '../../../base/checks';
import { TumbleboneError } from '../../../base/errors';
import type { Random } from '../../../base/random';
import { suggestion } from '../../../base/text';
import type { Director, Musculature } from '../musculature';
import { Actor, type Script } from './actor';
import { brace } from './brace';
import { crumple } from './crumple';
import { stagger } from './stagger';
import { stiff } from './stiff';

export const FALL_STYLES = Object.freeze(['limp', 'stagger', 'stiff', 'brace', 'crumple'] as const);

export type FallStyle = (typeof FALL_STYLES)[number];

const SCRIPTS: Readonly<Record<Exclude<FallStyle, 'limp'>, (actor: Actor) => Script>> = {
  stagger,
  stiff,
  brace,
  crumple,
};

export function checkStyle(style: unknown, name: string): FallStyle {
  const known = FALL_STYLES.find((each) => each === style);
  if (known !== undefined) return known;
  const { message } = invalidArgument(name, `one of ${FALL_STYLES.join(', ')}`, style);
  const hint = typeof style === 'string' ? suggestion(style, FALL_STYLES) : '';
  throw new TumbleboneError('INVALID_ARGUMENT', message + hint);
}

/** Null for `limp`, which needs none. */
export function directorFor(style: FallStyle, musculature: Musculature, random: Random): Director | null {
  return style === 'limp' ? null : new Actor(musculature, random, SCRIPTS[style]);
}
