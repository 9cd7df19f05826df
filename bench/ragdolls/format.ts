import { formatTable } from '../table.js';
import type { RagdollReport, RagdollResult } from './measure.js';

/** A heading and a cell; a column whose cells are all null is left out. */
type Column = [heading: string, cell: (result: RagdollResult) => string | null];

const ratio = (value: number | null): string | null => (value === null ? null : `${value.toFixed(2)}x`);
const figures = (...values: number[]): string => values.map((value) => value.toFixed(1)).join(' / ');

const COLUMNS: Column[] = [
  ['engine', (result) => result.name],
  ['ragdolls/s', (result) => result.ragdollsPerSecond.toFixed(0)],
  ['vs fastest npm', (result) => ratio(result.ratioToFastestNpm)],
  ['vs Box3D', (result) => ratio(result.ratioToBox3d)],
  ['joint gap mm: worst / p99 / end', ({ quality: { jointGapMm: gap } }) => figures(gap.worst, gap.p99, gap.end)],
  ['penetration mm: worst / end', ({ quality: { penetrationMm: depth } }) => figures(depth.worst, depth.end)],
  [
    'limit violation p99',
    (result) => (result.limitsNotComparable ? 'not comparable' : `${figures(result.quality.limitViolationP99Deg)}°`),
  ],
];

function describeSettings({ name, settings, limitsNotComparable }: RagdollResult): string {
  return `${name}: ${settings}${limitsNotComparable ? `; ${limitsNotComparable}` : ''}`;
}

export function formatRagdolls({ ragdolls, steps, rounds, results }: RagdollReport): string {
  const columns = COLUMNS.filter(([, cell]) => results.some((result) => cell(result) !== null));
  const rows = results.map((result) => columns.map(([, cell]) => cell(result) ?? ''));
  return [
    `ragdolls: ${ragdolls}, steps: ${steps}, interleaved rounds: ${rounds}; medians, one thread, creation included`,
    formatTable([columns.map(([heading]) => heading), ...rows]),
    results.map(describeSettings).join('\n'),
  ].join('\n\n');
}
