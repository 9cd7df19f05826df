/** Bodies' shapes as closed surfaces of triangles, which is what can be cut at a waterline. */
import { sum } from '../../base/lists';
import { Vec3 } from '../../base/math/vec3';
import type { BodyDefinition } from '../../physics/bodies/body-definition';
import { type ConvexShape, isConvex, volumeOf } from '../../physics/shapes/body-shape';
import { BOX_TRIANGLES, cornersOfBox } from '../../physics/shapes/box-surface';

export interface Surface {
  /** Nine numbers for each, anticlockwise from outside, in the body's frame. */
  readonly triangles: Float64Array;
  /** The shape's volume over that of the triangles, which makes up for a round shape's facets. */
  readonly weight: number;
  /** A sphere's triangles are measured from its centre and do not turn, or it would settle on a facet. */
  readonly sphereCenter: Vec3 | null;
}

export interface BodySurfaces {
  readonly surfaces: readonly Surface[];
  readonly volume: number;
  /** Of its shadow, averaged over all directions: a quarter of a convex surface. */
  readonly frontalArea: number;
}

const COS_30 = Math.sqrt(3) / 2;
const COSINES = [1, COS_30, 0.5, 0, -0.5, -COS_30, -1, -COS_30, -0.5, 0, 0.5, COS_30];
const cosine = (twelfths: number): number => COSINES[twelfths % 12];
const sine = (twelfths: number): number => COSINES[(twelfths + 9) % 12];

const split = ([a, b, c, d]: Vec3[]): Vec3[] => [a, b, c, a, c, d];

/** Rings of twelve points, every 30° from one end to the other. */
function roundCorners(from: Vec3, to: Vec3, radius: number): Vec3[] {
  const axis = to.sub(from).normalize(Vec3.Y);
  const u = axis.perpendicular();
  const v = axis.cross(u);
  const ring = (center: Vec3, latitude: number): Vec3[] =>
    COSINES.map((_, i) =>
      center
        .addScaled(axis, radius * sine(latitude))
        .addScaled(u.scale(cosine(i)).addScaled(v, sine(i)), radius * cosine(latitude)),
    );
  const rings = [...[9, 10, 11, 0].map((at) => ring(from, at)), ...[0, 1, 2, 3].map((at) => ring(to, at))];
  return rings
    .slice(1)
    .flatMap((upper, j) =>
      upper.flatMap((_, i) => split([rings[j][i], rings[j][(i + 1) % 12], upper[(i + 1) % 12], upper[i]])),
    );
}

function cornersOf(shape: ConvexShape): Vec3[] {
  if (shape.type === 'sphere') return roundCorners(Vec3.ZERO, Vec3.ZERO, shape.radius);
  if (shape.type === 'capsule') return roundCorners(shape.centerA, shape.centerB, shape.radius);
  if (shape.type === 'box') {
    const corners = cornersOfBox(shape);
    return BOX_TRIANGLES.map((corner) => corners[corner]);
  }
  const numbers = shape.native().triangles();
  return Array.from({ length: numbers.length / 3 }, (_, i) => Vec3.fromArray(numbers, 3 * i));
}

function surfaceOf(shape: ConvexShape): Surface & { readonly area: number } {
  const corners = cornersOf(shape);
  const kept: number[] = [];
  let area = 0;
  let volume = 0;
  for (let i = 0; i < corners.length; i += 3) {
    const [a, b, c] = corners.slice(i, i + 3);
    const twiceArea = b.sub(a).cross(c.sub(a));
    if (twiceArea.length() === 0) continue;
    kept.push(...a.toArray(), ...b.toArray(), ...c.toArray());
    area += twiceArea.length() / 2;
    volume += twiceArea.dot(a.sub(corners[0])) / 6;
  }
  const sphereCenter = shape.type === 'sphere' ? shape.center : null;
  return { triangles: Float64Array.from(kept), weight: volumeOf(shape) / volume, sphereCenter, area };
}

const known = new WeakMap<BodyDefinition, BodySurfaces>();

/** Trims weigh nothing, and displace nothing. */
export function surfacesOf(definition: BodyDefinition): BodySurfaces {
  return known.get(definition) ?? makeSurfaces(definition);
}

function makeSurfaces(definition: BodyDefinition): BodySurfaces {
  const shapes = definition.shapes.filter(isConvex);
  const surfaces = shapes.map(surfaceOf);
  const hulls = { surfaces, volume: sum(shapes.map(volumeOf)), frontalArea: sum(surfaces.map(({ area }) => area)) / 4 };
  known.set(definition, hulls);
  return hulls;
}
