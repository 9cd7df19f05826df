import { described, listOf, numberIn, optional, type Read } from '../../../base/json/json-type';
import { Vec3 } from '../../../base/math/vec3';
import { LENGTH, SPEED } from '../../../base/units';
import type { FluidVolume } from '../../../gameplay/water/fluid-volume';
import type { Water } from '../../../gameplay/water/water';
import { action, type Feature, isInstanceOf, type Kind, type Pen, thing } from '../../feature';
import { numberOf } from '../../quantity';
import { DENSITY, PLAIN } from '../../reading/dimensions';
import { at, pathTo } from '../../reading/fault';
import { amount, fields, named, point, vector, yes } from '../../reading/shapes';
import { presentBodies } from '../measures';
import { REGION, regionAt } from './regions';

const FLUID = {
  density: optional(amount(DENSITY, 0)),
  flow: optional(vector(SPEED)),
  linearDrag: optional(numberIn(0)),
  quadraticDrag: optional(numberIn(0)),
  angularDrag: optional(numberIn(0)),
};

const SECTION = fields({
  volumes: optional(described('Boxes of fluid, by name.', named(fields({ minimum: point, maximum: point, ...FLUID })))),
  cells: optional(
    described(
      'Regions of fluid cells. A later one replaces an earlier.',
      listOf(fields({ ...REGION, level: optional(numberIn(0, 1), 1), ...FLUID })),
    ),
  ),
});

function drawSurface(volume: FluidVolume, pen: Pen): void {
  const [low, high] = [volume.minimum(), volume.maximum()];
  const corners = [
    new Vec3(low.x, high.y, low.z),
    new Vec3(high.x, high.y, low.z),
    high,
    new Vec3(low.x, high.y, high.z),
  ];
  for (const [i, corner] of corners.entries()) pen(corner, corners[(i + 1) % 4]);
}

const VOLUME: Kind<FluidVolume> = {
  noun: 'fluid volume',
  members: (volume) => ({ surface: numberOf(LENGTH, () => volume.maximum().y) }),
  actions: {
    surface: action(amount(LENGTH), (volume, y) => volume.setSurface(y)),
    fluid: action(fields(FLUID), (volume, changes) => volume.setFluid(changes)),
    remove: action(yes, (volume) => volume.close()),
  },
  absence: (volume) => (volume.closed() ? 'has been removed' : null),
  draw: drawSurface,
};

const ALL_WATER: Kind<Water> = {
  noun: "world's water",
  members: (water, simulation) => ({
    submerged(name) {
      simulation.body(name);
      const bodies = presentBodies(name, simulation);
      return numberOf(PLAIN, () => water.submergedFraction(bodies()[0]));
    },
  }),
};

export const water: Feature<Read<typeof SECTION>> = {
  key: 'water',
  shape: described('Fluid volumes and fluid cells. Together they have the name "water".', SECTION),
  kinds: [VOLUME],
  async build({ volumes = new Map(), cells = [] }, simulation) {
    const { Water } = await import('../../../gameplay/water/water');
    const { readFluid, WATER } = await import('../../../gameplay/water/fluid');
    const all = Water.of(simulation.world);
    simulation.name('water', thing(ALL_WATER, all));
    for (const [name, { minimum, maximum, ...fluid }] of volumes)
      at(pathTo('water.volumes', name), () =>
        simulation.name(name, thing(VOLUME, all.addVolume(minimum, maximum, fluid))),
      );
    const regions = cells.map(({ from, to, level, ...fluid }) => ({ from, to, level, fluid: readFluid(fluid, WATER) }));
    if (regions.length > 0) all.setCellSource((x, y, z) => regionAt(regions, x, y, z));
  },
  adopt(object) {
    if (isInstanceOf<Water>('Water', object)) return thing(ALL_WATER, object);
    return isInstanceOf<FluidVolume>('FluidVolume', object) ? thing(VOLUME, object) : null;
  },
};
