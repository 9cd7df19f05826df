import type { Contender } from '../contender.js';
import { blaming } from '../errors.js';
import { type Column, makeReport, type Report } from '../report.js';
import { interleave, millisecondsOf } from '../rounds.js';
import { STANDING_COLUMNS, type Standing, standings } from '../standings.js';
import { median } from '../statistics.js';
import { FLOATS_PER_TRANSFORM } from '../transforms.js';
import { analyse, type Quality } from './analyse.js';
import { allocateFrames, floatsPerFrame } from './frames.js';
import type { RagdollScene } from './scene.js';
import { validateFrames } from './validate.js';

/** The quality is that of the last round. */
interface Row extends Standing, Quality, Pick<Contender, 'name' | 'limitsNotComparable'> {
  ragdollsPerSecond: number;
  roundMs: number[];
}

const figures = (...values: number[]): string => values.map((value) => value.toFixed(1)).join(' / ');

const COLUMNS: Column<Row>[] = [
  ['Engine', (row) => row.name],
  ['Ragdolls/s', (row) => row.ragdollsPerSecond.toFixed(0)],
  ...STANDING_COLUMNS,
  ['Joint gap, mm: worst / p99 / end', ({ jointGapMm: gap }) => figures(gap.worst, gap.p99, gap.end)],
  ['Ground penetration, mm: worst / end', ({ penetrationMm: depth }) => figures(depth.worst, depth.end)],
  [
    'Limit violation, p99',
    (row) => (row.limitsNotComparable ? 'not comparable' : `${figures(row.limitViolationP99Deg)}°`),
  ],
];

export function timeRun(contender: Contender, scene: RagdollScene, frames: Float32Array): number {
  // Whatever the contender leaves unwritten is then refused, instead of passing with the previous run's values.
  frames.fill(Number.NaN);
  const milliseconds = millisecondsOf(() => {
    let offset = 0;
    for (const worlds of scene.waves ?? [[scene.world]]) {
      const simulation = contender.build(worlds);
      for (let step = 0; step < scene.steps; step++) {
        simulation.step();
        simulation.readTransforms(frames, step * floatsPerFrame(scene) + offset);
      }
      simulation.close();
      for (const { bodies } of worlds) offset += bodies.length * FLOATS_PER_TRANSFORM;
    }
  });
  validateFrames(scene, frames);
  return milliseconds;
}

export function measureRagdolls(engines: Contender[], rounds: number, scene: RagdollScene, title = 'Ragdolls'): Report {
  const contenders = engines.flatMap((engine) => (engine.forRagdolls ? [engine.forRagdolls, engine] : [engine]));
  const entrants = contenders.map((contender) => ({ contender, frames: allocateFrames(scene) }));
  const samples = interleave(entrants, rounds, ({ contender, frames }) =>
    blaming(contender.name, () => timeRun(contender, scene, frames)),
  );
  const costs = samples.map(median);
  const rows = standings(contenders, costs).map(
    (standing, index): Row => ({
      name: contenders[index].name,
      limitsNotComparable: contenders[index].limitsNotComparable,
      ragdollsPerSecond: (1000 * scene.count) / costs[index],
      roundMs: samples[index],
      ...standing,
      ...analyse(scene, entrants[index].frames),
    }),
  );
  return makeReport(title, `${scene.count} ragdolls, ${scene.steps} steps. Rounds: ${rounds}.`, rows, COLUMNS);
}
