import { checkNumber, invalidArgument } from '../../base/checks';
import { checkChoice, checkKeys } from '../../base/choices';
import { TumbleboneError } from '../../base/errors';
import type { WarningListener } from '../../base/warnings';
import { ALL_GROUPS, type GroupBits, type GroupMask, readMask } from '../../physics/collision-filter';

/** In the order of tbClothPin. */
export const PINS = ['top', 'corners', 'left', 'none'] as const;

/** The frame is in the middle of the top edge for 'top' and 'corners', and at the top left corner for the others. */
export type ClothPin = (typeof PINS)[number];

export interface ClothOptions {
  readonly width: number;
  readonly height: number;
  /** By default 'top'. */
  readonly pin?: ClothPin;
  /** In kg/m²: 0.1 is silk, 0.25 a flag, 0.5 a heavy cape and 1 canvas. By default 0.25. */
  readonly weight?: number;
  /** 0 drapes like silk, and 1 holds like canvas. By default 0.2. */
  readonly bend?: number;
  /** The rate at which it loses the speed that its pin does not share. By default 0.5 a second. */
  readonly damping?: number;
  /** How much of the world's wind it feels. By default 1. */
  readonly wind?: number;
  /** Against bodies. By default 0.6. */
  readonly friction?: number;
  /** The spacing of its vertices. By default, and for 0, it is 5 cm, or more to keep a side to 48 vertices. */
  readonly detail?: number;
  /** How far it keeps from what it touches. By default 0.4 of the spacing, so that a box's edge stays under it. */
  readonly thickness?: number;
  /** How far it may go behind its frame. By default, and for -1, there is no limit. */
  readonly backstop?: number;
  /** How far the pinned edge's end of the sheet may go from where it hangs in the frame. It needs `swingBottom`. */
  readonly swingTop?: number;
  /** The same for the hem. By default, and for -1, there are no swing limits. */
  readonly swingBottom?: number;
  /** The groups whose bodies push it. By default all. */
  readonly mask?: GroupMask;
  readonly onWarning?: WarningListener;
}

const NO_LIMIT = -1;
export const MAX_SIZE = 50;
export const MAX_CAPSULES = 24;
export const MAX_WIND_SPEED = 200;
export const MAX_SWING_SCALE = 100;
const MAX_SIDE = 256;
const DEFAULT_SIDE = 48;
const DEFAULT_SPACING = 0.05;

/** In the order of the addon's record and of a snapshot, with the ranges to which cpp/cloth.cpp also holds them. */
const RANGES = {
  width: [0.01, MAX_SIZE],
  height: [0.01, MAX_SIZE],
  weight: [0.001, 1000],
  bend: [0, 1],
  damping: [0, 1000],
  wind: [0, 10],
  friction: [0, 10],
  thickness: [0.001, MAX_SIZE],
  backstop: [0, MAX_SIZE],
  swingTop: [0, MAX_SIZE],
  swingBottom: [0, MAX_SIZE],
} as const;

type NumberName = keyof typeof RANGES;

export const NUMBER_NAMES = Object.keys(RANGES) as readonly NumberName[];
const LIMIT_NAMES: readonly NumberName[] = ['backstop', 'swingTop', 'swingBottom'];
const KEYS = [...NUMBER_NAMES, 'pin', 'detail', 'mask', 'onWarning'] as const;

export interface ClothDefinition extends Readonly<Record<NumberName, number>> {
  readonly pin: ClothPin;
  readonly columns: number;
  readonly rows: number;
  readonly mask: GroupBits;
}

function checkSetting(value: unknown, name: NumberName): number {
  return value === NO_LIMIT && LIMIT_NAMES.includes(name) ? value : checkNumber(value, name, ...RANGES[name]);
}

export function readNumbers(valueNamed: (name: NumberName) => unknown): Record<NumberName, number> {
  const entries = NUMBER_NAMES.map((name) => [name, checkSetting(valueNamed(name), name)]);
  return Object.fromEntries(entries);
}

export function checkSide(vertices: number): number {
  if (vertices >= 2 && vertices <= MAX_SIDE) return vertices;
  const problem = `A side of a cloth has 2 to ${MAX_SIDE} vertices, and its detail gives it ${vertices}`;
  throw new TumbleboneError('LIMIT_EXCEEDED', problem);
}

export function readDefinition(options: ClothOptions): ClothDefinition {
  checkKeys(options, 'options', KEYS);
  const { pin = 'top', detail = 0, mask } = options;
  checkChoice(pin, 'pin', PINS);
  const width = checkSetting(options.width, 'width');
  const height = checkSetting(options.height, 'height');
  const spacing =
    checkNumber(detail, 'detail', 0, MAX_SIZE) ||
    Math.max(DEFAULT_SPACING, Math.max(width, height) / (DEFAULT_SIDE - 1));
  const [columns, rows] = [width, height].map((size) => checkSide(1 + Math.max(1, Math.round(size / spacing))));
  const thickness = Math.max(RANGES.thickness[0], 0.4 * Math.max(width / (columns - 1), height / (rows - 1)));
  const limits = { backstop: NO_LIMIT, swingTop: NO_LIMIT, swingBottom: NO_LIMIT };
  const defaults = {
    width,
    height,
    weight: 0.25,
    bend: 0.2,
    damping: 0.5,
    wind: 1,
    friction: 0.6,
    thickness,
    ...limits,
  };
  const numbers = readNumbers((name) => (options[name] === undefined ? defaults[name] : options[name]));

  if (numbers.swingBottom !== NO_LIMIT) numbers.swingTop = Math.max(0, numbers.swingTop);
  else if (numbers.swingTop !== NO_LIMIT) {
    throw invalidArgument('swingBottom', 'given with swingTop', options.swingBottom);
  }
  const limit = LIMIT_NAMES.findLast((name) => numbers[name] !== NO_LIMIT);
  if (pin === 'none' && limit) throw invalidArgument(limit, 'left out of a cloth with no pins', numbers[limit]);
  return { ...numbers, pin, columns, rows, mask: mask === undefined ? ALL_GROUPS : readMask(mask) };
}
