/** `tumblebone check` from process start, beside a Node that does nothing. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Column, makeReport, type Report } from '../report.js';
import { interleave, millisecondsOf } from '../rounds.js';
import { median } from '../statistics.js';

interface Entrant {
  name: string;
  args: string[];
  /** What it must print, so that a run that checked nothing is not timed. */
  output: string;
}

interface Row {
  name: string;
  milliseconds: number;
  ratioToBareNode: number;
}

/** This module runs from bench/dist/check/. */
const fromRoot = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

const example = (name: string): string => readFileSync(fromRoot(`examples/scenarios/${name}`), 'utf8');

function entrantsIn(folder: string): Entrant[] {
  const crate = example('bodies.scenario.yaml');
  const copies = (name: string, count: number, ending: string, text: string): Entrant => {
    const own = join(folder, name.replace(/\W/g, ''));
    mkdirSync(own);
    for (let i = 0; i < count; i++) writeFileSync(join(own, `${i}.scenario.${ending}`), text);
    const target = count === 1 ? join(own, `0.scenario.${ending}`) : own;
    return {
      name,
      args: [fromRoot('dist/lib/cli.js'), 'check', target, '--engine', 'embedded'],
      output: `${count} passed`,
    };
  };
  return [
    { name: 'bare Node', args: ['-e', ''], output: '' },
    copies('One in JSON', 1, 'json', example('door.scenario.json')),
    copies('One in YAML', 1, 'yaml', crate),
    copies('One in YAML, with an expression', 1, 'yaml', `${crate}  - always: crate.speed < 30 km/h\n`),
    copies('100 in YAML', 100, 'yaml', crate),
  ];
}

function runOnce({ name, args, output }: Entrant): void {
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  if (status !== 0 || !stdout.includes(output)) throw new Error(`"${name}" exited with status ${status}: ${stdout}`);
}

const COLUMNS: Column<Row>[] = [
  ['Scenarios', (row) => row.name],
  ['ms', (row) => row.milliseconds.toFixed(0)],
  ['To bare Node', (row) => row.ratioToBareNode.toFixed(1)],
];

export function measureCheck(rounds: number): Report {
  const folder = mkdtempSync(join(tmpdir(), 'tumblebone-bench-'));
  try {
    const entrants = entrantsIn(folder);
    const times = interleave(entrants, rounds, (entrant) => millisecondsOf(() => runOnce(entrant))).map(median);
    const rows = entrants.map(({ name }, i) => ({
      name,
      milliseconds: times[i],
      ratioToBareNode: times[i] / times[0],
    }));
    return makeReport('Checks', `Rounds: ${rounds}.`, rows, COLUMNS);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
