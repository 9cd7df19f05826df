/** The colour of a mesh at any point of its triangles, before light. */

import { clamp } from '../../base/math/scalar';
import type { TextureWrap } from '../../model/meshes/material';
import type { VertexAttribute } from '../../model/meshes/mesh';
import type { Finish } from '../textures';
import type { Bitmap } from './bitmap';
import { LINEAR } from './colour';
import type { TrianglePoint } from './rasteriser';

function texelOf(coordinate: number, size: number, wrap: TextureWrap): number {
  let share = coordinate;
  if (wrap === 'repeat') share -= Math.floor(share);
  else if (wrap === 'mirror') share = Math.abs(share - 2 * Math.round(share / 2));
  return clamp(share * size, 0, size - 1) | 0;
}

export class Paint {
  constructor(
    private readonly finish: Finish<Bitmap>,
    private readonly vertexColours: VertexAttribute | null = null,
  ) {}

  /** Writes linear red, green, blue and alpha. */
  sample(point: TrianglePoint, out: Float64Array): void {
    const { vertexColours } = this;
    const { colour, mapping } = this.finish;
    for (let i = 0; i < 4; i++) out[i] = colour[i];
    if (vertexColours !== null) {
      const { values, size } = vertexColours;
      for (let i = 0; i < size; i++) out[i] *= point.blend(values, size, i);
    }
    if (mapping === null) return;
    const { image: bitmap, wrap, coordinates } = mapping;
    const x = texelOf(point.blend(coordinates, 2, 0), bitmap.width, wrap[0]);
    const y = texelOf(point.blend(coordinates, 2, 1), bitmap.height, wrap[1]);
    const at = 4 * (y * bitmap.width + x);
    for (let i = 0; i < 3; i++) out[i] *= LINEAR[bitmap.data[at + i]];
    out[3] *= bitmap.data[at + 3] / 255;
  }
}
