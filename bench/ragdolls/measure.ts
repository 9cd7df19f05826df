import type { Contender } from '../contender.js';
import { interleave } from '../rounds.js';
import { quantile } from '../statistics.js';
import { analyse, type Quality } from './analyse.js';
import { allocateFrames } from './frames.js';
import type { RagdollScene } from './scene.js';
import { validateFrames } from './validate.js';

export interface RagdollResult extends Omit<Contender, 'run'> {
  /** From the median round. */
  ragdollsPerSecond: number;
  /** Above 1 is faster than the baseline; null when the baseline did not run. */
  ratioToFastestNpm: number | null;
  ratioToBox3d: number | null;
  roundSeconds: number[];
  /** Of the last round. */
  quality: Quality;
}

export interface RagdollReport {
  ragdolls: number;
  steps: number;
  rounds: number;
  results: RagdollResult[];
}

function timeRun(contender: Contender, scene: RagdollScene, frames: Float32Array): number {
  // Whatever the contender leaves unwritten is then refused, instead of passing with the previous run's values.
  frames.fill(Number.NaN);
  try {
    const start = performance.now();
    contender.run(scene, frames);
    const seconds = (performance.now() - start) / 1000;
    validateFrames(scene, frames);
    return seconds;
  } catch (cause) {
    throw new Error(`${contender.name} failed the ragdolls scene`, { cause });
  }
}

export function measureRagdolls(scene: RagdollScene, contenders: Contender[], rounds: number): RagdollReport {
  const ragdolls = scene.placements.length;
  const entrants = contenders.map((contender) => ({ contender, frames: allocateFrames(scene) }));
  const seconds = interleave(entrants, rounds, ({ contender, frames }) => timeRun(contender, scene, frames));
  const speeds = seconds.map((samples) => ragdolls / quantile(samples, 0.5));

  const ratioToFastest = (kind: Contender['kind'], speed: number): number | null => {
    const baselines = speeds.filter((_, index) => contenders[index].kind === kind);
    return baselines.length > 0 ? speed / Math.max(...baselines) : null;
  };
  const results = entrants.map(
    ({ contender, frames }, index): RagdollResult => ({
      name: contender.name,
      kind: contender.kind,
      settings: contender.settings,
      limitsNotComparable: contender.limitsNotComparable,
      ragdollsPerSecond: speeds[index],
      ratioToFastestNpm: ratioToFastest('npm', speeds[index]),
      ratioToBox3d: ratioToFastest('box3d', speeds[index]),
      roundSeconds: seconds[index],
      quality: analyse(scene, frames),
    }),
  );
  return { ragdolls, steps: scene.steps, rounds, results };
}
