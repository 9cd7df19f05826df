/** Cuts a chain of bones into a few stretches, each of which is to be one body. */
import { best, range } from '../../../base/lists';
import { Quat } from '../../../base/math/quat';
import { Vec3 } from '../../../base/math/vec3';
import { DEGREE } from '../../../base/units';
import type { PlannedBody } from '../body-plan';
import { canPivot, cloudOf, type Figure, type FigureNode, subtreeOf, tipOf } from '../figure';
import { meanOf, sidesOf, spreadOf } from '../spread';

export interface Stretch {
  readonly node: FigureNode;
  readonly start: Vec3;
  readonly end: Vec3;
  readonly direction: Vec3;
  /** Its skin, without that of the stretches beyond it. */
  readonly points: readonly Vec3[];
}

export interface CutLimits {
  readonly most: number;
  /** In the file's units. */
  readonly shortest: number;
}

const FEWEST_POINTS = 8;

/** Past this, the chain does not go on: its last bone lies beyond its own flesh, as on the sole of a paw. */
const SHARPEST_BEND = 130 * DEGREE;

/** The far end of the flesh on a node and below it. */
export function farEndOf(figure: Figure, node: FigureNode): Vec3 {
  const points = cloudOf(figure, node);
  if (!figure.hasFlesh) return best(points, (point) => point.distanceTo(node.position)) ?? node.position;
  return tipOf({ ...node, points });
}

/** Adds the joint that parts the longest stretch most evenly, and where the chain bends most, while there is room. */
function chooseCuts(points: readonly Vec3[], allowed: readonly number[], { most, shortest }: CutLimits): number[] {
  const cuts = [0, points.length - 1];
  while (cuts.length <= most) {
    const next = best(allowed, (index) => {
      const after = cuts.findIndex((cut) => cut >= index);
      const [inner, outer] = [points[index].sub(points[cuts[after - 1]]), points[cuts[after]].sub(points[index])];
      const shorter = Math.min(inner.length(), outer.length());
      const bend = inner.angleTo(outer);
      return shorter > shortest && bend < SHARPEST_BEND ? shorter * (1 + bend) : -Infinity;
    });
    if (next === null) break;
    cuts.splice(
      cuts.findIndex((cut) => cut > next),
      0,
      next,
    );
  }
  return cuts;
}

/** `next` is the node at which the last stretch stops; without one it runs to the end of the flesh. */
export function cutChain(
  figure: Figure,
  chain: readonly FigureNode[],
  limits: CutLimits,
  next?: FigureNode,
): Stretch[] {
  const nodes = [...chain, next];
  const points = [
    ...chain.map(({ position }) => position),
    next?.position ?? farEndOf(figure, chain[chain.length - 1]),
  ];
  const allowed = range(chain.length).filter((index) => index > 0 && canPivot(figure, chain[index]));
  const cuts = chooseCuts(points, allowed, limits);
  return cuts.slice(0, -1).map((cut, i) => {
    const [node, beyond] = [chain[cut], nodes[cuts[i + 1]]];
    const leftOut = new Set(beyond === undefined ? [] : subtreeOf(beyond));
    const [start, end] = [points[cut], points[cuts[i + 1]]];
    return {
      node,
      start,
      end,
      direction: end.sub(start).normalize(node.center.sub(start).normalize(Vec3.Y)),
      points: subtreeOf(node).flatMap((member) => (leftOut.has(member) ? [] : member.points)),
    };
  });
}

/** What is round and lies along its bone is a capsule. Anything else is measured along the axes that fit it closest. */
export function formOf(figure: Figure, stretch: Stretch, bearing: Quat): Pick<PlannedBody, 'form' | 'axes'> {
  const { node, direction, points, start, end } = stretch;
  const along = Quat.fromZAndX(direction, bearing.rotate(Vec3.X));
  if (points.length < FEWEST_POINTS) return { form: 'limb', axes: along };
  const spread = spreadOf(points);
  const [width, depth, length] = sidesOf(points, along);
  // A thigh that is sunk in the body moves only a sliver of skin, far from its joint.
  if (!figure.flesh.isRigid && length < 0.5 * start.distanceTo(end)) return { form: 'limb', axes: along };
  const isAlong = length < 1.6 * start.distanceTo(end) && Math.max(width, depth) < 1.2 * length;
  const isCentered = meanOf(points).sub(start).reject(direction).length() < 0.5 * Math.min(width, depth);
  if (!figure.flesh.isRigid && isAlong && isCentered && spread.thickness > 0.55 * spread.width)
    return { form: 'limb', axes: along };
  const volumeAlong = (axes: Quat): number =>
    sidesOf(points, axes).reduce((product, side) => product * (side + 0.01 * figure.size), 1);
  const candidates = [bearing, figure.pose.worldRotation(node.bone), along, spread.axes];
  return { form: 'lump', axes: best(candidates, (axes) => -volumeAlong(axes)) ?? bearing };
}
