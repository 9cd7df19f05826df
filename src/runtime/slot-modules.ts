/** The modules in the tick loop's first three slots. */
import type { ModelInstance } from './model-instance';
import type { TickModule } from './tick-pipeline';

/** Flushes pending transforms into the skeleton. */
export class SkeletonApplyModule implements TickModule {
  tick(instance: ModelInstance): void {
    instance.getSkeleton().flushPending();
  }
}

/** Evaluates the hierarchy, unless physics has taken the pose over. */
export class IkModule implements TickModule {
  tick(instance: ModelInstance): void {
    if (instance.getRagdoll() === null) instance.getSkeleton().updateWorld();
  }
}

/** Steps the ragdoll, if there is one, and writes its pose to the bones. */
export class RagdollModule implements TickModule {
  tick(instance: ModelInstance, deltaSeconds: number): void {
    const ragdoll = instance.getRagdoll();
    ragdoll?.world().step(deltaSeconds);
    ragdoll?.writeBack();
  }
}
