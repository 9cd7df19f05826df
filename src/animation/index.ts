export type { BoneKey, FrameKey, MorphKey } from './animation-clip';
export { AnimationClip, type AnimationClipDefinition, type FormulaOptions } from './animation-clip';
export { AnimationTimeline } from './animation-timeline';
export type { EasedKey } from './eased-keys';
export type { FormulaTrackDefinition } from './formula-track';
export { BoneMask, type BoneMaskLike } from './fsm/bone-mask';
export {
  type LayerDefinition,
  type LayerMode,
  type MachineParts,
  StateMachineDefinition,
  type TransitionDefinition,
} from './fsm/definition';
export { type Action, type Guard, State } from './fsm/state';
export { StateMachine } from './fsm/state-machine';
export type { VariableDefinition, VariableInput, VariableType, VariableValue } from './fsm/variables';
export { GltfSampler, KeyframeSampler } from './keyframe-sampler';
export type { DrivenInstance, PoseDriver, RebindablePoseDriver } from './pose-driver';
export type { TypedChannel } from './typed-channels';
