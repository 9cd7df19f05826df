/** A skeleton reduced to the bones that matter, with what the search for a body plan needs to know of each. */
import { best, sum } from '../../base/lists';
import type { Vec3 } from '../../base/math/vec3';
import { DEGREE } from '../../base/units';
import type { Bone } from '../../model/skeleton';
import type { SkeletonPose } from '../../model/skeleton-pose';
import { hintOf, type NameHint } from './bone-names';
import type { Flesh } from './flesh';
import { AXES, meanOf, sidesOf, spanAlong } from './spread';

export interface FigureNode {
  readonly bone: Bone;
  readonly position: Vec3;
  readonly hint: NameHint;
  parent: FigureNode | null;
  children: FigureNode[];
  /** The surface points that this bone moves most. */
  readonly points: Vec3[];
  /** Its share of the surface, with everything below it. Without a mesh, its share of the bones' length. */
  bulk: number;
  /** The middle of that bulk. */
  center: Vec3;
  /** The longest way from it to the end of anything below it. */
  reach: number;
}

export interface Figure {
  readonly pose: SkeletonPose;
  readonly flesh: Flesh;
  readonly hasFlesh: boolean;
  /** Parents first. */
  readonly nodes: readonly FigureNode[];
  /** The surface points or, without a mesh, the bones' origins. */
  readonly outline: readonly Vec3[];
  /** The longest side of the box around the outline. */
  readonly size: number;
}

const SIGNED_AXES = AXES.flatMap((axis) => [axis, axis.scale(-1)]);

/** Figures stand a little off their axes, and were modelled on them. */
export function snapToAxis(direction: Vec3): Vec3 {
  return SIGNED_AXES.find((axis) => axis.angleTo(direction) < 12 * DEGREE) ?? direction;
}

/** The node and all below it, parents first. */
export function subtreeOf(root: FigureNode): FigureNode[] {
  const nodes = [root];
  for (const node of nodes) for (const child of node.children) nodes.push(child);
  return nodes;
}

/** The surface points of the node and all below it or, without a mesh, their origins. */
export function cloudOf({ hasFlesh }: Figure, root: FigureNode): Vec3[] {
  return subtreeOf(root).flatMap((node) => (hasFlesh ? node.points : [node.position]));
}

/** As a share of the figure's size. */
const FARTHEST_PIVOT = 0.1;

/** Modellers of rigid parts leave a pivot anywhere if they never turn the part. */
export function canPivot(figure: Figure, node: FigureNode): boolean {
  const shared = figure.flesh.surface.filter(({ partner }) => partner === node.bone);
  const cloud = [...cloudOf(figure, node), ...shared.map(({ position }) => position)];
  // Measured to the box, since a pivot deep in a stout body is far from all of its skin.
  const gaps = AXES.map((axis) => {
    const [[low, high], at] = [spanAlong(cloud, axis), node.position.dot(axis)];
    return Math.max(0, low - at, at - high);
  });
  return Math.hypot(...gaps) < FARTHEST_PIVOT * figure.size;
}

/** The node, its parent, and so on up. */
export function lineageOf<Node extends { readonly parent: Node | null }>(node: Node): Node[] {
  const lineage: Node[] = [];
  for (let above: Node | null = node; above !== null; above = above.parent) lineage.push(above);
  return lineage;
}

export function commonAncestor<Node extends { readonly parent: Node | null }>(nodes: readonly Node[]): Node | null {
  const lineages = nodes.map((node) => new Set(lineageOf(node)));
  return lineageOf(nodes[0]).find((above) => lineages.every((lineage) => lineage.has(above))) ?? null;
}

/** The far end of the node's own flesh; its origin if it has none. */
export function tipOf({ points, position }: FigureNode): Vec3 {
  if (points.length === 0) return position;
  const direction = meanOf(points).sub(position).normalize();
  return position.addScaled(direction, spanAlong(points, direction)[1] - position.dot(direction));
}

function measure(nodes: readonly FigureNode[], hasFlesh: boolean): void {
  for (const node of nodes.toReversed()) {
    const gaps = node.children.map((child) => child.position.distanceTo(node.position));
    node.bulk = (hasFlesh ? node.points.length : sum(gaps)) + sum(node.children.map((child) => child.bulk));
    const own = node.points.length > 0 ? meanOf(node.points) : node.position;
    node.center = node.children.reduce(
      (center, child) => center.addScaled(child.center.sub(own), child.bulk / (node.bulk || 1)),
      own,
    );
    node.reach = gaps.reduce(
      (most, gap, i) => Math.max(most, gap + node.children[i].reach),
      tipOf(node).distanceTo(node.position),
    );
  }
  const total = sum(nodes.filter((node) => node.parent === null).map((root) => root.bulk));
  for (const node of nodes) node.bulk /= total || 1;
}

export interface FigureOptions {
  /** Overrides the skeleton's own hierarchy. */
  readonly parents?: ReadonlyMap<Bone, Bone>;
  /** Builds the figure from these bones alone, for a mesh that says nothing of the skeleton. */
  readonly bareBones?: readonly Bone[];
}

/** The bones that move the mesh, and those above them. */
export function buildFigure(pose: SkeletonPose, flesh: Flesh, { parents, bareBones }: FigureOptions = {}): Figure {
  const { bones } = pose.skeleton;
  const hasFlesh = bareBones === undefined;
  const kept = new Set(bareBones ?? flesh.weighted);
  for (const bone of bones.toReversed()) if (kept.has(bone) && bone.parent !== null) kept.add(bone.parent);
  const byBone = new Map<Bone | null, FigureNode>();
  for (const bone of bones.filter((each) => kept.has(each))) {
    const position = pose.worldPosition(bone);
    byBone.set(bone, {
      bone,
      position,
      hint: hintOf(bone),
      parent: null,
      children: [],
      points: [],
      bulk: 0,
      center: position,
      reach: 0,
    });
  }
  for (const node of byBone.values()) {
    node.parent = byBone.get(parents?.get(node.bone) ?? node.bone.parent) ?? null;
    node.parent?.children.push(node);
  }
  if (hasFlesh) for (const { bone, position } of flesh.surface) byBone.get(bone)?.points.push(position);

  const nodes = [...byBone.values()].filter((node) => node.parent === null).flatMap(subtreeOf);
  measure(nodes, hasFlesh);
  const outline = (hasFlesh ? flesh.surface : nodes).map(({ position }) => position);
  return { pose, flesh, hasFlesh, nodes, outline, size: Math.max(...sidesOf(outline), 0) };
}

/** From a node to its end, at each fork by the child that carries most and reaches farthest. */
export function mainChain(start: FigureNode, trustNames: boolean): FigureNode[] {
  const chain: FigureNode[] = [];
  for (let node: FigureNode | null = start; node !== null; ) {
    chain.push(node);
    const from: Vec3 = node.position;
    node = best(node.children, (child) => {
      const isAside = trustNames && child.hint.parts.some((part) => part === 'accessory' || part === 'helper');
      return (child.position.distanceTo(from) + child.reach) * Math.sqrt(child.bulk + 0.01) * (isAside ? 0.2 : 1);
    });
  }
  return chain;
}
