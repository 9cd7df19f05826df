import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Engine } from '../contenders/index.js';
import { type Column, formatCount, makeReport, type Report } from '../report.js';
import { STANDING_COLUMNS, type Standing, standings } from '../standings.js';
import { ROOM } from '../stepping/scenes.js';
import type { Weight } from './weigh.js';

const WEIGH = fileURLToPath(new URL('weigh.js', import.meta.url));
/** Dropping the bytecode of an engine's start-up would count in its favour. */
const NODE_FLAGS = ['--expose-gc', '--no-flush-bytecode'];

const totalOf = (weight: Weight): number => weight.nativeBytes + weight.javaScriptBytes;

const COLUMNS: Column<Weight & Standing>[] = [
  ['Engine', (row) => row.name],
  ['Native, KB', (row) => formatCount(row.nativeBytes / 1000)],
  ['JavaScript, KB', (row) => formatCount(row.javaScriptBytes / 1000)],
  ['Total, KB', (row) => formatCount(totalOf(row) / 1000)],
  ...STANDING_COLUMNS,
  ['Worlds counted', (row) => String(row.worlds)],
];

function weigh(engine: Engine): Weight | null {
  return JSON.parse(execFileSync(process.execPath, [...NODE_FLAGS, WEIGH, engine], { encoding: 'utf8' }));
}

export function measureMemory(engines: Engine[]): Report {
  const weights = engines.map(weigh).filter((weight) => weight !== null);
  const rows = standings(weights, weights.map(totalOf)).map((standing, index) => ({ ...weights[index], ...standing }));
  return makeReport('Memory', `Each further world of ${ROOM.bodies} bodies.`, rows, COLUMNS);
}
