/** The pile's bodies in a wider pit, where most of them come to lie on a rolling floor of triangles. */
import type { Column } from '../report.js';
import type { Terrain } from '../scene.js';
import { transformAt } from '../transforms.js';
import { judgePits, type PitQuality } from './quality.js';
import { createPits, PILE, type Pit } from './scenes.js';

const SIDE = 32;
const CELL = 0.4;
/** How far the floor and the bodies are lifted off the ground, which catches those that fall through. */
const LIFT = 2;
/** A centre nearer the floor than this is over 50 mm deep, even that of the thinnest body. */
const LEAST_CLEARANCE = 0.1;

const heightAt = (x: number, z: number): number => LIFT + 0.25 * Math.sin(x) * Math.cos(0.8 * z);

function createFloor(halfWidth: number): Terrain {
  const cells = Math.ceil((2 * halfWidth) / CELL) + 1;
  const vertices: number[] = [];
  const indices: number[] = [];
  for (let row = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++) {
      const [x, z] = [CELL * (column - cells / 2), CELL * (row - cells / 2)];
      vertices.push(x, heightAt(x, z), z);
      const [near, far] = [row * (cells + 1) + column, (row + 1) * (cells + 1) + column];
      if (row < cells && column < cells) indices.push(near, far, near + 1, near + 1, far, far + 1);
    }
  }
  return { vertices: Float32Array.from(vertices), indices: Uint32Array.from(indices) };
}

export function createMeshPile(): Pit {
  const [pit] = createPits(1, { bodies: PILE.bodies, side: SIDE });
  return {
    ...pit,
    terrain: createFloor(pit.halfWidth),
    bodies: pit.bodies.map((body) => {
      const [x, y, z] = body.position;
      return { ...body, position: [x, y + 2 * LIFT, z] };
    }),
  };
}

type MeshPileQuality = Omit<PitQuality, 'penetrationMm'>;

export function judgeMeshPile(pit: Pit, transforms: Float32Array): MeshPileQuality {
  const { escaped, meanHeight } = judgePits([pit], transforms);
  const ends = pit.bodies.map((_, index) => transformAt(transforms, index).position);
  const sunk = ends.filter(([x, y, z]) => y < heightAt(x, z) + LEAST_CLEARANCE).length;
  return { escaped, sunk, meanHeight: meanHeight - LIFT };
}

export const MESH_PILE_COLUMNS: Column<MeshPileQuality>[] = [
  ['Escaped', (row) => String(row.escaped)],
  ['Sunk', (row) => String(row.sunk)],
  ['Mean height, m', (row) => row.meanHeight.toFixed(3)],
];
