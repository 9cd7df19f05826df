/** The backdrop of a cell: a grid, the figure's shadow, and a darker one where it comes close. */

import { clamp } from '../../base/math/scalar';
import { Vec3 } from '../../base/math/vec3';
import { type Camera, project } from './camera';
import { hexColour } from './colour';
import { Rasteriser } from './rasteriser';
import type { Surface } from './surfaces';

export interface Ground {
  readonly height: number;
  readonly gridStep: number;
  /** The size of the figure on it, which sets how near is near. */
  readonly figureSize: number;
}

const SKY = hexColour(0xf3f5f8);
const FLOOR = hexColour(0xe0e4ea);
const SHADE = hexColour(0x3c465a);

const GRID_DARKNESS = 0.24;

/** How dark each shadow is at the ground, and the height, as a share of the figure's size, at which it is gone. */
const CAST = { darkness: 0.42, reach: 3, blur: 1 / 200 };
const CONTACT = { darkness: 0.72, reach: 0.09, blur: 1 / 110 };

/** A box filter along rows. It writes columns, so twice makes a square. */
function blurRows(from: Float32Array, to: Float32Array, size: number, radius: number): void {
  for (let row = 0; row < size; row++) {
    let total = 0;
    for (let x = -radius; x < size; x++) {
      if (x + radius < size) total += from[row * size + x + radius];
      if (x > radius) total -= from[row * size + x - radius - 1];
      if (x >= 0) to[x * size + row] = total / (2 * radius + 1);
    }
  }
}

/** How much of a pixel a line covers, where the coordinate changes by `slope` squares from one pixel to the next. */
function lineCover(squares: number, slope: number): number {
  return Math.max(0, 1 - Math.abs(squares - Math.round(squares)) / slope);
}

export class GroundPainter {
  private readonly heights: Rasteriser<Surface>;
  /** For each pixel, the share of light that reaches the ground. */
  private readonly light: Float32Array;
  private readonly shadow: Float32Array;
  private readonly scratch: Float32Array;

  constructor(private readonly size: number) {
    this.heights = new Rasteriser(size);
    [this.light, this.shadow, this.scratch] = [0, 1, 2].map(() => new Float32Array(size * size));
  }

  /** Writes linear red, green and blue for each pixel. */
  paint(ground: Ground, camera: Camera, surfaces: readonly Surface[], sun: Vec3, out: Float32Array): void {
    if (camera.back.y === 0) {
      this.#paintEdgeOn(ground, camera, out);
      return;
    }
    this.light.fill(1);
    this.#addShadow(ground, camera, surfaces, sun, CAST);
    this.#addShadow(ground, camera, surfaces, Vec3.Y, CONTACT);
    this.#paintGrid(ground, camera, out);
  }

  #paintEdgeOn(ground: Ground, camera: Camera, out: Float32Array): void {
    const { size } = this;
    const horizon = size / 2 - ((ground.height - camera.y) * size) / camera.width;
    const slope = camera.width / size / ground.gridStep;
    for (let pixel = 0; pixel < size * size; pixel++) {
      const depth = Math.floor(pixel / size) + 0.5 - horizon;
      const squares = camera.x / ground.gridStep + ((pixel % size) + 0.5 - size / 2) * slope;
      const darkness = Math.max(
        0.8 * (1 - Math.abs(depth - 0.5)),
        depth > 0 ? GRID_DARKNESS * lineCover(squares, slope) : 0,
      );
      const base = depth > 0 ? FLOOR : SKY;
      for (let i = 0; i < 3; i++) out[3 * pixel + i] = base[i] + (SHADE[i] - base[i]) * darkness;
    }
  }

  #paintGrid({ height, gridStep }: Ground, { right, up, back, x, y, width }: Camera, out: Float32Array): void {
    const { size, light } = this;
    const onGround = (v: Vec3, level: number): Vec3 => v.addScaled(back, (level - v.y) / back.y).scale(1 / gridStep);
    const middle = onGround(right.scale(x).addScaled(up, y), height);
    const [across, down] = [onGround(right.scale(width / size), 0), onGround(up.scale(-width / size), 0)];
    const [slopeX, slopeZ] = [Math.hypot(across.x, down.x), Math.hypot(across.z, down.z)];
    for (let row = 0, pixel = 0; row < size; row++) {
      // The distance fades, which says which way is far in a picture without perspective.
      const haze = (1 - back.y) * clamp(1.25 - (1.9 * row) / size, 0, 1);
      const v = row + 0.5 - size / 2;
      for (let u = 0.5 - size / 2; u < size / 2; u++, pixel++) {
        const lineX = lineCover(middle.x + u * across.x + v * down.x, slopeX);
        const lineZ = lineCover(middle.z + u * across.z + v * down.z, slopeZ);
        const lit = light[pixel] * (1 - GRID_DARKNESS * (1 - haze) * Math.max(lineX, lineZ));
        for (let i = 0; i < 3; i++) {
          const base = FLOOR[i] + (SKY[i] - FLOOR[i]) * haze;
          out[3 * pixel + i] = SHADE[i] + (base - SHADE[i]) * lit;
        }
      }
    }
  }

  /** Flattens the surfaces onto the ground, with height as their depth, so that the lowest part decides. */
  #addShadow(ground: Ground, camera: Camera, surfaces: readonly Surface[], toLight: Vec3, kind: typeof CAST): void {
    const { size, heights, light, shadow, scratch } = this;
    const slide = toLight.scale(size / camera.width / toLight.y);
    const [slideX, slideY] = [slide.dot(camera.right), slide.dot(camera.up)];
    heights.clear();
    for (const surface of surfaces) {
      const screen = project(camera, surface.positions, size);
      for (let at = 0; at < screen.length; at += 3) {
        const height = surface.positions[at + 1] - ground.height;
        screen[at] -= slideX * height;
        screen[at + 1] += slideY * height;
        screen[at + 2] = height / (kind.reach * ground.figureSize);
      }
      heights.draw({ ...surface, winding: 0 }, screen);
    }
    for (let pixel = 0; pixel < shadow.length; pixel++) shadow[pixel] = clamp(1 - heights.depths[pixel], 0, 1);
    const radius = Math.max(1, Math.round(kind.blur * size));
    for (let pass = 0; pass < 2; pass++) {
      blurRows(shadow, scratch, size, radius);
      blurRows(scratch, shadow, size, radius);
    }
    for (let pixel = 0; pixel < shadow.length; pixel++) light[pixel] *= 1 - kind.darkness * shadow[pixel];
  }
}
