import type { Simulation, Snapshot } from '../contender.js';
import { millisecondsOf } from '../rounds.js';
import type { Scene } from '../scene.js';
import { advance } from '../stepping/advance.js';
import { areIdentical } from '../transforms.js';

export const TICKS_BACK = 8;
/** After another engine's turn the cache is cold, which would make the step dear and the rollback look cheap. */
const WARMING_STEPS = 2;

export interface Cycle {
  /** The first step after the snapshot, and the same step again after the restore. */
  stepMs: number;
  replayedStepMs: number;
  snapshotMs: number;
  restoreMs: number;
  bytes: number | null;
  /** Whether the replay ended on the very transforms of the first pass. */
  isExact: boolean;
}

/** Saves, steps on, goes back and steps the same ticks again. */
export function rollBack(simulation: Simulation, takeSnapshot: () => Snapshot, scene: Scene): Cycle {
  advance(simulation, scene, WARMING_STEPS);
  const start = performance.now();
  const snapshot = takeSnapshot();
  const snapshotMs = performance.now() - start;
  const stepMs = millisecondsOf(() => simulation.step());
  const firstEnd = advance(simulation, scene, TICKS_BACK - 1);
  const restoreMs = millisecondsOf(() => snapshot.restore());
  const replayedStepMs = millisecondsOf(() => simulation.step());
  const isExact = areIdentical(firstEnd, advance(simulation, scene, TICKS_BACK - 1));
  return { stepMs, replayedStepMs, snapshotMs, restoreMs, bytes: snapshot.bytes, isExact };
}
