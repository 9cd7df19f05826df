import { Vec3 } from '../../base/math/vec3';
import type { Material } from '../../model/meshes/material';
import type { Face, TextureSize } from './figure';

/** Each side's top left, bottom left, bottom right and top right, seen from outside. 1 is the far end of x, y or z. */
const CORNERS = {
  north: ['110', '100', '000', '010'],
  east: ['111', '101', '100', '110'],
  south: ['011', '001', '101', '111'],
  west: ['010', '000', '001', '011'],
  up: ['010', '011', '111', '110'],
  down: ['001', '000', '100', '101'],
} as const;

export type Side = keyof typeof CORNERS;
const SIDES = Object.keys(CORNERS) as Side[];

/** How a side is textured. */
export interface FaceTexture {
  /** Left, top, right and bottom, in the texture's pixels. */
  readonly rectangle: readonly number[];
  /** Clockwise, in steps of 90. */
  readonly degrees: number;
  readonly size: TextureSize;
  readonly material: Material | null;
}

/** Where Minecraft's unfolded box puts a side. Mirroring flips the picture along x, and leaves the shape alone. */
export function boxUvRectangle(side: Side, [u, v]: readonly number[], size: Vec3, isMirrored: boolean): number[] {
  const [width, height, depth] = size.toArray().map((length) => Math.floor(length + 1e-7));
  const band = (start: number, length: number): number[] => [start, depth, start + length, depth + height];
  const first = band(0, depth);
  const third = band(depth + width, depth);
  const [left, top, right, bottom] = {
    east: isMirrored ? third : first,
    north: band(depth, width),
    west: isMirrored ? first : third,
    south: band(2 * depth + width, width),
    up: [depth + width, depth, depth, 0],
    down: [depth + 2 * width, 0, depth + width, depth],
  }[side];
  return [u + (isMirrored ? right : left), v + top, u + (isMirrored ? left : right), v + bottom];
}

/** A side without a texture is left out, as Minecraft leaves it. */
export function cubeFaces(
  from: Vec3,
  to: Vec3,
  inflate: number,
  textureOf: (side: Side) => FaceTexture | null,
): Face[] {
  const margin = new Vec3(inflate, inflate, inflate);
  const ends = [from.sub(margin), to.add(margin)];
  return SIDES.flatMap((side) => {
    const texture = textureOf(side);
    if (texture === null) return [];
    const [left, top, right, bottom] = texture.rectangle;
    const corners = CORNERS[side].map(([x, y, z], corner) => {
      const shown = (corner + Math.round(texture.degrees / 90)) & 3;
      return {
        position: new Vec3(ends[Number(x)].x, ends[Number(y)].y, ends[Number(z)].z),
        u: (shown < 2 ? left : right) / texture.size.width,
        v: (shown === 0 || shown === 3 ? top : bottom) / texture.size.height,
      };
    });
    return [{ corners, material: texture.material }];
  });
}
