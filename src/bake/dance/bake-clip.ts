import type { NamedKeyframes } from '../../model/keyframes';
import type { Model } from '../../model/model';
import { keyPoses } from '../../runtime/keys/pose-keys';
import { ClipSimulation, type MotionBakeOptions } from './clip-simulation';

/** As `sampleClip`, but with the model's own bodies simulated: 30 keys a second that need no IK and no physics. */
export function bakeClip(model: Model, name: string, options: MotionBakeOptions = {}): NamedKeyframes {
  const simulation = new ClipSimulation(model, name, options);
  try {
    return { name, ...keyPoses(model.poseLayout, simulation.times, () => simulation.nextFrame()) };
  } finally {
    simulation.close();
  }
}
