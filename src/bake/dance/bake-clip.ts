import type { NamedKeyframes } from '../../model/keyframes';
import type { Model } from '../../model/model';
import { keyPoses } from '../../runtime/keys/pose-keys';
import { type MotionBakeOptions, Performance } from './performance';

/** As `sampleClip`, but with the model's own bodies simulated: 30 keys a second that need no IK and no physics. */
export function bakeClip(model: Model, name: string, options: MotionBakeOptions = {}): NamedKeyframes {
  const performance = new Performance(model, name, options);
  try {
    return { name, ...keyPoses(model.poseLayout, performance.times, () => performance.nextFrame()) };
  } finally {
    performance.close();
  }
}
