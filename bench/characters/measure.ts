import type { Contender } from '../contender.js';
import { type Column, makeReport, type Report } from '../report.js';
import { interleave, millisecondsOf } from '../rounds.js';
import { STEP_SECONDS } from '../scene.js';
import { standings } from '../standings.js';
import { median } from '../statistics.js';
import { CHARACTERS, type Course, createCourses, createOrders, FRAMES, type Walkers } from './course.js';
import { tumbleboneWalkers } from './tumblebone-walkers.js';

interface Entrant extends Pick<Contender, 'name' | 'kind'> {
  build(course: Course): Walkers;
}

interface Run {
  milliseconds: number;
  /** These two show that each engine did the same work. */
  meanSpeed: number;
  groundedShare: number;
}

interface Row extends Run {
  course: string;
  name: string;
  ratioToRapier: number | null;
}

const COLUMNS: Column<Row>[] = [
  ['Course', (row) => row.course],
  ['Engine', (row) => row.name],
  ['Frame, ms', (row) => row.milliseconds.toFixed(2)],
  ['To Rapier', (row) => row.ratioToRapier?.toFixed(1) ?? null],
  ['Mean speed, m/s', (row) => row.meanSpeed.toFixed(2)],
  ['On the ground', (row) => `${(100 * row.groundedShare).toFixed(1)}%`],
];

async function enter({ name, kind }: Contender): Promise<Entrant[]> {
  if (name === 'Rapier') return [{ name, kind, build: (await import('./rapier-walkers.js')).rapierWalkers }];
  if (kind === 'npm') return [];
  return [{ name, kind, build: (course) => tumbleboneWalkers(kind === 'ours' ? 'embedded' : 'box3d', course) }];
}

function walk(walkers: Walkers, orders: Float64Array[]): Run {
  const [before, feet] = [new Float64Array(3 * CHARACTERS), new Float64Array(3 * CHARACTERS)];
  walkers.read(feet);
  let [milliseconds, distance, grounded] = [0, 0, 0];
  for (const velocities of orders) {
    before.set(feet);
    milliseconds += millisecondsOf(() => {
      walkers.steer(velocities);
      walkers.step();
      grounded += walkers.read(feet);
    });
    for (let at = 0; at < feet.length; at += 3)
      distance += Math.hypot(feet[at] - before[at], feet[at + 2] - before[at + 2]);
  }
  walkers.close();
  const moves = FRAMES * CHARACTERS;
  return {
    milliseconds: milliseconds / FRAMES,
    meanSpeed: distance / moves / STEP_SECONDS,
    groundedShare: grounded / moves,
  };
}

export async function measureCharacters(contenders: Contender[], rounds: number): Promise<Report> {
  const entrants = (await Promise.all(contenders.map(enter))).flat();
  const orders = createOrders();
  const rows = createCourses().flatMap((course) => {
    const runs = interleave(entrants, rounds, ({ build }) => walk(build(course), orders));
    const costs = runs.map((each) => median(each.map(({ milliseconds }) => milliseconds)));
    return standings(entrants, costs).map(
      ({ ratioToBestNpm }, index): Row => ({
        ...runs[index][0],
        course: course.name,
        name: entrants[index].name,
        milliseconds: costs[index],
        ratioToRapier: ratioToBestNpm,
      }),
    );
  });
  return makeReport('Characters', `${CHARACTERS} characters for ${FRAMES} frames. Rounds: ${rounds}.`, rows, COLUMNS);
}
