export type { ClusterOptions, EnvironmentFactory } from '../runtime/scenes/cluster-options';
export { ModelPhysicsClusterManager } from '../runtime/scenes/model-physics-cluster-manager';
export { type AttachOptions, ModelPhysicsScene, type SceneOptions } from '../runtime/scenes/model-physics-scene';
export { RagdollRuntime } from '../runtime/scenes/ragdoll-runtime';
