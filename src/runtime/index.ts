export type { IkSkeleton } from './ik-skeleton';
export { sampleClip } from './keys/sample-clip';
export { ModelInstance } from './model-instance';
export { ModelPosing } from './model-posing';
export type { ClusterOptions, EnvironmentFactory } from './scenes/cluster-options';
export type { GroupingRules } from './scenes/grouping';
export { ModelPhysicsClusterManager } from './scenes/model-physics-cluster-manager';
export { type AttachOptions, ModelPhysicsScene, type SceneOptions } from './scenes/model-physics-scene';
export { RagdollRuntime } from './scenes/ragdoll-runtime';
export { SkeletonInstance } from './skeleton-instance';
export { ActiveRagdollModule } from './tick/active-ragdoll-module';
export { type AnchorAttachment, AnchorModule } from './tick/anchor-module';
export { IkTargetModule } from './tick/ik-target-module';
export { ModelTickLoop } from './tick/model-tick-loop';
export {
  IkModule,
  RagdollModule,
  SkeletonApplyModule,
} from './tick/slot-modules';
export type { TickModule, TickPipeline } from './tick/tick-pipeline';
