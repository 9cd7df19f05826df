/** A chain is two meshes, back to back, since a mesh holds only from its front. The engines hide a mesh's joins. */
import { Vec3 } from '../../base/math/vec3';
import { BodyShape } from '../../physics/shapes/body-shape';
import type { Pixels } from './pixels';
import type { Shape2D } from './shapes';
import { distance } from './vec2';

type Chain = Extract<Shape2D, { type: 'chain' }>;

/** In metres. */
const HALF_DEPTH = 4;

/**
 * On Box3D, a plank that overhangs a peak is thrown by the far slope's underside if that is within contact range, 2 cm.
 * So there the two meshes are this far apart, in metres.
 */
export const PARTED_THICKNESS = 0.04;

/** Without those that all but repeat the one before. A loop ends on its first. */
function cornersOf({ points, looped }: Chain, pixels: Pixels): Vec3[] {
  const corners = [points[0]];
  const isNew = (point: Chain['points'][0]): boolean =>
    distance(point, corners[corners.length - 1]) >= pixels.minSize();
  for (const point of points) if (isNew(point)) corners.push(point);
  if (looped) corners[corners.length - (isNew(points[0]) ? 0 : 1)] = points[0];
  return corners.map((corner) => pixels.toWorld(corner));
}

/** Of a side that faces that way. Ground of up to 60° stays where it was drawn, and its underside moves instead. */
function shareOfThickness(normal: Vec3): number {
  return Math.min(Math.max(0.5 - normal.y, 0), 1);
}

/** How the corner between two segments moves when each moves along its normal. */
function mitre(before: Vec3, after: Vec3, thickness: number): Vec3 {
  const [a, b] = [before, after].map((along) => Vec3.Z.cross(along).normalize());
  const byA = thickness * shareOfThickness(a);
  const byB = thickness * shareOfThickness(b);
  const sine = a.cross(b).z;
  if (Math.abs(sine) < 1e-6) return a.scale(byA);
  const shift = new Vec3((byA * b.y - byB * a.y) / sine, (byB * a.x - byA * b.x) / sine, 0);
  // A spike's mitre is long, and a short segment must not turn over.
  const most = Math.min(2 * thickness, 0.45 * before.length(), 0.45 * after.length());
  return shift.length() > most ? shift.normalize().scale(most) : shift;
}

/** It faces to the left of the way that the corners run. */
function ribbon(corners: readonly Vec3[], looped: boolean, thickness: number): BodyShape {
  const segments = corners.slice(1).map((corner, i) => corner.sub(corners[i]));
  const first = segments[0];
  const last = segments[segments.length - 1];
  const vertices = corners.flatMap((corner, i) => {
    const before = segments[i - 1] ?? (looped ? last : first);
    const after = segments[i] ?? (looped ? first : last);
    const { x, y } = thickness === 0 ? corner : corner.add(mitre(before, after, thickness));
    return [x, y, -HALF_DEPTH, x, y, HALF_DEPTH];
  });
  const indices = segments.flatMap((_, i) => [0, 1, 2, 2, 1, 3].map((vertex) => 2 * i + vertex));
  return new BodyShape.Mesh(vertices, indices);
}

export function ribbonsFor(chain: Chain, pixels: Pixels, thickness: number): BodyShape[] {
  const corners = cornersOf(chain, pixels);
  return [corners, corners.toReversed()].map((each) => ribbon(each, chain.looped, thickness));
}
