/** The modules in the tick loop's first three slots. */
import { TumbleboneError } from '../../base/errors';
import type { SkeletonRagdoll } from '../../ragdoll/skeleton-ragdoll';
import type { ModelInstance } from '../model-instance';
import type { TickModule } from './tick-pipeline';

/** Flushes pending transforms into the skeleton. */
export class SkeletonApplyModule implements TickModule {
  tick(instance: ModelInstance): void {
    instance.getSkeleton().flushPending();
  }
}

/** Runs pose modifiers, IK and spring bones, and evaluates the hierarchy, unless physics has taken the pose over. */
export class IkModule implements TickModule {
  tick(instance: ModelInstance): void {
    if (instance.poseOwner() !== 'animation') return;
    const skeleton = instance.getSkeleton();
    const rig = skeleton.activeIkRig();
    if (rig === null) skeleton.updateWorld();
    else rig.solve();
  }
}

function stepAlone(ragdoll: SkeletonRagdoll, seconds: number): void {
  if (ragdoll.presence.host.isShared) {
    throw new TumbleboneError('INVALID_STATE', 'The instance shares a scene with others: step that instead');
  }
  try {
    ragdoll.frames.begin(seconds);
    ragdoll.world().step(seconds);
  } finally {
    ragdoll.frames.hasBegun = false;
  }
}

/** Steps the ragdoll, if there is one, and writes its pose to the bones. */
export class RagdollModule implements TickModule {
  tick(instance: ModelInstance, deltaSeconds: number): void {
    instance.trackTravel(deltaSeconds);
    const ragdoll = instance.getRagdoll();
    if (ragdoll === null) return;
    // A scene or a runtime has begun the frame, and stepped the world, if this instance is one of several.
    if (!ragdoll.frames.hasBegun) stepAlone(ragdoll, deltaSeconds);
    if (!ragdoll.closed()) ragdoll.frames.end();
  }
}
