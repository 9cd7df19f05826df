/** What takes to make, as plain JSON. Units are metres, seconds, N·s and degrees. docs/takes.md gives the defaults. */
import { checkObject } from '../base/checks';
import { described, flag, numberIn, objectOf, optional, orShort, quantityIn, text, word } from '../base/json/json-type';
import { FREQUENCY, IMPULSE, LENGTH, TIME } from '../base/units';
import { type WarningListener, warningListener } from '../base/warnings';
import { FALL_STYLES, type FallStyle } from '../ragdoll/muscles/styles/styles';
import { choiceOf, degreesIn, type NumberRange, rangeOf } from './ranges';
import { type ScenerySpec, scenerySpec } from './scenery/specs';

export const MAX_SEED = 2 ** 32 - 1;
export const MAX_IMPULSE = 1e6;

export interface StartSpec {
  /** Without one it is the default pose. */
  readonly clip?: string;
  /** Seconds into the clip. */
  readonly at?: NumberRange;
}

export interface BlowSpec {
  /** Names of parts or bones. Without them it is a shove, spread over the trunk. */
  readonly parts?: readonly string[];
  /** Where it sends the figure: 0 is forward, 90 to its left and 180 backward. */
  readonly direction?: NumberRange;
  /** Above the level. */
  readonly elevation?: NumberRange;
  readonly strength?: NumberRange;
  /** How long after the figure goes limp it lands. */
  readonly delay?: NumberRange;
}

export interface SensorSpec {
  readonly parts: readonly string[];
  /** Samples in a second. */
  readonly rate: number;
}

export interface RecordSpec {
  /** Keep only the resting pose, as a clip of one key. */
  readonly poses: boolean;
  readonly joints: boolean;
  readonly contacts: boolean;
  readonly sensors?: SensorSpec;
}

export interface GateLimits {
  /** The depth of any body in the scenery. */
  readonly penetration: number;
  readonly jointGap: number;
  readonly limitViolation: number;
  /** The longest that it may take to rest, not counting the time that it takes to come down from a height. */
  readonly seconds: number;
}

/** Each take draws one item from every list, and one value from every range. */
export interface TakeRecipe {
  readonly seed: number;
  readonly starts: readonly StartSpec[];
  readonly blow: BlowSpec;
  readonly styles: readonly FallStyle[];
  readonly sceneries: readonly ScenerySpec[];
  readonly record: RecordSpec;
  readonly gate: Partial<GateLimits>;
}

/** Anything may be left out, and a name may stand for a clip or a scenery. */
export type TakeRecipeInput = Partial<Omit<TakeRecipe, 'starts' | 'sceneries' | 'record'>> & {
  readonly starts?: readonly (StartSpec | string)[];
  readonly sceneries?: readonly (ScenerySpec | Exclude<ScenerySpec['type'], 'mesh'>)[];
  readonly record?: Partial<Omit<RecordSpec, 'sensors'>> & { readonly sensors?: Partial<SensorSpec> };
};

const start = orShort(objectOf({ clip: optional(text), at: optional(rangeOf(quantityIn(TIME, 0))) }), (clip) => ({
  clip,
}));

const blow = objectOf({
  parts: optional(choiceOf(text)),
  direction: optional(rangeOf(degreesIn(-360, 360))),
  elevation: optional(rangeOf(degreesIn(-90, 90))),
  strength: optional(rangeOf(quantityIn(IMPULSE, 0, MAX_IMPULSE))),
  delay: optional(rangeOf(quantityIn(TIME, 0, 10))),
});

const record = objectOf({
  poses: optional(flag, false),
  joints: optional(flag, false),
  contacts: optional(flag, false),
  sensors: optional(
    objectOf({ parts: optional(choiceOf(text), ['pelvis']), rate: optional(quantityIn(FREQUENCY, 1, 960), 100) }),
  ),
});

const gate = objectOf({
  penetration: optional(quantityIn(LENGTH, 0)),
  jointGap: optional(quantityIn(LENGTH, 0)),
  limitViolation: optional(degreesIn(0, 180)),
  seconds: optional(quantityIn(TIME, 0, 60)),
});

/** For a file that holds a recipe among other things. */
export const recipeFields = {
  seed: optional(numberIn(0, MAX_SEED, 'integer'), 0),
  starts: described('Clips, and times in them, at which the figure goes limp', optional(choiceOf(start), [{}])),
  blow: described('What fells it. A range is [low, high]', optional(blow, {})),
  styles: described('What its muscles do as it falls', optional(choiceOf(word(FALL_STYLES)), ['limp'])),
  sceneries: described('What it falls on', optional(choiceOf(scenerySpec), ['ground'])),
  record: described('What each take keeps', optional(record, {})),
  gate: described('The limits past which a take is rejected', optional(gate, {})),
};

const RECIPE = objectOf(recipeFields);

/** Fills in the defaults that do not depend on the figure. An unknown key is only a warning. */
export function checkRecipe(recipe: unknown, onWarning?: WarningListener): TakeRecipe {
  return RECIPE.read(checkObject(recipe, 'recipe'), '', warningListener(onWarning));
}
