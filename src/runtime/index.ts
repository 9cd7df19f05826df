export { type AnchorAttachment, AnchorModule } from './anchor-module';
export { IkTargetModule } from './ik-target-module';
export { sampleClip } from './keys/sample-clip';
export { ModelInstance } from './model-instance';
export { ModelPosing } from './model-posing';
export { ModelTickLoop } from './model-tick-loop';
export { SkeletonInstance } from './skeleton-instance';
export {
  IkModule,
  RagdollModule,
  SkeletonApplyModule,
} from './slot-modules';
export type { TickModule, TickPipeline } from './tick-pipeline';
