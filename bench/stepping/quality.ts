import { groundPenetration } from '../geometry.js';
import { distance, subtract } from '../math.js';
import type { Column } from '../report.js';
import type { Scene } from '../scene.js';
import { maximum, mean } from '../statistics.js';
import { transformAt } from '../transforms.js';
import type { Pit } from './scenes.js';

/** A body deeper than this in the ground has sunk. */
const SUNK_METRES = 0.05;
/** Bodies have dropped when their mean height ends below this share of what it was. */
const DROPPED_HEIGHT_SHARE = 0.75;
/** A box further than this from its place has fallen. */
const FALLEN_METRES = 0.5;

export interface PitQuality {
  escaped: number;
  sunk: number;
  /** Of the bodies that are still in their pit, as is the height. */
  penetrationMm: number;
  meanHeight: number;
}

/** Throws if the bodies have not dropped, which would score well without being a simulation. */
export function judgePits(pits: Pit[], transforms: Float32Array): PitQuality {
  const bodies = pits
    .flatMap((pit) => pit.bodies.map((start) => ({ pit, start })))
    .map((body, index) => ({ ...body, end: transformAt(transforms, index) }));
  const inside = bodies.filter(({ pit, end }) => {
    const [x, y, z] = subtract(end.position, pit.center);
    return y > 0 && Math.max(Math.abs(x), Math.abs(z)) < pit.halfWidth;
  });
  const meanHeight = mean(inside.map(({ end }) => end.position[1]));
  if (!(meanHeight < DROPPED_HEIGHT_SHARE * mean(bodies.map(({ start }) => start.position[1])))) {
    throw new Error('the bodies did not drop into the pit');
  }
  const depths = inside.map(({ start, end }) => groundPenetration(start.solid, end));
  return {
    escaped: bodies.length - inside.length,
    sunk: depths.filter((depth) => depth > SUNK_METRES).length,
    penetrationMm: 1000 * maximum(depths),
    meanHeight,
  };
}

export const PIT_COLUMNS: Column<PitQuality>[] = [
  ['Escaped', (row) => String(row.escaped)],
  ['Sunk', (row) => String(row.sunk)],
  ['Ground penetration, mm', (row) => row.penetrationMm.toFixed(1)],
  ['Mean height, m', (row) => row.meanHeight.toFixed(3)],
];

export interface PyramidQuality {
  /** How far the top box has moved sideways, and down. */
  driftMm: number;
  sagMm: number;
  fallen: number;
}

export function judgePyramid({ bodies }: Scene, transforms: Float32Array): PyramidQuality {
  const ends = bodies.map((_, index) => transformAt(transforms, index).position);
  const top = bodies.length - 1;
  const [x, y, z] = subtract(ends[top], bodies[top].position);
  return {
    driftMm: 1000 * Math.hypot(x, z),
    sagMm: -1000 * y,
    fallen: bodies.filter(({ position }, index) => distance(position, ends[index]) > FALLEN_METRES).length,
  };
}

export const PYRAMID_COLUMNS: Column<PyramidQuality>[] = [
  ['Drift, mm', (row) => row.driftMm.toFixed(1)],
  ['Sag, mm', (row) => row.sagMm.toFixed(1)],
  ['Out of place', (row) => String(row.fallen)],
];
