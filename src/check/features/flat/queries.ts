/** They are made anew whenever an assertion reads them. */
import { flag, listOf, optional, type Read, text } from '../../../base/json/json-type';
import type { Body2D } from '../../../gameplay/2d/body-2d';
import type { RayHit2D } from '../../../gameplay/2d/queries';
import type { World2D } from '../../../gameplay/2d/world-2d';
import { type Kind, type Member, type Thing, thing } from '../../feature';
import { flagOf, numberOf, Unavailable } from '../../quantity';
import { PLAIN } from '../../reading/dimensions';
import { fields, onlyKey } from '../../reading/shapes';
import type { Simulation } from '../../simulation';
import { presentBodies } from '../measures';
import { bodyNamed } from './joints';
import { bits, pair, pairOf, size } from './pixels';

const FILTER = { mask: optional(bits), ignore: optional(listOf(text), []), sensors: optional(flag) };

export const RAY = fields({ from: pair, to: pair, ...FILTER });
export const OVERLAP = fields({ position: pair, box: optional(pair), circle: optional(size), ...FILTER });

function optionsOf({ mask, ignore, sensors }: Pick<Read<typeof RAY>, keyof typeof FILTER>, simulation: Simulation) {
  return { mask, sensors, ignore: ignore.map((name) => bodyNamed(name, simulation)) };
}

function finding(found: () => readonly (Body2D | undefined)[], simulation: Simulation): Member {
  return (name) => {
    const wanted = presentBodies(name, simulation);
    return flagOf(() => wanted().some((rigid) => found().some((body) => body?.rigid === rigid)));
  };
}

const CAST: Kind<() => RayHit2D | null> = {
  noun: '2D ray',
  members(cast, simulation) {
    const hit = (): RayHit2D => {
      const found = cast();
      if (found === null) throw new Unavailable('the ray hits nothing');
      return found;
    };
    return {
      hit: flagOf(() => cast() !== null),
      hits: finding(() => [cast()?.body], simulation),
      fraction: numberOf(PLAIN, () => hit().fraction),
      point: pairOf(() => hit().point),
      normal: pairOf(() => hit().normal),
    };
  },
};

const REGION: Kind<() => Body2D[]> = {
  noun: '2D overlap',
  members: (overlap, simulation) => ({
    contains: finding(overlap, simulation),
    count: numberOf(PLAIN, () => overlap().length),
  }),
};

export function makeRay(world: World2D, given: Read<typeof RAY>, simulation: Simulation): Thing {
  const options = optionsOf(given, simulation);
  return thing(CAST, () => world.raycast(given.from, given.to, options));
}

export function makeOverlap(world: World2D, given: Read<typeof OVERLAP>, simulation: Simulation): Thing {
  const { position, box, circle = 0 } = given;
  const options = optionsOf(given, simulation);
  onlyKey(given, ['box', 'circle']);
  return thing(REGION, () =>
    box ? world.overlapBox(position, box[0], box[1], options) : world.overlapCircle(position, circle, options),
  );
}
