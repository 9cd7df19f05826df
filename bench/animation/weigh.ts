/** Prints what one animator's crowd keeps and allocates. It runs in a process of its own, with --expose-gc. */
import { setImmediate } from 'node:timers/promises';
import { allocationOf } from '../allocation.js';
import { loadAnimators } from './animators.js';
import { CHARACTERS } from './scene.js';

const WARM_UP_FRAMES = 30;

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

const [index, clip] = process.argv.slice(2);
const { animators } = await loadAnimators();
const before = await keptBytes();
const crowd = animators[Number(index)].crowd(clip);
for (let frame = 0; frame < WARM_UP_FRAMES; frame++) crowd.frame();
const weight: Weight = {
  bytesPerCharacter: ((await keptBytes()) - before) / CHARACTERS,
  allocatedBytesPerFrame: allocationOf(crowd.frame),
};
console.log(JSON.stringify(weight));
