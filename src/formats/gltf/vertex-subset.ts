/**
 * VRoid and UniVRM 0.x give every primitive of a mesh all of its vertices, and a head of hair has hundreds of
 * primitives. So one that has too few indices to draw them all keeps only those that it draws.
 */
import type { GLTF } from '@gltf-transform/core';
import { dracoOf, type GltfJson } from './json';
import { itemAt } from './loose';
import type { Topology } from './topology';

/** The most vertices that the primitive keeps; null if it keeps them all. */
export function subsetLimit({ accessors = [] }: GltfJson, primitive: GLTF.IMeshPrimitive): number | null {
  const positions = itemAt(accessors, primitive.attributes?.POSITION);
  const indices = itemAt(accessors, primitive.indices);
  return positions && indices && indices.count < positions.count && !dracoOf(primitive) ? indices.count : null;
}

/** The vertices that some shapes use, in the file's order. */
export class VertexSubset {
  /** The same shapes, on these vertices. */
  readonly topology: Topology;
  readonly #vertices: Uint32Array;

  constructor({ points, lines, triangles }: Topology) {
    this.#vertices = Uint32Array.from(new Set([...points, ...lines, ...triangles])).sort();
    const newIndices = new Map(Array.from(this.#vertices, (vertex, index) => [vertex, index]));
    const renumber = (indices: Uint32Array): Uint32Array => indices.map((vertex) => newIndices.get(vertex) as number);
    this.topology = { points: renumber(points), lines: renumber(lines), triangles: renumber(triangles) };
  }

  gather(values: Float32Array, size: number): Float32Array {
    const vertices = this.#vertices;
    const gathered = new Float32Array(size * vertices.length);
    for (let to = 0; to < vertices.length; to++) {
      for (let k = 0; k < size; k++) gathered[size * to + k] = values[size * vertices[to] + k];
    }
    return gathered;
  }
}
