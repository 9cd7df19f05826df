export type { BuiltWorld } from '../check/adoption';
export type { BuildContext } from '../check/scenario';
export { type Bounds, type Claim, matchers, type PhysicsMatchers, type Time, type TimeSpan } from './matchers';
