/** Turns each of glTF's seven primitive modes into a plain list of points, lines or triangles. */
import type { Mesh } from '../../model/meshes/mesh';
import { invalidFile } from '../file-errors';
import type { Components } from './json';

export type Topology = Required<Pick<Mesh, 'points' | 'lines' | 'triangles'>>;

interface Mode {
  readonly list: keyof Topology;
  /** How many shapes this many indices make. */
  count(indices: number): number;
  /** Which of the indices is a corner of a shape. */
  pick(shape: number, corner: number, indices: number): number;
}

const CORNERS = { points: 1, lines: 2, triangles: 3 };
const NONE = new Uint32Array();

/** Points, lines, a loop and a strip of lines, triangles, a strip and a fan of triangles. */
const MODES: readonly Mode[] = [
  { list: 'points', count: (n) => n, pick: (shape) => shape },
  { list: 'lines', count: (n) => n >> 1, pick: (shape, corner) => 2 * shape + corner },
  { list: 'lines', count: (n) => (n > 1 ? n : 0), pick: (shape, corner, n) => (shape + corner) % n },
  { list: 'lines', count: (n) => n - 1, pick: (shape, corner) => shape + corner },
  { list: 'triangles', count: (n) => Math.floor(n / 3), pick: (shape, corner) => 3 * shape + corner },
  { list: 'triangles', count: (n) => n - 2, pick: (shape, corner) => shape + (shape % 2 ? (3 - corner) % 3 : corner) },
  { list: 'triangles', count: (n) => n - 2, pick: (shape, corner) => (corner === 0 ? 0 : shape + corner) },
];

export function readTopology(mode: number, indices: Components | null, vertexCount: number, place: string): Topology {
  const { list, count, pick } = MODES[mode];
  const length = indices?.length ?? vertexCount;
  const corners = CORNERS[list];
  const vertices = new Uint32Array(corners * Math.max(0, count(length)));
  for (let shape = 0, to = 0; to < vertices.length; shape++) {
    for (let corner = 0; corner < corners; corner++) {
      const at = pick(shape, corner, length);
      const vertex = indices === null ? at : indices[at];
      if (!(vertex >= 0 && vertex < vertexCount)) {
        throw invalidFile(`${place} has an index past its ${vertexCount} vertices`);
      }
      vertices[to++] = vertex;
    }
  }
  return { points: NONE, lines: NONE, triangles: NONE, [list]: vertices };
}
