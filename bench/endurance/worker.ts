/** Runs cycles until the time that each message gives, and answers with what it holds after collecting garbage. */
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { parentPort, workerData } from 'node:worker_threads';
import { autoProfile, loadModel } from 'tumblebone';
import { runCycle } from './cycle.js';

export interface Orders {
  glb: Uint8Array;
  engines: ('embedded' | 'box3d')[];
}

export interface Holdings {
  cycles: number;
  javaScriptBytes: number;
  /** Of the whole process, since the last message, with only the collections that V8 chose to make. */
  peakResidentBytes: number;
}

setFlagsFromString('--expose-gc');
const collect: () => void = runInNewContext('gc');
const { glb, engines }: Orders = workerData;
const model = await loadModel(glb);
const profile = autoProfile(model);
let cycles = 0;

async function runUntil(deadline: number): Promise<Holdings> {
  let peakResidentBytes = 0;
  do {
    // Each engine gets a run of cycles long enough to hold every variation.
    await runCycle(model, profile, engines[Math.floor(cycles / 6) % engines.length], cycles++);
    peakResidentBytes = Math.max(peakResidentBytes, process.memoryUsage.rss());
  } while (Date.now() < deadline);
  // Finalizers run between turns of the event loop, and free more for the next collection.
  for (let pass = 0; pass < 3; pass++) {
    await setImmediate();
    collect();
  }
  await setImmediate();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return { cycles, javaScriptBytes: heapUsed + arrayBuffers, peakResidentBytes };
}

parentPort?.on('message', async (deadline: number) => parentPort?.postMessage(await runUntil(deadline)));
