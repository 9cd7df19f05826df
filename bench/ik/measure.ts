import { weighApart } from '../allocation.js';
import { type Column, formatCount, makeReport, type Report } from '../report.js';
import { interleave, millisecondsOf } from '../rounds.js';
import { maximum, mean, median } from '../statistics.js';
import {
  CHAINS,
  type Crowd,
  chainOf,
  createTargets,
  ITERATIONS,
  LINK_COUNTS,
  type Solver,
  TARGETS_PER_CHAIN,
  targetAt,
} from './scene.js';

const WEIGH = new URL('weigh.js', import.meta.url);

interface Row {
  name: string;
  links: number;
  microsecondsPerChain: number;
  ratioToThree: number;
  meanResidual: number;
  worstResidual: number;
  allocatedBytesPerFrame: number;
}

const COLUMNS: Column<Row>[] = [
  ['Solver', (row) => row.name],
  ['Links', (row) => String(row.links)],
  ['Chain, µs', (row) => row.microsecondsPerChain.toFixed(2)],
  ['To three.js', (row) => row.ratioToThree.toFixed(2)],
  ['Mean residual, mm', (row) => (1000 * row.meanResidual).toFixed(3)],
  ['Worst, mm', (row) => (1000 * row.worstResidual).toFixed(1)],
  ['Allocated in a frame, bytes', (row) => formatCount(row.allocatedBytesPerFrame)],
];

/** From each tip, as its world matrix has it, to each of its targets. */
function residualsOf(crowd: Crowd, targets: Float64Array): number[] {
  return Array.from({ length: TARGETS_PER_CHAIN }, (_, frame) => {
    crowd.frame();
    return Array.from({ length: CHAINS }, (_, i) =>
      Math.hypot(...crowd.tipOf(i).map((value, axis) => value - targets[targetAt(i, frame) + axis])),
    );
  }).flat();
}

function race(solvers: Solver[], links: number, rounds: number): Row[] {
  const targets = createTargets();
  const crowds = solvers.map((solver) => solver.crowd(chainOf(links), targets));
  const residuals = crowds.map((crowd) => residualsOf(crowd, targets));
  const costs = interleave(crowds, rounds, (crowd) =>
    millisecondsOf(() => {
      for (let frame = 0; frame < TARGETS_PER_CHAIN; frame++) crowd.frame();
    }),
  ).map(median);
  return solvers.map(({ name }, i) => ({
    name,
    links,
    microsecondsPerChain: (1000 * costs[i]) / (CHAINS * TARGETS_PER_CHAIN),
    ratioToThree: costs[1] / costs[i],
    meanResidual: mean(residuals[i]),
    worstResidual: maximum(residuals[i]),
    allocatedBytesPerFrame: weighApart<number>(WEIGH, String(i), String(links)),
  }));
}

export async function measureCcd(rounds: number): Promise<Report> {
  // Loaded only now, so that the scenes that weigh this process do not carry three.js.
  const { SOLVERS } = await import('./solvers.js');
  const rows = LINK_COUNTS.flatMap((links) => race(SOLVERS, links, rounds));
  return makeReport(
    'CCD',
    `${formatCount(CHAINS)} chains, ${ITERATIONS} iterations. Rounds: ${rounds}.`,
    rows,
    COLUMNS,
  );
}
