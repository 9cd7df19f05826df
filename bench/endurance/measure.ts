/** Whether memory stays flat while two workers make, step, restore and end worlds. */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { NativeBox3D } from 'tumblebone';
import { fromRoot } from '../bake/run-process.js';
import type { Engine } from '../contenders/index.js';
import { type Column, formatCount, makeReport, type Report } from '../report.js';
import type { Holdings, Orders } from './worker.js';

const WORKERS = 2;
const SAMPLES = 10;

interface Row extends Holdings {
  minutes: number;
  cpuSeconds: number;
  residentBytes: number;
  nativeBytes: number;
}

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);

const COLUMNS: Column<Row>[] = [
  ['Minutes', (row) => row.minutes.toFixed(1)],
  ['CPU, s', (row) => formatCount(row.cpuSeconds)],
  ['Cycles', (row) => formatCount(row.cycles)],
  ['Peak RSS, MB', (row) => megabytes(row.peakResidentBytes)],
  ['RSS, MB', (row) => megabytes(row.residentBytes)],
  ['JavaScript, MB', (row) => megabytes(row.javaScriptBytes)],
  ['Native bytes', (row) => formatCount(row.nativeBytes)],
];

function makeMannequin(): Uint8Array {
  const folder = mkdtempSync(join(tmpdir(), 'tumblebone-'));
  try {
    const file = join(folder, 'mannequin.glb');
    execFileSync(process.execPath, [fromRoot('dist/examples/mannequin/main.js'), file]);
    return readFileSync(file);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function runUntil(worker: Worker, deadline: number): Promise<Holdings> {
  worker.postMessage(deadline);
  return (await once(worker, 'message'))[0];
}

async function sample(workers: Worker[], minutes: number): Promise<Row[]> {
  const [start, cpuAtStart] = [Date.now(), process.cpuUsage()];
  const rows: Row[] = [];
  while (rows.length < SAMPLES) {
    const deadline = start + (60_000 * minutes * (rows.length + 1)) / SAMPLES;
    const holdings = await Promise.all(workers.map((worker) => runUntil(worker, deadline)));
    const total = (key: keyof Holdings): number => holdings.reduce((sum, each) => sum + each[key], 0);
    const { user, system } = process.cpuUsage(cpuAtStart);
    rows.push({
      minutes: (Date.now() - start) / 60_000,
      cpuSeconds: (user + system) / 1e6,
      cycles: total('cycles'),
      peakResidentBytes: Math.max(...holdings.map((each) => each.peakResidentBytes)),
      residentBytes: process.memoryUsage.rss(),
      javaScriptBytes: total('javaScriptBytes'),
      nativeBytes: NativeBox3D.allocatedBytes(),
    });
  }
  return rows;
}

export async function measureEndurance(wanted: Engine[], minutes: number): Promise<Report> {
  const isBuiltIn = (engine: Engine): boolean => NativeBox3D.engines().some(({ name }) => name === engine);
  const engines = (['embedded', 'box3d'] as const).filter((engine) => wanted.includes(engine) && isBuiltIn(engine));
  if (engines.length === 0) return makeReport('Endurance', "Skipped: it runs on tumblebone's engines.", [], COLUMNS);
  const workerData: Orders = { glb: makeMannequin(), engines };
  const script = new URL('worker.js', import.meta.url);
  const workers = Array.from({ length: WORKERS }, () => new Worker(script, { workerData }));
  try {
    const caption =
      `${WORKERS} workers, on ${engines.join(' and ')}. A cycle makes, steps, snapshots and restores four worlds, and ` +
      'every third leaves them unclosed. The last three columns are read after collecting garbage.';
    return makeReport('Endurance', caption, await sample(workers, minutes), COLUMNS);
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
