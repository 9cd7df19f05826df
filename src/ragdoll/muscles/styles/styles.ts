import { checkChoice } from '../../../base/choices';
import type { Random } from '../../../base/random';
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
  return checkChoice(style, name, FALL_STYLES);
}

/** Null for `limp`, which needs none. */
export function directorFor(style: FallStyle, musculature: Musculature, random: Random): Director | null {
  return style === 'limp' ? null : new Actor(musculature, random, SCRIPTS[style]);
}
