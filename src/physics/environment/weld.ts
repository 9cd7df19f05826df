/** Joins cells into one surface, for an engine that would feel the seams between separate shapes. */
import { getOrAdd } from '../../base/lists';
import { MAX_MESH_TRIANGLES } from '../limits';
import { checkShapeLimit } from '../shapes/arrays';
import { BOX_SIZE, type CellGeometry } from './cell';

const FACES_DOWN = 1;
const FACES_UP = 2;

/** A side of a box, in a plane across one axis. U and V are the next two axes in turn. */
interface Side {
  readonly facing: number;
  readonly u: readonly [number, number];
  readonly v: readonly [number, number];
}

function sidesByPlane(cells: readonly CellGeometry[], axis: number): Map<number, Side[]> {
  const planes = new Map<number, Side[]>();
  for (const { boxes } of cells) {
    for (let at = 0; at < boxes.length; at += BOX_SIZE) {
      const span = (along: number): [number, number] => [boxes[at + (along % 3)], boxes[at + 3 + (along % 3)]];
      const [low, high] = span(axis);
      const u = span(axis + 1);
      const v = span(axis + 2);
      getOrAdd(planes, low, () => []).push({ facing: FACES_DOWN, u, v });
      getOrAdd(planes, high, () => []).push({ facing: FACES_UP, u, v });
    }
  }
  return planes;
}

function gridLines(ends: readonly number[]): [lines: number[], indexOf: (end: number) => number] {
  const lines = [...new Set(ends)].sort((a, b) => a - b);
  const indices = new Map(lines.map((line, index) => [line, index]));
  return [lines, (end) => indices.get(end) as number];
}

/** Cuts a plane's sides into tiles along all their edges, and keeps those that do not press against another. */
function* openTiles(sides: readonly Side[]): Generator<Side> {
  const [us, uIndex] = gridLines(sides.flatMap(({ u }) => u));
  const [vs, vIndex] = gridLines(sides.flatMap(({ v }) => v));
  const facings = new Map<number, number>();
  for (const { facing, u, v } of sides) {
    for (let i = uIndex(u[0]); i < uIndex(u[1]); i++) {
      for (let j = vIndex(v[0]); j < vIndex(v[1]); j++) {
        facings.set(i * vs.length + j, (facings.get(i * vs.length + j) ?? 0) | facing);
      }
      checkShapeLimit(2 * facings.size, 'triangles', MAX_MESH_TRIANGLES);
    }
  }
  for (const [tile, facing] of facings) {
    const i = Math.floor(tile / vs.length);
    const j = tile % vs.length;
    if (facing !== FACES_DOWN + FACES_UP) yield { facing, u: [us[i], us[i + 1]], v: [vs[j], vs[j + 1]] };
  }
}

// biome-ignore format: two triangles, anticlockwise from above
const TILE_CORNERS = [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]];

function addTile(corners: number[], axis: number, level: number, { facing, u, v }: Side): void {
  for (const [i, j] of facing === FACES_UP ? TILE_CORNERS : TILE_CORNERS.toReversed()) {
    const turned = [level, u[i], v[j]];
    corners.push(turned[(3 - axis) % 3], turned[(4 - axis) % 3], turned[(5 - axis) % 3]);
  }
  checkShapeLimit(corners.length / 9, 'triangles', MAX_MESH_TRIANGLES);
}

/** Nine numbers for each triangle. */
export function weld(cells: readonly CellGeometry[]): number[] {
  const corners = cells.flatMap(({ triangles }) => Array.from(triangles));
  for (let axis = 0; axis < 3; axis++) {
    for (const [level, sides] of sidesByPlane(cells, axis)) {
      for (const tile of openTiles(sides)) addTile(corners, axis, level, tile);
    }
  }
  return corners;
}
