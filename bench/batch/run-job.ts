import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BakeJob, JobSummary } from 'tumblebone';
import { COMMAND, fromRoot, type ProcessCost, runProcess } from '../bake/run-process.js';

export const CHARACTER = fromRoot('../shared/data/gltf/quaternius-unreal-female.glb');

/** A rejected take is exit status 1. It is not counted as made. */
const SOME_REJECTED = 1;

export interface JobCost extends ProcessCost {
  accepted: number;
}

/** Bakes the character from the command line, into a new folder. */
export function runJob(job: Omit<BakeJob, 'models'>, threads: number, wrapper: string[] = []): JobCost {
  const folder = mkdtempSync(join(tmpdir(), 'tumblebone-bench-'));
  try {
    const file = join(folder, 'job.json');
    writeFileSync(file, JSON.stringify({ models: CHARACTER, engine: 'embedded', ...job }));
    const args = [COMMAND, 'bake', file, '-o', join(folder, 'out'), '--jobs', String(threads), '--json'];
    const cost = runProcess(args, wrapper, SOME_REJECTED);
    const summary: JobSummary = JSON.parse(cost.stdout);
    if (summary.made !== job.count || summary.threads !== threads)
      throw new Error(`The job made ${summary.made} takes on ${summary.threads} threads`);
    return { ...cost, accepted: summary.models[0].accepted };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
