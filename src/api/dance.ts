export { bakeClip } from '../bake/dance/bake-clip';
export { type BakedMotion, bakeMotion } from '../bake/dance/bake-motion';
export type { MotionBakeOptions } from '../bake/dance/performance';
