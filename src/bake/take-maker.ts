import { createHash } from 'node:crypto';
import { chooseEngine, type EngineOptions } from '../../binding/choose-engine';
import { requireAddon } from '../../binding/load';
import { checkInstance, checkInteger, checkObject, invalidArgument } from '../base/checks';
import { checkKeys } from '../base/choices';
import { Random } from '../base/random';
import type { WarningListener } from '../base/warnings';
import { Model } from '../model/model';
import { autoProfile } from '../ragdoll/auto/auto-profile';
import { checkProfile } from '../ragdoll/profile/check-profile';
import type { RagdollProfile } from '../ragdoll/profile/profile';
import { Attempts } from './fall/attempts';
import { Figure } from './fall/figure';
import { type FallTask, runInWave } from './fall/wave';
import { checkRecipe, MAX_SEED, type TakeRecipeInput } from './recipe';
import { geometryOf, type SceneryGeometry } from './scenery/geometry';
import type { Scenery } from './scenery/scenery';
import { SceneryBuilder } from './scenery/scenery-builder';
import type { Take } from './take';

export interface TakeMakerOptions extends EngineOptions {
  /** By default `autoProfile(model)`. */
  readonly profile?: RagdollProfile;
  /** Tells this model's takes from another's that have the same seed and numbers. */
  readonly key?: string;
  /** For each `file` that the recipe's sceneries name. */
  readonly meshes?: ReadonlyMap<string, Model>;
  /** Hears of the recipe's unknown keys. */
  readonly onWarning?: WarningListener;
}

const OPTION_KEYS = ['profile', 'key', 'meshes', 'onWarning', 'engine', 'simd'] as const;

/** Enough ragdolls to fill the lanes, and few enough to stay in the cache. */
const WAVE_WIDTH = 16;

export function takeName(number: number): string {
  return `ragdoll_${String(number).padStart(3, '0')}`;
}

/** Makes a model's takes from a recipe. A take's bits depend on the seed, the key and its own number alone. */
export class TakeMaker {
  readonly profile: RagdollProfile;
  readonly #scenery: SceneryBuilder;
  readonly #attempts: Attempts;
  readonly #seedKeys: readonly number[];
  readonly #width: number;

  /** Throws if the recipe names a clip, a part or a mesh that is not there. */
  constructor(model: Model, recipe: TakeRecipeInput = {}, options: TakeMakerOptions = {}) {
    const { key = '', meshes = new Map(), engine, simd, onWarning } = checkKeys(options, 'options', OPTION_KEYS);
    const checked = checkRecipe(recipe, onWarning);
    if (typeof key !== 'string') throw invalidArgument('key', 'text', key);
    if (typeof meshes?.get !== 'function') throw invalidArgument('meshes', 'a Map', meshes);
    requireAddon();
    checkInstance(model, 'model', Model);
    this.profile = options.profile ?? autoProfile(model);
    checkProfile(this.profile, model.getSkeleton());

    this.#seedKeys = [checked.seed, key === '' ? 0 : createHash('sha256').update(key).digest().readUInt32LE()];
    // Box3D gains nothing from a wave, and all threads share its limit on worlds.
    this.#width = chooseEngine(options).engine.capabilities.includes('unlimitedWorlds') ? WAVE_WIDTH : 1;
    this.#scenery = new SceneryBuilder(this.profile, meshes);
    this.#attempts = new Attempts(new Figure(model, this.profile), checked, this.#scenery, { engine, simd });
  }

  /** Yields the takes of those numbers, in their order. It is fastest when it is given many at once. */
  make(numbers: Iterable<number>): Generator<Take, void, void> {
    if (typeof numbers?.[Symbol.iterator] !== 'function') throw invalidArgument('numbers', 'a list', numbers);
    return runInWave(this.#tasks(numbers), this.#width);
  }

  /** Takes the `scenery` of a take's report. */
  sceneryOf(scenery: Scenery): SceneryGeometry {
    return geometryOf(scenery, this.#scenery.solidsOf(checkObject(scenery, 'scenery')), this.profile.metresPerUnit);
  }

  *#tasks(numbers: Iterable<number>): Generator<FallTask<Take>> {
    for (const number of numbers) yield this.#take(checkInteger(number, 'each of numbers', 0, MAX_SEED));
  }

  *#take(number: number): FallTask<Take> {
    const kept = yield* this.#attempts.best((...stream) => new Random(...this.#seedKeys, number, ...stream));
    return { name: takeName(number), number, ...kept };
  }
}
