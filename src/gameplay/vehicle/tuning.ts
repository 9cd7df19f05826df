/** What describes a car: its settings, their ranges, and defaults that suit a chassis. */

import { checkBoolean, checkList, checkNumber, invalidArgument } from '../../base/checks';
import { checkChoice, checkKeys } from '../../base/choices';
import { clamp } from '../../base/math/scalar';
import { DEGREE } from '../../base/units';
import { MAX_PUSH } from '../../physics/limits';
import { DEFAULT_SETTINGS } from '../../physics/world/settings';
import type { SolverBody } from './solver-body';

export interface VehicleSettings {
  /** Between the axles, which are as far ahead of the chassis's origin as behind it. */
  readonly wheelbase: number;
  /** Between the middles of an axle's wheels. */
  readonly track: number;
  /** The y of the hubs in the chassis's frame, at the top of their travel. At rest they are half of the travel lower. */
  readonly wheelHeight: number;
  readonly wheelRadius: number;
  readonly wheelWidth: number;
  readonly suspensionTravel: number;
  /** How fast the car bounces on its springs, whatever its mass. */
  readonly suspensionHertz: number;
  readonly suspensionDampingRatio: number;
  /** The bars' stiffness in roll, as a multiple of the springs'. */
  readonly antiRoll: number;
  /** The wheels treat the centre of mass as no higher than this above the road. */
  readonly centerOfMassHeight: number;
  /** The engine's, in N·m. */
  readonly maxTorque: number;
  readonly redlineRpm: number;
  /** Shares of `maxTorque`, at even steps from 0 rpm to the redline. */
  readonly torqueCurve: readonly number[];
  /** From first gear up. */
  readonly gearRatios: readonly number[];
  readonly reverseRatio: number;
  readonly finalDriveRatio: number;
  /** For so long a change of gear cuts the drive. */
  readonly shiftSeconds: number;
  readonly drivenWheels: 'front' | 'rear' | 'all';
  /** How much of its torque a differential can move from its faster side to its slower. Zero is an open one. */
  readonly differentialLock: number;
  /** In radians, of a wheel midway between the front ones. */
  readonly steeringLock: number;
  /** The tyres' coefficient of friction. */
  readonly grip: number;
  /** Whether the grip is multiplied by the friction of what a wheel stands on. */
  readonly usesGroundFriction: boolean;
  /** On each front wheel. A rear one gets half. */
  readonly brakeTorque: number;
  /** On each rear wheel. */
  readonly handbrakeTorque: number;
  readonly antiLock: boolean;
  readonly tractionControl: boolean;
  /** As a share of a wheel's load. */
  readonly rollingResistance: number;
  /** The frontal area times the drag coefficient, in m². */
  readonly dragArea: number;
}

export type VehicleOptions = Partial<VehicleSettings>;

const SIZE = [1e-3, 100] as const;
const TORQUE = [0, MAX_PUSH] as const;
const RATIO = [0.01, 1000] as const;

/** The order of these three tables is part of the snapshot's format. */
export const RANGES = {
  wheelbase: SIZE,
  track: SIZE,
  wheelHeight: [-100, 100],
  wheelRadius: SIZE,
  wheelWidth: SIZE,
  suspensionTravel: SIZE,
  suspensionHertz: [0.1, 30],
  suspensionDampingRatio: [0, 10],
  antiRoll: [0, 10],
  centerOfMassHeight: [0, 100],
  maxTorque: TORQUE,
  redlineRpm: [100, 1e5],
  reverseRatio: RATIO,
  finalDriveRatio: RATIO,
  shiftSeconds: [0, 10],
  differentialLock: [0, 1],
  steeringLock: [0, 60 * DEGREE],
  grip: [0, 10],
  brakeTorque: TORQUE,
  handbrakeTorque: TORQUE,
  rollingResistance: [0, 1],
  dragArea: [0, 1000],
} as const;
export const FLAGS = ['usesGroundFriction', 'antiLock', 'tractionControl'] as const;
export const DRIVEN_WHEELS = ['front', 'rear', 'all'] as const;

export const NUMBERS = Object.keys(RANGES) as (keyof typeof RANGES)[];
const KEYS: readonly (keyof VehicleSettings)[] = [...NUMBERS, ...FLAGS, 'drivenWheels', 'torqueCurve', 'gearRatios'];
const MAX_LIST_LENGTH = 64;

function readList(
  list: readonly number[],
  name: string,
  minLength: number,
  low: number,
  high: number,
): readonly number[] {
  const { length } = checkList(list, name);
  if (length < minLength || length > MAX_LIST_LENGTH) {
    throw invalidArgument(`the length of ${name}`, `from ${minLength} to ${MAX_LIST_LENGTH}`, length);
  }
  return Object.freeze(Array.from({ length }, (_, i) => checkNumber(list[i], `each of ${name}`, low, high)));
}

/** A checked copy of the settings that are given. */
export function readOptions(options: VehicleOptions): VehicleOptions {
  const given = { ...checkKeys(options, 'options', KEYS) };
  for (const key of Object.keys(given) as (keyof VehicleSettings)[]) {
    if (given[key] === undefined) delete given[key];
  }
  for (const key of NUMBERS) if (key in given) checkNumber(given[key], key, RANGES[key][0], RANGES[key][1]);
  for (const key of FLAGS) if (key in given) checkBoolean(given[key], key);
  if (given.drivenWheels !== undefined) checkChoice(given.drivenWheels, 'drivenWheels', DRIVEN_WHEELS);
  if (given.torqueCurve !== undefined) given.torqueCurve = readList(given.torqueCurve, 'torqueCurve', 2, 0, 1);
  if (given.gearRatios !== undefined) {
    given.gearRatios = readList(given.gearRatios, 'gearRatios', 1, ...RATIO);
    if (given.gearRatios.some((ratio, i, all) => i > 0 && ratio >= all[i - 1])) {
      throw invalidArgument('gearRatios', 'each lower than the one before', given.gearRatios);
    }
  }
  return given;
}

/** Fills in what is not given, in proportion to the box that has the chassis's inertia. */
export function withDefaults(given: VehicleOptions, { mass, moments, localCenter }: SolverBody): VehicleSettings {
  const side = (own: number): number =>
    Math.sqrt(Math.max(0, (6 * (moments.x + moments.y + moments.z - 2 * own)) / mass));
  const [width, height, length] = moments.toArray().map(side);
  const size = (value: number): number => clamp(value, ...SIZE);
  const { wheelbase = size(0.65 * length), track = size(0.9 * width), wheelRadius = size(0.145 * wheelbase) } = given;
  const { suspensionTravel = size(0.8 * wheelRadius) } = given;
  const brakeTorque = -0.6 * mass * DEFAULT_SETTINGS.gravity.y * wheelRadius;
  const tuning = {
    wheelbase,
    track,
    wheelHeight: localCenter.y - height / 2 + wheelRadius / 4,
    wheelRadius,
    wheelWidth: 0.6 * wheelRadius,
    suspensionTravel,
    // The car's weight is then worth the same share of any travel.
    suspensionHertz: 1.5 * Math.sqrt(0.3 / suspensionTravel),
    suspensionDampingRatio: 0.5,
    antiRoll: 1,
    centerOfMassHeight: 0.3 * Math.min(track, wheelbase),
    maxTorque: 0.7 * mass * wheelRadius,
    redlineRpm: 6500,
    torqueCurve: Object.freeze([0.6, 0.8, 0.95, 1, 0.95, 0.8]),
    gearRatios: Object.freeze([3.2, 2.1, 1.5, 1.15, 0.9]),
    reverseRatio: 3.5,
    finalDriveRatio: 4,
    shiftSeconds: 0.2,
    drivenWheels: 'all' as const,
    differentialLock: 0.3,
    steeringLock: 32 * DEGREE,
    grip: 1,
    usesGroundFriction: false,
    brakeTorque,
    handbrakeTorque: brakeTorque,
    antiLock: true,
    tractionControl: true,
    rollingResistance: 0.015,
    dragArea: 0.4 * width * height,
    ...given,
  };
  for (const key of NUMBERS) tuning[key] = clamp(tuning[key], RANGES[key][0], RANGES[key][1]);
  return tuning;
}
