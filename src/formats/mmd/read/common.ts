/** What PMX and PMD lay out alike. */
import { checkCount } from '../../../base/limits';
import type { ByteReader } from '../byte-reader';
import type { MmdBody, MmdJoint, MmdNames, MmdVertices } from '../document';

const MAX_VERTICES = 5_000_000;
const MAX_TRIANGLES = 10_000_000;

export function emptyVertices(count: number, extraUvCount: number): MmdVertices {
  checkCount(count, MAX_VERTICES, 'vertices');
  return {
    positions: new Float32Array(3 * count),
    normals: new Float32Array(3 * count),
    uvs: new Float32Array(2 * count),
    extraUvs: Array.from({ length: extraUvCount }, () => new Float32Array(4 * count)),
    deforms: new Uint8Array(count),
    bones: new Int32Array(4 * count).fill(-1),
    weights: new Float32Array(4 * count),
    sdef: null,
    edgeScales: new Float32Array(count),
  };
}

export function readVertexAttributes(reader: ByteReader, vertices: MmdVertices, vertex: number): void {
  for (let axis = 0; axis < 3; axis++) vertices.positions[3 * vertex + axis] = reader.float();
  reader.looseFloatsInto(vertices.normals, vertex, 3);
  reader.looseFloatsInto(vertices.uvs, vertex, 2);
  for (const set of vertices.extraUvs) reader.looseFloatsInto(set, vertex, 4);
}

export function readFaces(reader: ByteReader, indexSize: number, vertexCount: number): Uint32Array {
  reader.section = 'faces';
  const corners = reader.count(indexSize);
  checkCount(corners / 3, MAX_TRIANGLES, 'triangles');
  const indices = new Uint32Array(corners);
  if (indices.length % 3 !== 0) throw reader.fault(`${indices.length} corners do not make whole triangles`);
  for (let i = 0; i < indices.length; i++) {
    indices[i] = reader.unsigned(indexSize);
    if (indices[i] >= vertexCount) throw reader.fault(`a face uses vertex ${indices[i]}, of only ${vertexCount}`);
  }
  return indices;
}

/** Reads each material's count of indices in turn. */
export function indexCountReader(reader: ByteReader, indices: Uint32Array): () => number {
  let left = indices.length;
  return () => {
    const count = reader.unsigned(4);
    if (count % 3 !== 0 || count > left) throw reader.fault(`a material takes ${count} corners, of ${left} left`);
    left -= count;
    return count;
  };
}

/** All ones is none. Editors also count past the signed range without widening the index, so it is read unsigned. */
export function readIndex(reader: ByteReader, size: number): number {
  if (size === 4) return Math.max(-1, reader.i32());
  const index = reader.unsigned(size);
  return index === 2 ** (8 * size) - 1 ? -1 : index;
}

export function readBody(reader: ByteReader, names: MmdNames, bone: number): MmdBody {
  return {
    ...names,
    bone,
    group: reader.u8(),
    mask: reader.unsigned(2),
    shape: reader.choice('shape', ['sphere', 'box', 'capsule'] as const),
    size: reader.looseVector(),
    position: reader.vector(),
    rotation: reader.looseVector(),
    mass: reader.looseFloat(),
    linearDamping: reader.looseFloat(),
    angularDamping: reader.looseFloat(),
    restitution: reader.looseFloat(),
    friction: reader.looseFloat(),
    mode: reader.choice('mode', [0, 1, 2] as const),
  };
}

export function readJoint(reader: ByteReader, names: MmdNames, kind: MmdJoint['kind'], indexSize: number): MmdJoint {
  return {
    ...names,
    kind,
    bodyA: readIndex(reader, indexSize),
    bodyB: readIndex(reader, indexSize),
    position: reader.vector(),
    rotation: reader.looseVector(),
    linearLower: reader.looseVector(),
    linearUpper: reader.looseVector(),
    angularLower: reader.looseVector(),
    angularUpper: reader.looseVector(),
    linearSpring: reader.looseVector(),
    angularSpring: reader.looseVector(),
  };
}
