/** Tells the branches of a skeleton that could be parts of a body from its trimmings. */
import { best } from '../../../base/lists';
import type { Vec3 } from '../../../base/math/vec3';
import { isWorn } from '../bone-names';
import { canPivot, cloudOf, type Figure, type FigureNode, lineageOf, subtreeOf } from '../figure';
import { AXES, spanAlong } from '../spread';

/** The children of a node that are worth bodies, the bulkiest first. */
export type Branches = (node: FigureNode) => FigureNode[];

/** As shares of the figure's size and bulk. */
const SHORTEST_BRANCH = 0.05;
const LEAST_BULK = 0.003;
const THICKEST_ARMOUR = 0.02;

/** A name cannot make an ornament of more than this. */
const BULKIEST_ORNAMENT = 0.25;

/** The share of a branch that must lie outside the part that it grows from. Armour and muscle bones lie within. */
const LEAST_PROTRUSION = 0.3;

function protrudes(figure: Figure, node: FigureNode): boolean {
  const host =
    lineageOf(node).find((above) => above !== node && above.points.length > 0) ??
    best(figure.nodes, ({ points }) => points.length);
  if (host === null || subtreeOf(node).includes(host)) return true;
  const spans = AXES.map((axis) => spanAlong(host.points, axis));
  const margin = THICKEST_ARMOUR * figure.size;
  const isOutside = (point: Vec3): boolean =>
    spans.some(([low, high], i) => point.dot(AXES[i]) < low - margin || point.dot(AXES[i]) > high + margin);
  const cloud = cloudOf(figure, node);
  return cloud.filter(isOutside).length > LEAST_PROTRUSION * cloud.length;
}

export function findBranches(figure: Figure): Branches {
  const branches = new Map<FigureNode, FigureNode[]>();
  for (const node of figure.nodes.toReversed()) {
    const isOrnament = isWorn(node.hint) && node.bulk < BULKIEST_ORNAMENT;
    if (isOrnament || node.reach < SHORTEST_BRANCH * figure.size || node.bulk < LEAST_BULK) continue;
    const below = node.children.filter((child) => branches.has(child)).sort((a, b) => b.bulk - a.bulk);
    if (below.length > 0 || (protrudes(figure, node) && canPivot(figure, node))) branches.set(node, below);
  }
  return (node) => branches.get(node) ?? [];
}

/** From a node to its end, at each fork by the branch that carries most and reaches farthest. */
export function chainFrom(start: FigureNode, branches: Branches): FigureNode[] {
  const chain = [start];
  for (const node of chain) {
    const next = best(
      branches(node),
      (child) => (child.position.distanceTo(node.position) + child.reach) * Math.sqrt(child.bulk),
    );
    if (next !== null) chain.push(next);
  }
  return chain;
}
