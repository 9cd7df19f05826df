/** Prints what one more room costs the engine that is named. It runs in a process of its own, with --expose-gc. */
import { setImmediate } from 'node:timers/promises';
import type { Contender, Simulation } from '../contender.js';
import { type Engine, loadContenders } from '../contenders/index.js';
import { createPits, type Pit, ROOM } from '../stepping/scenes.js';

const WORLDS = 100;
/** The first worlds pay for what all share: compiled code, scratch and tables. */
const UNCOUNTED_SHARE = 0.2;
/** Until all the bodies have landed, and every list of contacts has grown. */
const STEPS = 120;

export interface Weight extends Pick<Contender, 'name' | 'kind'> {
  worlds: number;
  nativeBytes: number;
  javaScriptBytes: number;
}

function fill(contender: Contender, rooms: Pit[]): Simulation[] {
  return rooms.map((room) => {
    const simulation = contender.build([room]);
    for (let step = 0; step < STEPS; step++) simulation.step();
    return simulation;
  });
}

async function readMemory(contender: Contender): Promise<{ native: number; javaScript: number }> {
  // Finalizers run between turns of the event loop, and free more for the next collection.
  for (let pass = 0; pass < 3; pass++) {
    gc?.();
    await setImmediate();
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return { native: contender.nativeBytes(), javaScript: heapUsed + arrayBuffers };
}

async function weigh(contender: Contender): Promise<Weight> {
  const rooms = createPits(Math.min(WORLDS, contender.maxWorlds ?? WORLDS), ROOM);
  const uncounted = fill(contender, rooms.slice(0, UNCOUNTED_SHARE * rooms.length));
  const before = await readMemory(contender);
  const counted = fill(contender, rooms.slice(uncounted.length));
  const after = await readMemory(contender);
  for (const simulation of [...uncounted, ...counted]) simulation.close();
  return {
    name: contender.name,
    kind: contender.kind,
    worlds: rooms.length - uncounted.length,
    nativeBytes: (after.native - before.native) / counted.length,
    javaScriptBytes: (after.javaScript - before.javaScript) / counted.length,
  };
}

const [contender] = await loadContenders([process.argv[2] as Engine]);
console.log(JSON.stringify(contender ? await weigh(contender) : null));
