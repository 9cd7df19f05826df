/** What follows from a sheet's being a grid, whose vertices run row by row from the top left. */
import type { Vec3 } from '../../base/math/vec3';
import type { ClothDefinition } from './definition';

export type ClothSide = 'front' | 'back';

export function uvsOf({ columns, rows }: ClothDefinition): Float32Array {
  const uvs = new Float32Array(2 * columns * rows);
  for (let vertex = 0; vertex < columns * rows; vertex++) {
    uvs[2 * vertex] = (vertex % columns) / (columns - 1);
    uvs[2 * vertex + 1] = Math.floor(vertex / columns) / (rows - 1);
  }
  return uvs;
}

/** Anticlockwise, seen from that side. Each cell is cut from its top right to its bottom left. */
export function trianglesOf({ columns, rows }: ClothDefinition, side: ClothSide): Uint32Array {
  const indices: number[] = [];
  for (let row = 0; row < rows - 1; row++) {
    for (let column = 0; column < columns - 1; column++) {
      const top = row * columns + column;
      const bottom = top + columns;
      indices.push(top, bottom, top + 1, top + 1, bottom, bottom + 1);
    }
  }
  return Uint32Array.from(side === 'front' ? indices : indices.reverse());
}

function addVertex(sum: Vec3, weight: number, positions: Float32Array, at: number): Vec3 {
  return sum.set(
    sum.x + weight * positions[at],
    sum.y + weight * positions[at + 1],
    sum.z + weight * positions[at + 2],
  );
}

/** On the triangles of `trianglesOf`. */
export function pointOn(
  { columns, rows }: ClothDefinition,
  positions: Float32Array,
  u: number,
  v: number,
  out: Vec3,
): Vec3 {
  const column = Math.min(Math.floor(u * (columns - 1)), columns - 2);
  const row = Math.min(Math.floor(v * (rows - 1)), rows - 2);
  const across = u * (columns - 1) - column;
  const down = v * (rows - 1) - row;
  const top = 3 * (row * columns + column);
  const bottom = top + 3 * columns;
  const corner = across + down <= 1 ? top : bottom + 3;
  out.set(0, 0, 0);
  addVertex(out, Math.abs(1 - across - down), positions, corner);
  addVertex(out, Math.min(across, 1 - down), positions, top + 3);
  return addVertex(out, Math.min(down, 1 - across), positions, bottom);
}

function distanceBetween(positions: Float32Array, a: number, b: number): number {
  const x = positions[3 * a] - positions[3 * b];
  const y = positions[3 * a + 1] - positions[3 * b + 1];
  const z = positions[3 * a + 2] - positions[3 * b + 2];
  return Math.sqrt(x * x + y * y + z * z);
}

export function greatestStretch({ columns, rows, width, height }: ClothDefinition, positions: Float32Array): number {
  let longestAcross = 0;
  let longestDown = 0;
  for (let vertex = 0; vertex < columns * rows; vertex++) {
    if (vertex % columns > 0) longestAcross = Math.max(longestAcross, distanceBetween(positions, vertex - 1, vertex));
    if (vertex >= columns) longestDown = Math.max(longestDown, distanceBetween(positions, vertex - columns, vertex));
  }
  return Math.max(1, (longestAcross * (columns - 1)) / width, (longestDown * (rows - 1)) / height) - 1;
}
