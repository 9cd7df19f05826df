/** What a recipe may say of scenery. Lengths are in metres and angles in degrees; what is left out suits the figure. */
import { checkObject } from '../../base/checks';
import {
  listOf,
  numberIn,
  objectOf,
  optional,
  orShort,
  quantityIn,
  type Shape,
  text,
  word,
} from '../../base/json/json-shape';
import { valueAt } from '../../base/json/lenient-json';
import { LENGTH } from '../../base/units';
import { degreesIn, type Span, spanOf } from '../spans';

interface Surface {
  readonly friction?: Span;
}

interface Feature extends Surface {
  /** From the figure to the wall, or from its feet to the edge. */
  readonly distance?: Span;
  /** How far to the left of the figure's way it lies. */
  readonly turn?: Span;
}

export type SceneryWish =
  | (Surface & { readonly type: 'ground' })
  | (Feature & { readonly type: 'slope'; readonly angle?: Span; readonly length?: Span })
  | (Feature & { readonly type: 'stairs'; readonly steps?: Span; readonly rise?: Span; readonly run?: Span })
  | (Feature & { readonly type: 'wall' | 'ledge'; readonly height?: Span })
  | MeshWish;

export interface MeshWish extends Surface {
  readonly type: 'mesh';
  /** Its key among the maker's `meshes`. */
  readonly file: string;
  /** Where the figure stands, in the file's units. It is set down on what is beneath. */
  readonly start?: readonly number[];
  /** Metres for each of the file's units. */
  readonly scale?: number;
  /** How far the figure is turned to its left. */
  readonly heading?: Span;
}

const LONGEST = 1000;
export const MOST_STEPS = 200;

const size = optional(spanOf(quantityIn(LENGTH, 0.01, LONGEST)));
const bearing = optional(spanOf(degreesIn(-360, 360)));
const surface = { friction: optional(spanOf(numberIn(0, 10))) };
const feature = { ...surface, distance: optional(spanOf(quantityIn(LENGTH, 0, LONGEST))), turn: bearing };

const KINDS = {
  ground: objectOf({ type: word(['ground']), ...surface }),
  slope: objectOf({ type: word(['slope']), ...feature, angle: optional(spanOf(degreesIn(1, 80))), length: size }),
  stairs: objectOf({
    type: word(['stairs']),
    ...feature,
    steps: optional(spanOf(numberIn(1, MOST_STEPS, 'integer'))),
    rise: optional(spanOf(quantityIn(LENGTH, 0.01, 20))),
    run: optional(spanOf(quantityIn(LENGTH, 0.01, 20))),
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
} satisfies Record<SceneryWish['type'], Shape<SceneryWish>>;

const kind = word(Object.keys(KINDS) as SceneryWish['type'][]);

export const sceneryWish: Shape<SceneryWish> = orShort<SceneryWish>(
  {
    schema: { anyOf: Object.values(KINDS).map(({ schema }) => schema) },
    read(value, path, warn) {
      const type = valueAt(checkObject(value, path), 'type');
      return KINDS[kind.read(type, `${path}.type`, warn)].read(value, path, warn);
    },
  },
  (type) => ({ type }),
);
