import type { MmdDocument } from '../document';

/** One material's faces, on vertices of its own. */
export interface Submesh {
  readonly material: number;
  /** For each of its vertices, the index in the file. */
  readonly vertices: readonly number[];
  /** Anticlockwise, once z is mirrored. */
  readonly triangles: Uint32Array;
}

/** One use of a vertex of the file. Nearly every vertex has just one. */
export interface VertexUse {
  readonly submesh: number;
  readonly vertex: number;
  readonly previous: VertexUse | undefined;
}

const REVERSED_CORNERS = [0, 1, -1];

/** MMD's materials share one list of vertices, and a mesh has one material. */
export function splitByMaterial(document: MmdDocument): { submeshes: Submesh[]; uses: (VertexUse | undefined)[] } {
  const submeshes: Submesh[] = [];
  const uses = new Array<VertexUse | undefined>(document.vertices.deforms.length);
  let start = 0;
  for (const [material, { indexCount }] of document.materials.entries()) {
    const submesh = submeshes.length;
    const vertices: number[] = [];
    const triangles = new Uint32Array(indexCount);
    for (let corner = 0; corner < indexCount; corner++) {
      const index = document.indices[start + corner];
      const previous = uses[index];
      const use = previous?.submesh === submesh ? previous : { submesh, vertex: vertices.push(index) - 1, previous };
      uses[index] = use;
      triangles[corner + REVERSED_CORNERS[corner % 3]] = use.vertex;
    }
    if (indexCount > 0) submeshes.push({ material, vertices, triangles });
    start += indexCount;
  }
  return { submeshes, uses };
}
