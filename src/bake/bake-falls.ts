import type { EngineOptions } from '../../binding/choose-engine';
import { checkBoolean, checkInteger, checkNumber } from '../base/checks';
import { checkKeys } from '../base/choices';
import { range } from '../base/lists';
import { Vec3 } from '../base/math/vec3';
import type { Model } from '../model/model';
import { checkStyle, type FallStyle } from '../ragdoll/muscles/styles/styles';
import type { RagdollProfile } from '../ragdoll/profile/profile';
import { MAX_IMPULSE, MAX_SEED, type TakeRecipeInput } from './recipe';
import type { Take } from './take';
import { TakeMaker, takeName } from './take-maker';

export interface BakeOptions extends EngineOptions {
  /** By default `autoProfile(model)`. */
  readonly profile?: RagdollProfile;
  readonly count?: number;
  readonly seed?: number;
  /** Release from this clip, with the momentum that it has there, instead of from the default pose. */
  readonly clip?: string;
  /** Seconds into the clip. */
  readonly at?: number;
  /** The strength of each shove, in N·s. By default it varies, in proportion to the figure's mass. */
  readonly impulse?: number;
  /** What the figure does as it falls; by default `limp`, which is nothing. */
  readonly style?: FallStyle;
  /** Keep only each resting pose, as a clip of one key. */
  readonly poses?: boolean;
  readonly onProgress?: (done: number, count: number) => void;
}

/** A take, with the chief facts of its report beside it. */
export interface BakedFall extends Take {
  /** In N·s, and metres. */
  readonly shove: { readonly impulse: Vec3; readonly point: Vec3 };
  /** False if it was still moving when time ran out. */
  readonly rested: boolean;
  /** False if it ended sitting, kneeling or propped up in every attempt. */
  readonly lying: boolean;
  readonly attempts: number;
}

export const MAX_TAKES = 10_000;

const TAKES_PER_PROGRESS = 32;
const OPTION_KEYS = [
  'profile',
  'count',
  'seed',
  'clip',
  'at',
  'impulse',
  'style',
  'poses',
  'onProgress',
  'engine',
  'simd',
] as const;

/** Counts on from the falls that the model already has, so that baking a baked file replaces nothing. */
export function firstFreeNumber(model: Model): number {
  const numbers = [...model.getAnimations().clips().keys()].map((name) =>
    Number(/^ragdoll_(\d{1,9})$/.exec(name)?.[1] ?? -1),
  );
  return numbers.reduce((free, number) => Math.max(free, number + 1), 0);
}

export function recipeOf({
  seed = 0,
  clip,
  at,
  impulse,
  style = 'limp',
  poses = false,
}: Omit<BakeOptions, 'profile'>): TakeRecipeInput {
  return {
    seed: checkInteger(seed, 'seed', 0, MAX_SEED),
    starts: [{ clip, at: at === undefined ? at : checkNumber(at, 'at', 0) }],
    blow: { strength: impulse === undefined ? impulse : checkNumber(impulse, 'impulse', 0, MAX_IMPULSE) },
    styles: [checkStyle(style, 'style')],
    record: { poses: checkBoolean(poses, 'poses') },
  };
}

/** The first takes of a simple recipe, for `saveGlb` to write. Those that the gate rejects are among them. */
export function bakeFalls(model: Model, options: BakeOptions = {}): BakedFall[] {
  const { count = 1, profile, engine, simd, onProgress } = checkKeys(options, 'options', OPTION_KEYS);
  checkInteger(count, 'count', 1, MAX_TAKES);
  const maker = new TakeMaker(model, recipeOf(options), { profile, engine, simd });
  const firstNumber = firstFreeNumber(model);

  const takes: BakedFall[] = [];
  for (const take of maker.make(range(count))) {
    const { blow, secondsToRest, lying, attempts } = take.report;
    const shove = { impulse: Vec3.fromArray(blow.impulse), point: Vec3.fromArray(blow.point) };
    const name = takeName(firstNumber + take.number);
    takes.push({ ...take, name, shove, rested: secondsToRest !== null, lying, attempts });
    if (takes.length % TAKES_PER_PROGRESS === 0 || takes.length === count) onProgress?.(takes.length, count);
  }
  return takes;
}
