/** How a cloud of points is spread out. */
import { best } from '../../base/lists';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';

export const AXES = [Vec3.X, Vec3.Y, Vec3.Z];

const POWER_ITERATIONS = 24;

export interface Spread {
  /** Its z runs along the cloud, and its y through the thinnest way. */
  readonly axes: Quat;
  /** Standard deviations. */
  readonly length: number;
  readonly width: number;
  readonly thickness: number;
}

export function meanOf(points: readonly Vec3[]): Vec3 {
  return points.reduce((total, point) => total.add(point), new Vec3()).scale(1 / points.length);
}

export function spanAlong(points: readonly Vec3[], direction: Vec3): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity];
  for (const point of points) {
    low = Math.min(low, point.dot(direction));
    high = Math.max(high, point.dot(direction));
  }
  return [low, high];
}

/** The sides of the box about the points that has these axes. */
export function sidesOf(points: readonly Vec3[], axes = new Quat()): number[] {
  return AXES.map((axis) => spanAlong(points, axes.rotate(axis))).map(([low, high]) => high - low);
}

/** The principal axes, by power iteration on the covariance. */
export function spreadOf(points: readonly Vec3[]): Spread {
  const mean = meanOf(points);
  const offsets = points.map((point) => point.sub(mean));
  const rows = AXES.map((axis) => meanOf(offsets.map((offset) => offset.scale(offset.dot(axis)))));
  const stretch = (direction: Vec3): Vec3 => Vec3.fromArray(rows.map((row) => row.dot(direction)));
  const deviation = (direction: Vec3): number => Math.sqrt(Math.max(0, stretch(direction).dot(direction)));
  const widestAcross = (normal: Vec3): Vec3 => {
    const seed = best(AXES, (axis) => deviation(axis.reject(normal))) ?? Vec3.X;
    let direction = seed.reject(normal).normalize(Vec3.X);
    for (let i = 0; i < POWER_ITERATIONS; i++)
      direction = stretch(direction).normalize().reject(normal).normalize(direction);
    return direction;
  };
  const along = widestAcross(Vec3.ZERO);
  const axes = Quat.fromZAndX(along, widestAcross(along));
  const [width, thickness, length] = AXES.map((axis) => deviation(axes.rotate(axis)));
  return { axes, length, width, thickness };
}
