/** One moment of a take: the ground, the lit figure, and its colliders as tinted glass. */

import { clamp } from '../../base/math/scalar';
import { Vec3 } from '../../base/math/vec3';
import { type Camera, project } from './camera';
import { type Colour, hexColour } from './colour';
import { type Ground, GroundPainter } from './ground';
import { Rasteriser, TrianglePoint } from './rasteriser';
import type { Surface } from './surfaces';

export interface Scene {
  readonly camera: Camera;
  readonly ground: Ground;
  readonly scenery: Surface | null;
  readonly figure: readonly Surface[];
  readonly colliders: readonly Surface[];
}

/** Along each side of a pixel. */
const SAMPLES = 2;

/** What is deeper under the ground than this share of the figure's size is hatched, as no costume is. */
const SUNK_DEPTH = 0.01;
const HATCHING = [hexColour(0xff00c8), hexColour(0x500040)];

/** How clearly the figure is seen where a wall hides it. */
const THROUGH_SCENERY = 0.4;

const SUNLIGHT = [0.7, 0.67, 0.6];
const SKYLIGHT = [0.31, 0.33, 0.37];

/** A step in depth of this share of the picture is a contour, and is inked. */
const CONTOUR_STEP = 0.025;

const point = new TrianglePoint();
const normal = new Vec3();
/** The sample that is being shaded, with its alpha. */
const colour = new Float64Array(4);

function faceNormal(positions: Float32Array): Vec3 {
  const corner = Vec3.fromArray(positions, 3 * point.a);
  return Vec3.fromArray(positions, 3 * point.b)
    .sub(corner)
    .cross(Vec3.fromArray(positions, 3 * point.c).sub(corner));
}

/** Turns it toward the viewer, so that the back of a sheet is lit as its front would be. Returns how squarely. */
function findNormal({ positions, normals }: Surface, back: Vec3): number {
  if (normals !== null) normal.set(point.blend(normals, 3, 0), point.blend(normals, 3, 1), point.blend(normals, 3, 2));
  const { x, y, z } = normals === null || !(normal.length() > 0) ? faceNormal(positions) : normal;
  const scale = (x * back.x + y * back.y + z * back.z < 0 ? -1 : 1) / Math.sqrt(x * x + y * y + z * z);
  return normal.set(x * scale, y * scale, z * scale).dot(back);
}

export class CellPainter {
  /** Linear red, green and blue for each pixel. */
  private readonly pixels: Float32Array;
  private readonly samples: Rasteriser<Surface>;
  private readonly groundPainter: GroundPainter;

  constructor(private readonly size: number) {
    this.pixels = new Float32Array(3 * size * size);
    this.samples = new Rasteriser(SAMPLES * size);
    this.groundPainter = new GroundPainter(size);
  }

  /** The pixels hold until the next call. */
  paint({ camera, ground, scenery, figure, colliders }: Scene): Float32Array {
    const { right, back } = camera;
    // High, and over the viewer's left shoulder, in every view.
    const sun = right.cross(Vec3.Y).scale(0.45).addScaled(right, -0.55).add(Vec3.Y).normalize();
    const key = sun.addScaled(back, 0.45).normalize();
    const glint = key.add(back).normalize();
    this.groundPainter.paint(ground, camera, figure, sun, this.pixels);

    const opacity = colliders.length > 0 ? 0.65 : 1;
    const shade = (surface: Surface, sample: number, alpha: number): void => {
      const squareness = findNormal(surface, back);
      const height = (point.blend(surface.positions, 3, 1) - ground.height) / ground.figureSize;
      const sunlight = Math.max(normal.dot(key), 0);
      const skylight = (0.75 + 0.25 * normal.y) * (0.6 + 0.4 * clamp(height / 0.06, 0, 1)) + 0.2 * squareness;
      const gloss = 0.05 * Math.max(normal.dot(glint), 0) ** 24 + 0.008;
      const ink = this.#isContour(sample) ? 0.45 : 1;
      // Scenery reaches into the ground, and is not seen there.
      colour[3] = surface !== scenery ? alpha : height < 0 ? 0 : 1;
      if (height < -SUNK_DEPTH) colour.set(this.#hatchingAt(sample));
      for (let i = 0; i < 3; i++)
        colour[i] = ink * (colour[i] * (sunlight * SUNLIGHT[i] + skylight * SKYLIGHT[i]) + gloss);
    };
    this.#layOver(scenery === null ? figure : [scenery, ...figure], camera, (surface, sample) =>
      shade(surface, sample, opacity),
    );
    if (scenery !== null) this.#layOver(figure, camera, (surface, sample) => shade(surface, sample, THROUGH_SCENERY));
    this.#layOver(colliders, camera, (surface, sample) => {
      const squareness = findNormal(surface, back);
      const light = 0.45 + 0.65 * Math.max(normal.dot(key), 0);
      for (let i = 0; i < 3; i++) colour[i] *= light;
      colour[3] = this.#isContour(sample) ? 1 : 0.85 - 0.4 * squareness;
    });
    return this.pixels;
  }

  #hatchingAt(sample: number): Colour {
    const { size } = this.samples;
    return HATCHING[((sample % size) + Math.floor(sample / size)) % 10 < 7 ? 0 : 1];
  }

  /** Whether something much further away lies beside the sample. A steep slope is no contour: it goes on both ways. */
  #isContour(sample: number): boolean {
    const { depths, size } = this.samples;
    if (sample < size || sample >= depths.length - size) return false;
    const limit = 2 * depths[sample] + CONTOUR_STEP * size;
    return depths[sample - 1] + depths[sample + 1] > limit || depths[sample - size] + depths[sample + size] > limit;
  }

  /** `shade` finds `point` set, and its paint in `colour`, which it is to light. */
  #layOver(surfaces: readonly Surface[], camera: Camera, shade: (surface: Surface, sample: number) => void): void {
    if (surfaces.length === 0) return;
    const { size, samples, pixels } = this;
    samples.clear();
    for (const surface of surfaces) samples.draw(surface, project(camera, surface.positions, samples.size));
    const change = new Float64Array(3);
    for (let y = 0, at = 0; y < SAMPLES * size; y += SAMPLES) {
      for (let x = 0; x < SAMPLES * size; x += SAMPLES, at += 3) {
        for (let row = y; row < y + SAMPLES; row++) {
          for (let sample = row * samples.size + x, end = sample + SAMPLES; sample < end; sample++) {
            const surface = samples.read(sample, point);
            if (surface === null) continue;
            surface.paint.sample(point, colour);
            shade(surface, sample);
            for (let i = 0; i < 3; i++) change[i] += colour[3] * (Math.min(colour[i], 1) - pixels[at + i]);
          }
        }
        for (let i = 0; i < 3; i++) {
          pixels[at + i] += change[i] / SAMPLES ** 2;
          change[i] = 0;
        }
      }
    }
  }
}
