import { requireAddon } from '../../binding/load';
import { checkBoolean, checkInstance, checkInteger, checkNumber, checkObject } from '../base/checks';
import { best, range } from '../base/lists';
import { Random } from '../base/random';
import type { NamedKeyframes } from '../model/keyframes';
import { Model } from '../model/model';
import { autoProfile } from '../ragdoll/auto/auto-profile';
import { checkStyle, type FallStyle } from '../ragdoll/muscles/styles/styles';
import type { RagdollProfile } from '../ragdoll/profile';
import { Fall } from './fall';
import { heldMorphs } from './held-morphs';
import { landingJudge } from './landing';
import { Release, type ReleaseOptions } from './release';
import { type Shove, shove } from './shove';

export interface BakeOptions extends ReleaseOptions {
  /** By default `autoProfile(model)`. */
  readonly profile?: RagdollProfile;
  readonly count?: number;
  readonly seed?: number;
  /** The strength of each shove, in N·s. By default it varies, in proportion to the figure's mass. */
  readonly impulse?: number;
  /** What the figure does as it falls; by default `limp`, which is nothing. */
  readonly style?: FallStyle;
  /** Keep only each resting pose, as a clip of one key. */
  readonly poses?: boolean;
  readonly onProgress?: (done: number, count: number) => void;
}

export interface Take extends NamedKeyframes {
  readonly shove: Shove;
  /** False if it was still moving when time ran out. */
  readonly rested: boolean;
  /** False if it ended sitting, kneeling or propped up in every attempt. */
  readonly lying: boolean;
  readonly attempts: number;
}

export const MAX_TAKES = 10_000;
export const MAX_SEED = 2 ** 32 - 1;
export const MAX_IMPULSE = 1e6;

const MOST_ATTEMPTS = 8;

/** Enough ragdolls to fill the lanes, and few enough for Box3D's limit on worlds. */
const WAVE_SIZE = 32;

interface Attempt extends Omit<Take, 'name' | 'lying' | 'attempts'> {
  /** At most 1 for a take that will do. */
  readonly fault: number;
}

/** Counts on from the falls that the model already has, so that baking a baked file replaces nothing. */
function firstFreeNumber(model: Model): number {
  const numbers = [...model.getAnimations().clips().keys()].map((name) =>
    Number(/^ragdoll_(\d{1,9})$/.exec(name)?.[1] ?? -1),
  );
  return numbers.reduce((free, number) => Math.max(free, number + 1), 0);
}

/** Returns a function that makes one attempt at each of several takes. */
function attempter(model: Model, options: BakeOptions): (takes: number[], attempt: number) => Attempt[] {
  const { seed = 0, impulse, poses = false, style = 'limp' } = options;
  checkInteger(seed, 'seed', 0, MAX_SEED);
  checkNumber(impulse ?? 0, 'impulse', 0, MAX_IMPULSE);
  checkBoolean(poses, 'poses');
  checkStyle(style, 'style');
  const profile = options.profile ?? autoProfile(model);
  const release = new Release(model, profile, options);
  const judge = landingJudge(model, profile);

  return (takes, attempt) => {
    const falls = takes.map(() => new Fall(release.start(), profile.height));
    const shoves = falls.map(({ released: { ragdoll } }, i) => {
      const random = new Random(seed, takes[i], attempt);
      const given = shove(ragdoll, profile, { random, strength: impulse, failures: attempt });
      if (style !== 'limp') ragdoll.muscles().play(style, Math.floor(random.between(0, MAX_SEED)));
      return given;
    });
    Fall.runAll(falls);
    return falls.map(({ recorder, released, hasRested }, i) => ({
      ...recorder.keyframes(poses ? 1 : undefined),
      morphChannels: heldMorphs(model, released.pose),
      shove: shoves[i],
      rested: hasRested,
      fault: judge(released) + (hasRested ? 0 : 100),
    }));
  };
}

/**
 * Simulates seeded falls, for `saveGlb` to write. A take depends on the seed and its own number, never on the count.
 * One that does not end lying at rest is tried again with another shove, and the best attempt is kept.
 */
export function bakeFalls(model: Model, options: BakeOptions = {}): Take[] {
  const { count = 1, onProgress } = checkObject(options, 'options');
  checkInteger(count, 'count', 1, MAX_TAKES);
  requireAddon();
  const attemptAll = attempter(checkInstance(model, 'model', Model), options);
  const firstNumber = firstFreeNumber(model);

  const takes: Take[] = [];
  while (takes.length < count) {
    const wave = range(Math.min(WAVE_SIZE, count - takes.length)).map((i) => ({
      take: takes.length + i,
      attempts: [] as Attempt[],
    }));
    for (let attempt = 0, pending = wave; attempt < MOST_ATTEMPTS && pending.length > 0; attempt++) {
      const results = attemptAll(
        pending.map(({ take }) => take),
        attempt,
      );
      for (const [i, { attempts }] of pending.entries()) attempts.push(results[i]);
      pending = pending.filter((_, i) => results[i].fault > 1);
    }
    for (const { take, attempts } of wave) {
      const { fault, ...kept } = best(attempts, (attempt) => -attempt.fault) ?? attempts[0];
      const name = `ragdoll_${String(firstNumber + take).padStart(3, '0')}`;
      takes.push({ name, ...kept, lying: fault <= 1, attempts: attempts.length });
    }
    onProgress?.(takes.length, count);
  }
  return takes;
}
