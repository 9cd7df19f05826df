/** How much of a step of the ragdolls scene is spent outside the one call into the addon. */
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Options } from '../options.js';
import { type Column, makeReport, type Report } from '../report.js';

export interface Shares {
  step: number;
  /** With the reading of every transform counted as the facade's too. */
  stepAndRead: number;
}

const COLUMNS: Column<Shares>[] = [
  ['Of a step', (row) => `${(100 * row.step).toFixed(1)}%`],
  ['With reading every transform', (row) => `${(100 * row.stepAndRead).toFixed(1)}%`],
];

export function measureFacade({ rounds, rigFile, ragdolls }: Options): Report {
  const script = fileURLToPath(new URL('time-facade.js', import.meta.url));
  const printed = execFileSync(process.execPath, [script, rigFile, `${ragdolls}`, `${rounds}`], { encoding: 'utf8' });
  const caption = `${ragdolls} ragdolls on the embedded engine. Rounds: ${rounds}.`;
  return makeReport("The facade's share", caption, [JSON.parse(printed)], COLUMNS);
}
