/** Whether a job's memory grows with its length. It takes minutes. */
import { existsSync } from 'node:fs';
import { type Column, formatCount, makeReport, type Report } from '../report.js';
import { CHARACTER, runJob } from './run-job.js';

const COUNTS = [10_000, 100_000];
const THREADS = 2;

interface Row {
  poses: number;
  accepted: number;
  peakMegabytes: number;
  ratioToShortest: number;
}

const COLUMNS: Column<Row>[] = [
  ['Poses', (row) => formatCount(row.poses)],
  ['Accepted', (row) => formatCount(row.accepted)],
  ['Peak MB', (row) => row.peakMegabytes.toFixed(0)],
  ['To the shortest', (row) => row.ratioToShortest.toFixed(2)],
];

export function measurePoses(): Report {
  if (!existsSync(CHARACTER)) return makeReport('Poses', 'Skipped, because ../shared/data is absent.', [], COLUMNS);
  const costs = COUNTS.map((count) =>
    runJob({ count, record: { poses: true }, output: { clips: 'animation' } }, THREADS),
  );
  const rows = costs.map(({ accepted, megabytes }, i) => ({
    poses: COUNTS[i],
    accepted,
    peakMegabytes: megabytes,
    ratioToShortest: megabytes / costs[0].megabytes,
  }));
  return makeReport('Poses', `Resting poses in animation-only GLBs, on ${THREADS} threads.`, rows, COLUMNS);
}
