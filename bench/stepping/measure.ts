/** The scenes in which every engine steps the same worlds: the piles, the pyramid and the rooms. */
import type { Contender } from '../contender.js';
import { blaming } from '../errors.js';
import { type Column, formatCount, makeReport, type Report } from '../report.js';
import type { Scene } from '../scene.js';
import { STANDING_COLUMNS, type Standing, standings } from '../standings.js';
import { createMeshPile, judgeMeshPile, MESH_PILE_COLUMNS } from './mesh-pile.js';
import { judgePits, judgePyramid, PIT_COLUMNS, PYRAMID_COLUMNS } from './quality.js';
import { race, type Timing } from './race.js';
import { createPits, createPyramid, PILE, PILE_STEPS, type Pit, ROOM } from './scenes.js';

const PYRAMID_BASE = 40;
const PYRAMID_STEPS = 300;
const ROOMS = 100;
const ROOM_STEPS = 120;

interface Contest<Quality> {
  title: string;
  scenes: Scene[];
  steps: number;
  judge(transforms: Float32Array): Quality;
  columns: Column<Quality>[];
}

type Row = { name: string } & Timing & Standing;

const COLUMNS: Column<Row>[] = [
  ['Engine', (row) => row.name],
  ['Step, ms', (row) => row.stepMs.toFixed(2)],
  ...STANDING_COLUMNS,
  ['Read, ms', (row) => row.readMs.toFixed(3)],
];

function measure<Quality>(contenders: Contender[], rounds: number, contest: Contest<Quality>): Report {
  const { title, scenes, steps, judge, columns } = contest;
  const results = race(
    contenders.map((contender) => ({ contender, scenes })),
    steps,
    rounds,
  );
  const costs = results.map(({ timing }) => timing.stepMs);
  const rows = standings(contenders, costs).map((standing, index): Row & Quality => {
    const { name } = contenders[index];
    const { timing, transforms } = results[index];
    return { name, ...timing, ...standing, ...blaming(name, () => judge(transforms)) };
  });
  const worlds = scenes.length > 1 ? `${scenes.length} worlds of ` : '';
  const caption = `${worlds}${formatCount(scenes[0].bodies.length)} bodies, ${steps} steps. Rounds: ${rounds}.`;
  return makeReport(title, caption, rows, [...COLUMNS, ...columns]);
}

function measurePits(contenders: Contender[], rounds: number, title: string, scenes: Pit[], steps: number): Report {
  return measure(contenders, rounds, {
    title,
    scenes,
    steps,
    judge: (ends) => judgePits(scenes, ends),
    columns: PIT_COLUMNS,
  });
}

export function measurePile(contenders: Contender[], rounds: number): Report {
  return measurePits(contenders, rounds, 'Pile', createPits(1, PILE), PILE_STEPS);
}

export function measureMeshPile(contenders: Contender[], rounds: number): Report {
  const pile = createMeshPile();
  return measure(contenders, rounds, {
    title: 'Pile on a mesh',
    scenes: [pile],
    steps: PILE_STEPS,
    judge: (ends) => judgeMeshPile(pile, ends),
    columns: MESH_PILE_COLUMNS,
  });
}

export function measureRooms(contenders: Contender[], rounds: number): Report {
  return measurePits(contenders, rounds, 'Rooms', createPits(ROOMS, ROOM), ROOM_STEPS);
}

export function measurePyramid(contenders: Contender[], rounds: number): Report {
  const pyramid = createPyramid(PYRAMID_BASE);
  return measure(contenders, rounds, {
    title: 'Pyramid',
    scenes: [pyramid],
    steps: PYRAMID_STEPS,
    judge: (ends) => judgePyramid(pyramid, ends),
    columns: PYRAMID_COLUMNS,
  });
}
