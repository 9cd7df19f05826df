import { add, IDENTITY, type Vec3 } from '../math.js';
import { seededRandom } from '../random.js';
import {
  type Body,
  GROUND,
  gridPlaces,
  type Material,
  type Scene,
  type Shape,
  type Solid,
  type StaticBox,
  volumeOf,
} from '../scene.js';

/** Bodies that drop into a square pit. */
export interface Pit extends Scene {
  center: Vec3;
  halfWidth: number;
}

export interface PitSize {
  bodies: number;
  /** A layer is this many bodies wide and deep. */
  side: number;
}

export const PILE: PitSize = { bodies: 2000, side: 12 };
export const ROOM: PitSize = { bodies: 50, side: 4 };
/** By then a pile has settled. */
export const PILE_STEPS = 300;

const MATERIAL: Material = { friction: 0.6, restitution: 0, linearDamping: 0, angularDamping: 0 };
const DENSITY = 1000;
const SPACING = 0.7;
const JITTER = 0.08;
/** Between the outermost cells and the walls, which makes the pile's pit 9 m wide. */
const CLEARANCE = 0.3;
const WALL_HALF_THICKNESS = 0.25;
const WALL_HALF_HEIGHT = 6;
const GAP_BETWEEN_PITS = 2;
const SEED = 987654321;

const solidOf = (shape: Shape): Solid => ({ ...shape, mass: DENSITY * volumeOf(shape) });

const MIXTURE = [
  solidOf({ kind: 'box', halfExtents: [0.25, 0.25, 0.25] }),
  solidOf({ kind: 'sphere', radius: 0.25 }),
  solidOf({ kind: 'capsule', radius: 0.15, halfHeight: 0.1 }),
];

function createWalls(center: Vec3, halfWidth: number): StaticBox[] {
  const away = halfWidth + WALL_HALF_THICKNESS;
  const halfLength = away + WALL_HALF_THICKNESS;
  return [-away, away].flatMap((offset): StaticBox[] => [
    {
      center: add(center, [offset, WALL_HALF_HEIGHT, 0]),
      halfExtents: [WALL_HALF_THICKNESS, WALL_HALF_HEIGHT, halfLength],
    },
    {
      center: add(center, [0, WALL_HALF_HEIGHT, offset]),
      halfExtents: [halfLength, WALL_HALF_HEIGHT, WALL_HALF_THICKNESS],
    },
  ]);
}

/** Pits of one size, each filled in its own way, which stand apart on the same ground. */
export function createPits(count: number, { bodies, side }: PitSize): Pit[] {
  const random = seededRandom(SEED);
  const jitter = (): number => JITTER * (2 * random() - 1);
  const layer = gridPlaces(side * side, SPACING);
  const halfWidth = (side * SPACING) / 2 + CLEARANCE;
  const createBody = (center: Vec3, index: number): Body => {
    const height = SPACING * (1 + Math.floor(index / layer.length));
    return {
      solid: MIXTURE[Math.floor(random() * MIXTURE.length)],
      position: add(add(center, layer[index % layer.length]), [jitter(), height, jitter()]),
      rotation: IDENTITY,
    };
  };
  return gridPlaces(count, 2 * halfWidth + GAP_BETWEEN_PITS).map((center) => ({
    center,
    halfWidth,
    statics: [GROUND, ...createWalls(center, halfWidth)],
    bodies: Array.from({ length: bodies }, (_, index) => createBody(center, index)),
    joints: [],
    material: MATERIAL,
    bodiesCollide: true,
  }));
}

/** Unit boxes that touch, one deep, from the bottom row up. The last is the top. */
export function createPyramid(base: number): Scene {
  const solid = solidOf({ kind: 'box', halfExtents: [0.5, 0.5, 0.5] });
  const bodies: Body[] = [];
  for (let row = 0; row < base; row++) {
    const width = base - row;
    for (let column = 0; column < width; column++) {
      bodies.push({ solid, position: [column - (width - 1) / 2, row + 0.5, 0], rotation: IDENTITY });
    }
  }
  return { statics: [GROUND], bodies, joints: [], material: MATERIAL, bodiesCollide: true };
}
