import { checkInteger, checkNumber } from '../../base/checks';
import { Vec3 } from '../../base/math/vec3';
import { STANDARD_GRAVITY } from '../../base/units';
import { DragSettings } from '../joints/drag-settings';
import { MAX_COEFFICIENT, MAX_HISTORY, MAX_SPEED, MAX_THREADS, MIN_SIZE } from '../limits';
import { DEFAULT_LAYERS, type LayerMatrix } from './layer-matrix';

const RANGES = {
  hertz: [checkNumber, 10, 1000],
  substepCount: [checkInteger, 1, 50],
  maxStepsPerUpdate: [checkInteger, 1, 1000],
  solverIterations: [checkInteger, 1, 128],
  jointHertz: [checkNumber, 0, MAX_COEFFICIENT],
  jointDampingRatio: [checkNumber, 0, MAX_COEFFICIENT],
  maxLinearSpeed: [checkNumber, MIN_SIZE, MAX_SPEED],
  maxAngularSpeed: [checkNumber, MIN_SIZE, MAX_SPEED],
  restitutionThreshold: [checkNumber, 0, MAX_SPEED],
  sleepLinearSpeed: [checkNumber, 0, MAX_SPEED],
  sleepAngularSpeed: [checkNumber, 0, MAX_SPEED],
  hitSpeed: [checkNumber, 0, MAX_SPEED],
  historyLength: [checkInteger, 0, MAX_HISTORY],
  threadCount: [checkInteger, 1, MAX_THREADS],
} as const;

export type NumericSetting = keyof typeof RANGES;

export interface WorldSettings extends Readonly<Record<NumericSetting, number>> {
  readonly gravity: Vec3;
  readonly enableSleep: boolean;
  readonly enableContinuous: boolean;
  readonly enableCollisions: boolean;
  readonly enableSelfCollisions: boolean;
  readonly enableContactEvents: boolean;
  readonly layers: LayerMatrix;
  readonly drag: DragSettings;
}

export const DEFAULT_SETTINGS: WorldSettings = {
  gravity: new Vec3(0, -STANDARD_GRAVITY, 0),
  hertz: 120,
  substepCount: 4,
  maxStepsPerUpdate: 12,
  solverIterations: 1,
  jointHertz: 60,
  jointDampingRatio: 2,
  maxLinearSpeed: 100,
  maxAngularSpeed: MAX_SPEED,
  restitutionThreshold: 1,
  sleepLinearSpeed: 0.05,
  sleepAngularSpeed: 0,
  hitSpeed: 1,
  historyLength: 0,
  threadCount: 1,
  enableSleep: true,
  enableContinuous: true,
  enableCollisions: true,
  enableSelfCollisions: true,
  enableContactEvents: false,
  layers: DEFAULT_LAYERS,
  drag: DragSettings.DEFAULT,
};

export function checkSetting(setting: NumericSetting, value: number, name: string = setting): number {
  const [check, low, high] = RANGES[setting];
  return check(value, name, low, high);
}

/** Whether shapes' filters, which are made of these, must be sent again. */
export function filtersDiffer(a: WorldSettings, b: WorldSettings): boolean {
  return (
    a.layers !== b.layers ||
    a.enableCollisions !== b.enableCollisions ||
    a.enableSelfCollisions !== b.enableSelfCollisions
  );
}
