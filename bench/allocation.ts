import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { getHeapStatistics } from 'node:v8';
import { median } from './statistics.js';

/** A young generation that holds many frames' garbage, and no credit for dropping the loader's bytecode. */
const NODE_FLAGS = ['--expose-gc', '--no-flush-bytecode', '--min-semi-space-size=64', '--max-semi-space-size=64'];
const COUNTED_FRAMES = 15;

/** Runs a script in a process of its own, and gives the JSON that it prints. */
export function weighApart<Result>(script: URL, ...args: string[]): Result {
  return JSON.parse(
    execFileSync(process.execPath, [...NODE_FLAGS, fileURLToPath(script), ...args], { encoding: 'utf8' }),
  );
}

/** The median passes over the few frames in which the collector or the compiler runs. */
function heapGrowthOf(work: () => void): number {
  const growths = Array.from({ length: COUNTED_FRAMES }, () => {
    const before = getHeapStatistics().used_heap_size;
    work();
    return getHeapStatistics().used_heap_size - before;
  });
  return median(growths.filter((growth) => growth >= 0));
}

/** The bytes that a frame allocates. Reading the heap's size allocates too, which is taken off. */
export function allocationOf(frame: () => void): number {
  return heapGrowthOf(frame) - heapGrowthOf(() => {});
}
