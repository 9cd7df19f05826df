/** The checked, plain description of a joint. Each ties a frame on body A to one on body B, and its axis is their z. */
import { checkBoolean, checkNumber } from '../../base/checks';
import type { Frame } from '../../base/math/frame';
import { Quat } from '../../base/math/quat';
import { MAX_COEFFICIENT, MAX_DISTANCE, MAX_PUSH, MAX_SPEED, MAX_TWIST } from '../limits';

/** Callers do not see the last three as joints. The main drag is the one that the world's own drag calls work. */
export type JointType =
  'ball' | 'hinge' | 'weld' | 'distance' | 'slider' | 'sixAxis' | 'exclusion' | 'drag' | 'mainDrag';

export type Limit = Readonly<{ enabled: boolean; lower: number; upper: number }>;
export type Motor = Readonly<{ enabled: boolean; speed: number; maxEffort: number }>;
export type Spring = Readonly<{ enabled: boolean; hertz: number; dampingRatio: number }>;
export type Cone = Readonly<{ x: number; y: number }>;
/** Equal limits lock the axis, and a lower one above the upper frees it. */
export type AxisTuning = Readonly<{ lower: number; upper: number; stiffness: number; damping: number; rest: number }>;

/** All that can change while the joint is in a world. box3d/api/joint.h says what each means to each type. */
export interface JointTuning {
  readonly limit: Limit;
  readonly motor: Motor;
  readonly spring: Spring;
  readonly rest: number;
  readonly restRotation: Readonly<Quat>;
  readonly anchorSpring: Spring;
  readonly cone: Cone;
  readonly frictionTorque: number;
  /** A six-axis joint's three slides and three turns, which it has in place of all the above. */
  readonly axes: readonly AxisTuning[];
  readonly breakForce: number;
  readonly breakTorque: number;
}

export interface JointDefinition {
  readonly type: JointType;
  localFrameA: Frame;
  readonly localFrameB: Frame;
  readonly collideConnected: boolean;
  tuning: JointTuning;
}

const NO_SPRING: Spring = { enabled: false, hertz: 0, dampingRatio: 0 };

export const UNTUNED: JointTuning = {
  limit: { enabled: false, lower: 0, upper: 0 },
  motor: { enabled: false, speed: 0, maxEffort: 0 },
  spring: NO_SPRING,
  rest: 0,
  restRotation: Quat.IDENTITY,
  anchorSpring: NO_SPRING,
  cone: { x: Math.PI, y: Math.PI },
  frictionTorque: 0,
  axes: [],
  breakForce: 0,
  breakTorque: 0,
};

export function isDrag({ type }: JointDefinition): boolean {
  return type === 'drag' || type === 'mainDrag';
}

/** A joint's coordinate is its angle, its translation or its length. */
export function checkCoordinate(type: JointType, value: unknown, name: string, least?: number): number {
  const high = type === 'distance' || type === 'slider' ? MAX_DISTANCE : MAX_TWIST;
  return checkNumber(value, name, least ?? (type === 'distance' ? 0 : -high), high);
}

export function readLimit(type: JointType, enabled: boolean, lower?: number, upper?: number): Limit {
  if (!checkBoolean(enabled, 'enabled')) return UNTUNED.limit;
  const least = checkCoordinate(type, lower, 'lower');
  return { enabled, lower: least, upper: checkCoordinate(type, upper, 'upper', least) };
}

export function readMotor(enabled: boolean, speed?: number, maxEffort?: number): Motor {
  if (!checkBoolean(enabled, 'enabled')) return UNTUNED.motor;
  return {
    enabled,
    speed: checkNumber(speed, 'speed', -MAX_SPEED, MAX_SPEED),
    maxEffort: checkEffort(maxEffort, 'maxEffort'),
  };
}

export function readSpring(enabled: boolean, hertz?: number, dampingRatio?: number): Spring {
  if (!checkBoolean(enabled, 'enabled')) return NO_SPRING;
  return {
    enabled,
    hertz: checkNumber(hertz, 'hertz', 0, MAX_COEFFICIENT),
    dampingRatio: checkNumber(dampingRatio, 'dampingRatio', 0, MAX_COEFFICIENT),
  };
}

export function readCone(aboutX: number, aboutY: number): Cone {
  return {
    x: checkNumber(aboutX, 'the swing limit', 0, Math.PI),
    y: checkNumber(aboutY, 'the swing limit', 0, Math.PI),
  };
}

/** How far a six-axis joint's limits and rest may lie from zero. */
function reachOfAxis(index: number): number {
  return index < 3 ? MAX_DISTANCE : Math.PI;
}

export function readAxisLimits(index: number, lower: number, upper: number): Pick<AxisTuning, 'lower' | 'upper'> {
  const reach = reachOfAxis(index);
  return { lower: checkNumber(lower, 'lower', -reach, reach), upper: checkNumber(upper, 'upper', -reach, reach) };
}

export function readAxisSpring(
  index: number,
  stiffness: number,
  damping: number,
  rest: number,
): Omit<AxisTuning, 'lower' | 'upper'> {
  const reach = reachOfAxis(index);
  return {
    stiffness: checkEffort(stiffness, 'stiffness'),
    damping: checkEffort(damping, 'damping'),
    rest: checkNumber(rest, 'rest', -reach, reach),
  };
}

/** A force or a torque. */
export function checkEffort(value: unknown, name: string): number {
  return checkNumber(value, name, 0, MAX_PUSH);
}
