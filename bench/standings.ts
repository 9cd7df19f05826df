import type { Contender } from './contender.js';
import type { Column } from './report.js';

/** Above 1 is better than the baseline; null when the baseline did not run. */
export interface Standing {
  ratioToBestNpm: number | null;
  ratioToBox3d: number | null;
}

/** Each entrant's standing, from what it cost in time or memory. */
export function standings(entrants: Pick<Contender, 'kind'>[], costs: number[]): Standing[] {
  const ratioToBest = (kind: Contender['kind'], cost: number): number | null => {
    const baselines = costs.filter((_, index) => entrants[index].kind === kind);
    return baselines.length > 0 ? Math.min(...baselines) / cost : null;
  };
  return costs.map((cost) => ({ ratioToBestNpm: ratioToBest('npm', cost), ratioToBox3d: ratioToBest('box3d', cost) }));
}

export const STANDING_COLUMNS: Column<Standing>[] = [
  ['To best npm', (row) => row.ratioToBestNpm?.toFixed(2) ?? null],
  ['To Box3D', (row) => row.ratioToBox3d?.toFixed(2) ?? null],
];
