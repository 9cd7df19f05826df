/** What a recipe may say of scenery. Lengths are in metres and angles in degrees; what is left out suits the figure. */
import { checkObject } from '../../base/checks';
import {
  type JsonType,
  listOf,
  numberIn,
  objectOf,
  optional,
  orShort,
  quantityIn,
  text,
  word,
} from '../../base/json/json-type';
import { valueAt } from '../../base/json/lenient-json';
import { LENGTH } from '../../base/units';
import { degreesIn, type NumberRange, rangeOf } from '../ranges';

interface Surface {
  readonly friction?: NumberRange;
}

interface Feature extends Surface {
  /** From the figure to the wall, or from its feet to the edge. */
  readonly distance?: NumberRange;
  /** How far to the left of the figure's way it lies. */
  readonly turn?: NumberRange;
}

export type ScenerySpec =
  | (Surface & { readonly type: 'ground' })
  | (Feature & { readonly type: 'slope'; readonly angle?: NumberRange; readonly length?: NumberRange })
  | (Feature & {
      readonly type: 'stairs';
      readonly steps?: NumberRange;
      readonly rise?: NumberRange;
      readonly run?: NumberRange;
    })
  | (Feature & { readonly type: 'wall' | 'ledge'; readonly height?: NumberRange })
  | MeshScenerySpec;

export interface MeshScenerySpec extends Surface {
  readonly type: 'mesh';
  /** Its key among the maker's `meshes`. */
  readonly file: string;
  /** Where the figure stands, in the file's units. It is set down on what is beneath. */
  readonly start?: readonly number[];
  /** Metres for each of the file's units. */
  readonly scale?: number;
  /** How far the figure is turned to its left. */
  readonly heading?: NumberRange;
}

const MAX_LENGTH = 1000;
export const MAX_STEPS = 200;

const size = optional(rangeOf(quantityIn(LENGTH, 0.01, MAX_LENGTH)));
const bearing = optional(rangeOf(degreesIn(-360, 360)));
const surface = { friction: optional(rangeOf(numberIn(0, 10))) };
const feature = { ...surface, distance: optional(rangeOf(quantityIn(LENGTH, 0, MAX_LENGTH))), turn: bearing };

const KINDS = {
  ground: objectOf({ type: word(['ground']), ...surface }),
  slope: objectOf({ type: word(['slope']), ...feature, angle: optional(rangeOf(degreesIn(1, 80))), length: size }),
  stairs: objectOf({
    type: word(['stairs']),
    ...feature,
    steps: optional(rangeOf(numberIn(1, MAX_STEPS, 'integer'))),
    rise: optional(rangeOf(quantityIn(LENGTH, 0.01, 20))),
    run: optional(rangeOf(quantityIn(LENGTH, 0.01, 20))),
  }),
  wall: objectOf({ type: word(['wall']), ...feature, height: size }),
  ledge: objectOf({ type: word(['ledge']), ...feature, height: size }),
  mesh: objectOf({
    type: word(['mesh']),
    ...surface,
    file: text,
    start: optional(listOf(numberIn(), 3)),
    scale: optional(numberIn(1e-6, 1e6)),
    heading: bearing,
  }),
} satisfies Record<ScenerySpec['type'], JsonType<ScenerySpec>>;

const kind = word(Object.keys(KINDS) as ScenerySpec['type'][]);

export const scenerySpec: JsonType<ScenerySpec> = orShort<ScenerySpec>(
  {
    schema: { anyOf: Object.values(KINDS).map(({ schema }) => schema) },
    read(value, path, warn) {
      const type = valueAt(checkObject(value, path), 'type');
      return KINDS[kind.read(type, `${path}.type`, warn)].read(value, path, warn);
    },
  },
  (type) => ({ type }),
);
