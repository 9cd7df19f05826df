/** The modules in the tick loop's first three slots. */
import type { ModelInstance } from './model-instance';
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
    if (instance.getRagdoll() !== null) return;
    const skeleton = instance.getSkeleton();
    const rig = skeleton.activeIkRig();
    if (rig === null) skeleton.updateWorld();
    else rig.solve();
  }
}

/** Steps the ragdoll, if there is one, and writes its pose to the bones. */
export class RagdollModule implements TickModule {
  tick(instance: ModelInstance, deltaSeconds: number): void {
    const ragdoll = instance.getRagdoll();
    if (ragdoll === null) return;
    ragdoll.world().step(deltaSeconds);
    ragdoll.writeBack();
    instance.getSkeleton().activeIkRig()?.followPhysics(ragdoll.writeback.drivenBones);
  }
}
