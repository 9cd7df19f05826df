/** Boxes along the axes, as six numbers: the least x, y and z, then the greatest. */
import { STATE_POSITION, STATE_ROTATION } from '../../../binding/addon';
import { Quat } from '../../base/math/quat';
import type { BodyDefinition } from '../../physics/bodies/body-definition';
import { type ConvexShape, isConvex } from '../../physics/shapes/body-shape';
import { cornersOfBox } from '../../physics/shapes/box-surface';
import type { BodyLink } from '../../physics/world/native-world';

export type Bounds = Float64Array;

export const newBounds = (): Bounds => new Float64Array(6);

export function overlaps(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  return a[0] < b[3] && b[0] < a[3] && a[1] < b[4] && b[1] < a[4] && a[2] < b[5] && b[2] < a[5];
}

export function contains(outer: ArrayLike<number>, inner: ArrayLike<number>): boolean {
  for (let i = 0; i < 3; i++) if (!(outer[i] <= inner[i] && inner[i + 3] <= outer[i + 3])) return false;
  return true;
}

export function volumeWithin(bounds: ArrayLike<number>): number {
  return (bounds[3] - bounds[0]) * (bounds[4] - bounds[1]) * (bounds[5] - bounds[2]);
}

/** Writes the images of the x, y and z axes, one after another. */
export function writeAxes({ x, y, z, w }: Quat, out: Float64Array): void {
  out[0] = 1 - 2 * (y * y + z * z);
  out[1] = 2 * (x * y + z * w);
  out[2] = 2 * (x * z - y * w);
  out[3] = 2 * (x * y - z * w);
  out[4] = 1 - 2 * (x * x + z * z);
  out[5] = 2 * (y * z + x * w);
  out[6] = 2 * (x * z + y * w);
  out[7] = 2 * (y * z - x * w);
  out[8] = 1 - 2 * (x * x + y * y);
}

/** The shape lies within that distance of these points' hull. */
function outlineOf(shape: ConvexShape): [coordinates: ArrayLike<number>, radius: number] {
  if (shape.type === 'sphere') return [shape.center.toArray(), shape.radius];
  if (shape.type === 'capsule') return [[...shape.centerA.toArray(), ...shape.centerB.toArray()], shape.radius];
  if (shape.type === 'box') return [cornersOfBox(shape).flatMap((corner) => corner.toArray()), 0];
  return [shape.native().triangles(), 0];
}

const knownBounds = new WeakMap<BodyDefinition, Bounds>();

function ownBounds(definition: BodyDefinition): Bounds {
  const known = knownBounds.get(definition);
  if (known !== undefined) return known;
  const bounds = newBounds().fill(Infinity, 0, 3).fill(-Infinity, 3);
  for (const shape of [...definition.shapes.filter(isConvex), ...definition.trims.map((trim) => trim.shape)]) {
    const [coordinates, radius] = outlineOf(shape);
    for (let i = 0; i < coordinates.length; i++) {
      bounds[i % 3] = Math.min(bounds[i % 3], coordinates[i] - radius);
      bounds[(i % 3) + 3] = Math.max(bounds[(i % 3) + 3], coordinates[i] + radius);
    }
  }
  knownBounds.set(definition, bounds);
  return bounds;
}

const rotation = new Quat();
const axes = new Float64Array(9);

/** Of a body that is not static, in world space. */
export function readBodyBounds(definition: BodyDefinition, link: BodyLink, out: Bounds): void {
  placeBounds(ownBounds(definition), link, out);
}

/** From a body's own space to world space. */
export function placeBounds(own: Bounds, { world, offset }: BodyLink, out: Bounds): void {
  const { point } = world.origin;
  writeAxes(Quat.fromArray(world.states, offset + STATE_ROTATION, rotation), axes);
  for (let i = 0; i < 3; i++) {
    let low = world.states[offset + STATE_POSITION + i] + (i === 0 ? point.x : i === 1 ? point.y : point.z);
    let high = low;
    for (let j = 0; j < 3; j++) {
      const a = axes[3 * j + i] * own[j];
      const b = axes[3 * j + i] * own[j + 3];
      low += Math.min(a, b);
      high += Math.max(a, b);
    }
    out[i] = low;
    out[i + 3] = high;
  }
}
