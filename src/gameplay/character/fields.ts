/** A character is a row of numbers, laid out as cpp/character-methods.cpp reads it. */

import { checkInteger, checkNumber } from '../../base/checks';
import { checkKeys } from '../../base/choices';
import { DEGREE } from '../../base/units';
import { MAX_COORDINATE, MAX_SPEED } from '../../physics/limits';

/** What `configure` can change. */
export interface CharacterSettings {
  /** The tallest step that it walks up, or down without leaving the ground; by default 0.4 m. */
  readonly stepHeight: number;
  /** The steepest slope that it walks on, in radians; by default 50°. */
  readonly maxSlope: number;
  /** It weighs this on what it stands on, and only heavier bodies push it; by default 70 kg. */
  readonly mass: number;
  /** The most with which it pushes a body; by default 500 N. */
  readonly pushForce: number;
  /** How fast its velocity changes on the ground; by default 60 m/s². */
  readonly acceleration: number;
  /** How fast it steers in the air; by default 10 m/s². */
  readonly airAcceleration: number;
  readonly gravityScale: number;
}

export const DEFAULT_SETTINGS: CharacterSettings = {
  stepHeight: 0.4,
  maxSlope: 50 * DEGREE,
  mass: 70,
  pushForce: 500,
  acceleration: 60,
  airAcceleration: 10,
  gravityScale: 1,
};

/** Where each field starts. Points are measured from the world's origin. */
export const FIELD = {
  body: 0,
  radius: 1,
  height: 2,
  stepHeight: 3,
  maxSlope: 4,
  mass: 5,
  pushForce: 6,
  acceleration: 7,
  airAcceleration: 8,
  gravityScale: 9,
  desiredX: 10,
  desiredZ: 11,
  jumpSpeed: 12,
  feet: 13,
  velocity: 16,
  groundVelocity: 19,
  ownVelocity: 22,
  footing: 25,
  groundBody: 26,
  groundPoint: 27,
  groundNormal: 30,
} as const;

export const ROW_SIZE = 33;
export const FOOTING = { inAir: 0, onGround: 1, onSteepSlope: 2 } as const;

const MIN_RADIUS = 0.01;
const MAX_SIZE = 100;
const MAX_AMOUNT = 1e9;
const MIN_GROUND_NORMAL_Y = 0.05;

/** None can be negative. */
const SETTING_LIMITS: CharacterSettings = {
  stepHeight: MAX_SIZE,
  maxSlope: 1.5,
  mass: MAX_AMOUNT,
  pushForce: MAX_AMOUNT,
  acceleration: MAX_AMOUNT,
  airAcceleration: MAX_AMOUNT,
  gravityScale: MAX_SIZE,
};

export const SETTING_NAMES = Object.keys(DEFAULT_SETTINGS) as (keyof CharacterSettings)[];

export function checkRadius(radius: unknown): number {
  return checkNumber(radius, 'radius', MIN_RADIUS, MAX_SIZE / 2);
}

export function checkHeight(height: unknown, radius: number): number {
  return checkNumber(height, 'height', 2 * radius, MAX_SIZE);
}

/** The settings that are given, checked. */
export function readSettings(given: Partial<CharacterSettings>): Partial<CharacterSettings> {
  const settings: { -readonly [Name in keyof CharacterSettings]?: number } = {};
  checkKeys(given, 'settings', SETTING_NAMES);
  for (const name of SETTING_NAMES) {
    const value = given[name];
    const label = name === 'maxSlope' ? 'maxSlope, in radians,' : name;
    if (value !== undefined) settings[name] = checkNumber(value, label, 0, SETTING_LIMITS[name]);
  }
  return settings;
}

/** Holds a row from a snapshot to all that the addon will. */
export function checkRow(row: Float64Array): void {
  const checkSpan = (from: number, to: number, limit: number): void => {
    for (let at = from; at < to; at++) checkNumber(row[at], "a character's state", -limit, limit);
  };
  checkHeight(row[FIELD.height], checkRadius(row[FIELD.radius]));
  for (const name of SETTING_NAMES) checkNumber(row[FIELD[name]], name, 0, SETTING_LIMITS[name]);
  checkSpan(FIELD.desiredX, FIELD.jumpSpeed, MAX_SPEED);
  checkNumber(row[FIELD.jumpSpeed], "a character's jump", 0, MAX_SPEED);
  checkSpan(FIELD.feet, FIELD.velocity, MAX_COORDINATE);
  checkSpan(FIELD.velocity, FIELD.footing, 20 * MAX_SPEED);
  checkInteger(row[FIELD.groundBody], "a character's ground", 0, 2 ** 52 - 1);
  checkSpan(FIELD.groundPoint, FIELD.groundNormal, 100 * MAX_SPEED);
  checkSpan(FIELD.groundNormal, ROW_SIZE, 2);
  if (checkInteger(row[FIELD.footing], "a character's footing", 0, FOOTING.onSteepSlope) === FOOTING.onGround) {
    checkNumber(row[FIELD.groundNormal + 1], "a character's ground normal", MIN_GROUND_NORMAL_Y, 2);
  }
}
