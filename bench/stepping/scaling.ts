/** tumblebone's engines against themselves: with more bodies, and with more threads. */
import type { Contender } from '../contender.js';
import { blaming } from '../errors.js';
import { type Column, makeReport, type Report } from '../report.js';
import { mergeScenes } from '../scene.js';
import { areIdentical } from '../transforms.js';
import { judgePits, PIT_COLUMNS, type PitQuality } from './quality.js';
import { race } from './race.js';
import { createPits, PILE, PILE_STEPS, type Pit } from './scenes.js';

const PILES = 10;

/** The quality is that of the changed run. */
interface Row extends PitQuality {
  name: string;
  plainMs: number;
  changedMs: number;
  isIdentical: boolean;
}

/** Races one pile on one thread against `pits`, in one world, on `threads`. */
function compareWithOnePile(contenders: Contender[], rounds: number, pits: Pit[], threads: number): Row[] {
  return contenders.map((contender) => {
    const entrants = [
      { contender, scenes: createPits(1, PILE) },
      { contender, scenes: [mergeScenes(pits)], threads },
    ];
    const [plain, changed] = race(entrants, PILE_STEPS, rounds);
    return {
      name: contender.name,
      plainMs: plain.timing.stepMs,
      changedMs: changed.timing.stepMs,
      isIdentical: areIdentical(plain.transforms, changed.transforms),
      ...blaming(contender.name, () => judgePits(pits, changed.transforms)),
    };
  });
}

/** One round of the embedded engine alone, since it takes as long as ten of the pile. */
export function measureTenPiles(contenders: Contender[]): Report {
  const columns: Column<Row>[] = [
    ['Engine', (row) => row.name],
    ['One pile, ms', (row) => row.plainMs.toFixed(2)],
    ['Ten piles, ms', (row) => row.changedMs.toFixed(2)],
    ['Ten to one', (row) => (row.changedMs / row.plainMs).toFixed(2)],
    ...PIT_COLUMNS,
  ];
  const ours = contenders.filter(({ kind }) => kind === 'ours');
  const rows = compareWithOnePile(ours, 1, createPits(PILES, PILE), 1);
  return makeReport('Ten piles in one world', `${PILE_STEPS} steps. Rounds: 1.`, rows, columns);
}

export function measureThreads(contenders: Contender[], rounds: number): Report {
  const columns: Column<Row>[] = [
    ['Engine', (row) => row.name],
    ['One thread, ms', (row) => row.plainMs.toFixed(2)],
    ['Two threads, ms', (row) => row.changedMs.toFixed(2)],
    ['Speed-up', (row) => (row.plainMs / row.changedMs).toFixed(2)],
    ['Same result', (row) => (row.isIdentical ? 'yes' : 'no')],
  ];
  const threaded = contenders.filter(({ kind }) => kind !== 'npm');
  const rows = compareWithOnePile(threaded, rounds, createPits(1, PILE), 2);
  return makeReport('The pile on two threads', `${PILE_STEPS} steps. Rounds: ${rounds}.`, rows, columns);
}
