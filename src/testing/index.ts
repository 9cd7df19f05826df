export type { BuildContext, BuiltWorld } from '../check/built-world';
export { type Bounds, type Claim, matchers, type PhysicsMatchers, type Time, type TimeSpan } from './matchers';
