/** A few bytes of these files can stand for much, as `{}` does for a cube, and a uuid can repeat a whole group. */
import { type JsonLimits, MAX_JSON_BYTES } from '../../base/json/json-limits';

/** A skin's joints are 16-bit. */
export const MAX_BONES = 2 ** 16;
export const MAX_ELEMENTS = 50_000;
export const MAX_ANCESTORS = 32;
export const MAX_REPEATED_VALUES = 5_000_000;
export const MAX_CLIPS = 10_000;
export const MAX_FORMULA_CHARACTERS = 10_000_000;

/** A group is an object in a list, so each level of bones takes two. */
export const JSON_LIMITS: JsonLimits = { bytes: MAX_JSON_BYTES, depth: 2 * MAX_BONES, values: 4_000_000 };
