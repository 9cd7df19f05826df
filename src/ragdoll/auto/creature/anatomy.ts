/** Parts a creature's skeleton into its backbone, the limbs to either side, and whatever else grows from it. */
import { best, sum } from '../../../base/lists';
import type { Figure, FigureNode } from '../figure';
import { type Branches, findBranches } from './branches';
import { findMirror, findTwins, type Mirror } from './symmetry';

/** A pair of limbs, or one that has no twin. */
export interface LimbSet {
  readonly starts: readonly FigureNode[];
  /** The node of the backbone, or of an offshoot, that they grow from. */
  readonly host: FigureNode;
}

export interface Anatomy {
  readonly figure: Figure;
  readonly branches: Branches;
  readonly mirror: Mirror;
  readonly root: FigureNode;
  /** The backbone's chains down from the root: the heavier, and the one that goes the other way. Either may be empty. */
  readonly halves: readonly [FigureNode[], FigureNode[]];
  readonly limbs: readonly LimbSet[];
  /** The starts of the other branches, such as a second tail or a crest. */
  readonly offshoots: readonly FigureNode[];
}

/** As shares of the figure's size and bulk. */
const OFF_THE_MIDLINE = 0.04;
const LEAST_BULK = 0.003;
const NEAR_THE_ROOT = 0.15;

/** Skips the empty bones that lead from the origin to the body. */
function findRoot({ nodes, hasFlesh }: Figure): FigureNode | null {
  let root = best(nodes, (node) => (node.parent === null ? node.bulk : -Infinity));
  while (root !== null) {
    const { bulk, children, points, bone }: FigureNode = root;
    const heirs = children.filter((child) => child.bulk > (hasFlesh ? 0.99 * bulk : 0));
    const isEmpty = hasFlesh ? points.length < 10 : !bone.isJoint || root.parent?.bone.isJoint !== true;
    if (!isEmpty || heirs.length !== 1) break;
    [root] = heirs;
  }
  return root;
}

/** A short bone that only gathers several limbs, as one side of a spider's may. */
function isHub(node: FigureNode, branches: Branches): boolean {
  const limbs = branches(node).filter(
    (child) => child.reach > 0.6 * node.reach && child.position.distanceTo(node.position) < 0.25 * node.reach,
  );
  return limbs.length > 1 && sum(limbs.map(({ bulk }) => bulk)) > 0.8 * node.bulk && limbs[0].bulk < 0.65 * node.bulk;
}

/** The limbs on a node, and the branches that are left. */
export function splitBranches(
  host: FigureNode,
  { figure: { size }, branches, mirror }: Pick<Anatomy, 'figure' | 'branches' | 'mirror'>,
): { limbs: LimbSet[]; rest: FigureNode[] } {
  const offsetOf = (node: FigureNode): number => Math.abs(node.center.sub(host.center).dot(mirror.across));
  const siblings = branches(host).flatMap((node) =>
    offsetOf(node) > OFF_THE_MIDLINE * size && isHub(node, branches) ? branches(node) : [node],
  );
  const twins = findTwins(siblings, host, mirror, size);
  const single = siblings.filter((node) => !twins.some((pair) => pair.includes(node)));
  const isAside = (node: FigureNode): boolean =>
    node.bulk < 0.4 * host.bulk &&
    siblings.length > 1 &&
    Math.min(offsetOf(node), Math.abs(node.position.sub(host.position).dot(mirror.across))) > OFF_THE_MIDLINE * size;
  return {
    limbs: [...twins, ...single.filter(isAside).map((node) => [node])].map((starts) => ({ starts, host })),
    rest: single.filter((node) => !isAside(node)),
  };
}

/** Null if there is nothing to the figure. */
export function findAnatomy(figure: Figure): Anatomy | null {
  const root = findRoot(figure);
  if (root === null || !(figure.size > 0)) return null;
  const branches = findBranches(figure);
  const context = { figure, branches, mirror: findMirror(figure, root, branches) };

  const limbs: LimbSet[] = [];
  const midline = new Map<FigureNode, FigureNode[]>([[root, []]]);
  for (const [host, onward] of midline) {
    const split = splitBranches(host, context);
    limbs.push(...split.limbs);
    for (const child of split.rest) {
      const below = splitBranches(child, context).limbs;
      const ownBulk = child.bulk - sum(below.flatMap(({ starts }) => starts.map(({ bulk }) => bulk)));
      // A node that only groups limbs, such as Blockbench's "Arms", is no part of the backbone.
      if (figure.hasFlesh && ownBulk < LEAST_BULK) {
        limbs.push(...below.map(({ starts }) => ({ starts, host })));
      } else {
        onward.push(child);
        midline.set(child, []);
      }
    }
  }

  const chainOf = (start: FigureNode | undefined): FigureNode[] => {
    const chain = start === undefined ? [] : [start];
    for (const node of chain) chain.push(...(midline.get(node) ?? []).slice(0, 1));
    return chain;
  };
  const heavy = chainOf(midline.get(root)?.[0]);
  const sideways = (nodes: readonly FigureNode[]): FigureNode[] =>
    nodes.flatMap((node) => midline.get(node) ?? []).filter((node) => !nodes.includes(node) && !heavy.includes(node));
  const heading = heavy[0]?.center.sub(root.position).normalize();
  const nearRoot = [root, ...heavy].filter(
    (node) => node.position.distanceTo(root.position) < NEAR_THE_ROOT * figure.size,
  );
  const light = chainOf(
    sideways(nearRoot).find((node) => node.center.sub(root.position).normalize().dot(heading) < 0.3),
  );
  const backbone = [root, ...heavy, ...light];
  return { ...context, root, halves: [heavy, light], limbs, offshoots: sideways(backbone) };
}
