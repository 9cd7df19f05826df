/** Checked, plain descriptions of what a native world holds. */
import type { Frame } from '../base/frame';
import { Vec3 } from '../base/vec3';
import type { BodyShape, PlaneShape } from './body-shape';
import type { CollisionFilter } from './collision-filter';
import { MAX_SPEED } from './limits';

export interface WorldSettings {
  readonly gravity: Vec3;
  readonly hertz: number;
  readonly substepCount: number;
  readonly jointHertz: number;
  readonly jointDampingRatio: number;
  readonly maxLinearSpeed: number;
  readonly maxAngularSpeed: number;
  readonly restitutionThreshold: number;
  readonly sleepLinearSpeed: number;
  readonly sleepAngularSpeed: number;
  readonly enableSleep: boolean;
  readonly enableContinuous: boolean;
  readonly enableCollisions: boolean;
  readonly enableSelfCollisions: boolean;
}

export const DEFAULT_SETTINGS: WorldSettings = {
  gravity: new Vec3(0, -9.80665, 0),
  hertz: 120,
  substepCount: 4,
  jointHertz: 60,
  jointDampingRatio: 2,
  maxLinearSpeed: 100,
  maxAngularSpeed: MAX_SPEED,
  restitutionThreshold: 1,
  sleepLinearSpeed: 0.05,
  sleepAngularSpeed: 0,
  enableSleep: true,
  enableContinuous: true,
  enableCollisions: true,
  enableSelfCollisions: true,
};

export type BodyType = 'static' | 'kinematic' | 'dynamic';

export interface BodyProperties {
  friction: number;
  restitution: number;
  rollingResistance: number;
  linearDamping: number;
  angularDamping: number;
  gravityScale: number;
}

/** A weightless shape with a filter of its own. */
export interface Trim {
  readonly shape: BodyShape;
  readonly filter: CollisionFilter;
}

export interface BodyDefinition {
  readonly type: BodyType;
  readonly mass: number;
  readonly shapes: readonly (BodyShape | PlaneShape)[];
  readonly trims: Trim[];
  readonly properties: BodyProperties;
  filter: CollisionFilter;
}

export function defaultProperties(): BodyProperties {
  return { friction: 0, restitution: 0, rollingResistance: 0, linearDamping: 0, angularDamping: 0, gravityScale: 1 };
}

export interface JointDefinition {
  readonly type: 'ball' | 'hinge' | 'filter';
  readonly localFrameA: Frame;
  readonly localFrameB: Frame;
  readonly collideConnected: boolean;
  readonly maxSwing: number | null;
  readonly twist: readonly [lower: number, upper: number] | null;
  readonly frictionTorque: number;
}
