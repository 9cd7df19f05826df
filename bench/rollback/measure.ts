import type { Contender } from '../contender.js';
import { type Column, formatCount, makeReport, type Report } from '../report.js';
import { interleave } from '../rounds.js';
import { median } from '../statistics.js';
import { advance } from '../stepping/advance.js';
import { createPits, PILE } from '../stepping/scenes.js';
import { type Cycle, rollBack, TICKS_BACK } from './cycle.js';

/** The cycles run from the thick of the pile-up, when a restore has most to undo, until the pile has nearly settled. */
const FIRST_STEP = 60;
const CYCLES = 15;

interface Row extends Omit<Cycle, 'replayedStepMs'> {
  name: string;
  extraOnNextStepMs: number;
  /** A snapshot and a restore, in steps of the same engine. */
  costInSteps: number;
  costInStepsWithExtra: number;
}

const COLUMNS: Column<Row>[] = [
  ['Engine', (row) => row.name],
  ['Step, ms', (row) => row.stepMs.toFixed(2)],
  ['Snapshot, ms', (row) => row.snapshotMs.toFixed(2)],
  ['Restore, ms', (row) => row.restoreMs.toFixed(2)],
  ['Both, in steps', (row) => row.costInSteps.toFixed(2)],
  ['Extra on the next step, ms', (row) => row.extraOnNextStepMs.toFixed(2)],
  ['All three, in steps', (row) => row.costInStepsWithExtra.toFixed(2)],
  ['KB', (row) => (row.bytes === null ? null : formatCount(row.bytes / 1000))],
  ['Exact', (row) => (row.isExact ? 'yes' : 'no')],
];

/** A step grows dearer as the pile forms, so each ratio is taken within its cycle. */
function summarise(name: string, cycles: Cycle[]): Row {
  const middle = (figure: (cycle: Cycle) => number): number => median(cycles.map(figure));
  const both = (cycle: Cycle): number => cycle.snapshotMs + cycle.restoreMs;
  const extra = (cycle: Cycle): number => cycle.replayedStepMs - cycle.stepMs;
  return {
    name,
    stepMs: middle((cycle) => cycle.stepMs),
    snapshotMs: middle((cycle) => cycle.snapshotMs),
    restoreMs: middle((cycle) => cycle.restoreMs),
    extraOnNextStepMs: middle(extra),
    costInSteps: middle((cycle) => both(cycle) / cycle.stepMs),
    costInStepsWithExtra: middle((cycle) => (both(cycle) + extra(cycle)) / cycle.stepMs),
    bytes: cycles[cycles.length - 1].bytes,
    isExact: cycles.every((cycle) => cycle.isExact),
  };
}

export function measureRollback(contenders: Contender[]): Report {
  const [pile] = createPits(1, PILE);
  const simulations = contenders.map((contender) => contender.build([pile]));
  const entrants = simulations.flatMap((simulation, index) =>
    simulation.snapshot ? [{ name: contenders[index].name, simulation, takeSnapshot: simulation.snapshot }] : [],
  );
  for (const { simulation } of entrants) advance(simulation, pile, FIRST_STEP);
  const cycles = interleave(entrants, CYCLES, ({ simulation, takeSnapshot }) =>
    rollBack(simulation, takeSnapshot, pile),
  );
  for (const simulation of simulations) simulation.close();
  const rows = entrants.map(({ name }, index) => summarise(name, cycles[index]));
  return makeReport('Rollback', `${CYCLES} rollbacks of the pile, each by ${TICKS_BACK} ticks.`, rows, COLUMNS);
}
