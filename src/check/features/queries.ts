/** Casts and overlaps, which are made anew whenever an assertion reads them. */
import { described, flag, listOf, listUpTo, optional, type Read, text } from '../../base/json/json-type';
import type { Vec3 } from '../../base/math/vec3';
import { LENGTH } from '../../base/units';
import type { BodyOrCollider } from '../../physics/bodies/static-collider';
import type { RayHit } from '../../physics/queries/casts';
import type { QueryOptions } from '../../physics/queries/options';
import { type ConvexShape, checkConvex } from '../../physics/shapes/body-shape';
import { type Feature, type Kind, type Member, namedThings, type Solid, thing } from '../feature';
import { flagOf, numberOf, Unavailable, vectorOf } from '../quantity';
import { PLAIN } from '../reading/dimensions';
import { refusal } from '../reading/fault';
import { amount, count, direction, fields, layer, point, rotation } from '../reading/shapes';
import type { Simulation } from '../simulation';
import { GEOMETRY, GEOMETRY_KEYS, type Geometry, shapesOf } from './geometry';
import { bodyOf, presentBodies } from './measures';

const FILTER = {
  layers: optional(described('The layers that it sees; by default all.', listUpTo(layer, 64, 1))),
  ignore: optional(listOf(text), []),
  sensors: optional(described('Whether it sees sensors.', flag), false),
  ticksAgo: optional(described("Looks into the past. The world's historyLength must cover it.", count(0, 1024))),
};

const OVERLAP = fields({ ...GEOMETRY, position: point, rotation: optional(rotation), ...FILTER });

const RAY = fields({
  from: point,
  direction,
  length: optional(amount(LENGTH, 0)),
  ...GEOMETRY,
  rotation: optional(rotation),
  ...FILTER,
});

function filterOf(given: Pick<Read<typeof RAY>, keyof typeof FILTER>, simulation: Simulation): () => QueryOptions {
  const { layers: mask, sensors, ticksAgo } = given;
  if ((ticksAgo ?? 0) > simulation.world.historyLength()) throw refusal("ticksAgo is past the world's historyLength");
  const ignored = given.ignore.map((name) => simulation.solids(name));
  return () => {
    if ((ticksAgo ?? 0) > simulation.world.historyDepth()) throw new Unavailable('the world has no past that long yet');
    const ignore = ignored.flatMap((solids) => solids()).filter((solid) => solid.id() !== null);
    return { mask, sensors, ticksAgo, ignore };
  };
}

async function convexOf(given: Geometry, simulation: Simulation): Promise<ConvexShape> {
  if (given.compound) throw refusal('a query takes one shape, not a compound');
  return checkConvex((await shapesOf(given, simulation))[0], "a query's shape");
}

function finding(found: () => readonly BodyOrCollider[], simulation: Simulation): Member {
  return (name) => {
    const bodies = presentBodies(name, simulation);
    return flagOf(() => {
      const wanted = bodies();
      return found().some(({ body, collider }) => wanted.includes(bodyOf((body ?? collider) as Solid)));
    });
  };
}

interface Ray {
  readonly from: Vec3;
  readonly direction: Vec3;
  readonly length: number;
  cast(): RayHit | null;
}

const DRAWN_LENGTH = 10;

const CAST: Kind<Ray> = {
  noun: 'ray',
  members({ cast }, simulation) {
    const hit = (): RayHit => {
      const found = cast();
      if (found === null) throw new Unavailable('the ray hits nothing');
      return found;
    };
    return {
      hit: flagOf(() => cast() !== null),
      hits: finding(() => [cast()].filter((found) => found !== null), simulation),
      distance: numberOf(LENGTH, () => hit().distance),
      point: vectorOf(LENGTH, () => hit().point),
      normal: vectorOf(PLAIN, () => hit().normal),
    };
  },
  draw: ({ from, direction, length }, pen) => pen(from, from.addScaled(direction, Math.min(length, DRAWN_LENGTH))),
};

const REGION: Kind<() => BodyOrCollider[]> = {
  noun: 'overlap',
  members: (overlap, simulation) => ({
    contains: finding(overlap, simulation),
    count: numberOf(PLAIN, () => overlap().length),
  }),
};

export const rays: Feature = {
  ...namedThings('rays', 'Rays by name. One with a shape casts that.', RAY, async (given, simulation) => {
    const { world } = simulation;
    const { from, direction, length = Infinity, rotation } = given;
    const filter = filterOf(given, simulation);
    const shape = GEOMETRY_KEYS.some((key) => given[key]) ? await convexOf(given, simulation) : null;
    const cast = (): RayHit | null =>
      shape === null
        ? world.raycast(from, direction, length, filter())
        : world.shapeCast(shape, { position: from, rotation }, direction, length, filter());
    return thing(CAST, { from, direction, length, cast });
  }),
  kinds: [],
};

export const overlaps: Feature = {
  ...namedThings('overlaps', 'Shapes that ask what is in them, by name.', OVERLAP, async (given, simulation) => {
    const [shape, filter] = [await convexOf(given, simulation), filterOf(given, simulation)];
    const { position, rotation } = given;
    return thing(REGION, () => simulation.world.overlapShape(shape, { position, rotation }, filter()));
  }),
  kinds: [],
};
