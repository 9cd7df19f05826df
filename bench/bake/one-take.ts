/** One take from the command line, process start included, beside a Node that does nothing. */
import { existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { type Column, makeReport, type Report } from '../report.js';
import { interleave } from '../rounds.js';
import { median } from '../statistics.js';
import { COMMAND, fromRoot, runProcess } from './run-process.js';

interface ProcessResult {
  name: string;
  milliseconds: number;
  peakMegabytes: number;
  ratioToBareNode: number;
}

const MODELS = ['vrm/cool_loops.vrm', 'gltf/quaternius-unreal-female.glb'].map((name) =>
  fromRoot(`../shared/data/${name}`),
);

/** Empty when the models in ../shared are absent. */
function timeProcesses(rounds: number): ProcessResult[] {
  if (!MODELS.every(existsSync)) return [];
  const folder = mkdtempSync(join(tmpdir(), 'tumblebone-bench-'));
  const bakes = MODELS.map((model) => ({
    name: `${basename(model)} (${(statSync(model).size / 1e6).toFixed(1)} MB)`,
    args: [COMMAND, 'bake', model, '-o', join(folder, 'take.glb'), '--engine', 'embedded'],
  }));
  const entrants = [{ name: 'bare Node', args: [] }, ...bakes];
  try {
    const samples = interleave(entrants, rounds, ({ args }) => runProcess(args));
    const times = samples.map((runs) => median(runs.map((run) => run.milliseconds)));
    return entrants.map(({ name }, i) => ({
      name,
      milliseconds: times[i],
      peakMegabytes: Math.max(...samples[i].map((run) => run.megabytes)),
      ratioToBareNode: times[i] / times[0],
    }));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

const COLUMNS: Column<ProcessResult>[] = [
  ['Model', (result) => result.name],
  ['ms', (result) => result.milliseconds.toFixed(0)],
  ['To bare Node', (result) => result.ratioToBareNode.toFixed(1)],
  ['Peak MB', (result) => result.peakMegabytes.toFixed(0)],
];

export function measureOneTake(rounds: number): Report {
  const results = timeProcesses(rounds);
  const caption = results.length > 0 ? `Rounds: ${rounds}.` : 'Skipped, because ../shared/data is absent.';
  return makeReport('One take', caption, results, COLUMNS);
}
