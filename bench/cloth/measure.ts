import type { Engine } from '../contenders/index.js';
import { type Column, formatCount, makeReport, type Report } from '../report.js';
import { interleave, millisecondsOf } from '../rounds.js';
import { median } from '../statistics.js';
import { loadJoltSheets } from './jolt-sheet.js';
import { greatestStretch, SHEETS, type SheetPlan, type SheetSimulator } from './scene.js';
import { tumbleboneSheets } from './tumblebone-sheet.js';

const FRAMES = 120;
/** A small sheet is played several times, since one play is too brief to time or to warm anything up. */
const VERTICES_PER_ROUND = 2000;

interface Row {
  sheet: string;
  vertices: number;
  simulator: string;
  nanoseconds: number;
  shareOfJolt: number;
  stretch: number;
}

const COLUMNS: Column<Row>[] = [
  ['Sheet', (row) => row.sheet],
  ['Vertices', (row) => formatCount(row.vertices)],
  ['Simulator', (row) => row.simulator],
  ['ns for a vertex in a frame', (row) => row.nanoseconds.toFixed(0)],
  ["Share of Jolt's", (row) => row.shareOfJolt.toFixed(2)],
  ['Greatest stretch at the end', (row) => `${(100 * row.stretch).toFixed(1)}%`],
];

function play(simulator: SheetSimulator, plan: SheetPlan): { nanoseconds: number; stretch: number } {
  const vertices = plan.columns * plan.rows;
  const plays = Array.from({ length: Math.ceil(VERTICES_PER_ROUND / vertices) }, () => {
    const sheet = simulator.hang(plan);
    const milliseconds = millisecondsOf(() => {
      for (let frame = 0; frame < FRAMES; frame++) sheet.frame();
    });
    const stretch = greatestStretch(plan, sheet.positions());
    sheet.close();
    return { milliseconds, stretch };
  });
  const milliseconds = median(plays.map((each) => each.milliseconds));
  return { nanoseconds: (1e6 * milliseconds) / (FRAMES * vertices), stretch: plays[0].stretch };
}

export async function measureCloth(engines: Engine[], rounds: number): Promise<Report> {
  const simulators = [await loadJoltSheets(), ...tumbleboneSheets(engines)];
  const rows = SHEETS.flatMap((plan) => {
    const samples = interleave(simulators, rounds, (simulator) => play(simulator, plan));
    const times = samples.map((each) => median(each.map(({ nanoseconds }) => nanoseconds)));
    return simulators.map(
      ({ name }, index): Row => ({
        sheet: plan.name,
        vertices: plan.columns * plan.rows,
        simulator: name,
        nanoseconds: times[index],
        shareOfJolt: times[index] / times[0],
        stretch: samples[index][0].stretch,
      }),
    );
  });
  const caption =
    `Each sheet is let go and runs for ${FRAMES} frames of 1/60 s. tumblebone takes its default two steps in a frame, ` +
    'feels the air, and copies out positions and normals. Jolt takes one step with its default 5 iterations, distance ' +
    `bends and long-range attachments, and nothing is read from it. Rounds: ${rounds}.`;
  return makeReport('Cloth', caption, rows, COLUMNS);
}
