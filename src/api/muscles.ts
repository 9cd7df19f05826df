export type { SpringSettings } from '../ragdoll/muscles/body-springs';
export type { StrengthKey } from '../ragdoll/muscles/curve';
export { Muscles, type PinOptions } from '../ragdoll/muscles/muscles';
export { FALL_STYLES, type FallStyle } from '../ragdoll/muscles/styles/styles';
export { ActiveRagdollModule } from '../runtime/active-ragdoll-module';
