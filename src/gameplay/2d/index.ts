export { Body2D } from './body-2d';
export type { Filter2D } from './categories';
export type { ContactEvent2D, SensorEvent2D } from './events';
export { Joint2D, type JointType2D } from './joint-2d';
export type { QueryOptions2D, RayHit2D } from './queries';
export type { Shape2D } from './shapes';
export type { PointList2D, Vec2, Vec2Like } from './vec2';
export { World2D, type WorldOptions2D } from './world-2d';
export type { Material2D } from './world-state';
