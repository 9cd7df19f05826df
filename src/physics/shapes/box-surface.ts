import { Vec3 } from '../../base/math/vec3';
import type { Box } from './primitives';

// biome-ignore format: opposite faces on each line
const FACES = [
  [4, 6, 7, 5], [0, 1, 3, 2],
  [2, 3, 7, 6], [0, 4, 5, 1],
  [1, 5, 7, 3], [0, 2, 6, 4],
];

/** Three indices into `cornersOfBox` for each triangle, anticlockwise from outside. */
export const BOX_TRIANGLES: readonly number[] = FACES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);

/** In the body's frame. Bits 2, 1 and 0 of a corner's index say whether it is high in x, y and z. */
export function cornersOfBox({ center, rotation, halfExtents }: Box): Vec3[] {
  const { x, y, z } = halfExtents;
  const corner = (i: number): Vec3 => new Vec3(i & 4 ? x : -x, i & 2 ? y : -y, i & 1 ? z : -z);
  return Array.from({ length: 8 }, (_, i) => rotation.rotate(corner(i)).add(center));
}
