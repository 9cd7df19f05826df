/** Cameras have no perspective, so that heights and gaps compare from cell to cell. */

import { clamp } from '../../base/math/scalar';
import { Vec3 } from '../../base/math/vec3';
import { followFigure, longestSide, type Outline, outlineOfAll } from '../framing';

export interface CameraAxes {
  readonly right: Vec3;
  readonly up: Vec3;
  /** Toward the viewer. */
  readonly back: Vec3;
}

export interface Camera extends CameraAxes {
  /** The middle of the picture, along `right` and `up`. */
  readonly x: number;
  readonly y: number;
  /** How much the picture's side covers, in the model's units. */
  readonly width: number;
}

export function axesToward(back: Vec3): CameraAxes {
  const right = Vec3.Y.cross(back).normalize();
  return { right, up: back.cross(right), back };
}

/** Each point's x and y in a square of `size` pixels, and its depth in the same measure. */
export function project({ right, up, back, x, y, width }: Camera, points: Float32Array, size: number): Float32Array {
  const screen = new Float32Array(points.length);
  const scale = size / width;
  for (let at = 0; at < points.length; at += 3) {
    const px = points[at];
    const py = points[at + 1];
    const pz = points[at + 2];
    screen[at] = size / 2 + scale * (px * right.x + py * right.y + pz * right.z - x);
    screen[at + 1] = size / 2 - scale * (px * up.x + py * up.y + pz * up.z - y);
    screen[at + 2] = -scale * (px * back.x + py * back.y + pz * back.z);
  }
  return screen;
}

const MARGIN = 1.15;

/** To hold a whole take in view, the camera may draw back by this much. Past that, it follows the figure. */
const MOST_DRAWING_BACK = 1.15;

/** One camera for each moment of a take, all at one scale, and moving no more than they must. */
export function frameTake(outlines: readonly Outline[], axes: CameraAxes, leastWidth: number): Camera[] {
  const tight = Math.max(leastWidth, ...outlines.map(longestSide));
  const room = clamp(longestSide(outlineOfAll(outlines)), tight, MOST_DRAWING_BACK * tight);
  return followFigure(outlines, room).map(([x, y]) => ({ ...axes, x, y, width: MARGIN * room }));
}
