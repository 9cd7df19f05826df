/** The `world2d` section, which holds a whole 2D world. */
import { described, numberIn, optional, type Read } from '../../../base/json/json-type';
import { quote } from '../../../base/text';
import type { Body2D } from '../../../gameplay/2d/body-2d';
import type { Joint2D } from '../../../gameplay/2d/joint-2d';
import { type Feature, isInstanceOf, type Thing, thing } from '../../feature';
import { at, pathTo, refusal } from '../../reading/fault';
import { fields, named } from '../../reading/shapes';
import type { Simulation } from '../../simulation';
import { BODY_DEFINITION, FLAT_BODY, MATERIAL, makeBody } from './bodies';
import { FlatHost, flatWorldOf } from './host';
import { JOINT_DEFINITION, JOINT_KINDS, jointThing, makeJoint } from './joints';
import { pair } from './pixels';
import { makeOverlap, makeRay, OVERLAP, RAY } from './queries';

const KEY = 'world2d';

const SECTION = fields({
  pixelsPerMeter: optional(numberIn(1e-3, 1e6)),
  origin: optional(pair),
  gravity: optional(described('In px/s².', pair)),
  defaults: optional(fields(MATERIAL)),
  bodies: named(BODY_DEFINITION),
  joints: optional(named(JOINT_DEFINITION)),
  rays: optional(named(RAY)),
  overlaps: optional(named(OVERLAP)),
});

function nameEach<Item>(
  simulation: Simulation,
  key: string,
  items: Map<string, Item> | undefined,
  make: (item: Item) => Thing,
): void {
  for (const [name, item] of items ?? []) at(pathTo(pathTo(KEY, key), name), () => simulation.name(name, make(item)));
}

export const flat: Feature<Read<typeof SECTION>> = {
  key: KEY,
  shape: described('A 2D world, in pixels with +y down and angles clockwise.', SECTION),
  kinds: [FLAT_BODY, ...Object.values(JOINT_KINDS)],

  async host({ pixelsPerMeter, origin }, { engine, hertz, threads, origin: solidOrigin }) {
    if (solidOrigin !== undefined) throw refusal('a 2D world takes its origin in pixels, as world2d.origin');
    const { World2D } = await import('../../../gameplay/2d/world-2d');
    return new FlatHost(new World2D({ engine, hertz, threads, pixelsPerMeter, origin }));
  },

  async build({ gravity, defaults, bodies, joints, rays, overlaps }, simulation) {
    const world = flatWorldOf(simulation);
    const solid = [...simulation.things.keys()].find((name) => name !== 'world');
    if (solid !== undefined) throw refusal(`${quote(solid)} is in 3D, so it cannot share a world with "${KEY}"`);
    if (gravity) world.setGravity(gravity);
    if (defaults) world.setDefaults(defaults);
    nameEach(simulation, 'bodies', bodies, (given) => thing(FLAT_BODY, makeBody(world, given)));
    nameEach(simulation, 'joints', joints, (given) => jointThing(makeJoint(world, given, simulation)));
    nameEach(simulation, 'rays', rays, (given) => makeRay(world, given, simulation));
    nameEach(simulation, 'overlaps', overlaps, (given) => makeOverlap(world, given, simulation));
  },

  adopt(object) {
    if (isInstanceOf<Body2D>('Body2D', object)) return thing(FLAT_BODY, object);
    return isInstanceOf<Joint2D>('Joint2D', object) ? jointThing(object) : null;
  },
};
