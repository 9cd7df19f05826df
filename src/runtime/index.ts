export { ActiveRagdollModule } from './active-ragdoll-module';
export { type AnchorAttachment, AnchorModule } from './anchor-module';
export type { IkSkeleton } from './ik-skeleton';
export { IkTargetModule } from './ik-target-module';
export { sampleClip } from './keys/sample-clip';
export { ModelInstance } from './model-instance';
export { ModelPosing } from './model-posing';
export { ModelTickLoop } from './model-tick-loop';
export type { ClusterOptions, EnvironmentFactory } from './scenes/cluster-options';
export type { GroupingRules } from './scenes/grouping';
export { ModelPhysicsClusterManager } from './scenes/model-physics-cluster-manager';
export { type AttachOptions, ModelPhysicsScene, type SceneOptions } from './scenes/model-physics-scene';
export { RagdollRuntime } from './scenes/ragdoll-runtime';
export { SkeletonInstance } from './skeleton-instance';
export {
  IkModule,
  RagdollModule,
  SkeletonApplyModule,
} from './slot-modules';
export type { TickModule, TickPipeline } from './tick-pipeline';
