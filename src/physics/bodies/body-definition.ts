/** The checked, plain description of a body. */
import { checkInteger, checkList, checkNumber, invalidArgument } from '../../base/checks';
import { type CollisionFilter, MOVING_FILTER, STATIC_FILTER } from '../collision-filter';
import { MAX_COEFFICIENT, MAX_MASS, MAX_SHAPES_PER_BODY, MIN_MASS } from '../limits';
import { type AnyShape, type BodyShape, type ConvexShape, checkConvex, checkShape } from '../shapes/body-shape';

export type BodyType = 'static' | 'kinematic' | 'dynamic';

/** Callers see only the first kind as bodies. Anchors have no shapes, and are there for joints to hold on to. */
export type BodyRole = 'body' | 'collider' | 'worldAnchor' | 'dragAnchor';

const RANGES = {
  friction: [0, MAX_COEFFICIENT],
  restitution: [0, 1],
  rollingResistance: [0, MAX_COEFFICIENT],
  linearDamping: [0, MAX_COEFFICIENT],
  angularDamping: [0, MAX_COEFFICIENT],
  gravityScale: [-MAX_COEFFICIENT, MAX_COEFFICIENT],
} as const;

export type Coefficient = keyof typeof RANGES;

/** All that can change while the body is in a world, its motion aside. */
export interface BodyProperties extends Record<Coefficient, number> {
  mass: number;
  /** Bits 0 to 2 for moving along x, y and z, and 3 to 5 for turning about them. */
  locks: number;
  isBullet: boolean;
  isSensor: boolean;
  filter: CollisionFilter;
  tag: number;
  /** Inertia that a dynamic body has about every axis beyond its shapes', in kg·m². */
  armature: number;
  /** Whether a dynamic body and its trims ignore `Layer.STATIC`, whatever their filters say. */
  passesTerrain: boolean;
}

/** A weightless shape with a filter of its own. */
export interface Trim {
  readonly shape: ConvexShape;
  readonly filter: CollisionFilter;
}

export interface BodyDefinition {
  readonly role: BodyRole;
  readonly type: BodyType;
  readonly shapes: readonly AnyShape[];
  readonly trims: Trim[];
  readonly properties: BodyProperties;
}

export function defineBody(role: BodyRole, type: BodyType, shapes: readonly AnyShape[], mass = 0): BodyDefinition {
  const properties = {
    mass,
    friction: 0,
    restitution: 0,
    rollingResistance: 0,
    linearDamping: 0,
    angularDamping: 0,
    gravityScale: 1,
    locks: 0,
    isBullet: false,
    isSensor: false,
    filter: type === 'static' ? STATIC_FILTER : MOVING_FILTER,
    tag: 0,
    armature: 0,
    passesTerrain: false,
  };
  return { role, type, shapes, trims: [], properties };
}

export function readShapes(shapes: readonly BodyShape[], type: BodyType): readonly BodyShape[] {
  const { length } = checkList(shapes, 'shapes');
  if (length === 0 || length > MAX_SHAPES_PER_BODY) {
    throw invalidArgument('the number of shapes', `from 1 to ${MAX_SHAPES_PER_BODY}`, length);
  }
  const check = type === 'static' ? checkShape : checkConvex;
  const read: BodyShape[] = [];
  for (let i = 0; i < length; i++) read.push(check(shapes[i], 'each of shapes'));
  return Object.freeze(read);
}

export function checkCoefficient(coefficient: Coefficient, value: unknown): number {
  return checkNumber(value, coefficient, RANGES[coefficient][0], RANGES[coefficient][1]);
}

export function checkDynamicMass(value: unknown, name: string): number {
  return checkNumber(value, name, MIN_MASS, MAX_MASS);
}

export function checkTag(value: unknown): number {
  return checkInteger(value, 'tag', -(2 ** 31), 2 ** 31 - 1) | 0;
}
