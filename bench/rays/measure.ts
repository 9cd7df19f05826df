import type { Contender } from '../contender.js';
import { type Column, formatCount, makeReport, type Report } from '../report.js';
import { interleave, millisecondsOf } from '../rounds.js';
import { STANDING_COLUMNS, type Standing, standings } from '../standings.js';
import { median } from '../statistics.js';
import { advance } from '../stepping/advance.js';
import { createPits, PILE, PILE_STEPS } from '../stepping/scenes.js';
import { CHECKED_RAYS, judgeRays, type RayQuality } from './quality.js';
import { createRays } from './rays.js';

const RAYS = 100_000;

interface Row extends Standing, RayQuality {
  name: string;
  microsecondsPerRay: number;
}

const COLUMNS: Column<Row>[] = [
  ['Engine', (row) => row.name],
  ['Ray, µs', (row) => row.microsecondsPerRay.toFixed(2)],
  ...STANDING_COLUMNS,
  ['Hits', (row) => formatCount(row.hits)],
  ['Mean distance, m', (row) => row.meanDistance.toFixed(3)],
  [`Wrong, of ${formatCount(CHECKED_RAYS)}`, (row) => String(row.wrong)],
];

export function measureRays(all: Contender[], rounds: number): Report {
  // tumblebone's queries are the same code on both of its engines, so that row would say nothing of Box3D.
  const contenders = all.filter(({ kind }) => kind !== 'box3d');
  const [pile] = createPits(1, PILE);
  const rays = createRays(pile, RAYS);
  const simulations = contenders.map((contender) => contender.build([pile]));
  const entrants = contenders.flatMap(({ name, kind }, index) => {
    const transforms = advance(simulations[index], pile, PILE_STEPS);
    return simulations[index].prepareRays(rays).map(({ form, cast }) => ({
      name: form ? `${name}, ${form}` : name,
      kind,
      cast,
      transforms,
      distances: new Float32Array(RAYS),
    }));
  });
  const samples = interleave(entrants, rounds, ({ cast, distances }) => {
    distances.fill(Number.NaN);
    return millisecondsOf(() => cast(distances));
  });
  for (const simulation of simulations) simulation.close();

  const costs = samples.map(median);
  const rows = standings(entrants, costs).map((standing, index): Row => {
    const { name, transforms, distances } = entrants[index];
    return {
      name,
      microsecondsPerRay: (1000 * costs[index]) / RAYS,
      ...standing,
      ...judgeRays(pile, transforms, rays, distances),
    };
  });
  return makeReport('Rays', `${formatCount(RAYS)} rays. Rounds: ${rounds}.`, rows, COLUMNS);
}
