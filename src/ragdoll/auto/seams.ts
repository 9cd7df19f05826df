/** Shapes that are fitted to the skin stop short of each other, and a ray would pass between them. In metres. */

import { getOrAdd, range } from '../../base/lists';
import type { Vec3 } from '../../base/math/vec3';
import type { PrimitiveShape } from '../../physics/shapes/primitives';
import type { BodyRole } from '../profile/profile';
import { centroidOf, signedDistance } from '../profile/shape-geometry';
import { type PlannedBody, parentOf } from './body-plan';

type Shapes = readonly PrimitiveShape[];

const BACKBONE: readonly BodyRole[] = ['pelvis', 'spine', 'chest', 'neck', 'head'];

/** As shares of the height. Round shapes that only touch leave deep notches. */
const LEAST_OVERLAP = 0.008;
const WANTED_OVERLAP = 0.016;

/** A rounded lump may stop short of a point near its corner, and has to grow again. */
const MOST_ROUNDS = 4;
const PROBES = 100;

/** The last of the shapes that is met on the way from their middle to a point. */
function edgeToward(shapes: Shapes, point: Vec3): Vec3 {
  const middle = centroidOf(shapes);
  const isInside = (probe: Vec3): boolean => shapes.some((shape) => signedDistance(shape, probe) < 0);
  return (
    range(PROBES + 1)
      .map((i) => middle.lerp(point, i / PROBES))
      .findLast(isInside) ?? middle
  );
}

/** How far two bodies overlap on the line between their middles; negative for a gap. */
function overlapOf(first: Shapes, second: Shapes): { depth: number; edges: Vec3[]; onward: Vec3 } {
  const [from, to] = [first, second].map(centroidOf);
  const [edges, onward] = [[edgeToward(first, to), edgeToward(second, from)], to.sub(from).normalize()];
  return { depth: edges[0].sub(edges[1]).dot(onward), edges, onward };
}

/** Grows the lumps of the backbone until each overlaps its neighbours. `refit` makes one reach some points. */
export function closeSeams(
  bodies: readonly PlannedBody[],
  snug: readonly Shapes[],
  height: number,
  refit: (body: PlannedBody, reaches: readonly Vec3[]) => Shapes,
): Shapes[] {
  const shapes = [...snug];
  const reaches = new Map<PlannedBody, Vec3[]>();
  for (const body of bodies.filter(({ role }) => BACKBONE.includes(role))) {
    const parent = parentOf(body, bodies);
    if (parent === null || !BACKBONE.includes(parent.role)) continue;
    const lumps = [parent, body].filter(({ form }) => form === 'lump');
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const { depth, edges, onward } = overlapOf(shapes[bodies.indexOf(parent)], shapes[bodies.indexOf(body)]);
      if (depth > LEAST_OVERLAP * height) break;
      const growth = ((1 + round) * (WANTED_OVERLAP * height - depth)) / lumps.length;
      for (const lump of lumps) {
        const points = getOrAdd(reaches, lump, () => []);
        points.push(lump === parent ? edges[0].addScaled(onward, growth) : edges[1].addScaled(onward, -growth));
        shapes[bodies.indexOf(lump)] = refit(lump, points);
      }
    }
  }
  return shapes;
}
