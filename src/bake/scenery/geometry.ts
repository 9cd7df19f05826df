import { range } from '../../base/lists';
import { Frame } from '../../base/math/frame';
import { Vec3 } from '../../base/math/vec3';
import type { BodyShape } from '../../physics/shapes/body-shape';
import { rotationOf, type Scenery } from './scenery';
import type { Solids } from './stage';

/** A scenery to draw, in the model's space and the file's units. */
export interface SceneryGeometry {
  readonly positions: Float32Array;
  /** Three vertex indices each, anticlockwise from outside. They leave out the ground. */
  readonly triangles: Uint32Array;
  /** The height of the ground, which is endless. */
  readonly groundLevel: number;
}

/** A corner's bits say whether it is high in x, y and z. */
const BOX_FACES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];
const BOX_TRIANGLES = BOX_FACES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);

function surfaceOf(shape: BodyShape): { points: Vec3[]; indices: Iterable<number> } {
  if (shape.type === 'mesh') {
    const points = range(shape.vertices.length / 3).map((i) => Vec3.fromArray(shape.vertices, 3 * i));
    return { points, indices: shape.indices };
  }
  if (shape.type !== 'box') return { points: [], indices: [] };
  const { x, y, z } = shape.halfExtents;
  const corners = range(8).map((bits) => new Vec3(bits & 1 ? x : -x, bits & 2 ? y : -y, bits & 4 ? z : -z));
  return { points: corners.map((corner) => shape.center.add(shape.rotation.rotate(corner))), indices: BOX_TRIANGLES };
}

export function geometryOf(scenery: Scenery, { shapes, groundLevel }: Solids, metresPerUnit: number): SceneryGeometry {
  const frame = new Frame(Vec3.fromArray(scenery.position), rotationOf(scenery));
  const [positions, triangles]: number[][] = [[], []];
  for (const { points, indices } of shapes.map(surfaceOf)) {
    for (const index of indices) triangles.push(positions.length / 3 + index);
    for (const point of points)
      positions.push(
        ...frame
          .toWorld(point)
          .scale(1 / metresPerUnit)
          .toArray(),
      );
  }
  return {
    positions: Float32Array.from(positions),
    triangles: Uint32Array.from(triangles),
    groundLevel: groundLevel / metresPerUnit,
  };
}
