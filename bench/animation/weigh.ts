/** Prints what one animator's crowd keeps and allocates. It runs in a process of its own, with --expose-gc. */
import { setImmediate } from 'node:timers/promises';
import { getHeapStatistics } from 'node:v8';
import { median } from '../statistics.js';
import { loadAnimators } from './animators.js';
import { CHARACTERS } from './scene.js';

const WARM_UP_FRAMES = 30;
const COUNTED_FRAMES = 15;

export interface Weight {
  bytesPerCharacter: number;
  allocatedBytesPerFrame: number;
}

async function keptBytes(): Promise<number> {
  // What the loaders left behind is freed only between turns of the event loop.
  for (let pass = 0; pass < 3; pass++) {
    await setImmediate();
    gc?.();
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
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

const [index, clip] = process.argv.slice(2);
const { animators } = await loadAnimators();
const before = await keptBytes();
const crowd = animators[Number(index)].crowd(clip);
for (let frame = 0; frame < WARM_UP_FRAMES; frame++) crowd.frame();
const weight: Weight = {
  bytesPerCharacter: ((await keptBytes()) - before) / CHARACTERS,
  // Reading the heap's size allocates too.
  allocatedBytesPerFrame: heapGrowthOf(crowd.frame) - heapGrowthOf(() => {}),
};
console.log(JSON.stringify(weight));
