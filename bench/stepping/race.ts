import type { Contender } from '../contender.js';
import { blaming } from '../errors.js';
import { millisecondsOf, takeTurns } from '../rounds.js';
import type { Scene } from '../scene.js';
import { median } from '../statistics.js';
import { allocateTransforms, requireTransforms } from '../transforms.js';

/** Short enough that all meet the same machine, and long enough that a cold cache hardly counts. */
const STEPS_PER_TURN = 20;
/** Enough for the compilers to finish, and for the peers' memory to grow. */
const WARM_UP_STEPS = 80;

export interface Entrant {
  contender: Contender;
  scenes: Scene[];
  threads?: number;
}

export interface Timing {
  /** The mean over a round's steps, in the median round. */
  stepMs: number;
  /** The same for reading every transform after a step. */
  readMs: number;
  roundStepMs: number[];
}

interface Run extends Omit<Timing, 'roundStepMs'> {
  transforms: Float32Array;
}

function runSideBySide(entrants: Entrant[], steps: number): Run[] {
  const runs = entrants.map(({ contender, scenes, threads }) => ({
    simulation: contender.build(scenes, threads),
    transforms: allocateTransforms(scenes.reduce((count, scene) => count + scene.bodies.length, 0)),
    stepMs: 0,
    readMs: 0,
  }));
  takeTurns(runs, Math.ceil(steps / STEPS_PER_TURN), (run, turn) => {
    for (let step = turn * STEPS_PER_TURN; step < Math.min(steps, (turn + 1) * STEPS_PER_TURN); step++) {
      run.stepMs += millisecondsOf(() => run.simulation.step()) / steps;
      run.readMs += millisecondsOf(() => run.simulation.readTransforms(run.transforms, 0)) / steps;
    }
  });
  for (const { simulation } of runs) simulation.close();
  return runs;
}

/** Steps every entrant's scenes from the start, once in each round. The transforms are those after the last step. */
export function race(
  entrants: Entrant[],
  steps: number,
  rounds: number,
): { timing: Timing; transforms: Float32Array }[] {
  runSideBySide(entrants, Math.min(steps, WARM_UP_STEPS));
  const results = Array.from({ length: rounds }, () => runSideBySide(entrants, steps));
  return entrants.map(({ contender }, index) => {
    const runs = results.map((round) => round[index]);
    for (const { transforms } of runs) blaming(contender.name, () => requireTransforms(transforms, 'the last step'));
    const roundStepMs = runs.map((run) => run.stepMs);
    return {
      timing: { stepMs: median(roundStepMs), readMs: median(runs.map((run) => run.readMs)), roundStepMs },
      transforms: runs[rounds - 1].transforms,
    };
  });
}
