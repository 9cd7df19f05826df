import { range } from '../../base/lists';
import { Frame } from '../../base/math/frame';
import { Vec3 } from '../../base/math/vec3';
import type { BodyShape } from '../../physics/shapes/body-shape';
import { BOX_TRIANGLES, cornersOfBox } from '../../physics/shapes/box-surface';
import { rotationOf, type Scenery } from './scenery';
import type { Solids } from './scenery-builder';

/** A scenery to draw, in the model's space and the file's units. */
export interface SceneryGeometry {
  readonly positions: Float32Array;
  /** Three vertex indices each, anticlockwise from outside. They leave out the ground. */
  readonly triangles: Uint32Array;
  /** The height of the ground, which is endless. */
  readonly groundLevel: number;
}

function surfaceOf(shape: BodyShape): { points: Vec3[]; indices: Iterable<number> } {
  if (shape.type === 'mesh') {
    const points = range(shape.vertices.length / 3).map((i) => Vec3.fromArray(shape.vertices, 3 * i));
    return { points, indices: shape.indices };
  }
  return shape.type === 'box' ? { points: cornersOfBox(shape), indices: BOX_TRIANGLES } : { points: [], indices: [] };
}

export function geometryOf(scenery: Scenery, { shapes, groundLevel }: Solids, metresPerUnit: number): SceneryGeometry {
  const frame = new Frame(Vec3.fromArray(scenery.position), rotationOf(scenery));
  const positions: number[] = [];
  const triangles: number[] = [];
  for (const { points, indices } of shapes.map(surfaceOf)) {
    for (const index of indices) triangles.push(positions.length / 3 + index);
    for (const point of points) {
      const inMetres = frame.toWorld(point);
      positions.push(...inMetres.scale(1 / metresPerUnit).toArray());
    }
  }
  return {
    positions: Float32Array.from(positions),
    triangles: Uint32Array.from(triangles),
    groundLevel: groundLevel / metresPerUnit,
  };
}
