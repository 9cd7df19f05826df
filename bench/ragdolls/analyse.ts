import { groundPenetration } from '../geometry.js';
import { maximum, quantile } from '../statistics.js';
import { readPose } from './frames.js';
import { jointGap, limitViolation } from './pose-errors.js';
import type { RagdollScene } from './scene.js';
import { validateFrames } from './validate.js';

/** `worst` and `p99` are over every joint or body at every step; `end` is the worst at the last step. */
export interface Quality {
  jointGapMm: { worst: number; p99: number; end: number };
  penetrationMm: { worst: number; end: number };
  limitViolationP99Deg: number;
}

/** Judges a run by its transforms alone, so every engine is held to the same definitions. Throws on an invalid run. */
export function analyse(scene: RagdollScene, frames: Float32Array): Quality {
  validateFrames(scene, frames);
  const { bodies, joints } = scene.rig;
  const ragdolls = scene.count;
  const gaps = new Float64Array(scene.steps * ragdolls * joints.length);
  const violations = new Float64Array(gaps.length);
  const depths = new Float64Array(scene.steps * ragdolls * bodies.length);

  let jointSample = 0;
  let bodySample = 0;
  for (let step = 0; step < scene.steps; step++) {
    for (let ragdoll = 0; ragdoll < ragdolls; ragdoll++) {
      const pose = readPose(scene, frames, step, ragdoll);
      for (const joint of joints) {
        gaps[jointSample] = 1000 * jointGap(joint, pose[joint.parent], pose[joint.child]);
        violations[jointSample++] = limitViolation(joint, pose[joint.parent], pose[joint.child]);
      }
      for (let body = 0; body < bodies.length; body++) {
        depths[bodySample++] = 1000 * groundPenetration(scene.world.bodies[body].solid, pose[body]);
      }
    }
  }

  const worstAtEnd = (samples: Float64Array): number => maximum(samples.subarray(-samples.length / scene.steps));
  return {
    jointGapMm: { worst: maximum(gaps), p99: quantile(gaps, 0.99), end: worstAtEnd(gaps) },
    penetrationMm: { worst: maximum(depths), end: worstAtEnd(depths) },
    limitViolationP99Deg: quantile(violations, 0.99),
  };
}
