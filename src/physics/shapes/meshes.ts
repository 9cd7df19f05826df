import type { AddonGeometry } from '../../../binding/addon';
import { requireAddon } from '../../../binding/load';
import { checkInteger, checkNumber, invalidArgument } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import { Vec3, type Vec3Like } from '../../base/math/vec3';
import type { Model } from '../../model/model';
import { MAX_COORDINATE, MAX_MESH_TRIANGLES } from '../limits';
import { checkShapeLimit, lengthOf, type PointList, readCoordinates, readPoints, readTriangles } from './arrays';
import { type ModelShapeOptions, modelSurface } from './model-surface';
import { readPoint, readSize } from './primitives';

function createNativeMesh(vertices: Float32Array, indices: Uint32Array): AddonGeometry {
  const mesh = new (requireAddon().Geometry)(vertices, indices);
  if (mesh.isEmpty()) throw new TumbleboneError('INVALID_ARGUMENT', 'The mesh has no triangle with any area');
  return mesh;
}

/** Triangles for a static body, anticlockwise as seen from outside. Vertices that coincide are joined. */
export class TriangleMesh {
  readonly type = 'mesh';
  /** @internal */
  readonly vertices: Float32Array;
  /** @internal */
  readonly indices: Uint32Array;
  #native: AddonGeometry | undefined;

  constructor(vertices: PointList, indices: ArrayLike<number>) {
    this.vertices = readPoints(vertices, 'vertices', 3 * MAX_MESH_TRIANGLES);
    this.indices = readTriangles(indices, this.vertices.length / 3, MAX_MESH_TRIANGLES);
    Object.freeze(this);
  }

  static fromModel(model: Model, options: ModelShapeOptions = {}): TriangleMesh {
    return new TriangleMesh(...modelSurface(model, options));
  }

  /** @internal */
  native(): AddonGeometry {
    this.#native ??= createNativeMesh(this.vertices, this.indices);
    return this.#native;
  }
}

/**
 * Ground for a static body. Sample (x, z) is `heights[z * samplesX + x]` above `origin + cellSize * (x, 0, z)`, and
 * each cell is split along the diagonal from (x + 1, z) to (x, z + 1).
 */
export class HeightField {
  readonly type = 'heightField';
  readonly samplesX: number;
  readonly samplesZ: number;
  readonly cellSize: number;
  readonly origin: Readonly<Vec3>;
  /** @internal */
  readonly heights: Float32Array;
  #native: AddonGeometry | undefined;

  constructor(
    heights: ArrayLike<number>,
    samplesX: number,
    samplesZ: number,
    cellSize: number,
    origin: Vec3Like = Vec3.ZERO,
  ) {
    this.samplesX = checkInteger(samplesX, 'samplesX', 2, 2 ** 32);
    this.samplesZ = checkInteger(samplesZ, 'samplesZ', 2, 2 ** 32);
    this.cellSize = readSize(cellSize, 'cellSize');
    this.origin = readPoint(origin, 'origin');
    checkShapeLimit(2 * (samplesX - 1) * (samplesZ - 1), 'triangles', MAX_MESH_TRIANGLES);
    if (lengthOf(heights, 'heights') !== samplesX * samplesZ) {
      throw invalidArgument('the length of heights', `samplesX x samplesZ, ${samplesX * samplesZ}`, heights.length);
    }
    readPoint(this.origin.addScaled(new Vec3(samplesX - 1, 0, samplesZ - 1), cellSize), 'the far corner');
    this.heights = readCoordinates(heights, samplesX * samplesZ, 'heights');
    const { y } = this.origin;
    for (const height of this.heights) checkNumber(y + height, 'origin.y + a height', -MAX_COORDINATE, MAX_COORDINATE);
    Object.freeze(this);
  }

  /** @internal */
  native(): AddonGeometry {
    this.#native ??= createNativeMesh(this.#vertices(), this.#indices());
    return this.#native;
  }

  #vertices(): Float32Array {
    const { heights, samplesX, cellSize, origin } = this;
    const vertices = new Float32Array(3 * heights.length);
    for (let i = 0; i < heights.length; i++) {
      vertices[3 * i] = origin.x + cellSize * (i % samplesX);
      vertices[3 * i + 1] = origin.y + heights[i];
      vertices[3 * i + 2] = origin.z + cellSize * Math.floor(i / samplesX);
    }
    return vertices;
  }

  #indices(): Uint32Array {
    const { samplesX, samplesZ } = this;
    const cell = [0, samplesX, 1, 1, samplesX, samplesX + 1];
    const indices = new Uint32Array(cell.length * (samplesX - 1) * (samplesZ - 1));
    for (let z = 0, to = 0; z < samplesZ - 1; z++) {
      for (let x = 0; x < samplesX - 1; x++) for (const corner of cell) indices[to++] = z * samplesX + x + corner;
    }
    return indices;
  }
}
